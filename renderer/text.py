"""The board in words: alt text for the picture, and a text board to play without it."""

from collections.abc import Iterable

from bastion.engine.cards import KING, Card, Suit
from bastion.engine.moves import CELLS, COLUMNS, Move, Place
from bastion.engine.position import Position
from renderer.marks import NO_MARKS, Marks


def describe(position: Position) -> str:
    """Alt text that names every card in play, in at most 1,024 characters."""
    if position.is_won:
        return f"{position.variant.title()} solitaire, won. All 52 cards are home."
    home = _spoken(position.foundation_tops())
    parts = [f"{position.variant.title()} solitaire", f"Home up to {home}" if home else "Nothing home"]
    for place, card in zip(CELLS, position.cells, strict=False):
        parts.append(f"Cell {place}: {card.spoken if card else 'empty'}")
    parts.append("Columns start with their top card")
    for place, column in zip(COLUMNS, position.columns, strict=True):
        parts.append(f"Column {place}: {_spoken(reversed(column)) or 'empty'}")
    return ". ".join(parts) + "."


def text_board(position: Position, marks: Marks = NO_MARKS) -> str:
    """One short line a place, in Discord's markdown. A column starts with its top card, in bold."""
    if position.is_won:
        return "All 52 cards are home."
    wanted = [
        Card.of(rank + 1, suit) for suit, rank in zip(Suit, position.foundations, strict=True) if rank < KING
    ]
    lines = [f"Home: {_labels(position.foundation_tops()) or 'nothing yet'}", f"Next home: {_labels(wanted)}"]
    for place, card in zip(CELLS, position.cells, strict=False):
        lines.append(f"Cell {place}: {_pile((card,) if card else (), wanted)}")
    for place, column in zip(COLUMNS, position.columns, strict=True):
        lines.append(f"Column {place}: {_pile(column, wanted)}")
    if marks.moved:
        origin = "" if marks.moved_from is None else f" from {marks.moved_from.label}"
        place = position.place_of(marks.moved)
        now = "home" if place is Place.HOME else f"in {place.label}"
        lines.append(f"Last move: {_label(marks.moved)}{origin}, now {now}")
    if marks.hint:
        lines.append(f"Hint: {_label(marks.hint.card)} {_whither(position, marks.hint)}")
    if marks.held:
        ways = [_whither(position, Move(marks.held, place)) for place in position.destinations(marks.held)]
        lines.append(f"Holding {_label(marks.held)}. It can go {', '.join(ways) or 'nowhere'}.")
    return "\n".join(lines)


def _pile(pile: tuple[Card, ...], wanted: list[Card]) -> str:
    if not pile:
        return "empty"
    top, *covered = (f"__{_label(card)}__" if card in wanted else _label(card) for card in reversed(pile))
    return f"**{top}** on {' '.join(covered)}" if covered else f"**{top}**"


def _whither(position: Position, move: Move) -> str:
    if move.goes_home:
        return "home"
    target = position.top(move.to)
    return f"onto {_label(target)} in {move.to.label}" if target else f"to {move.to.label}"


def _spoken(cards: Iterable[Card]) -> str:
    return ", ".join(card.spoken for card in cards)


def _labels(cards: Iterable[Card]) -> str:
    return " ".join(map(_label, cards))


def _label(card: Card) -> str:
    # As emoji, black suits vanish on a dark background. U+FE0E asks for the text's own colour.
    return card.label + "\ufe0e" if card.suit in (Suit.CLUBS, Suit.SPADES) else card.label
