"""The one way in: a command goes in, and a view or a refusal comes out."""

import logging
from datetime import datetime, timedelta

from bastion.core import store
from bastion.core.boards import show
from bastion.core.changes import Watcher
from bastion.core.command import Command, View
from bastion.core.context import BeforeWaiting, Context
from bastion.core.player import Player
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import BoardId
from bastion.engine.errors import MoveError
from data.errors import DatabaseBusy, DatabaseDown, DiskFull

log = logging.getLogger(__name__)

_BETWEEN_FULL_DISK_LINES = timedelta(minutes=1)


class Door:
    def __init__(self, app: App) -> None:
        self._house = app
        self._full_disk_logged_at: datetime | None = None

    async def do(
        self, player: Player, command: Command[View], before_waiting: BeforeWaiting | None = None
    ) -> View:
        """Raises a Refusal, having changed nothing, if it cannot be done."""
        try:
            context = Context(self._house, player, before_waiting)
            context.zone = await self._house.zones.around(player)
            await self._house.names.note(player)
            view = await _redirected(context, command)
            await self._house.names.note(player)  # the command may have been their first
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
        """Hear of each event in this process, once it has been saved."""
        self._house.changes.watchers.append(watcher)

    def _log_full_disk(self, error: DiskFull) -> None:
        """Every command may meet it, and the log is often on that same disk."""
        now, last = self._house.clock(), self._full_disk_logged_at
        if last is None or abs(now - last) >= _BETWEEN_FULL_DISK_LINES:
            self._full_disk_logged_at = now
            log.error("The disk cannot be written (%s). Free some disk space.", error)


async def _redirected(context: Context, command: Command[View]) -> View:
    """Two refusals come with the board that the player needs instead."""
    try:
        try:
            return await command.run(context)
        except store.Stale as stale:
            why, game = RefusalCode.BOARD_CHANGED, await store.load(context, BoardId(stale.game_id))
    except store.SecretDeal as secret:
        if (await context.app.calendar.secret_deals()).get(secret.deal) != context.today:
            raise Refusal(RefusalCode.STILL_SECRET) from None
        why, game = DailyRefusal.IS_TODAYS_DAILY, await open_daily(context, context.today)
    raise Refusal(why, board=await show(context, game))
