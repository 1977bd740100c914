"""Whether the daily post is bringing players, for a server's admins. It gives counts only."""

from bastion.core.command import AdminCommand
from bastion.core.context import Context
from bastion.core.days import ONE_DAY
from bastion.features.servers.views import Activity
from data import server_activity
from data.server_activity import DayOfPlay

_DAYS = 30


class SeeActivity(AdminCommand[Activity]):
    async def apply(self, context: Context, server_id: int) -> Activity:
        await context.announce_wait()
        days = [context.today - ONE_DAY * back for back in reversed(range(_DAYS))]
        found = await server_activity.by_day(context.db.reports, server_id, days[0], days[-1])
        played = {each.day: each for each in found}
        return Activity(
            [played.get(day, DayOfPlay(day)) for day in days],
            players=sum(each.first_seen for each in found),
            newcomers=sum(each.newcomers for each in found),
            came_back=sum(each.came_back for each in found),
        )
