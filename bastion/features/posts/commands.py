"""What the bot does unasked: the daily post and its ledger, and following the servers that it is in."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

from bastion.core.command import AdminCommand, BotCommand, Command
from bastion.core.context import Context
from bastion.core.days import ONE_DAY
from bastion.core.refusals import Refusal
from bastion.core.views import Board
from bastion.features.posts import batches, content, finishers, ledger, schedule
from bastion.features.posts.refusals import PostRefusal
from bastion.features.posts.views import DailyPost, DuePost, Finishers, Setup, ThreadOwed
from bastion.features.servers import settings
from bastion.features.servers.commands.setup import PlanSetup, SetupRequest
from bastion.features.servers.refusals import ServerRefusal
from bastion.features.servers.views import Failure
from bastion.services import outbox
from bastion.services.outbox import MessageKey
from data import expiry, members, posts, servers
from data.finishers import everyone
from data.outbox import add_names
from data.outbox import schedule as schedule_edit
from data.posts import StoredPost


class ServersDue(BotCommand[list[int]]):
    async def run(self, context: Context) -> list[int]:
        return await schedule.due(context.db, context.clock())


@dataclass(frozen=True)
class SeeDuePost(BotCommand[DuePost | None]):
    server_id: int

    async def run(self, context: Context) -> DuePost | None:
        server, now = await settings.load(context.db, self.server_id), context.clock()
        today = server.zone.today(now)
        if server.stopped or server.paused or now < server.post_time(today):
            return None
        if await expiry.is_dormant(context.db, server.id):
            return None
        earlier = await posts.get(context.db, server.id, today)
        if schedule.is_delivered(earlier, server):
            return None
        return DuePost(server, today, ledger.post_of(earlier) if earlier else None)


@dataclass(frozen=True)
class BeginPost(BotCommand[None]):
    owed: DuePost

    async def run(self, context: Context) -> None:
        # Any search comes first, since the ledger's time should be that of the sending.
        await content.prepare(context, self.owed.server.id, self.owed.day)
        await ledger.begin(context.db, self.owed.server, self.owed.day, context.now)


@dataclass(frozen=True)
class SeeDailyPost(BotCommand[DailyPost]):
    """Return what a post that has been begun should say."""

    server_id: int
    day: date

    async def run(self, context: Context) -> DailyPost:
        if (post := await posts.get(context.db, self.server_id, self.day)) is None:
            raise Refusal(ServerRefusal.NOT_SET_UP)  # its data has been deleted meanwhile
        server = await settings.load(context.db, self.server_id)
        told = await content.read_post(context, server, post)
        if named := {player_id for player_id, _ in told.named}:
            await add_names(context.db, posts.message_key(server.id, self.day), named)
        return told


@dataclass(frozen=True)
class FinishPost(BotCommand[None]):
    server_id: int
    day: date
    message_id: int
    pictured: int = 0
    edit_at: int | None = None  # when it will be out of date even without news

    async def run(self, context: Context) -> None:
        async with context.change(self.server_id) as change:
            await posts.finish(change.db, self.server_id, self.day, self.message_id, self.pictured)
            if post := await posts.get(change.db, self.server_id, self.day):
                await outbox.locate(
                    change, posts.message_key(self.server_id, self.day), post.channel_id, self.message_id
                )
            if self.edit_at:
                await schedule_edit(change.db, posts.message_key(self.server_id, self.day), self.edit_at)
            await servers.note_success(change.db, self.server_id)
            await posts.drop_nameless(change.db, self.server_id, ledger.POSTS_KEPT)


@dataclass(frozen=True)
class SeeThreadOwed(BotCommand[ThreadOwed | None]):
    """Return today's post if it should have a thread and has none."""

    server_id: int

    async def run(self, context: Context) -> ThreadOwed | None:
        server = await settings.load(context.db, self.server_id)
        if server.stopped or not server.has_threads:
            return None
        post = await posts.get(context.db, server.id, server.zone.today(context.clock()))
        if post and post.message_id and schedule.is_delivered(post, server) and not post.has_thread:
            return ThreadOwed(server, post.day, post.message_id)
        return None


@dataclass(frozen=True)
class ThreadOpened(BotCommand[None]):
    """Note the thread. Those who have finished already are its first batch."""

    server_id: int
    day: date

    async def run(self, context: Context) -> None:
        async with context.change(self.server_id) as change:
            post = await posts.get(change.db, self.server_id, self.day)
            if post and post.message_id and not post.has_thread:
                await posts.set_has_thread(change.db, self.server_id, self.day)
                if early := await everyone(change.db, self.server_id, self.day):
                    await batches.add(change, post, early)


@dataclass(frozen=True)
class SeeBatch(BotCommand[Finishers]):
    key: MessageKey

    async def run(self, context: Context) -> Finishers:
        day = date.fromisoformat(str(self.key.item_id // posts.BATCHES_A_DAY))
        return await finishers.best(context.db.reports, self.key.server_id, day, self.key.item_id)


@dataclass(frozen=True)
class PostFailed(BotCommand[None]):
    server_id: int
    failure: Failure
    was_refused: bool

    async def run(self, context: Context) -> None:
        failure, pause_at = settings.write_failure(self.failure), ledger.REFUSALS_BEFORE_PAUSE
        await servers.note_failure(
            context.db, self.server_id, failure, context.now, self.was_refused, pause_at
        )


@dataclass(frozen=True)
class PostRedrawn(BotCommand[None]):
    server_id: int
    day: date
    pictured: int

    async def run(self, context: Context) -> None:
        await posts.set_pictured(context.db, self.server_id, self.day, self.pictured)


@dataclass(frozen=True)
class OpenFromPost(Command[Board]):
    """Until a server has its next post, the newest one stands for today."""

    day: date
    opening: Callable[[date], Command[Board]]

    async def run(self, context: Context) -> Board:
        today, server_id = context.today, context.player.server_id
        newest = await posts.last(context.db, server_id, today) if server_id and self.day < today else None
        if newest and newest.day == self.day:
            raise Refusal(
                PostRefusal.POST_HAS_ENDED, board=await self.opening(today).run(context), day=self.day
            )
        return await self.opening(self.day).run(context)


class SeeSetup(AdminCommand[Setup]):
    async def apply(self, context: Context, server_id: int) -> Setup:
        server, now = await settings.load(context.db, server_id), context.clock()
        today = server.zone.today(now)
        last = await posts.last(context.db, server_id, today)
        is_posted = last is not None and (last.day, last.channel_id) == (today, server.channel_id)
        due = server.post_time(today + ONE_DAY if is_posted else today)
        hidden = [(each.id, each.name) for each in await members.hidden(context.db, server_id)]
        return Setup(server, ledger.post_of(last) if last else None, is_posted, due, due <= now, hidden)


@dataclass(frozen=True)
class PreviewPost(AdminCommand[DailyPost]):
    """Return today's post as it would be in that time zone, without its ping. Nothing is saved."""

    zone: str | None

    async def apply(self, context: Context, server_id: int) -> DailyPost:
        await context.announce_wait()
        server, now = await PlanSetup(SetupRequest(zone=self.zone)).run(context), context.clock()
        post = StoredPost(server_id, server.zone.today(now), server.channel_id, context.now)
        return await content.read_post(context, replace(server, role_id=None), post)
