"""Who should hold the champions' role."""

from datetime import date

from bastion.features.rankings.champions import past
from bastion.features.rankings.views import Period
from bastion.features.servers.views import RoleChange, RoleUse, Server
from data.database import Database
from data.rankings import titles
from data.rankings.titles import Holder

_MOST_TIED, _MOST_HOLDERS, _PICTURED = 1000, 20, 5


async def role_changes(db: Database, server: Server, today: date) -> list[RoleChange]:
    """Return what it takes for last week's champions, and nobody else whom the bot gave
    it, to hold the role.
    """
    holding, reigning = set(await titles.holders(db, server.id)), set()
    if (role_id := server.champion_role_id) and not server.stopped:
        first, last = Period.WEEK.last_ended(today)
        reigning = {
            Holder(role_id, champion.player_id)
            for crowning in await past(db, server.id, today, last)
            if (crowning.period, crowning.first_day) == (Period.WEEK, first)
            for champion in crowning.champions[:_MOST_HOLDERS]
        }
    if not server.may_give(RoleUse.CHAMPION):
        reigning &= holding
    return [RoleChange(*holder, holder in reigning) for holder in sorted(holding ^ reigning)]
