"""Deleting what is no longer needed, by the terms in the privacy policy or at an admin's wish."""

from collections.abc import Callable

from bastion.core.bot_command import bot_command
from bastion.core.command import AdminCommand
from bastion.core.context import Context
from bastion.core.events import ServerDeleted
from bastion.features.accounts.commands.account import delete_player
from bastion.features.servers import settings
from bastion.features.servers.commands.membership import forget_server
from bastion.features.servers.views import ServerData
from data import expiry

DORMANT_DAYS = 30
IDLE_DAYS = 731
_MOST_PLAYERS_AT_ONCE = 200


@bot_command
async def delete_expired(context: Context, is_absent: Callable[[int], bool]) -> None:
    """Delete idle players, and the dormant servers of which this process knows that the bot `is_absent`.

    Terms count the days on which the bot has run, so neither downtime nor a wrong clock hurries them.
    """
    db = context.db
    await expiry.note_day(db, context.clock().date())
    for server_id in filter(is_absent, await expiry.expired_servers(db, context.now, DORMANT_DAYS)):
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
        await forget_server(server_id).run(context)
