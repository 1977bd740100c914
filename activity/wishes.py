"""Turns what a page asks for into a command, and the door's view into the page's update."""

from collections.abc import Callable

from activity.guest import Guest
from activity.messages import Wish
from activity.scenes import panels
from activity.scenes.parts import Json
from activity.scenes.review_scene import review_update
from activity.scenes.speech import refused
from bastion.engine.cards import Card
from bastion.engine.notation.plain import read_number
from bastion.play.door.command import Command
from bastion.play.door.helping import Hint, LookBack, Rewind
from bastion.play.door.moving import MakeMoves, Redo, Restart, Show, Tap, Undo
from bastion.play.door.personal import ChangeSetting
from bastion.play.door.puzzling import OpenMini, OpenPuzzle, RetrySlip
from bastion.play.door.racing import JoinRace, PostRace, StopRacing
from bastion.play.door.starting import (
    Deal,
    GoBack,
    New,
    OpenDaily,
    OpenLesson,
    PlayAgain,
    Resume,
    Today,
    Wanted,
)
from bastion.play.views.board import Board, BoardId
from bastion.play.views.review import Review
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


async def grant(guest: Guest, wish: Wish, board: BoardId) -> Json:
    if panel := panels.asked_for(wish, guest.board):
        return {"panel": panel}
    if wish.do == "set" and panels.is_offered(wish.name, wish.value):
        return await _change_setting(guest, wish)
    try:
        command = await _command(guest, wish, board)
    except UnreadableDay as error:
        return refused(str(error))
    match await guest.ask(command) if command else None:
        case Board() as shown:
            return guest.show(shown)
        case Review() as review:
            return review_update(review, wish.number, is_own=wish.name != "best")
    return refused(_("I couldn't read that. Reload the page."))


async def _command(guest: Guest, wish: Wish, board: BoardId) -> Command[object] | None:
    match wish.do:
        case "move" if wish.card and wish.to:
            return MakeMoves(board, f"{wish.card}>{wish.to}{' in order' * wish.in_order}")
        case "tap" if wish.card:
            return Tap(board, Card.parse(wish.card))
        case "type":
            return MakeMoves(board, wish.text or "", vocabulary())
        case "agree":
            command, guest.go_ahead = guest.go_ahead, None
            return command or Show(None)
        case "review":
            return LookBack(BoardId(wish.game))
    return _ON_THE_BOARD[wish.do](board) if wish.do in _ON_THE_BOARD else await _opening(guest, wish)


async def _opening(guest: Guest, wish: Wish) -> Command[Board] | None:
    # The door refuses 0 in words that name the range.
    number = None if wish.text is None else read_number(wish.text) or 0
    match wish.do:
        case "deal":
            return Deal(
                Wanted(wish.variant, number, wish.difficulty if number is None else None, wish.take_back)
            )
        case "daily" | "mini":
            day = read_day(wish.text, await guest.ask(Today()), guest.language) if wish.text else None
            return OpenDaily(day) if wish.do == "daily" else OpenMini(day)
        case "puzzle":
            return OpenPuzzle(number)
        case "race":
            race, _is_new = await guest.ask(PostRace(guest.language))
            return JoinRace(race.id)
        case "slip":
            return RetrySlip(BoardId(wish.game))
        case "lesson":
            return OpenLesson(wish.number)
    return _ANYWHERE.get(wish.do)


async def _change_setting(guest: Guest, wish: Wish) -> Json:
    await guest.ask(ChangeSetting(wish.name, wish.value))
    update = await guest.follow()
    with speaking(guest.language):
        return update | {"panel": panels.settings_panel(guest.preferences), "said": ""}
