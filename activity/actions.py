"""Turns what a page asks for into a command, and the door's view into the page's update."""

from collections.abc import Callable

from activity.messages import PageAction
from activity.presenter import Presenter, ReviewStep
from activity.scenes import panels
from activity.scenes.announcements import refused
from activity.scenes.parts import Json
from activity.scenes.questions import question_key, question_panel
from bastion.core.command import Command
from bastion.core.commands.hints import Hint, Rewind
from bastion.core.commands.moves import MakeMoves, Redo, Restart, Show, Tap, Today, Undo
from bastion.core.refusals import Refusal
from bastion.core.views import Board, BoardId
from bastion.engine.cards import Card
from bastion.engine.notation.plain import read_number
from bastion.features.accounts.commands.account import ChangeSetting
from bastion.features.daily.commands import OpenDaily
from bastion.features.lessons.commands import OpenLesson
from bastion.features.practice.commands.games import Deal, DealRequest, GoBack, New, PlayAgain, Resume
from bastion.features.puzzles.commands import OpenMini, OpenPuzzle
from bastion.features.races.commands import JoinRace, PostRace, StopRacing
from bastion.features.reviews.commands import RetryMistake, ReviewGame
from bastion.features.reviews.views import Review
from bastion.words import _, speaking
from bastion.words.days import UnreadableDay, read_day
from bastion.words.moves import vocabulary

_ON_THE_BOARD: dict[str, Callable[[BoardId], Command[Board]]] = {
    "undo": Undo,
    "redo": Redo,
    "restart": Restart,
    "hint": Hint,
    "rewind": Rewind,
    "new": New,
    "again": PlayAgain,
    "stop": StopRacing,
}
_ANYWHERE: dict[str, Command[Board]] = {"look": Show(None), "resume": Resume(), "leave": GoBack()}


async def perform(presenter: Presenter, asked: PageAction, board: BoardId) -> Json:
    if panel := panels.asked_for(asked, presenter.board, in_review=presenter.review_step is not None):
        return {"panel": panel}
    if asked.do == "set" and panels.is_offered(asked.name, asked.value):
        return await _change_setting(presenter, asked)
    board = BoardId(*asked.asked_on) if asked.asked_on else board
    try:
        command = await _command(presenter, asked, board)
        view = await _run(presenter, command, asked.agreed) if command else None
    except UnreadableDay as error:
        return refused(str(error))
    except Refusal as refusal:
        if refusal.go_ahead is None:
            raise
        return {"panel": question_panel(refusal, asked, board)}
    match view:
        case Board() as shown:
            return presenter.show(shown)
        case Review() as review:
            return presenter.show_review(ReviewStep(review, asked.number, is_own=asked.name != "best"))
    return refused(_("I couldn't read that. Reload the page."))


async def _run(presenter: Presenter, command: Command[object], agreed: str) -> object:
    """Say yes to the door's question only if it is the very one that the player has answered."""
    try:
        return await presenter.ask(command)
    except Refusal as refusal:
        if refusal.go_ahead is None or question_key(refusal) != agreed:
            raise
        return await presenter.ask(refusal.go_ahead)


async def _command(presenter: Presenter, asked: PageAction, board: BoardId) -> Command[object] | None:
    match asked.do:
        case "move" if asked.card and asked.to:
            return MakeMoves(board, f"{asked.card}>{asked.to}{' in order' * asked.in_order}")
        case "tap" if asked.card:
            return Tap(board, Card.parse(asked.card))
        case "type":
            return MakeMoves(board, asked.text or "", vocabulary())
        case "show":
            return Show(BoardId(asked.game))
        case "review":
            return ReviewGame(BoardId(asked.game))
    return _ON_THE_BOARD[asked.do](board) if asked.do in _ON_THE_BOARD else await _opening(presenter, asked)


async def _opening(presenter: Presenter, asked: PageAction) -> Command[Board] | None:
    # The door refuses 0 in words that name the range.
    number = None if asked.text is None else read_number(asked.text) or 0
    match asked.do:
        case "deal":
            return Deal(
                DealRequest(
                    asked.variant, number, asked.difficulty if number is None else None, asked.take_back
                )
            )
        case "daily" | "mini":
            day = (
                read_day(asked.text, await presenter.ask(Today()), presenter.language) if asked.text else None
            )
            return OpenDaily(day) if asked.do == "daily" else OpenMini(day)
        case "puzzle":
            return OpenPuzzle(number)
        case "race":
            race, _is_new = await presenter.ask(PostRace(presenter.language))
            return JoinRace(race.id)
        case "slip":
            return RetryMistake(BoardId(asked.game))
        case "lesson":
            return OpenLesson(asked.number)
    return _ANYWHERE.get(asked.do)


async def _change_setting(presenter: Presenter, asked: PageAction) -> Json:
    await presenter.ask(ChangeSetting(asked.name, asked.value))
    update = await presenter.follow()
    with speaking(presenter.language):
        return update | {"panel": panels.settings_panel(presenter.preferences), "said": ""}
