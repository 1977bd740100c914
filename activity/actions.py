"""Turns what a page asks for into a command, and the door's view into the page's update."""

from collections.abc import Callable
from functools import partial
from inspect import isawaitable
from typing import Any

from activity import panels
from activity.features.base import Asking
from activity.features.home import menu_panel
from activity.features.registry import COMMANDS, PANELS, VIEWS
from activity.messages import PageAction
from activity.parts import Json
from activity.presenter import Presenter
from activity.questions import question_key, question_panel
from activity.scenes.announcements import refused
from bastion.core.command import Command, Question
from bastion.core.views import Board, BoardId
from bastion.features.accounts.commands.account import ChangeSetting
from bastion.words import _, speaking
from bastion.words.days import UnreadableDay


async def perform(presenter: Presenter, asked: PageAction, board: BoardId) -> Json:
    if panel := panels.asked_for(asked, presenter.board):
        return {"panel": panel}
    if asked.do == "set" and panels.is_offered(asked.name, asked.value):
        return await _change_setting(presenter, asked)
    board = BoardId(*asked.asked_on) if asked.asked_on else board
    asking = Asking(asked, board, presenter.language, partial(_run, presenter, agreed=asked.agreed))
    try:
        if asked.do == "menu":
            return {"panel": await menu_panel(asking, presenter.board, in_review=presenter.is_covered)}
        if asked.do in PANELS:
            shown = await PANELS[asked.do](asking)
            return presenter.show(shown) if isinstance(shown, Board) else {"panel": shown}
        make = COMMANDS.get(asked.do)
        command = make(asking) if make else None
        if isawaitable(command):
            command = await command
        view = await asking.ask(command) if command else None
    except UnreadableDay as error:
        return refused(str(error))
    except Question as question:
        return {"panel": question_panel(question, asked, board)}
    if isinstance(view, Board):
        return presenter.show(view)
    if draw := VIEWS.get(type(view)):
        return presenter.show_other(partial(_draw_view, draw, view, asked))
    return refused(_("I couldn't read that. Reload the page."))


def _draw_view(draw: Callable[[Any, PageAction], Json], view: object, asked: PageAction) -> Json:
    """Draw a view that is no board. Its scene says how to ask for it again, should the connection drop."""
    update = draw(view, asked)
    if isinstance(scene := update.get("scene"), dict):
        scene["reopen"] = asked.model_dump(exclude_defaults=True, exclude={"agreed", "asked_on"})
    return update


async def _run(presenter: Presenter, command: Command[object], agreed: str) -> object:
    """Say yes to the door's question only if it is the very one that the player has answered."""
    try:
        return await presenter.ask(command)
    except Question as question:
        if question_key(question) != agreed:
            raise
        return await presenter.ask(question.go_ahead)


async def _change_setting(presenter: Presenter, asked: PageAction) -> Json:
    await presenter.ask(ChangeSetting(asked.name, asked.value))
    update = await presenter.follow()
    with speaking(presenter.language):
        return update | {"panel": panels.settings_panel(presenter.preferences), "said": ""}
