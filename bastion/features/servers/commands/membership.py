"""Following a server's members and roles, of which Discord tells the bot little unasked."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, replace

from bastion.core.bot_command import bot_command
from bastion.core.command import BotCommand
from bastion.core.context import Context
from bastion.core.events import PlayerLeft, ServerChanged, ServerDeleted
from bastion.features.servers import dormancy, settings
from bastion.features.servers.views import RoleUse
from data import expiry, members, servers

_SECONDS_FRESH = 3600


@bot_command
async def take_members_to_check(
    context: Context, server_id: int, player_ids: Sequence[int], most: int
) -> list[int]:
    """Return the first few that Discord has not been asked about lately, and count them as asked."""
    fresh = set(await members.checked_around(context.db, server_id, context.now, _SECONDS_FRESH))
    stale = [each for each in dict.fromkeys(player_ids) if each not in fresh][:most]
    if stale:
        async with context.change(server_id) as change:
            await members.set_checked(change.db, server_id, stale, context.now)
    return stale


@bot_command
async def note_member_found(
    context: Context, server_id: int, player_id: int, name: str, nickname: str | None, username: str
) -> bool:
    """Note what a member is called, and tell whether that has changed."""
    known, names = await members.known(context.db, server_id, player_id), (name, nickname, username)
    if is_new := known is not None and (known.name, known.nickname, known.username) != names:
        await members.rename(context.db, server_id, player_id, *names)
    return is_new


@dataclass(frozen=True)
class MemberGone(BotCommand[None]):
    server_id: int
    player_id: int

    async def run(self, context: Context) -> None:
        async with context.change(self.player_id, server_id=self.server_id) as change:
            await members.leave(change.db, self.server_id, self.player_id)
            await change.publish(PlayerLeft(self.player_id, self.server_id))


@dataclass(frozen=True)
class RoleGone(BotCommand[None]):
    server_id: int
    role_id: int

    async def run(self, context: Context) -> None:
        async with context.change(self.server_id) as change:
            server = await settings.load(change.db, self.server_id)
            if self.role_id == server.role_id:
                server = replace(server, role_id=None, is_role_allowed=False, lost_role=RoleUse.PING)
            elif self.role_id == server.champion_role_id:
                server = replace(
                    server, champion_role_id=None, is_champion_role_allowed=False, lost_role=RoleUse.CHAMPION
                )
            else:
                return
            await settings.save(change.db, server)
            await change.publish(ServerChanged(server.id))


@dataclass(frozen=True)
class ForgetServer(BotCommand[None]):
    """Delete the server's data for good."""

    server_id: int

    async def run(self, context: Context) -> None:
        async with context.change(self.server_id) as change:
            await change.publish(ServerDeleted(self.server_id))


@dataclass(frozen=True)
class ServerMissing(BotCommand[None]):
    """The bot is no longer in the server, which goes dormant."""

    server_id: int

    async def run(self, context: Context) -> None:
        await dormancy.begin(context.changes, self.server_id)


@dataclass(frozen=True)
class NoteServers(BotCommand[None]):
    """The bot is in these. Any other that had the bot, and that `is_listed` covers, goes dormant."""

    server_ids: Set[int]
    is_listed: Callable[[int], bool] | None = None

    async def run(self, context: Context) -> None:
        arrived = self.server_ids
        if self.is_listed:  # there may be thousands, and few have changed
            known = set(await servers.joined(context.db.reports))
            arrived = self.server_ids & set(await expiry.dormant(context.db.reports))
            await servers.add_joined(context.db, self.server_ids - known - arrived)
            for server_id in filter(self.is_listed, known - self.server_ids):
                await dormancy.begin(context.changes, server_id)
        for server_id in arrived:
            await dormancy.end(context.changes, server_id)


RoleChanged = RoleChanges = ForgetServer  # TEMPORARY, until cogs/servers/roles.py drops them
