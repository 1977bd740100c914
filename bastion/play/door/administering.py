"""What a server's admins can do."""

from dataclasses import dataclass, replace

from bastion.play.door.command import AdminCommand
from bastion.play.events import PlayerHidden, ServerChanged
from bastion.play.refusals import Refusal, Why
from bastion.play.servers import ledger
from bastion.play.servers.calendar import ONE_DAY
from bastion.play.views.schedule import Server, Setup
from bastion.play.visit import Visit
from data import members, posts, servers


class SeeSetup(AdminCommand[Setup]):
    async def apply(self, visit: Visit, server_id: int) -> Setup:
        server, stored = await ledger.server(visit.db, server_id), await posts.last(visit.db, server_id)
        last, due = ledger.post_of(stored) if stored else None, None
        if server:
            is_posted = last is not None and (last.day, last.channel_id) == (visit.today, server.channel_id)
            due = server.post_time(visit.today + ONE_DAY if is_posted else visit.today)
        is_overdue = due is not None and due <= visit.house.clock()
        return Setup(server, last, due, is_overdue, await members.hidden(visit.db, server_id))


@dataclass(frozen=True)
class PlanSetup(AdminCommand[Server]):
    """The settings as these would leave them, for the front end to try before `SaveSetup`."""

    channel_id: int | None = None
    hour: int | None = None
    role_id: int | None = None

    async def apply(self, visit: Visit, server_id: int) -> Server:
        if (server := await ledger.server(visit.db, server_id)) is None:
            if self.channel_id is None:
                raise Refusal(Why.NOT_SET_UP if self == PlanSetup() else Why.NO_CHANNEL)
            server = Server(server_id, self.channel_id)
        return replace(server, **{name: value for name, value in vars(self).items() if value is not None})


@dataclass(frozen=True)
class SaveSetup(AdminCommand[None]):
    """Also resumes a paused server."""

    server: Server

    async def apply(self, visit: Visit, server_id: int) -> None:
        async with visit.house.changes.begin(server_id) as change:
            await servers.save(
                change.db, server_id, self.server.channel_id, self.server.hour, self.server.role_id
            )
            await change.publish(ServerChanged(server_id))


class StopPosting(AdminCommand[None]):
    async def apply(self, visit: Visit, server_id: int) -> None:
        await servers.stop(visit.db, server_id)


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
