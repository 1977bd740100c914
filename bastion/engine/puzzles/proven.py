"""A puzzle, which carries its answers, so that judging a move takes no search."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import blake2b
from typing import NamedTuple

from bastion.engine.aids import collect
from bastion.engine.cards import Card
from bastion.engine.moves import Move
from bastion.engine.position import Position
from bastion.engine.puzzles.ideas import Idea
from bastion.engine.puzzles.reasons import buried_by, distinct_moves

PARS = range(3, 10)


class Mistake(StrEnum):
    LOSES = "loses"  # the game can no longer be won at all
    NEEDLESS = "needless"  # a shortest win leaves the card where it is
    BURIES = "buries"  # it covers a lower card of its suit, and so has to move again
    USES_ROOM = "uses-room"  # it fills a free place, and with room to spare would have been right
    WRONG_PLACE = "wrong-place"  # the same card has a right move
    TOO_SOON = "too-soon"  # every shortest win moves the card, but none does so now


class Flaw(NamedTuple):
    code: Mistake
    card: Card | None = None  # the buried card for BURIES, none for LOSES, otherwise the one that moved


@dataclass(frozen=True, slots=True)
class Puzzle:
    """Cards go home by themselves after each move, so the methods take positions with none left to go."""

    position: Position
    par: int
    idea: Idea
    rating: int  # a model's estimate, on the Glicko scale
    answers: str = field(repr=False)  # what `write_answer` gives for each position on a shortest win

    @staticmethod
    def read(text: str) -> Puzzle:
        """Read what `write` gives."""
        position, par, idea, rating, answers = text.split("|")
        return Puzzle(Position.parse(position), int(par), Idea(idea), int(rating), answers)

    def write(self) -> str:
        return f"{self.position}|{self.par}|{self.idea}|{self.rating}|{self.answers}"

    def is_right(self, position: Position, move: Move) -> bool:
        """Tell whether a move keeps to a shortest win."""
        right, _, _ = self._answer(position)
        return move.to in position.destinations(move.card) and _name(position, move) in right

    def right_move(self, position: Position) -> Move:
        return self.right_moves(position)[0]

    def right_moves(self, position: Position) -> list[Move]:
        """Return every right move, with one empty cell and one empty column standing for all."""
        right, _, _ = self._answer(position)
        cards = dict.fromkeys(Card.parse(right[at : at + 2]) for at in range(0, len(right), 3))
        moves = (move for card in cards for move in distinct_moves(position, card))
        return [move for move in moves if _name(position, move) in right]

    def why_wrong(self, position: Position, move: Move) -> Flaw:
        """Return what is the matter with a legal move that is not right."""
        position.play(move)
        right, losing, needed = self._answer(position)
        card, name = move.card, _name(position, move)
        if name in right:
            raise ValueError(f"{move} is a right move.")
        if name in losing:
            return Flaw(Mistake.LOSES)
        is_in_the_way = bool(_lower_of_its_suit(card, _pile_with(position, card)))
        if buried := buried_by(position, move):
            return Flaw(Mistake.BURIES, buried)
        if not is_in_the_way and str(card) not in right + needed:
            return Flaw(Mistake.NEEDLESS, card)
        if is_in_the_way and position.top(move.to) is None:
            return Flaw(Mistake.USES_ROOM, card)
        return Flaw(Mistake.WRONG_PLACE if str(card) in right else Mistake.TOO_SOON, card)

    def solution(self) -> list[Move]:
        """Return one shortest win, without its moves home."""
        position, line = self.position, []
        while not position.is_won:
            line.append(self.right_move(position))
            position, _ = collect(position.play(line[-1]))
        return line

    def _answer(self, position: Position) -> list[str]:
        _, found, rest = self.answers.partition(key_of(position))
        if not found:
            raise ValueError(f"{position} is not on the way to a shortest win of this puzzle.")
        return rest.partition(";")[0].split(",")


def write_answer(
    position: Position, right: Iterable[Move], losing: Iterable[Move], needed: Iterable[Card]
) -> str:
    """`needed` are the cards that every shortest win moves."""
    moves = ("".join(sorted(_name(position, move) for move in each)) for each in (right, losing))
    # Only those that could be asked about, and are not plain from the position.
    tops = {card for _, card in position.tops() if not _lower_of_its_suit(card, _pile_with(position, card))}
    return f"{key_of(position)}{','.join(moves)},{''.join(map(str, sorted(tops.intersection(needed))))};"


def key_of(position: Position) -> str:
    """Return a key that is the same in any order of columns and cells."""
    piles = [*sorted(map(bytes, position.columns)), bytes(sorted(card or 0 for card in position.cells))]
    return b64encode(blake2b(b" ".join(piles), digest_size=6).digest()).decode() + ":"


def _name(position: Position, move: Move) -> str:
    """Name a step by its card and where it goes: a cell, an empty column, its higher
    neighbour or its lower.
    """
    if move.to.is_cell:
        return f"{move.card}c"
    target = position.top(move.to)
    return f"{move.card}{'e' if target is None else 'h' if target > move.card else 'l'}"


def _pile_with(position: Position, card: Card) -> tuple[Card, ...]:
    return next((column for column in position.columns if card in column), ())


def _lower_of_its_suit(card: Card, pile: Iterable[Card]) -> list[Card]:
    return sorted(other for other in pile if other.suit == card.suit and other < card)
