"""Where the cards lie and where each may go, so that the page needs no rules."""

from functools import cache

from activity.parts import Json
from bastion.core.views import Action, Board
from bastion.engine.cards import DECK, KING, Card, Suit
from bastion.engine.moves import Place
from bastion.engine.position import Position
from bastion.engine.runs import RunMove, run_moves
from bastion.words import plural

NO_MOVES: Json = {"ways": {}, "taps": {}, "autoplay": False}
_CARDS = {card: str(card) for card in DECK}
_PLACES = {place: str(place) for place in Place}
_SINGLES: dict[Place, Json] = {place: {"to": name} for place, name in _PLACES.items()}


def piles_json(position: Position) -> Json:
    piles = [*position.columns, *((card,) if card else () for card in position.cells)]
    named = {str(place): [_CARDS[card] for card in pile] for place, pile in zip(Place, piles, strict=False)}
    homes = list(zip(Suit, position.foundations, strict=True))
    named["home"] = [card for suit, rank in homes for card in _whole_suit(suit)[:rank]]
    return {"piles": named, "wanted": [_whole_suit(suit)[rank] for suit, rank in homes if rank < KING]}


def neighbours() -> dict[str, list[str]]:
    """List for each card those of its suit that are one rank below and above it."""
    return {
        str(card): [str(each) for each in DECK if each.suit is card.suit and abs(each.rank - card.rank) == 1]
        for card in DECK
    }


def moves_json(board: Board) -> Json:
    if Action.MOVE not in board.actions:
        return NO_MOVES
    position = board.position
    ways: dict[str, list[Json]] = {}
    taps = {}
    for _, card in position.tops():
        if places := position.destinations(card):
            ways[_CARDS[card]] = [_SINGLES[place] for place in places]
            if board.autoplay:
                taps[_CARDS[card]] = _PLACES[places[0]]
    empty = position.empty_columns
    for run in () if board.is_shared else run_moves(position):  # a group moves one card a turn
        # The engine names only the first empty column, which stands for them all.
        to_empty = run.to in empty
        way: Json = {"order": "kept" if run.in_order else "reversed"}
        way |= {"label": _run_label(run)} if to_empty else {}
        ways.setdefault(_CARDS[run.cards[0]], []).extend(
            way | _SINGLES[to] for to in (empty if to_empty else [run.to])
        )
    if Action.TAKE_BACK in board.actions and empty:
        ways |= {_CARDS[card]: [_SINGLES[to] for to in empty] for card in position.foundation_tops()}
    return {"ways": ways, "taps": taps, "autoplay": board.autoplay}


def _run_label(run: RunMove) -> str:
    moves = len(run.singles)
    if run.in_order:
        return plural("In order: {count} move", "In order: {count} moves", moves)
    return plural("Reversed: {count} move", "Reversed: {count} moves", moves)


@cache
def _whole_suit(suit: Suit) -> list[str]:
    return [str(Card.of(rank, suit)) for rank in range(1, KING + 1)]
