"""The one way in: a command goes in, and a view or a refusal comes out."""

import logging
from datetime import datetime, timedelta

from bastion.engine.errors import MoveError
from bastion.play.changes import Watcher
from bastion.play.door.command import Command, View
from bastion.play.games import dealing, store
from bastion.play.games.showing import show
from bastion.play.house import House
from bastion.play.refusals import Refusal, Why
from bastion.play.views.board import BoardId
from bastion.play.views.profile import Player
from bastion.play.visit import BeforeWaiting, Visit
from data.errors import DatabaseBusy, DatabaseDown, DiskFull

log = logging.getLogger(__name__)

_BETWEEN_FULL_DISK_LINES = timedelta(minutes=1)


class Play:
    def __init__(self, house: House) -> None:
        self._house = house
        self._full_disk_logged_at: datetime | None = None

    async def do(
        self, player: Player, command: Command[View], before_waiting: BeforeWaiting | None = None
    ) -> View:
        """Raises a Refusal, having changed nothing, if it cannot be done."""
        try:
            visit = Visit(self._house, player, before_waiting)
            visit.zone = await self._house.zones.around(player)
            await self._house.names.note(player)
            view = await _redirected(visit, command)
            await self._house.names.note(player)  # the command may have been their first
            return view
        except MoveError as error:
            raise Refusal(Why.BAD_MOVE, error=error) from None
        except DatabaseDown as error:
            log.warning("The database cannot be reached: %s", error)
            raise Refusal(Why.DATABASE_DOWN) from error
        except DatabaseBusy as error:
            log.warning("The database is busy: %s", error)
            raise Refusal(Why.DATABASE_BUSY) from error
        except DiskFull as error:
            self._log_full_disk(error)
            raise Refusal(Why.DISK_FULL) from error

    def watch(self, watcher: Watcher) -> None:
        """Hear of each event in this process, once it has been saved."""
        self._house.changes.watchers.append(watcher)

    def _log_full_disk(self, error: DiskFull) -> None:
        """Every command may meet it, and the log is often on that same disk."""
        now, last = self._house.clock(), self._full_disk_logged_at
        if last is None or abs(now - last) >= _BETWEEN_FULL_DISK_LINES:
            self._full_disk_logged_at = now
            log.error("The disk cannot be written (%s). Free some disk space.", error)


async def _redirected(visit: Visit, command: Command[View]) -> View:
    """Two refusals come with the board that the player needs instead."""
    try:
        try:
            return await command.run(visit)
        except store.Stale as stale:
            why, game = Why.BOARD_CHANGED, await store.load(visit, BoardId(stale.game_id))
    except store.SecretDeal as secret:
        if (await visit.house.calendar.secret_deals()).get(secret.deal) != visit.today:
            raise Refusal(Why.STILL_SECRET) from None
        why, game = Why.IS_TODAYS_DAILY, await dealing.open_daily(visit, visit.today)
    raise Refusal(why, board=await show(visit, game))
