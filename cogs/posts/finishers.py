"""A batch of a Mini's finishers in the post's thread: their squares, firsts and streak milestones."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from bastion.features.results.views import MOST_NAMED, Finisher, Finishers
from bastion.words import _, plural
from bastion.words.puzzles import squares
from bastion.words.scores import fire_words
from cogs.kit.markup import NAME_LENGTHS, first_that_fits, names
from cogs.kit.screen import Screen

# How many finishers, the longest name, and how many to name again for a first or a milestone.
_SIZES = [
    *((MOST_NAMED, longest, cheered) for longest in NAME_LENGTHS for cheered in (MOST_NAMED, 5)),
    (MOST_NAMED, NAME_LENGTHS[-1], 0),
    (MOST_NAMED // 2, NAME_LENGTHS[-1], 0),
]


def batch_screen(finishers: Finishers) -> Screen:
    if not finishers.total:
        return Screen(content=_("This result has been removed."))
    return Screen(content=first_that_fits(_words(finishers, *size) for size in _SIZES))


def _words(finishers: Finishers, most: int, longest: int, cheered: int) -> str:
    named = finishers.named[:most]
    lines = [
        f"{row} {names(people, most, longest)}".lstrip()
        for row, people in _grouped(named, lambda each: squares(each.steps) if each.steps else "")
    ]
    if rest := finishers.total - len(named):
        lines.append(plural("…and {count} more player", "…and {count} more players", rest))
    if not cheered:
        return "\n".join(lines)
    if firsts := [(each.player_id, each.name) for each in named if each.is_first]:
        lines.append(_("🌱 First Mini: {names}", names=names(firsts, cheered, longest)))
    reached = sorted((each for each in named if each.milestone), key=lambda each: -(each.milestone or 0))
    for streak, people in _grouped(reached, lambda each: fire_words(each.milestone or 0)):
        lines.append(f"{streak} · {names(people, cheered, longest)}")
    return "\n".join(lines)


def _grouped(
    finishers: Iterable[Finisher], label: Callable[[Finisher], str]
) -> Iterable[tuple[str, list[tuple[int, str | None]]]]:
    groups = defaultdict[str, list[tuple[int, str | None]]](list)
    for each in finishers:
        groups[label(each)].append((each.player_id, each.name))
    return groups.items()
