"""What a server's admins can set."""

from dataclasses import dataclass, replace
from typing import Any

from bastion.play.door.command import AdminCommand, Command
from bastion.play.door.placing import ReadZone
from bastion.play.events import PlayerHidden, ServerChanged
from bastion.play.refusals import Refusal, Why
from bastion.play.servers import ledger, setups, zones
from bastion.play.views.days import ONE_DAY, Zone
from bastion.play.views.schedule import RoleUse, Server, Setup
from bastion.play.visit import Visit
from data import members, posts

NO_ROLE, AUTOMATIC = 0, ""


class SeeServer(Command[Server]):
    """The settings that any member can see at work, such as the language and the role that is pinged."""

    async def run(self, visit: Visit) -> Server:
        return await setups.load(visit.db, visit.player.server_id or 0)


class SeeSetup(AdminCommand[Setup]):
    async def apply(self, visit: Visit, server_id: int) -> Setup:
        server, now = await setups.load(visit.db, server_id), visit.house.clock()
        today = server.zone.today(now)
        last = await posts.last(visit.db, server_id, today)
        is_posted = last is not None and (last.day, last.channel_id) == (today, server.channel_id)
        due = server.post_time(today + ONE_DAY if is_posted else today)
        hidden = [(each.id, each.name) for each in await members.hidden(visit.db, server_id)]
        return Setup(server, ledger.post_of(last) if last else None, is_posted, due, due <= now, hidden)


@dataclass(frozen=True)
class Wishes:
    """What is None keeps its value. Only a channel, or `resume`, starts posting again."""

    channel_id: int | None = None
    hour: int | None = None
    role_id: int | None = None
    champion_role_id: int | None = None
    zone: str | None = None  # as typed
    language: str | None = None
    resume: bool = False
    stop: bool = False
    made: RoleUse | None = None  # the bot has made the role that is wished for this use


@dataclass(frozen=True)
class PlanSetup(AdminCommand[Server]):
    """The settings as these wishes would leave them, for the front end to try before `SaveSetup`."""

    wishes: Wishes

    async def apply(self, visit: Visit, server_id: int) -> Server:
        server = _granted(await setups.load(visit.db, server_id), self.wishes)
        if self.wishes.zone is None:
            return server
        return replace(server, zone=Zone(await ReadZone(self.wishes.zone).run(visit)))


@dataclass(frozen=True)
class SaveSetup(AdminCommand[None]):
    wishes: Wishes
    post_is_gone: bool = False  # today's, so it is owed again

    async def apply(self, visit: Visit, server_id: int) -> None:
        zone = None if self.wishes.zone is None else await ReadZone(self.wishes.zone).run(visit)
        async with visit.house.changes.begin(server_id) as change:
            server = _granted(await setups.load(change.db, server_id), self.wishes)
            if self.post_is_gone:
                await posts.make_void(change.db, server_id, server.zone.today(change.now))
            if zone and zone != server.zone.name:
                moved = await zones.move_server(change.db, server_id, server.zone, zone, change.now)
                server = replace(server, zone=moved)
            await setups.save(change.db, server)
            await change.publish(ServerChanged(server_id))


@dataclass(frozen=True)
class AllowRole(AdminCommand[bool]):
    """Let the bot give the role that the admin was asked about. False if another has taken its place."""

    use: RoleUse
    role_id: int

    async def apply(self, visit: Visit, server_id: int) -> bool:
        async with visit.house.changes.begin(server_id) as change:
            server = await setups.load(change.db, server_id)
            if server.role_for(self.use) != self.role_id:
                return False
            if self.use is RoleUse.PING:
                server = replace(server, is_role_allowed=True)
            else:
                server = replace(server, is_champion_role_allowed=True)
            await setups.save(change.db, server)
            await change.publish(ServerChanged(server_id))
        return True


@dataclass(frozen=True)
class HideOrShow(AdminCommand[bool]):
    """True if the member is now hidden."""

    member_id: int

    async def apply(self, visit: Visit, server_id: int) -> bool:
        async with visit.house.changes.begin(server_id) as change:
            hide = not await members.is_hidden(change.db, server_id, self.member_id)
            await members.set_hidden(change.db, server_id, self.member_id, hide)
            await change.publish(PlayerHidden(self.member_id, server_id, hide))
        return hide


def _granted(server: Server, wishes: Wishes) -> Server:
    if not (server.channel_id or wishes.channel_id):
        if wishes.resume:
            raise Refusal(Why.NOT_SET_UP)
        if wishes.hour is not None or wishes.role_id or wishes.champion_role_id:
            raise Refusal(Why.NO_CHANNEL)
    changes: dict[str, Any] = {
        name: value if name == "hour" else value or None
        for name in ("channel_id", "hour", "role_id", "champion_role_id", "language")
        if (value := getattr(wishes, name)) is not None
    }
    if wishes.channel_id or wishes.resume or wishes.stop:
        changes |= {"stopped": wishes.stop, "paused": False}
    if ("role_id" if server.lost_role is RoleUse.PING else "champion_role_id") in changes:
        changes["lost_role"] = None
    # An admin's yes is for one role in one use.
    if changes.get("role_id", server.role_id) != server.role_id:
        changes["is_role_allowed"] = False
    if changes.get("champion_role_id", server.champion_role_id) != server.champion_role_id:
        changes["is_champion_role_allowed"] = False
    if wishes.made is RoleUse.PING:
        changes["made_role_id"] = wishes.role_id
    elif wishes.made is RoleUse.CHAMPION:
        changes["made_champion_role_id"] = wishes.champion_role_id
    server = replace(server, **changes)
    if server.role_id and server.role_id == server.champion_role_id:
        raise Refusal(Why.ONE_ROLE_TWICE)  # or members could crown themselves
    return server
