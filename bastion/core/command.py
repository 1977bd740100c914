"""The kinds of command. Each kind has its guards built in, so no command or front end can forget one."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, ClassVar, Generic, TypeVar

from bastion.core import store
from bastion.core.boards import show
from bastion.core.context import Context
from bastion.core.game import AnyGame
from bastion.core.player import THE_BOT, Player
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import Action, Board, BoardId, Ending

View = TypeVar("View", covariant=True)


class Command(ABC, Generic[View]):
    def may_come_from(self, player: Player) -> bool:
        return True

    @abstractmethod
    async def run(self, context: Context) -> View:
        """Carry the command out. Only the door has a context to call this with."""


class Question(Refusal):
    """A refusal that asks for the player's consent. `go_ahead` is the command that gives it."""

    def __init__(self, code: StrEnum, /, *, board: Board, go_ahead: Command[Any], **values: Any) -> None:
        super().__init__(code, board=board, **values)
        self.go_ahead = go_ahead


class BotCommand(Command[View]):
    """A command that only the bot itself may send."""

    def may_come_from(self, player: Player) -> bool:
        return player == THE_BOT


class AdminCommand(Command[View]):
    async def run(self, context: Context) -> View:
        if context.player.server_id is None or not context.player.is_admin:
            raise Refusal(RefusalCode.NOT_AN_ADMIN)
        return await self.apply(context, context.player.server_id)

    @abstractmethod
    async def apply(self, context: Context, server_id: int) -> View: ...


@dataclass(frozen=True)
class GameCommand(Command[View]):
    """A command on one game: the sender's own, at the revision that they saw, if its mode allows it."""

    board: BoardId | None  # None is the current game
    action: ClassVar[Action | None] = None

    async def run(self, context: Context) -> View:
        game = await store.load(context, self.board)
        game = await game.mode.enter(context, game)
        if self.action and self.action not in game.mode.allows(game):
            if game.ending and game.ending.has_result and game.ending is not Ending.WON:
                raise store.Stale(game.id)  # the board itself says so best
            raise Refusal(game.mode.refusal_code(game, self.action))
        await self.check(context, game)
        return await self.apply(context, game)

    async def check(self, context: Context, game: AnyGame) -> None:
        pass

    @abstractmethod
    async def apply(self, context: Context, game: AnyGame) -> View: ...


@dataclass(frozen=True)
class HelpCommand(GameCommand[View]):
    """A command that gives help, and asks first where that would cost the player something."""

    agreed: bool = field(default=False, kw_only=True)

    async def check(self, context: Context, game: AnyGame) -> None:
        if not self.agreed and game.mode.help_needs_consent(game):
            board = await show(context, game)
            go_ahead = replace(self, board=board.id, agreed=True)
            raise Question(RefusalCode.WOULD_BE_HELP, board=board, go_ahead=go_ahead, action=self.action)


async def carry_out(context: Context, command: Command[View]) -> View:
    if not command.may_come_from(context.player):
        raise Refusal(RefusalCode.NO_SUCH_THING)
    return await command.run(context)
