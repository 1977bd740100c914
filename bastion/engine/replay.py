"""The steps of a game, each worked out only when it is asked for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import overload

from bastion.engine.history import History, Step, Turn, position_after, turns_of_line
from bastion.engine.moves import Move
from bastion.engine.position import Position


@dataclass(frozen=True)
class Replay(Sequence[Step]):
    """The start of a game, then the step after each turn."""

    start: Position
    turns: Sequence[Turn]
    _positions: dict[int, Position] = field(default_factory=dict, init=False, compare=False, repr=False)

    @staticmethod
    def of(history: History) -> Replay:
        """Replay a game since its last restart."""
        return Replay(position_after(history.dealt, history.attempt[:1]), history.attempt[1:])

    @staticmethod
    def of_line(position: Position, line: Sequence[Move]) -> Replay:
        """Replay a line as a player with auto-collect would see it."""
        opening, *turns = turns_of_line(line)
        return Replay(position_after(position, [opening]), turns)

    def __len__(self) -> int:
        return len(self.turns) + 1

    @overload
    def __getitem__(self, at: int) -> Step: ...
    @overload
    def __getitem__(self, at: slice) -> list[Step]: ...
    def __getitem__(self, at: int | slice) -> Step | list[Step]:
        if isinstance(at, slice):
            return [self[each] for each in range(len(self))[at]]
        if (turn := range(len(self))[at]) == 0:
            return Step(self.start)
        moves = self.turns[turn - 1].moves
        origin = self._position(turn - 1).place_of(moves[0].card)
        return Step(self._position(turn), moves, origin)

    @property
    def moves(self) -> int:
        return self._moves_after[-1]

    def move_number(self, turn: int) -> int:
        """Return a turn's number as players read it: that of its first move, as the score counts them."""
        return min(self._moves_after[turn - 1] + 1, self._moves_after[turn]) if turn else 0

    @cached_property
    def _moves_after(self) -> list[int]:
        return list(accumulate([turn.cost for turn in self.turns], initial=0))

    def _position(self, turn: int) -> Position:
        known = self._positions
        if turn not in known:
            nearest = turn - 1 if turn - 1 in known else max((at for at in known if at < turn), default=0)
            known[turn] = position_after(known.get(nearest, self.start), self.turns[nearest:turn])
        return known[turn]
