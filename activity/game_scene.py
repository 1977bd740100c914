"""A board, with its note and its buttons."""

from typing import Any

from activity.features.base import BoardButtons
from activity.features.registry import SCENES
from activity.parts import Json, plain, plain_lines, present
from activity.scenes.board_json import moves_json, piles_json
from bastion.core.views import Action, Board, Ending
from bastion.words import _, boards
from renderer.as_preferred import theme_named


def board_scene(board: Board) -> Json:
    about, buttons = board.about, SCENES[type(board.about)]
    is_won, is_finished = board.ending is Ending.WON, bool(board.ending and board.ending.has_result)
    headline, *lines = boards.victory(board) if is_finished else ["", *_note(board, buttons)]
    status = None if is_finished else boards.status(board)
    scene = present(
        board=board.id,
        title=boards.title(board.about),
        facts=plain(status).split(" · ") if status else [],
        headline=headline or None,
        lines=plain_lines(lines),
        state="won" if is_won else "playing" if Action.MOVE in board.actions else "watching",
        theme=theme_named(board.preferences.cards),
        turn=[str(move.card) for move in board.last_turn],
        hint=_hint(board),
        held=board.held and str(board.held),
        seconds=about.countdown.seconds_left if about.countdown and not is_finished else None,
        tools=buttons.tools(board, about),
        offers=buttons.after_the_game(board, about) if board.ending else buttons.offers(board, about),
    )
    return scene | piles_json(board.position) | moves_json(board) | buttons.extras(board, about)


def _note(board: Board, buttons: BoardButtons[Any]) -> list[str]:
    if board.held:
        return [_("Where should {card} go?", card=board.held.label)]
    if prompt := boards.prompt(board):
        return [prompt]
    return [buttons.welcome(board.about)] if board.at_start else []


def _hint(board: Board) -> list[str] | None:
    if board.advice and board.advice.move:
        return [str(part) for part in board.advice.move]
    if card := board.about.suggested_card:
        return [str(card), str(board.position.destinations(card)[0])]
    return None
