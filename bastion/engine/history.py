"""A deal and the turns played on it, with undo and redo."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain, takewhile
from typing import NamedTuple

from bastion.engine.aids import Aids
from bastion.engine.cards import KING, Card
from bastion.engine.moves import Move, Place, count_moves, read_line
from bastion.engine.position import Position

_DEAL = "deal"


@dataclass(frozen=True)
class Turn:
    """What one undo takes back. It names every card that moved, so new aids never change it."""

    moves: tuple[Move, ...]
    is_deal: bool = False  # the cards were laid out afresh first, as at a restart

    @cached_property
    def cost(self) -> int:
        return count_moves(self.moves)

    @cached_property
    def text(self) -> str:
        return " ".join([_DEAL] * self.is_deal + [str(move) for move in self.moves])


def write_turns(turns: Iterable[Turn]) -> str:
    """Write turns as they are stored, such as "deal AD>home|8C>10|9C>7 AC>home"."""
    return "|".join([turn.text for turn in turns])


def read_turns(text: str) -> tuple[Turn, ...]:
    return tuple(map(_read_turn, text.split("|"))) if text else ()


# Every tap reads a whole game, and the 500th must cost little more than the first.
@lru_cache(maxsize=4096)
def _read_turn(text: str) -> Turn:
    return Turn(read_line(text.removeprefix(_DEAL)), text.startswith(_DEAL))


class Step(NamedTuple):
    """A position, with the turn that led to it."""

    position: Position
    moves: tuple[Move, ...] = ()
    origin: Place | None = None  # of the first move's card


@dataclass(frozen=True)
class History:
    dealt: Position
    position: Position
    played: tuple[Turn, ...]  # the first is always a deal
    undone: tuple[Turn, ...] = ()  # what redo can bring back, the next one first

    @staticmethod
    def begin(dealt: Position, aids: Aids) -> History:
        position, moves = aids.follow_up(dealt)
        return History(dealt, position, (Turn(tuple(moves), is_deal=True),))

    @cached_property
    def attempt(self) -> tuple[Turn, ...]:
        """Return the last deal, and the turns since."""
        start = len(self.played) - 1
        while not self.played[start].is_deal:
            start -= 1
        return self.played[start:]

    @property
    def line(self) -> tuple[Move, ...]:
        """Return every move since the last restart."""
        return tuple([move for turn in self.attempt for move in turn.moves])

    @property
    def line_text(self) -> str:
        """Return `line` as `write_line` gives it, from text that the turns already hold."""
        return " ".join([turn.text for turn in self.attempt]).removeprefix(_DEAL).lstrip()

    @property
    def moves(self) -> int:
        """Return the score, in which going home is free."""
        return sum([turn.cost for turn in self.attempt])

    @property
    def turns(self) -> int:
        """Count the turns that undo can take back, restarts among them."""
        return len(self.played) - 1

    @property
    def at_start(self) -> bool:
        return self.played[-1].is_deal

    @property
    def last_move(self) -> tuple[Move, Place] | None:
        """Return the first move of the last turn, and where its card came from."""
        if self.at_start:
            return None
        move = self.played[-1].moves[0]
        return move, self._place_after(self.attempt[:-1], move.card)

    def last_cards_home(self, most: int) -> tuple[tuple[Card, Place], ...]:
        """Return the cards that went home at the end of the line, each with the place that it left."""
        line = self.line
        cards = [move.card for move in takewhile(lambda move: move.goes_home, line[::-1][:most])]
        before = [Turn(line[: len(line) - len(cards)])]
        return tuple((card, self._place_after(before, card)) for card in reversed(cards))

    def play(self, singles: Sequence[Move], aids: Aids) -> History:
        """Play one turn: a move, or the singles of a run move, and all that the aids do with it."""
        position, moves = self.position, list[Move]()
        for move in singles:
            if Move(move.card, Place.HOME) in moves:
                continue  # collected part-way through a run move
            position, followed = aids.follow_up(position.play(move, take_back=aids.take_back))
            moves += [move, *followed]
        return History(self.dealt, position, (*self.played, Turn(tuple(moves))))

    def restart(self, aids: Aids) -> History:
        fresh = History.begin(self.dealt, aids)
        return replace(fresh, played=self.played + fresh.played)

    def undo(self) -> History:
        if not self.turns:
            return self
        turn = self.played[-1]
        earlier = History(self.dealt, self.position, self.played[:-1], (turn, *self.undone))
        if turn.is_deal:
            return replace(earlier, position=position_after(self.dealt, earlier.attempt))
        position = self.position
        for done in reversed(range(len(turn.moves))):
            card, before = turn.moves[done].card, (*earlier.attempt, Turn(turn.moves[:done]))
            position = position.with_card_moved(card, self._place_after(before, card))
        return replace(earlier, position=position)

    def redo(self) -> History:
        if not self.undone:
            return self
        turn = self.undone[0]
        position = (self.dealt if turn.is_deal else self.position).play_all(turn.moves, take_back=True)
        return History(self.dealt, position, (*self.played, turn), self.undone[1:])

    def last_attempt(self) -> History:
        """Return the game as it stood before any restarts that no move has followed."""
        history = self
        while history.at_start and history.turns:
            history = history.undo()
        return history

    def steps(self) -> list[Step]:
        """List the start, then each turn since the last restart."""
        opening, *turns = self.attempt
        return list(walk(self.dealt.play_all(opening.moves), [turn.moves for turn in turns]))

    def _place_after(self, turns: Sequence[Turn], card: Card) -> Place:
        for turn in reversed(turns):
            for move in turn.moves[::-1]:
                if move.card == card:
                    return move.to
        return self.dealt.place_of(card)


def walk(position: Position, turns: Sequence[Sequence[Move]]) -> Iterator[Step]:
    yield Step(position)
    for turn in turns:
        origin = position.place_of(turn[0].card)
        position = position.play_all(turn, take_back=True)
        yield Step(position, tuple(turn), origin)


def position_after(position: Position, turns: Sequence[Turn]) -> Position:
    """Return the position after turns that are known to be legal, far faster than playing them.

    Each card lies where it last went, on top of those that came there before it.
    """
    moves = [move for turn in turns for move in turn.moves]
    if len(moves) < 10:
        for card, to in moves:
            position = position.with_card_moved(card, to)
        return position
    last_places, latest_first = dict(moves), dict(reversed(moves))
    piles = [
        [card for card in pile if card and card not in last_places]
        for pile in (*position.columns, *zip(position.cells))
    ]
    for card in reversed(latest_first):
        if (to := last_places[card]) is not Place.HOME:
            piles[to].append(card)
    foundations = [KING] * 4
    for card in chain(*piles):
        foundations[card.suit] -= 1
    cells = tuple(pile[0] if pile else None for pile in piles[10:])
    return Position(tuple(map(tuple, piles[:10])), cells, tuple(foundations), position.variant)


def turns_of_line(line: Sequence[Move]) -> list[Turn]:
    """Split a line as a player with auto-collect sees it: the opening, then each move with what follows."""
    turns: list[list[Move]] = [[]]
    for move in line:
        if not move.goes_home:
            turns.append([])
        turns[-1].append(move)
    return [Turn(tuple(moves)) for moves in turns]


def steps_of_line(position: Position, line: Sequence[Move]) -> list[Step]:
    opening, *turns = turns_of_line(line)
    return list(walk(position.play_all(opening.moves), [turn.moves for turn in turns]))


def move_number(steps: Sequence[Step], turn: int) -> int:
    """Return a turn's number as players read it: that of its first move, as the score counts them."""
    return sum(count_moves(step.moves) for step in steps[:turn]) + bool(count_moves(steps[turn].moves))
