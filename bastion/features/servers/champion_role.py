"""Who should hold the champions' role, and when to look again."""

from datetime import date

from bastion.core import zones
from bastion.core.changes import Change
from bastion.core.context import Context
from bastion.core.events import (
    Event,
    PlayerDeleted,
    PlayerHidden,
    PlayerLeft,
    ServerChanged,
    ServerDeleted,
    SettingChanged,
)
from bastion.features.rankings.champions import past
from bastion.features.rankings.events import ResultStruck
from bastion.features.rankings.views import Period
from bastion.features.servers.views import RoleChange, RoleUse, Server
from bastion.services import jobs
from bastion.services.jobs import JobKey
from data import role_holders
from data.database import Database
from data.role_holders import CROWN, Holder

_MOST_HOLDERS = 20


async def on_event(change: Change, event: Event) -> None:
    match event:
        case (
            ServerChanged(server_id)
            | ServerDeleted(server_id)
            | ResultStruck(_, server_id)
            | PlayerHidden(_, server_id)
            | PlayerLeft(_, server_id)
        ):
            server_ids = [server_id]
        case PlayerDeleted(player_id) | SettingChanged(player_id, "rankings"):
            server_ids = list(await zones.of_servers(change.db, player_id))
        case _:
            return
    for server_id in server_ids:
        if await role_holders.is_used_in(change.db, server_id):
            await jobs.add(change, JobKey(CROWN, server_id))


async def add_missing_jobs(context: Context) -> None:
    server_ids = await role_holders.servers_without_a_job(context.db.reports)
    await jobs.add_missing(context, [JobKey(CROWN, each) for each in server_ids])


async def changes(db: Database, server: Server, today: date) -> list[RoleChange]:
    """List the changes that leave the role with last week's champions alone."""
    holders, reigning = await role_holders.in_server(db, server.id), set()
    if (role_id := server.champion_role_id) and not server.stopped:
        first, last = Period.WEEK.last_ended(today)
        reigning = {
            Holder(role_id, champion.player_id)
            for crowning in await past(db, server.id, today, last)
            if (crowning.period, crowning.first_day) == (Period.WEEK, first)
            for champion in crowning.champions[:_MOST_HOLDERS]
        }
    if not server.may_give(RoleUse.CHAMPION):
        reigning &= holders.keys()
    settled = {each for each in reigning if holders.get(each) is False}
    return [RoleChange(*each, each in reigning) for each in sorted((holders.keys() | reigning) - settled)]
