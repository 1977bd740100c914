"""Deleting what is no longer needed, by the terms in the privacy policy or at an admin's wish."""

from collections.abc import Callable
from dataclasses import dataclass

from bastion.play.door.bookkeeping import ForgetServer
from bastion.play.door.command import AdminCommand, Command
from bastion.play.door.personal import DeleteData
from bastion.play.events import ServerLeft
from bastion.play.servers import setups
from bastion.play.views.profile import Player
from bastion.play.views.schedule import ServerData
from bastion.play.visit import Visit
from data import expiry

DORMANT_DAYS = 30
IDLE_DAYS = 731
_MOST_PLAYERS_AT_ONCE = 200


@dataclass(frozen=True)
class DeleteExpired(Command[None]):
    """Terms count the days on which the bot has run, so neither downtime nor a wrong clock hurries them."""

    is_absent: Callable[[int], bool]  # whether this process knows that the bot is not in that server

    async def run(self, visit: Visit) -> None:
        db = visit.db
        await expiry.note_day(db, visit.house.clock().date())
        for server_id in filter(self.is_absent, await expiry.expired_servers(db, visit.now, DORMANT_DAYS)):
            async with visit.house.changes.begin(server_id) as change:
                if await expiry.is_dormant(change.db, server_id):
                    await change.publish(ServerLeft(server_id))
        for player_id in await expiry.idle_players(db.reports, IDLE_DAYS, _MOST_PLAYERS_AT_ONCE):
            if await expiry.is_idle(db, player_id, IDLE_DAYS):  # they may have come back meanwhile
                await DeleteData().run(Visit(visit.house, Player(player_id)))


class SeeServerData(AdminCommand[ServerData]):
    async def apply(self, visit: Visit, server_id: int) -> ServerData:
        await visit.warn_of_wait()
        counts = await expiry.counts(visit.db.reports, server_id)
        assert counts is not None
        return ServerData(await setups.load(visit.db, server_id), *counts)


class DeleteServerData(AdminCommand[None]):
    async def apply(self, visit: Visit, server_id: int) -> None:
        await visit.warn_of_wait()
        await ForgetServer(server_id).run(visit)
