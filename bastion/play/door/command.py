"""The kinds of command. Each kind has its guards built in, so no command or front end can forget one."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import ClassVar, Generic, TypeVar

from bastion.play.games import store
from bastion.play.games.game import Game
from bastion.play.games.showing import show
from bastion.play.refusals import Refusal, Why
from bastion.play.views.board import Action, BoardId
from bastion.play.visit import Visit

View = TypeVar("View", covariant=True)

_NOT_YET = {
    Action.UNDO: Why.NOTHING_TO_UNDO,
    Action.REDO: Why.NOTHING_TO_REDO,
    Action.RESTART: Why.AT_THE_START,
    Action.REVIEW: Why.REVIEW_LATER,
    Action.SHARE: Why.SHARE_LATER,
}


class Command(ABC, Generic[View]):
    @abstractmethod
    async def run(self, visit: Visit) -> View:
        """Only the door has a visit to call this with."""


@dataclass(frozen=True)
class GameCommand(Command[View]):
    """Reaches only the player's own game, at the revision that they saw, if its mode allows the action."""

    board: BoardId | None  # None is the game at hand
    action: ClassVar[Action | None] = None

    async def run(self, visit: Visit) -> View:
        game = await store.load(visit, self.board)
        if self.action and self.action not in game.mode.allows(game):
            if game.mode.is_out_of_time(game):
                raise store.Stale(game.id)  # the board itself says so best
            raise Refusal(_why_not(game, self.action))
        await self.check(visit, game)
        return await self.apply(visit, game)

    async def check(self, visit: Visit, game: Game) -> None:
        pass

    @abstractmethod
    async def apply(self, visit: Visit, game: Game) -> View: ...


@dataclass(frozen=True)
class HelpCommand(GameCommand[View]):
    """Asks first, where help would cost the player their unaided rank."""

    agreed: bool = field(default=False, kw_only=True)

    async def check(self, visit: Visit, game: Game) -> None:
        if not self.agreed and game.mode.help_needs_consent(game):
            board = await show(visit, game)
            go_ahead = replace(self, board=board.id, agreed=True)
            raise Refusal(Why.WOULD_BE_HELP, board=board, go_ahead=go_ahead, action=self.action)


class AdminCommand(Command[View]):
    async def run(self, visit: Visit) -> View:
        if visit.player.server_id is None or not visit.player.is_admin:
            raise Refusal(Why.NOT_AN_ADMIN)
        return await self.apply(visit, visit.player.server_id)

    @abstractmethod
    async def apply(self, visit: Visit, server_id: int) -> View: ...


def _why_not(game: Game, action: Action) -> Why:
    if game.puzzles:
        return Why.PUZZLE_OVER if game.position.is_won else Why.NOT_IN_A_PUZZLE
    if not game.is_open:
        return Why.GAME_OVER
    if game.position.is_won and action in (Action.MOVE, Action.HINT, Action.REWIND):
        return Why.ALL_HOME
    return _NOT_YET.get(action, Why.NOT_IN_THIS_GAME)
