"""A finished game with its mistakes, and one of those being tried again."""

from dataclasses import dataclass

from bastion.core.scores import Par
from bastion.core.views import About, Board
from bastion.engine.history import Step
from bastion.engine.moves import Move
from bastion.engine.position import Position
from bastion.engine.puzzles import Cost, Reason, why_move


@dataclass(frozen=True, slots=True, kw_only=True)
class Mistake:
    turn: int
    move_number: int
    position: Position  # just before it
    solution: tuple[Move, ...]  # the best win found from there
    wasted: int | None  # moves; None if it lost the game
    is_proven: bool  # or else it rests on the best wins found

    @property
    def better(self) -> Move:
        return self.solution[0]

    @property
    def reason(self) -> Reason | None:
        return why_move(self.position, self.solution)


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    board: Board
    par: Par | None
    played: list[Step]  # the last attempt in which the player moved
    solved: list[Step]  # empty if the deal cannot be won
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
