"""A player's place in a ranking, as a line of a message."""

from collections.abc import Sequence

from bastion.core.scores import Score
from bastion.features.rankings.views import Contest, Standing
from bastion.words.rankings import points_words, result_words
from cogs.kit.markup import NAME_LENGTHS, name_of, names, place_mark


def names_in(standings: Sequence[Standing], most: int, longest: int = NAME_LENGTHS[0]) -> str:
    return names([(standing.player_id, standing.name) for standing in standings], most, longest)


def standing_line(standing: Standing, contest: Contest = Contest.DEAL, *, in_points: bool = False) -> str:
    result = (
        points_words(standing) if in_points else result_words(contest, Score(standing.aided, standing.moves))
    )
    return f"{place_mark(standing.place)} {name_of(standing.player_id, standing.name)} · {result}"
