"""A finished game with its mistakes, and one of those being tried again."""

from dataclasses import dataclass
from typing import NamedTuple

from bastion.core.scores import Par
from bastion.core.views import About, Board
from bastion.engine.aids import collect
from bastion.engine.moves import Move, Place, read_line
from bastion.engine.position import Position
from bastion.engine.puzzles import Cost, Reason, why_move
from bastion.engine.replay import Replay


class Mistake(NamedTuple):
    """A turn that lost the game or lengthened it. Its positions are worked out only when they are read."""

    turn: int
    wasted: int | None  # moves; None if it lost the game
    is_proven: bool  # or else it rests on the best wins found
    line: str  # the best win found from just before it, once all that can has gone home
    played: Replay  # the whole game

    @property
    def move_number(self) -> int:
        return self.played.move_number(self.turn)

    @property
    def position(self) -> Position:
        """Return the position just before it."""
        return self._before()[0]

    @property
    def solution(self) -> tuple[Move, ...]:
        """Return the best win found from `position`."""
        return (*self._before()[1], *read_line(self.line))

    @property
    def better(self) -> Move:
        return self.solution[0]

    @property
    def reason(self) -> Reason | None:
        return why_move(self.position, self.solution)

    def _before(self) -> tuple[Position, list[Move]]:
        """Return the position to choose again in, and the cards that can still go home from it."""
        before = self.played[self.turn - 1].position
        position, home_first = collect(before)
        # Without auto-collect, the mistake can be to move a card that could have gone home.
        if position.place_of(self.played[self.turn].moves[0].card) is Place.HOME or position.is_won:
            return before, home_first
        return position, []


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    board: Board
    par: Par | None
    played: Replay  # the last attempt in which the player moved
    solved: Replay | None  # None if the deal cannot be won
    needed: list[int | None]  # moves, at each step; None where no win is known
    proven: list[bool]  # at each step, whether `needed` is certain
    mistakes: list[Mistake]
    lost_at: int | None  # a turn; 0 if the deal never could be won

    @property
    def was_left_winnable(self) -> bool:
        return self.needed[-1] is not None and not self.played[-1].position.is_won

    @property
    def has_a_graph(self) -> bool:
        return len(self.played) > 1 and self.needed[0] is not None

    def mistake_at(self, turn: int) -> Mistake | None:
        return next((mistake for mistake in self.mistakes if mistake.turn == turn), None)

    def mistake_after(self, turn: int) -> Mistake | None:
        return next((mistake for mistake in self.mistakes if mistake.turn > turn), None)


@dataclass(frozen=True, slots=True)
class Miss:
    moves: tuple[Move, ...]
    cost: Cost | None  # None if the search could not tell


@dataclass(frozen=True, slots=True, kw_only=True)
class AboutRetry(About):
    game_id: int  # of the game that was reviewed
    turn: int
    next_turn: int | None  # of the next mistake
    number: int
    out_of: int
    played: tuple[Move, ...]  # the turn that was the mistake
    needed: int
    is_proven: bool  # that no win needs fewer
    is_solved: bool
    reason: Reason | None  # for the move that solved it, if that was the review's own
    miss: Miss | None

    @property
    def was_taken_back(self) -> bool:
        return self.miss is not None
