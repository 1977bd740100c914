"""Ranked players, as lines of a message."""

from collections.abc import Callable, Sequence

from bastion.features.rankings.views import Contest, Standing
from bastion.words.rankings import result_words
from cogs.kit.markup import NAME_LENGTHS, name_of, names, place_mark
from cogs.kit.wrapping import line_count, narrowed

_LETTER_WIDTH = 10  # px, so that a name of wide letters is cut sooner
# How many names, and how long each may be.
_SIZES = [(5, NAME_LENGTHS[0]), *((most, NAME_LENGTHS[2]) for most in (5, 3, 2)), (2, NAME_LENGTHS[-1])]


def names_in(standings: Sequence[Standing], most: int, longest: int = NAME_LENGTHS[0]) -> str:
    people = [
        (each.player_id, narrowed(each.name or "", longest * _LETTER_WIDTH)) for each in standings[: most + 1]
    ]
    return names(people, most, longest)


def fitted_names(phrase: Callable[[str], str], standings: Sequence[Standing], *, lines: int) -> str:
    """Fill a phrase with as many of these names as keep it to so many lines on a phone, and at least one."""
    for most, longest in _SIZES:
        if line_count([text := phrase(names_in(standings, most, longest))]) <= lines:
            return text
    return phrase(names_in(standings, 1, NAME_LENGTHS[-1]))


def standing_line(standing: Standing) -> str:
    """Write a place, a name and a whole game's result."""
    result = result_words(Contest.DEAL, standing.score, standing.aided)
    return f"{place_mark(standing.place)} {name_of(standing.player_id, standing.name)} · {result}"
