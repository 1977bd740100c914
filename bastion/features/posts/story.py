"""What a post tells of the day before."""

from datetime import date

from bastion.core.changes import Change
from bastion.core.events import Event
from bastion.features.posts import finishers
from bastion.features.posts.views import MOST_NAMED, Recap
from bastion.features.rankings import rankings, streaks
from bastion.features.rankings.views import Contest, Standing
from bastion.services.calendar import Calendar
from data.database import Database
from data.finishers import Noted, first_timers, milestones

_LISTED = MOST_NAMED + 1  # one more than is named tells that there are others


async def recap(db: Database, calendar: Calendar, server_id: int, day: date) -> Recap | None:
    mini = await rankings.top(db, server_id, Contest.MINI, day, _LISTED)
    if not mini.total and not await rankings.players(db, server_id, day):
        return None
    deal = await rankings.top(db, server_id, Contest.DEAL, day, _LISTED)
    return Recap(
        deal=deal,
        mini=mini,
        par=(await calendar.deal_of(day)).par if deal.total else None,
        server_streak=(await streaks.of_server(db, server_id, day)).current,
        hardest_step=await finishers.hardest_step(db.reports, server_id, day),
        first_timers=list(map(_standing, await first_timers(db.reports, server_id, day, _LISTED))),
        milestones=list(map(_standing, await milestones(db.reports, server_id, day, _LISTED))),
    )


async def on_event(change: Change, event: Event) -> None:
    """Milestones are stored by rankings."""


def _standing(noted: Noted) -> Standing:
    return Standing(1, noted.player_id, 0, False, days=noted.days, name=noted.name)
