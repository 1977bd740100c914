"""The kinds of command. Each kind has its guards built in, so no command or front end can forget one."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import ClassVar, Generic, TypeVar

from bastion.core import store
from bastion.core.boards import show
from bastion.core.context import Context
from bastion.core.game import Game
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import Action, BoardId

View = TypeVar("View", covariant=True)

_NOT_YET = {
    Action.UNDO: RefusalCode.NOTHING_TO_UNDO,
    Action.REDO: RefusalCode.NOTHING_TO_REDO,
    Action.RESTART: RefusalCode.AT_THE_START,
    Action.REVIEW: RefusalCode.REVIEW_LATER,
    Action.SHARE: RefusalCode.SHARE_LATER,
}


class Command(ABC, Generic[View]):
    @abstractmethod
    async def run(self, context: Context) -> View:
        """Only the door has a context to call this with."""


@dataclass(frozen=True)
class GameCommand(Command[View]):
    """Reaches only the player's own game, at the revision that they saw, if its mode allows the action."""

    board: BoardId | None  # None is the game at hand
    action: ClassVar[Action | None] = None

    async def run(self, context: Context) -> View:
        game = await store.load(context, self.board)
        if self.action and self.action not in game.mode.allows(game):
            if game.mode.is_out_of_time(game):
                raise store.Stale(game.id)  # the board itself says so best
            raise Refusal(_why_not(game, self.action))
        await self.check(context, game)
        return await self.apply(context, game)

    async def check(self, context: Context, game: Game) -> None:
        pass

    @abstractmethod
    async def apply(self, context: Context, game: Game) -> View: ...


@dataclass(frozen=True)
class HelpCommand(GameCommand[View]):
    """Asks first, where help would cost the player their unaided rank."""

    agreed: bool = field(default=False, kw_only=True)

    async def check(self, context: Context, game: Game) -> None:
        if not self.agreed and game.mode.help_needs_consent(game):
            board = await show(context, game)
            go_ahead = replace(self, board=board.id, agreed=True)
            raise Refusal(RefusalCode.WOULD_BE_HELP, board=board, go_ahead=go_ahead, action=self.action)


class AdminCommand(Command[View]):
    async def run(self, context: Context) -> View:
        if context.player.server_id is None or not context.player.is_admin:
            raise Refusal(RefusalCode.NOT_AN_ADMIN)
        return await self.apply(context, context.player.server_id)

    @abstractmethod
    async def apply(self, context: Context, server_id: int) -> View: ...


def _why_not(game: Game, action: Action) -> RefusalCode:
    if game.puzzles:
        return PuzzleRefusal.PUZZLE_OVER if game.position.is_won else PuzzleRefusal.NOT_IN_A_PUZZLE
    if not game.is_open:
        return RefusalCode.GAME_OVER
    if game.position.is_won and action in (Action.MOVE, Action.HINT, Action.REWIND):
        return RefusalCode.ALL_HOME
    return _NOT_YET.get(action, RefusalCode.NOT_IN_THIS_GAME)
