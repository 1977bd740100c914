"""Deleting what is no longer needed, by the terms in the privacy policy or at an admin's wish."""

from collections.abc import Callable
from dataclasses import dataclass

from bastion.core.command import AdminCommand, BotCommand
from bastion.core.context import Context
from bastion.core.events import ServerDeleted
from bastion.features.accounts.commands.account import delete_player
from bastion.features.servers import settings
from bastion.features.servers.commands.membership import ForgetServer
from bastion.features.servers.views import ServerData
from data import expiry

DORMANT_DAYS = 30
IDLE_DAYS = 731
_MOST_PLAYERS_AT_ONCE = 200


@dataclass(frozen=True)
class DeleteExpired(BotCommand[None]):
    """Terms count the days on which the bot has run, so neither downtime nor a wrong clock hurries them."""

    is_absent: Callable[[int], bool]  # whether this process knows that the bot is not in that server

    async def run(self, context: Context) -> None:
        db = context.db
        await expiry.note_day(db, context.clock().date())
        for server_id in filter(self.is_absent, await expiry.expired_servers(db, context.now, DORMANT_DAYS)):
            async with context.change(server_id) as change:
                if await expiry.is_dormant(change.db, server_id):
                    await change.publish(ServerDeleted(server_id))
        for player_id in await expiry.idle_players(db.reports, IDLE_DAYS, _MOST_PLAYERS_AT_ONCE):
            if await expiry.is_idle(db, player_id, IDLE_DAYS):  # they may have come back meanwhile
                await delete_player(context, player_id)


class SeeServerData(AdminCommand[ServerData]):
    async def apply(self, context: Context, server_id: int) -> ServerData:
        await context.announce_wait()
        counts = await expiry.counts(context.db.reports, server_id)
        assert counts is not None
        return ServerData(await settings.load(context.db, server_id), *counts)


class DeleteServerData(AdminCommand[None]):
    async def apply(self, context: Context, server_id: int) -> None:
        await context.announce_wait()
        await ForgetServer(server_id).run(context)
