"""The buttons and the menu under a board.

While a game is in play they stay where they are. A phone fits five cards in a row, but only three words.
"""

from abc import ABC, abstractmethod
from functools import lru_cache
from typing import Generic, TypeVar

from discord import ButtonStyle

from bastion.core.views import About, Action, Board
from bastion.engine.cards import Card
from bastion.engine.moves import Move, Place
from bastion.engine.notation.choices import Choice, other_moves
from bastion.words import _, boards, in_context, language
from bastion.words.moves import choice_words
from cogs.kit.clicks import click_id
from cogs.kit.screen import MENU_LENGTH, Control, button, menu, option
from renderer import Marks, Theme
from renderer.as_preferred import theme_named

MORE_MOVES = "page "
# For clubs, diamonds, hearts and spades. The label has the suit's symbol too, for whoever sees no colour.
_FOUR_COLOURS = (ButtonStyle.success, ButtonStyle.primary, ButtonStyle.danger, ButtonStyle.secondary)
_TWO_COLOURS = (ButtonStyle.secondary, ButtonStyle.danger, ButtonStyle.danger, ButtonStyle.secondary)


AnyAbout = TypeVar("AnyAbout", bound=About)
Rows = list[list[Control]]


class BoardControls(ABC, Generic[AnyAbout]):
    """A subclass gives the controls of one kind of board."""

    def in_play(self, board: Board, about: AnyAbout, menu_page: int, table: list[Control]) -> Rows:
        """Return the rows of a game in play. `table` has the button that opens the table, if that is on."""
        last = holding_buttons(board) or self.last_row(board, about, table)
        return [*card_rows(board, undo_button(board), hint_button(board)), [_menu(board, menu_page)], last]

    def last_row(self, board: Board, about: AnyAbout, table: list[Control]) -> list[Control]:
        return [redo_button(board), restart_button(board)]

    @abstractmethod
    def after_the_game(self, board: Board, about: AnyAbout) -> Rows: ...

    def welcome(self, board: Board, about: AnyAbout) -> str:
        return _("Tap a card below to move it. Build up or down in suit.")

    def status(self, board: Board, about: AnyAbout) -> str | None:
        return boards.status(board)

    def while_holding(self, about: AnyAbout) -> str | None:
        """Return any words that should stay in view while the player chooses where a card goes."""
        return None

    def marks(self, about: AnyAbout, usual: Marks) -> Marks:
        return usual


def card_rows(board: Board, *after_the_cells: Control, tap: str | None = None) -> Rows:
    """Return a button for each place. `tap` names the action of a card's button, if it is not the usual."""
    places = _drop_buttons(board, board.held) if board.held else _card_buttons(board, tap)
    return [places[:5], places[5:10], [*places[10:], *after_the_cells]]


def _action_button(board: Board, action: Action, label: str) -> Control:
    return button(label, click_id(action, board.id), enabled=action in board.actions and not board.held)


def undo_button(board: Board) -> Control:
    return _action_button(board, Action.UNDO, in_context("button", "Undo"))


def redo_button(board: Board) -> Control:
    return _action_button(board, Action.REDO, in_context("button", "Redo"))


def restart_button(board: Board) -> Control:
    return _action_button(board, Action.RESTART, in_context("button", "Restart"))


def hint_button(board: Board) -> Control:
    if board.advice and board.advice.move:
        return button(
            in_context("button", "Play hint"),
            click_id("follow", board.id, board.advice.move),
            ButtonStyle.primary,
        )
    return _action_button(board, Action.HINT, in_context("button", "Hint"))


def cancel_button(board: Board) -> Control:
    return button(in_context("button", "Cancel"), click_id("board", board.id.game_id))


def _suit_styles(board: Board) -> tuple[ButtonStyle, ...]:
    """Return each suit's button colour. A group's board looks the same to everyone."""
    is_classic = not board.is_shared and theme_named(board.preferences.cards) is Theme.CLASSIC
    return _TWO_COLOURS if is_classic else _FOUR_COLOURS


def _card_buttons(board: Board, action: str | None) -> list[Control]:
    position, styles, destinations = board.position, _suit_styles(board), board.position.all_destinations()
    tap = click_id(action or ("tap" if board.autoplay else "hold"), board.id)
    return [
        button(f"({place})", f"idle:{place}", enabled=False)
        if (card := position.top(place)) is None
        else button(card.label, f"{tap}:{card}", styles[card.suit], enabled=bool(destinations[card]))
        for place in position.places
    ]


def _drop_buttons(board: Board, held: Card) -> list[Control]:
    """Return the places, lit where the held card can go. An empty place takes that card's colour."""
    styles, destinations, buttons = _suit_styles(board), board.position.destinations(held), []
    for place in board.position.places:
        card, put = board.position.top(place), click_id("put", board.id, Move(held, place))
        label = card.label if card else f"({place})"
        buttons.append(button(label, put, styles[(card or held).suit], enabled=place in destinations))
    return buttons


def holding_buttons(board: Board) -> list[Control]:
    """Return Cancel while a card is held, after Home if it can go there."""
    if (held := board.held) is None:
        return []
    put = click_id("put", board.id, Move(held, Place.HOME))
    home = button(in_context("button", "Home"), put, _suit_styles(board)[held.suit])
    return [*([home] if board.position.fits_home(held) else []), cancel_button(board)]


def _menu(board: Board, page: int) -> Control:
    choices = [] if board.held else other_moves(board.position, take_back=Action.TAKE_BACK in board.actions)
    total, more = len(choices), []
    placeholder = _("Other moves ({total})", total=total) if choices else _("No other moves")
    if total > MENU_LENGTH:
        size = MENU_LENGTH - 1
        pages = -(-total // size)
        page %= pages
        placeholder = _(
            "Other moves ({total}), page {page} of {pages}", total=total, page=page + 1, pages=pages
        )
        choices = choices[page * size : (page + 1) * size]
        more = [option(_("More moves…"), f"{MORE_MOVES}{(page + 1) % pages}")]
    options = [_option(language(), choice, choice.request.target) for choice in choices]
    return menu(placeholder, click_id("menu", board.id), options + more)


# A turn leaves most of the menu as it was. The target's type is in the key, since a card can equal a place.
@lru_cache(maxsize=2048, typed=True)
def _option(language: str, choice: Choice, target: object) -> Control:
    label, detail = choice_words(choice)
    return option(label, choice.text, detail)
