"""A Mini's finishers with their squares: on the post, and in batches in its thread."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from bastion.features.posts.views import MOST_NAMED, Finisher, Finishers
from bastion.words import _, plural
from bastion.words.puzzles import squares
from cogs.kit.markup import NAME_LENGTHS, first_that_fits, names, place_mark
from cogs.kit.screen import Screen


def place_lines(finishers: Finishers, most: int, longest: int) -> list[str]:
    """Return a line for each place, and one that counts those who are left out."""
    named = finishers.named[:most]
    lines = [
        f"{place_mark(place)} {' · '.join(_by_squares(tied, longest))}"
        for place, tied in groupby(named, lambda each: each.place)
    ]
    return lines + the_rest(finishers.total - len(named))


def batch_screen(finishers: Finishers) -> Screen:
    if not finishers.total:
        return Screen(content=_("This result has been removed."))
    sizes = [(MOST_NAMED, longest) for longest in NAME_LENGTHS] + [(MOST_NAMED // 2, NAME_LENGTHS[-1])]
    texts = (
        "\n".join(_by_squares(finishers.named[:most], longest) + the_rest(finishers.total - most))
        for most, longest in sizes
    )
    return Screen(content=first_that_fits(texts))


def the_rest(count: int) -> list[str]:
    return [plural("…and {count} more player", "…and {count} more players", count)] if count > 0 else []


def _by_squares(finishers: Iterable[Finisher], longest: int) -> list[str]:
    alike = defaultdict[str, list[tuple[int, str | None]]](list)
    for each in finishers:
        alike[squares(each.steps) if each.steps else ""].append((each.player_id, each.name))
    return [f"{row} {names(people, MOST_NAMED, longest)}".lstrip() for row, people in alike.items()]
