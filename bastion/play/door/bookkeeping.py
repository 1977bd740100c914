"""What the bot does unasked: the daily post and its ledger, and following the servers that it is in."""

from collections.abc import Callable, Set
from dataclasses import dataclass
from datetime import date

from bastion.play.door.command import Command
from bastion.play.events import ServerLeft
from bastion.play.servers import ledger
from bastion.play.views.schedule import Bulletin, Owed, Post, Server
from bastion.play.visit import Visit
from data import posts, servers


class PrepareDays(Command[None]):
    async def run(self, visit: Visit) -> None:
        visit.house.puzzles.prepare_minis(visit.today)
        visit.house.calendar.prepare_ahead()


class Rest(Command[None]):
    async def run(self, visit: Visit) -> None:
        visit.house.workers.rest()
        visit.house.deals.grow_later()


class ServersDue(Command[list[int]]):
    """Those still waiting for today's post. Days missed while the bot was down are never due."""

    async def run(self, visit: Visit) -> list[int]:
        now = visit.house.clock()
        return await servers.due(visit.db.reports, now.date(), now.hour)


@dataclass(frozen=True)
class WhatIsOwed(Command[Owed | None]):
    server_id: int

    async def run(self, visit: Visit) -> Owed | None:
        server, now = await ledger.server(visit.db, self.server_id), visit.house.clock()
        if server is None or server.paused or now < server.post_time(now.date()):
            return None
        earlier = await posts.get(visit.db, server.id, now.date())
        if earlier and earlier.message_id and earlier.channel_id == server.channel_id:
            return None
        return Owed(server, now.date(), ledger.post_of(earlier) if earlier else None)


@dataclass(frozen=True)
class BeginPost(Command[Bulletin]):
    owed: Owed

    async def run(self, visit: Visit) -> Bulletin:
        server, day, calendar = self.owed.server, self.owed.day, visit.house.calendar
        await calendar.deal_of(day)  # the ledger's time should be that of the sending
        await posts.begin(visit.db, server.id, day, server.channel_id, visit.now)
        return await ledger.bulletin(visit.db, calendar, server, day)


@dataclass(frozen=True)
class FinishPost(Command[None]):
    server_id: int
    day: date
    message_id: int

    async def run(self, visit: Visit) -> None:
        async with visit.house.changes.begin(self.server_id) as change:
            await posts.finish(change.db, self.server_id, self.day, self.message_id)
            await servers.note_success(change.db, self.server_id)
            await posts.drop_nameless(change.db, self.server_id, self.day - ledger.RECENT)


@dataclass(frozen=True)
class PostFailed(Command[None]):
    server_id: int
    reason: str
    was_refused: bool

    async def run(self, visit: Visit) -> None:
        await servers.note_failure(
            visit.db, self.server_id, self.reason, visit.now, self.was_refused, ledger.REFUSALS_BEFORE_PAUSE
        )


class OutdatedPosts(Command[list[Post]]):
    async def run(self, visit: Visit) -> list[Post]:
        return [ledger.post_of(stored) for stored in await posts.outdated(visit.db.reports)]


@dataclass(frozen=True)
class BeginPostEdit(Command[Bulletin]):
    post: Post

    async def run(self, visit: Visit) -> Bulletin:
        post = self.post
        # Cleared first, so that news which arrives during the edit marks it again.
        await posts.set_outdated(visit.db, post.server_id, post.day, False)
        server = await ledger.server(visit.db, post.server_id) or Server(post.server_id, post.channel_id)
        return await ledger.bulletin(visit.db, visit.house.calendar, server, post.day)


@dataclass(frozen=True)
class PostEditFailed(Command[None]):
    post: Post

    async def run(self, visit: Visit) -> None:
        await posts.set_outdated(visit.db, self.post.server_id, self.post.day, True)


@dataclass(frozen=True)
class ForgetServer(Command[None]):
    server_id: int

    async def run(self, visit: Visit) -> None:
        async with visit.house.changes.begin(self.server_id) as change:
            await change.publish(ServerLeft(self.server_id))


@dataclass(frozen=True)
class NoteServers(Command[None]):
    """The bot is in these. Any other that `is_listed` covers has removed it while it was down."""

    server_ids: Set[int]
    is_listed: Callable[[int], bool] | None = None

    async def run(self, visit: Visit) -> None:
        known = set(await servers.joined(visit.db.reports)) if self.is_listed else set()
        await servers.add_joined(visit.db, self.server_ids - known)
        for server_id in filter(self.is_listed, known - self.server_ids):
            await ForgetServer(server_id).run(visit)
