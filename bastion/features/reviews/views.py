"""A finished game, beside the solver's line."""

from dataclasses import dataclass

from bastion.core.scores import Par
from bastion.core.views import Board
from bastion.engine.history import Step


@dataclass(frozen=True, slots=True)
class Review:
    board: Board
    par: Par | None
    played: list[Step]  # the last attempt in which the player moved
    solved: list[Step]  # empty if the deal cannot be won
    wasted: list[int]  # moves, for each turn while the game could be won
    lost_at: int | None  # a turn; 0 if the deal never could be won
    was_left_winnable: bool
    has_a_puzzle: bool = False  # made of a slip near the end

    @property
    def slips(self) -> list[int]:
        """The turns that wasted moves or lost the game."""
        turns = [turn for turn, wasted in enumerate(self.wasted, start=1) if wasted]
        return [*turns, self.lost_at] if self.lost_at else turns
