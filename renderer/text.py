"""The board in words: alt text for the picture, and a text board to play without it."""

from collections.abc import Iterable
from functools import lru_cache

from bastion.engine.cards import Card, Suit
from bastion.engine.moves import COLUMNS, Move, Place
from bastion.engine.position import Position
from bastion.words import _, in_context, language
from bastion.words.moves import card_name, game_name, place_name
from renderer.marks import NO_MARKS, Marks


def describe(position: Position) -> str:
    """Return alt text that names every card in play, in at most 1,024 characters."""
    game = game_name(position.variant)
    if position.is_won:
        return _("{game} solitaire, won. All 52 cards are home.", game=game)
    home, code = _spoken(position.foundation_tops()), language()
    parts = [
        _("{game} solitaire", game=game),
        _("Home up to {cards}", cards=home) if home else _("Nothing home"),
        *[_spoken_line(code, place, pile) for place, pile in _cells(position)],
        _("Columns start with their top card"),
        *[_spoken_line(code, place, pile) for place, pile in _columns(position)],
    ]
    return ". ".join(parts) + "."


def text_board(position: Position, marks: Marks = NO_MARKS) -> str:
    """Return one short line a place, in Discord's markdown. A column starts with its top card, in bold."""
    if position.is_won:
        return _("All 52 cards are home.")
    wanted = position.wanted_home()
    home = _labels(position.foundation_tops())
    lines = [
        _("Home: {cards}", cards=home) if home else _("Home: nothing yet"),
        _("Next home: {cards}", cards=_labels(wanted)),
        *(_line(place, _pile(pile, wanted)) for place, pile in _cells(position) + _columns(position)),
    ]
    if marks.moved:
        lines.append(_last_move(marks.moved, marks.moved_from, position.place_of(marks.moved)))
    if marks.hint:
        lines.append(_("Hint: {card} {way}", card=_label(marks.hint.card), way=_way(position, marks.hint)))
    if marks.held:
        lines.append(_holding(position, marks.held))
    return "\n".join(lines)


def _cells(position: Position) -> list[tuple[Place, tuple[Card, ...]]]:
    cells = zip(position.places[10:], position.cells, strict=True)
    return [(place, (card,) if card else ()) for place, card in cells]


def _columns(position: Position) -> list[tuple[Place, tuple[Card, ...]]]:
    return list(zip(COLUMNS, position.columns, strict=True))


@lru_cache(maxsize=2048)  # a turn leaves most places as they were
def _spoken_line(language: str, place: Place, pile: tuple[Card, ...]) -> str:
    return _line(place, _spoken(pile[::-1]) or _empty())


def _line(place: Place, cards: str) -> str:
    name = place_name(place)
    return _("{place}: {cards}", place=name[0].upper() + name[1:], cards=cards)


def _empty() -> str:
    return in_context("a column or a cell", "empty")


def _pile(pile: tuple[Card, ...], wanted: list[Card]) -> str:
    if not pile:
        return _empty()
    top, *covered = (f"__{_label(card)}__" if card in wanted else _label(card) for card in reversed(pile))
    return _("**{top}** on {cards}", top=top, cards=" ".join(covered)) if covered else f"**{top}**"


def _last_move(moved: Card, origin: Place | None, now: Place) -> str:
    card, place = _label(moved), place_name(now)
    if origin is None:
        if now is Place.HOME:
            return _("Last move: {card}, now home", card=card)
        return _("Last move: {card}, now in {place}", card=card, place=place)
    if now is Place.HOME:
        return _("Last move: {card} from {origin}, now home", card=card, origin=place_name(origin))
    return _(
        "Last move: {card} from {origin}, now in {place}", card=card, origin=place_name(origin), place=place
    )


def _holding(position: Position, card: Card) -> str:
    ways = ", ".join(_way(position, Move(card, place)) for place in position.destinations(card))
    if ways:
        return _("Holding {card}. It can go {ways}.", card=_label(card), ways=ways)
    return _("Holding {card}. It can go nowhere.", card=_label(card))


def _way(position: Position, move: Move) -> str:
    if move.goes_home:
        return in_context("where a card can go", "home")
    if move.to.is_cell:
        return in_context("where a card can go", "to cell {cell}", cell=move.to)
    if target := position.top(move.to):
        return in_context(
            "where a card can go", "onto {card} in column {column}", card=_label(target), column=move.to
        )
    return in_context("where a card can go", "to column {column}", column=move.to)


def _spoken(cards: Iterable[Card]) -> str:
    return ", ".join(map(card_name, cards))


def _labels(cards: Iterable[Card]) -> str:
    return " ".join(map(_label, cards))


def _label(card: Card) -> str:
    # As emoji, black suits vanish on a dark background. U+FE0E asks for the text's own colour.
    return card.label + "\ufe0e" if card.suit in (Suit.CLUBS, Suit.SPADES) else card.label
