"""Following a server's members and roles, of which Discord tells the bot little unasked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bastion.play.door.command import Command
from bastion.play.events import PlayerLeft, ServerChanged
from bastion.play.servers import champions, setups
from bastion.play.views.schedule import RoleChange, RoleUse
from bastion.play.visit import Visit
from data import members, servers, titles
from data.titles import Holder

_SECONDS_FRESH = 3600
_CROWN_HORIZON = 10 * 86400  # longer than any week


@dataclass(frozen=True)
class MembersToCheck(Command[list[int]]):
    """The first few of these that Discord has not been asked about lately. They count as asked from now."""

    server_id: int
    player_ids: Sequence[int]
    most: int

    async def run(self, visit: Visit) -> list[int]:
        fresh = set(await members.checked_around(visit.db, self.server_id, visit.now, _SECONDS_FRESH))
        stale = [each for each in dict.fromkeys(self.player_ids) if each not in fresh][: self.most]
        if stale:
            await members.set_checked(visit.db, self.server_id, stale, visit.now)
        return stale


@dataclass(frozen=True)
class MemberFound(Command[bool]):
    """True if their name has changed."""

    server_id: int
    player_id: int
    name: str
    nickname: str | None
    username: str

    async def run(self, visit: Visit) -> bool:
        known = await members.known(visit.db, self.server_id, self.player_id)
        names = self.name, self.nickname, self.username
        if is_new := known is not None and (known.name, known.nickname, known.username) != names:
            await members.rename(visit.db, self.server_id, self.player_id, *names)
        return is_new


@dataclass(frozen=True)
class MemberGone(Command[None]):
    server_id: int
    player_id: int

    async def run(self, visit: Visit) -> None:
        async with visit.house.changes.begin(self.player_id) as change:
            await members.leave(change.db, self.server_id, self.player_id)
            await change.publish(PlayerLeft(self.player_id, self.server_id))


@dataclass(frozen=True)
class RoleGone(Command[None]):
    server_id: int
    role_id: int

    async def run(self, visit: Visit) -> None:
        async with visit.house.changes.begin(self.server_id) as change:
            server = await setups.load(change.db, self.server_id)
            if self.role_id == server.role_id:
                server = replace(server, role_id=None, is_role_allowed=False, lost_role=RoleUse.PING)
            elif self.role_id == server.champion_role_id:
                server = replace(
                    server, champion_role_id=None, is_champion_role_allowed=False, lost_role=RoleUse.CHAMPION
                )
            else:
                return
            await setups.save(change.db, server)
            await change.publish(ServerChanged(server.id))


class CrownsDue(Command[list[int]]):
    """List the servers whose week has turned, or whose champions may have changed."""

    async def run(self, visit: Visit) -> list[int]:
        return await servers.crowns_due(visit.db.reports, visit.now, visit.now + _CROWN_HORIZON)


@dataclass(frozen=True)
class CrownPassed(Command[None]):
    server_id: int
    began_at: datetime  # the week may have turned since

    async def run(self, visit: Visit) -> None:
        zone = (await setups.load(visit.db, self.server_id)).zone
        today = zone.today(self.began_at)
        sunday = today + timedelta(6 - today.weekday())
        await servers.plan_crown(visit.db, self.server_id, int(zone.end_of(sunday).timestamp()))


@dataclass(frozen=True)
class RoleChanges(Command[list[RoleChange]]):
    server_id: int

    async def run(self, visit: Visit) -> list[RoleChange]:
        server = await setups.load(visit.db, self.server_id)
        return await champions.role_changes(visit.db, server, server.zone.today(visit.house.clock()))


@dataclass(frozen=True)
class RoleChanged(Command[None]):
    server_id: int
    change: RoleChange

    async def run(self, visit: Visit) -> None:
        role_id, player_id, is_given = self.change
        await titles.set_holding(visit.db, self.server_id, Holder(role_id, player_id), is_given)
