"""The buttons and the menu under a board.

While a game is in play they stay where they are. A phone fits five cards in a row, but only four words.
"""

from functools import lru_cache

from discord import ButtonStyle

from bastion.core.views import Action, Board
from bastion.engine.cards import Card
from bastion.engine.moves import Move, Place
from bastion.engine.notation.choices import Choice, other_moves
from bastion.features.daily.views import AboutDaily
from bastion.features.lessons.views import AboutLesson
from bastion.features.rankings.views import Period
from bastion.words import _, in_context, language
from bastion.words.moves import choice_words
from bastion.words.puzzles import AnyPuzzle
from cogs.kit.clicks import click_id
from cogs.kit.screen import MENU_LENGTH, Control, button, menu, option
from cogs.puzzles.controls import after_the_puzzle, way_out

MORE_MOVES = "page "


def controls(board: Board, menu_page: int, has_table: bool) -> list[list[Control]]:
    if board.ending:
        return _after_the_game(board)
    places = _drop_buttons(board, board.held) if board.held else _card_buttons(board)
    table = [button(in_context("button", "Table"), click_id("table", board.id.game_id))] if has_table else []
    holding = _holding(board, board.held) if board.held else []
    if isinstance(board.about, AnyPuzzle):
        hint = _turn_buttons(board)[1:] if Action.HINT in board.actions else []
        # Cancel has a place of its own, so that a doubled tap on it meets no other button.
        return [places[:5], places[5:10], places[10:] + hint + holding[1:], [way_out(board), *table]]
    last = holding or _game_buttons(board, table)
    return [places[:5], places[5:10], places[10:] + _turn_buttons(board), [_menu(board, menu_page)], last]


def _action_button(board: Board, action: Action, label: str, name: str) -> Control:
    return button(label, click_id(name, board.id), enabled=action in board.actions and not board.held)


def _turn_buttons(board: Board) -> list[Control]:
    undo = _action_button(board, Action.UNDO, in_context("button", "Undo"), "undo")
    if board.advice and board.advice.move:
        follow = click_id("follow", board.id, board.advice.move)
        return [undo, button(in_context("button", "Play hint"), follow, ButtonStyle.primary)]
    return [undo, _action_button(board, Action.HINT, in_context("button", "Hint"), "hint")]


def _card_buttons(board: Board) -> list[Control]:
    position, buttons, destinations = board.position, [], board.position.all_destinations()
    taught = board.about.card if isinstance(board.about, AboutLesson) and not board.advice else None
    tap = click_id("tap" if board.autoplay else "hold", board.id)
    for place in position.places:
        if (card := position.top(place)) is None:
            buttons.append(button(f"({place})", f"idle:{place}", enabled=False))
            continue
        style = ButtonStyle.success if position.fits_home(card) else ButtonStyle.secondary
        style = ButtonStyle.primary if card == taught else style
        buttons.append(button(card.label, f"{tap}:{card}", style, enabled=bool(destinations[card])))
    return buttons


def _drop_buttons(board: Board, held: Card) -> list[Control]:
    destinations = board.position.destinations(held)
    return [
        button(
            card.label if (card := board.position.top(place)) else f"({place})",
            click_id("put", board.id, Move(held, place)),
            ButtonStyle.primary if place in destinations else ButtonStyle.secondary,
            enabled=place in destinations,
        )
        for place in board.position.places
    ]


def _holding(board: Board, held: Card) -> list[Control]:
    home = click_id("put", board.id, Move(held, Place.HOME))
    return [
        button(
            in_context("button", "Home"), home, ButtonStyle.success, enabled=board.position.fits_home(held)
        ),
        button(in_context("button", "Cancel"), click_id("board", board.id.game_id)),
    ]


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


def _game_buttons(board: Board, table: list[Control]) -> list[Control]:
    buttons = [
        _action_button(board, Action.REDO, in_context("button", "Redo"), "redo"),
        _action_button(board, Action.RESTART, in_context("button", "Restart"), "restart"),
    ]
    if Action.NEW not in board.actions:
        return [*buttons, button(in_context("button", "Leave tutorial"), "resume")]
    buttons.append(button(in_context("button", "New"), click_id("new", board.id)))
    return [*buttons, extra] if (extra := _most_useful(board)) else buttons + table


def _most_useful(board: Board) -> Control | None:
    """There is room for one more, and it comes last, so that its coming and going moves no other."""
    actions, game_id = board.actions, board.id.game_id
    if Action.REWIND in actions:
        return button(in_context("button", "Rewind"), click_id("rewind", board.id), ButtonStyle.primary)
    if board.given_up:
        return button(in_context("button", "Last game"), click_id("review-last", board.given_up))
    if Action.SHARE in actions:
        return button(in_context("button", "Share"), click_id("share", game_id), ButtonStyle.success)
    if Action.REVIEW in actions:
        return button(in_context("button", "Best line"), click_id("review", game_id, "best", 0))
    if Action.TUTORIAL in actions:
        style = ButtonStyle.secondary if board.has_moved else ButtonStyle.primary
        return button(in_context("button", "Tutorial"), click_id("lesson", 1), style)
    return None


def _after_the_game(board: Board) -> list[list[Control]]:
    about, game_id = board.about, board.id.game_id
    if isinstance(about, AnyPuzzle):
        return after_the_puzzle(board, about)
    if isinstance(about, AboutLesson):
        if about.number < about.out_of:
            label, onward = in_context("button", "Next lesson"), click_id("lesson", about.number + 1)
        else:
            label, onward = in_context("button", "Play a real game"), "resume"
        return [[button(label, onward, ButtonStyle.primary)]]
    if Action.PLAY_AGAIN in board.actions:
        retry = [button(in_context("button", "Play again"), click_id("again", game_id))]
    else:
        retry = [
            _action_button(board, Action.UNDO, in_context("button", "Undo"), "undo"),
            _action_button(board, Action.RESTART, in_context("button", "Restart"), "restart"),
        ]
    if isinstance(about, AboutDaily) and about.ends_at:
        retry.append(button(in_context("button", "Leaderboard"), click_id("leaderboard", Period.TODAY)))
    share = click_id("share", game_id)
    return [
        retry,
        [
            button(
                in_context("button", "Share"),
                share,
                ButtonStyle.success,
                enabled=Action.SHARE in board.actions,
            ),
            button(in_context("button", "Review"), click_id("review", game_id, "mine", 0)),
            button(in_context("button", "New"), click_id("new", board.id), ButtonStyle.primary),
        ],
    ]
