"""What the bot does unasked: the daily post and its ledger, and following the servers that it is in."""

from collections.abc import Callable, Set
from dataclasses import dataclass
from datetime import date

from bastion.play.door.command import Command
from bastion.play.events import ServerLeft
from bastion.play.refusals import Refusal, Why
from bastion.play.servers import dormancy, ledger, schedule, setups
from bastion.play.servers.calendar import open_days
from bastion.play.views.schedule import Bulletin, Failure, Owed, Post
from bastion.play.visit import Visit
from data import expiry, posts, servers, win_facts


class PrepareDays(Command[None]):
    async def run(self, visit: Visit) -> None:
        visit.house.puzzles.prepare_minis(visit.today)
        visit.house.calendar.prepare_ahead()
        await win_facts.forget_spoiled(visit.db, open_days(visit.house.clock())[0])


class Rest(Command[None]):
    async def run(self, visit: Visit) -> None:
        visit.house.workers.rest()
        visit.house.deals.grow_later()


class ServersDue(Command[list[int]]):
    async def run(self, visit: Visit) -> list[int]:
        return await schedule.due(visit.db, visit.house.clock())


@dataclass(frozen=True)
class WhatIsOwed(Command[Owed | None]):
    server_id: int

    async def run(self, visit: Visit) -> Owed | None:
        server, now = await setups.load(visit.db, self.server_id), visit.house.clock()
        today = server.zone.today(now)
        if server.stopped or server.paused or now < server.post_time(today):
            return None
        if await expiry.is_dormant(visit.db, server.id):
            return None
        earlier = await posts.get(visit.db, server.id, today)
        if schedule.is_delivered(earlier, server):
            return None
        return Owed(server, today, ledger.post_of(earlier) if earlier else None)


@dataclass(frozen=True)
class BeginPost(Command[None]):
    owed: Owed

    async def run(self, visit: Visit) -> None:
        await visit.house.calendar.deal_of(self.owed.day)  # the ledger's time should be that of the sending
        await ledger.begin(visit.db, self.owed.server, self.owed.day, visit.now)


@dataclass(frozen=True)
class SeeBulletin(Command[Bulletin]):
    """What a post that has been begun should say."""

    server_id: int
    day: date

    async def run(self, visit: Visit) -> Bulletin:
        if (post := await posts.get(visit.db, self.server_id, self.day)) is None:
            raise Refusal(Why.NOT_SET_UP)  # its data has been deleted meanwhile
        server = await setups.load(visit.db, self.server_id)
        return await ledger.bulletin(visit.db, visit.house.calendar, server, post)


@dataclass(frozen=True)
class FinishPost(Command[None]):
    server_id: int
    day: date
    message_id: int
    pictured: int = 0

    async def run(self, visit: Visit) -> None:
        async with visit.house.changes.begin(self.server_id) as change:
            await posts.finish(change.db, self.server_id, self.day, self.message_id, self.pictured)
            await servers.note_success(change.db, self.server_id)
            await posts.drop_nameless(change.db, self.server_id, ledger.POSTS_KEPT)


@dataclass(frozen=True)
class PostFailed(Command[None]):
    server_id: int
    failure: Failure
    was_refused: bool

    async def run(self, visit: Visit) -> None:
        failure, pause_at = setups.write_failure(self.failure), ledger.REFUSALS_BEFORE_PAUSE
        await servers.note_failure(visit.db, self.server_id, failure, visit.now, self.was_refused, pause_at)


class OutdatedPosts(Command[list[Post]]):
    async def run(self, visit: Visit) -> list[Post]:
        return [ledger.post_of(stored) for stored in await posts.outdated(visit.db.reports)]


@dataclass(frozen=True)
class MarkOutdated(Command[None]):
    """Clear the mark before an edit, so that news which arrives during it marks the post again."""

    post: Post
    is_outdated: bool

    async def run(self, visit: Visit) -> None:
        await posts.set_outdated(visit.db, self.post.server_id, self.post.day, self.is_outdated)


@dataclass(frozen=True)
class PostRedrawn(Command[None]):
    post: Post
    pictured: int

    async def run(self, visit: Visit) -> None:
        await posts.set_pictured(visit.db, self.post.server_id, self.post.day, self.pictured)


@dataclass(frozen=True)
class ForgetServer(Command[None]):
    """Delete the server's data for good."""

    server_id: int

    async def run(self, visit: Visit) -> None:
        async with visit.house.changes.begin(self.server_id) as change:
            await change.publish(ServerLeft(self.server_id))


@dataclass(frozen=True)
class ServerMissing(Command[None]):
    """The bot is no longer in the server, which goes dormant."""

    server_id: int

    async def run(self, visit: Visit) -> None:
        await dormancy.begin(visit.house.changes, self.server_id)


@dataclass(frozen=True)
class NoteServers(Command[None]):
    """The bot is in these. Any other that had the bot, and that `is_listed` covers, goes dormant."""

    server_ids: Set[int]
    is_listed: Callable[[int], bool] | None = None

    async def run(self, visit: Visit) -> None:
        arrived = self.server_ids
        if self.is_listed:  # there may be thousands, and few have changed
            known = set(await servers.joined(visit.db.reports))
            arrived = self.server_ids & set(await expiry.dormant(visit.db.reports))
            await servers.add_joined(visit.db, self.server_ids - known - arrived)
            for server_id in filter(self.is_listed, known - self.server_ids):
                await dormancy.begin(visit.house.changes, server_id)
        for server_id in arrived:
            await dormancy.end(visit.house.changes, server_id)
