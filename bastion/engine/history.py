"""A deal and the turns played on it, with undo and redo."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bastion.engine.aids import Aids
from bastion.engine.cards import Card
from bastion.engine.moves import Move, Place, read_line, write_line
from bastion.engine.position import Position

_DEAL = "deal"


class Step(NamedTuple):
    """A position, with the turn that led to it."""

    position: Position
    moves: tuple[Move, ...] = ()
    origin: Place | None = None  # of the first move's card


@dataclass(frozen=True, slots=True)
class History:
    """Turns stay as the text that is stored, so the 500th costs no more than the first.

    `played` looks like "deal AD>home|8C>10|9C>7 AC>home". Each turn names every card that moved, by
    hand or by an aid, so a change of aids never changes the past. A restart is one more "deal" turn.
    """

    dealt: Position
    position: Position
    played: str
    undone: str = ""  # turns that redo can bring back, the next one first

    @staticmethod
    def begin(dealt: Position, aids: Aids) -> History:
        position, moves = aids.follow_up(dealt)
        return History(dealt, position, " ".join([_DEAL, *map(str, moves)]))

    @property
    def line(self) -> str:
        """Every move since the last restart."""
        return self._since_deal.replace("|", " ").strip()

    @property
    def moves(self) -> int:
        """The score: going home is free."""
        return self._since_deal.count(">") - self._since_deal.count(">home")

    @property
    def turns(self) -> int:
        """Turns that undo can take back, restarts among them."""
        return self.played.count("|")

    @property
    def at_start(self) -> bool:
        return "|" not in self._since_deal

    @property
    def last_move(self) -> tuple[Move, Place] | None:
        """The first move of the last turn, and where its card came from."""
        before, separator, turn = self._since_deal.rpartition("|")
        if not separator:
            return None
        move = Move.parse(turn.partition(" ")[0])
        return move, self._place_after(before, move.card)

    def play(self, singles: Sequence[Move], aids: Aids) -> History:
        """One turn: a move, or the singles of a run move, and all that the aids do with it."""
        position, moves = self.position, list[Move]()
        for move in singles:
            if Move(move.card, Place.HOME) in moves:
                continue  # collected part-way through a run move
            position, followed = aids.follow_up(position.play(move, take_back=aids.take_back))
            moves += [move, *followed]
        return History(self.dealt, position, f"{self.played}|{write_line(moves)}")

    def restart(self, aids: Aids) -> History:
        fresh = History.begin(self.dealt, aids)
        return replace(fresh, played=f"{self.played}|{fresh.played}")

    def undo(self) -> History:
        if not self.turns:
            return self
        played, _, turn = self.played.rpartition("|")
        earlier = History(self.dealt, self.position, played, f"{turn}|{self.undone}".rstrip("|"))
        if turn.startswith(_DEAL):
            return replace(earlier, position=_replay(self.dealt, earlier.line))
        position, line = self.position, self.line
        for move in reversed(read_line(turn)):
            line = line.rpartition(" ")[0]
            position = position.with_card_moved(move.card, self._place_after(line, move.card))
        return replace(earlier, position=position)

    def redo(self) -> History:
        if not self.undone:
            return self
        turn, _, undone = self.undone.partition("|")
        start = self.dealt if turn.startswith(_DEAL) else self.position
        return History(self.dealt, _replay(start, turn.removeprefix(_DEAL)), f"{self.played}|{turn}", undone)

    def steps(self) -> list[Step]:
        """The start, then each turn since the last restart."""
        opening, *turns = self._since_deal.split("|")
        return list(walk(_replay(self.dealt, opening), [read_line(turn) for turn in turns]))

    @property
    def _since_deal(self) -> str:
        return self.played.rpartition(_DEAL)[2]

    def _place_after(self, line: str, card: Card) -> Place:
        _, found, after = line.rpartition(f"{card}>")
        if not found:
            return self.dealt.place_of(card)
        return Place.parse(after[:5].replace("|", " ").split()[0])


def walk(position: Position, turns: Sequence[Sequence[Move]]) -> Iterator[Step]:
    yield Step(position)
    for turn in turns:
        origin = position.place_of(turn[0].card)
        position = position.play_all(turn, take_back=True)
        yield Step(position, tuple(turn), origin)


def steps_of_line(position: Position, line: Sequence[Move]) -> list[Step]:
    """A line as a player with auto-collect would see it: each move with the cards that it sends home."""
    turns: list[list[Move]] = [[]]
    for move in line:
        if not move.goes_home:
            turns.append([])
        turns[-1].append(move)
    return list(walk(position.play_all(turns[0]), turns[1:]))


def _replay(position: Position, line: str) -> Position:
    return position.play_all(line.split(), take_back=True)
