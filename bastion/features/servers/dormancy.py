"""A server that loses the bot goes dormant, and is whole again if the bot comes back in time."""

from datetime import UTC, datetime

from bastion.core.changes import Changes
from bastion.core.days import ONE_DAY
from bastion.core.events import ServerChanged, ServerReturned
from bastion.features.servers import hello, settings
from bastion.services import jobs
from data import expiry, servers

_MOST_DAYS_SPARED = 366  # in case the clock was wrong at either end


async def begin(changes: Changes, server_id: int) -> None:
    async with changes.begin(server_id) as change:
        await expiry.note_day(change.db, change.now.date())
        await expiry.make_dormant(change.db, server_id, int(change.now.timestamp()))


async def end(changes: Changes, server_id: int) -> None:
    """Note that the bot is in the server. Any days that it was away break no server streak."""
    async with changes.begin(server_id) as change:
        is_new = not await servers.has_joined(change.db, server_id)
        await servers.add_joined(change.db, [server_id])
        await jobs.retry_now(change, server_id)
        if (since := await expiry.end_dormancy(change.db, server_id)) is None:
            if is_new:
                await hello.plan(change, server_id)
            return
        zone = (await settings.load(change.db, server_id)).zone
        today = zone.today(change.now)
        away = min((today - zone.today(datetime.fromtimestamp(since, UTC))).days, _MOST_DAYS_SPARED)
        await expiry.spare_days(change.db, server_id, [today - ONE_DAY * days for days in range(away + 1)])
        await change.publish(ServerReturned(server_id))
        await change.publish(ServerChanged(server_id))
