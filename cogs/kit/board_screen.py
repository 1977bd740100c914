"""The board: its words, its picture, and the controls under it."""

from collections.abc import Sequence
from typing import Any

from bastion.core.preferences import Preferences
from bastion.core.views import Board, Ending
from bastion.engine.position import Position
from bastion.words import _, boards, in_context, language
from bastion.words.moves import move_words
from cogs.kit.board_controls import BoardControls, Rows
from cogs.kit.clicks import click_id
from cogs.kit.markup import mention, moment
from cogs.kit.screen import GOLD, GREEN, RED, Control, Screen, Upload, button
from renderer import Marks, describe, draw_board, text_board
from renderer.as_preferred import theme_named
from renderer.win import LastCards, draw_win


def board_screen(
    board: Board,
    controls: BoardControls[Any],
    *,
    is_watched: bool,
    note: str | None,
    answers: Sequence[Control],
    menu_page: int,
    has_table: bool,
) -> Screen:
    """When the note is a question, its answers replace every other control."""
    lines: list[str | None]
    is_finished = bool(board.ending and board.ending.has_result)
    if is_finished:
        heading, *rest = boards.victory(board)
        lines = [f"### {heading}", *rest, note if board.ending is Ending.WON else None]
    else:
        lines = [
            controls.status(board, board.about),
            note if note and not board.ending else _prompt(board, controls),
        ]
    if (countdown := board.about.countdown) and not is_finished:
        lines.append(_("⏱️ Time is up {when}.", when=moment(countdown.ends_at, "R")))
    hint = board.advice.move if board.advice else None
    move, origin = board.last_move or (None, None)
    name = f"board-{board.id.game_id}-{board.id.revision}-{board.held or ''}{'hint' if hint else ''}"
    suggested = None if hint or board.held else board.about.suggested_card
    usual = Marks(move and move.card, origin, hint, board.held, to_move=suggested)
    marks = controls.marks(board.about, usual)
    words, picture = show_position(board.position, marks, board.preferences, name, board.last_cards)
    return Screen(
        content=_("{player}'s game", player=mention(board.owner_id)) if is_watched else None,
        title=boards.title(board.about),
        text="\n".join(filter(None, [*lines, words])),
        picture=picture,
        colour=GOLD
        if is_finished
        else RED
        if board.is_lost or board.ending or board.about.was_taken_back
        else GREEN,
        rows=[answers] if answers else _rows(board, controls, menu_page, has_table),
        private=not board.is_public,
    )


def show_position(
    position: Position, marks: Marks, preferences: Preferences, name: str, last_cards: LastCards = ()
) -> tuple[str | None, Upload | None]:
    """Return a text board or a picture, as the player prefers."""
    if preferences.text_board:
        return "\n" + text_board(position, marks), None
    theme = theme_named(preferences.cards)
    # Clients cache pictures by name, so each different picture gets its own.
    name = f"{name.rstrip('-')}-{theme}-{language()}"
    if last_cards:
        won = draw_win(position, last_cards, marks.tallest, theme)
        return None, Upload(won, f"{name}.gif", describe(position))
    return None, Upload(draw_board(position, marks, theme), f"{name}.png", describe(position))


def _prompt(board: Board, controls: BoardControls[Any]) -> str | None:
    if board.held:
        where = _("Where should **{card}** go? Tap a place, or Cancel.", card=board.held.label)
        return "\n".join(filter(None, [controls.while_holding(board.about), where]))
    if prompt := boards.prompt(board):
        return prompt
    if board.elsewhere:
        return "-# " + _("**Elsewhere:** {move}", move=move_words(*board.elsewhere))
    return controls.welcome(board, board.about) if board.at_start else None


def _rows(board: Board, controls: BoardControls[Any], menu_page: int, has_table: bool) -> Rows:
    if board.ending:
        return controls.after_the_game(board, board.about)
    table = [button(in_context("button", "Table"), click_id("table", board.id.game_id))] if has_table else []
    return controls.in_play(board, board.about, menu_page, table)
