"""The one way in: a command goes in, and a view or a refusal comes out."""

import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

from bastion.core import store
from bastion.core.boards import show
from bastion.core.changes import Watcher
from bastion.core.command import Command, View, carry_out
from bastion.core.context import BeforeWaiting, Context, Core
from bastion.core.feature import registry
from bastion.core.player import Player
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import BoardId
from bastion.core.zones import Zones
from bastion.engine.errors import MoveError
from data.errors import DatabaseBusy, DatabaseDown, DiskFull

log = logging.getLogger(__name__)

_BETWEEN_FULL_DISK_LINES = timedelta(minutes=1)


class Door:
    def __init__(self, core: Core, zones: Zones, note_player: Callable[[Player], Awaitable[None]]) -> None:
        self._core, self._zones, self._note_player = core, zones, note_player
        self._full_disk_logged_at: datetime | None = None

    async def do(
        self, player: Player, command: Command[View], before_waiting: BeforeWaiting | None = None
    ) -> View:
        """Carry out a command, or raise a Refusal having changed nothing."""
        try:
            context = Context(self._core, player, await self._zones.around(player), before_waiting)
            await self._note_player(player)
            view = await _redirected(context, command)
            await self._note_player(player)  # the command may have been their first
            return view
        except MoveError as error:
            raise Refusal(RefusalCode.BAD_MOVE, error=error) from None
        except DatabaseDown as error:
            log.warning("The database cannot be reached: %s", error)
            raise Refusal(RefusalCode.DATABASE_DOWN) from error
        except DatabaseBusy as error:
            log.warning("The database is busy: %s", error)
            raise Refusal(RefusalCode.DATABASE_BUSY) from error
        except DiskFull as error:
            self._log_full_disk(error)
            raise Refusal(RefusalCode.DISK_FULL) from error

    def watch(self, watcher: Watcher) -> None:
        """Call the watcher with each event in this process, once it has been saved."""
        self._core.changes.watchers.append(watcher)

    def _log_full_disk(self, error: DiskFull) -> None:
        """Log it once a minute, since every command may meet it and the log is often on the same disk."""
        now, last = self._core.clock(), self._full_disk_logged_at
        if last is None or abs(now - last) >= _BETWEEN_FULL_DISK_LINES:
            self._full_disk_logged_at = now
            log.error("The disk cannot be written (%s). Free some disk space.", error)


async def _redirected(context: Context, command: Command[View]) -> View:
    """Add to some refusals the board that the player needs instead."""
    try:
        try:
            return await carry_out(context, command)
        except store.Stale as stale:
            game = await store.load(context, BoardId(stale.game_id))
        board = await show(context, await game.mode.enter(context, game))
        raise Refusal(RefusalCode.BOARD_CHANGED, board=board)
    except store.Damaged as damage:
        await store.set_aside(context, damage)
        raise
    except Refusal as refusal:
        if redirect := registry(context).redirects.get(type(refusal)):
            raise await redirect(context, refusal) from None
        raise
