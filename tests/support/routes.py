"""Winnable deals, each with the clicks that win it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count, islice
from typing import NamedTuple

from bastion.engine.aids import Aids
from bastion.engine.deals import deal
from bastion.engine.history import History
from bastion.engine.moves import Move
from bastion.engine.position import Variant
from bastion.engine.solver import Effort, Solution, solve
from bastion.services.solver.searches import Survey, survey

_AIDS = Aids()


class Click(NamedTuple):
    label: str | None = None  # of a button
    choice: str | None = None  # in the menu


UNDO = Click("Undo")


@dataclass(frozen=True)
class Route:
    survey: Survey
    solution: Solution
    moves: tuple[Move, ...]  # the player's own; the rest go home by themselves
    clicks: tuple[Click, ...]
    histories: tuple[History, ...]  # before each move, and after the last

    @property
    def deal(self) -> int:
        return self.survey.deal

    def to_and_fro(self, turn: int) -> tuple[Click, History]:
        """The click for a turn of a game that never ends, and the game before it.

        It goes to one move short of the win, and is undone to the start.
        """
        last = len(self.clicks) - 1
        step = turn % (2 * last)
        if step < last:
            return self.clicks[step], self.histories[step]
        return UNDO, self.histories[2 * last - step]


def routes(how_many: int, first_deal: int = 1) -> list[Route]:
    return list(islice(_routes_from(first_deal), how_many))


def _routes_from(first_deal: int) -> Iterator[Route]:
    return (route for route in map(route_of, count(first_deal)) if len(route.moves) >= 10)


@cache
def route_of(number: int) -> Route:
    dealt = deal(number)
    solution = solve(dealt, Effort.SHORT)
    moves = tuple(move for move in solution.moves if not move.goes_home)
    clicks, histories = [], [History.begin(dealt, _AIDS)]
    for move in moves:
        is_a_tap = histories[-1].position.destinations(move.card)[0] is move.to
        clicks.append(Click(move.card.label) if is_a_tap else Click(choice=str(move)))
        histories.append(histories[-1].play([move], _AIDS))
    return Route(survey(number, Variant.BASTION), solution, moves, tuple(clicks), tuple(histories))
