"""What a server's admins can set."""

from dataclasses import dataclass, replace
from typing import Any, Self

from bastion.core import zones
from bastion.core.command import AdminCommand, Command
from bastion.core.context import Context
from bastion.core.days import Zone
from bastion.core.events import PlayerHidden, ServerChanged
from bastion.core.refusals import Refusal, RefusalCode
from bastion.features.accounts.commands.timezones import ReadZone
from bastion.features.servers import settings
from bastion.features.servers.refusals import ServerRefusal
from bastion.features.servers.views import RoleUse, Server
from data import members, posts

NO_ROLE, AUTOMATIC = 0, ""


class SeeServer(Command[Server]):
    """Return the settings that any member can see at work, such as the language and the ping role."""

    async def run(self, context: Context) -> Server:
        return await settings.load(context.db, context.player.server_id or 0)


@dataclass(frozen=True)
class SetupRequest:
    """Changes to the settings. What is None keeps its value. Only a channel, or `resume`, starts posting."""

    channel_id: int | None = None
    hour: int | None = None
    role_id: int | None = None
    champion_role_id: int | None = None
    zone: str | None = None  # as typed
    language: str | None = None
    resume: bool = False
    stop: bool = False
    made: RoleUse | None = None  # the bot has made the role that is wished for this use
    has_threads: bool | None = None
    first_language: str | None = None  # taken only at a first setup, and only if none has been chosen

    @classmethod
    def for_role(cls, use: RoleUse, role_id: int, *, is_made: bool = False) -> Self:
        made = use if is_made else None
        if use is RoleUse.PING:
            return cls(role_id=role_id, made=made)
        return cls(champion_role_id=role_id, made=made)

    @property
    def needs_a_working_channel(self) -> bool:
        """Whether it must not be saved unless the bot can post, and ping, in the channel."""
        return bool(self.channel_id or self.resume or (self.role_id and not self.made))


@dataclass(frozen=True)
class PlanSetup(AdminCommand[Server]):
    """Return the settings as the request would leave them, for the front end to try before `SaveSetup`."""

    request: SetupRequest

    async def apply(self, context: Context, server_id: int) -> Server:
        server = _with_request(await settings.load(context.db, server_id), self.request)
        if self.request.zone is None:
            return server
        return replace(server, zone=Zone(await ReadZone(self.request.zone).run(context)))


@dataclass(frozen=True)
class SaveSetup(AdminCommand[None]):
    request: SetupRequest
    post_is_gone: bool = False  # today's, so it is owed again

    async def apply(self, context: Context, server_id: int) -> None:
        zone = None if self.request.zone is None else await ReadZone(self.request.zone).run(context)
        async with context.change(server_id) as change:
            server = _with_request(await settings.load(change.db, server_id), self.request)
            if self.post_is_gone:
                await posts.make_void(change.db, server_id, server.zone.today(change.now))
            if zone and zone != server.zone.name:
                moved = await zones.move_server(change.db, server_id, server.zone, zone, change.now)
                server = replace(server, zone=moved)
            await settings.save(change.db, server)
            await change.publish(ServerChanged(server_id))


@dataclass(frozen=True)
class AllowRole(AdminCommand[bool]):
    """Let the bot give the role that the admin was asked about. False if another has taken its place."""

    use: RoleUse
    role_id: int

    async def apply(self, context: Context, server_id: int) -> bool:
        async with context.change(server_id) as change:
            server = await settings.load(change.db, server_id)
            if server.role_for(self.use) != self.role_id:
                return False
            if self.use is RoleUse.PING:
                server = replace(server, is_role_allowed=True)
            else:
                server = replace(server, is_champion_role_allowed=True)
            await settings.save(change.db, server)
            await change.publish(ServerChanged(server_id))
        return True


@dataclass(frozen=True)
class DropRole(AdminCommand[bool]):
    """Stop using the role that the admin was shown. Return False if another has taken its place."""

    use: RoleUse
    role_id: int | None  # None is whichever is set

    async def apply(self, context: Context, server_id: int) -> bool:
        async with context.change(server_id) as change:
            server = await settings.load(change.db, server_id)
            if self.role_id not in (None, server.role_for(self.use)):
                return False
            await settings.save(change.db, _with_request(server, SetupRequest.for_role(self.use, NO_ROLE)))
            await change.publish(ServerChanged(server_id))
        return True


@dataclass(frozen=True)
class HideOrShow(AdminCommand[bool]):
    """Hide a member from the rankings, or show them again. Return True if they are now hidden."""

    member_id: int

    async def apply(self, context: Context, server_id: int) -> bool:
        async with context.change(server_id) as change:
            hide = not await members.is_hidden(change.db, server_id, self.member_id)
            await members.set_hidden(change.db, server_id, self.member_id, hide)
            await change.publish(PlayerHidden(self.member_id, server_id, hide))
        return hide


def check_hour(hour: int | None) -> None:
    if hour is not None and hour not in range(24):
        raise Refusal(RefusalCode.NO_SUCH_THING)


def _with_request(server: Server, request: SetupRequest) -> Server:
    check_hour(request.hour)
    if request.channel_id and not (server.channel_id or server.language):
        server = replace(server, language=request.first_language)
    if not (server.channel_id or request.channel_id):
        if request.resume:
            raise Refusal(ServerRefusal.NOT_SET_UP)
        if request.hour is not None or request.role_id or request.champion_role_id or request.has_threads:
            raise Refusal(ServerRefusal.NO_CHANNEL)
    changes: dict[str, Any] = {
        name: value if name in ("hour", "has_threads") else value or None
        for name in ("channel_id", "hour", "role_id", "champion_role_id", "language", "has_threads")
        if (value := getattr(request, name)) is not None
    }
    if request.channel_id or request.resume or request.stop:
        changes |= {"stopped": request.stop, "paused": False}
    if ("role_id" if server.lost_role is RoleUse.PING else "champion_role_id") in changes:
        changes["lost_role"] = None
    # An admin's yes is for one role in one use.
    if changes.get("role_id", server.role_id) != server.role_id:
        changes["is_role_allowed"] = False
    if changes.get("champion_role_id", server.champion_role_id) != server.champion_role_id:
        changes["is_champion_role_allowed"] = False
    if request.made is RoleUse.PING:
        changes["made_role_id"] = request.role_id
    elif request.made is RoleUse.CHAMPION:
        changes["made_champion_role_id"] = request.champion_role_id
    server = replace(server, **changes)
    if server.role_id and server.role_id == server.champion_role_id:
        raise Refusal(ServerRefusal.ONE_ROLE_TWICE)  # or members could crown themselves
    return server
