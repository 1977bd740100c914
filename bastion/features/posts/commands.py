"""The daily post: sending it once, its thread, and what admins and players do with it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from bastion.core.bot_command import bot_command
from bastion.core.command import AdminCommand, Command
from bastion.core.context import Context
from bastion.core.days import ONE_DAY
from bastion.core.refusals import Refusal
from bastion.core.views import Board
from bastion.features.posts import batches, content, ledger, schedule
from bastion.features.posts.refusals import PostRefusal
from bastion.features.posts.views import DailyPost, DuePost, Post, Setup, ThreadOwed
from bastion.features.results import finishers
from bastion.features.results.views import Finishers
from bastion.features.servers import settings
from bastion.features.servers.views import Failure
from bastion.services import jobs, messages
from bastion.services.jobs import JobKey
from bastion.services.messages import MessageKey
from data import members, posts, servers
from data.messages import add_names, names
from data.posts import POSTING as POSTING
from data.posts import THREAD as THREAD

_DAYS_SOUGHT = 7  # for so long, a post whose answer was lost is looked for in its channel


@bot_command
async def see_due_post(context: Context, server_id: int) -> DuePost | None:
    """Return today's post if it is owed. Days missed while the bot was down never are."""
    server, now = await settings.load(context.db, server_id), context.clock()
    today = server.zone.today(now)
    if not await schedule.gets_posts(context.db, server):
        return None
    await schedule.void_early_posts(context.db, server, now)
    earlier = await posts.get(context.db, server.id, today)
    if now < server.post_time(today) or schedule.is_delivered(earlier, server):
        return None
    return DuePost(server, today, ledger.post_of(earlier) if earlier else None)


@bot_command
async def begin_post(context: Context, owed: DuePost) -> None:
    # Any search comes first, since the ledger's time should be that of the sending.
    await content.prepare(context, owed.server.id, owed.day)
    async with context.change(owed.server.id) as change:
        await ledger.begin(change.db, owed.server, owed.day, context.now)


@bot_command
async def see_daily_post(context: Context, server_id: int, day: date) -> DailyPost | None:
    """Return what a post should say, and note whom it names. None if the server's data has been deleted."""
    if (stored := await posts.get(context.db, server_id, day)) is None:
        return None
    post = await content.read_post(context, await settings.load(context.db, server_id), stored)
    key = posts.message_key(server_id, day)
    if new := {player_id for player_id, _ in post.named} - set(await names(context.db, key)):
        async with context.change(server_id) as change:
            await add_names(change.db, key, new)
    return post


@bot_command
async def finish_post(
    context: Context,
    server_id: int,
    day: date,
    message_id: int,
    edit_at: int | None = None,
) -> None:
    """Note that a post has arrived, and when it will be out of date even without news."""
    key = posts.message_key(server_id, day)
    async with context.change(server_id) as change:
        await posts.finish(change.db, server_id, day, message_id)
        if post := await posts.get(change.db, server_id, day):
            await messages.locate(change, key, post.channel_id, message_id)
            if edit_at:
                await jobs.add(change, key, at=edit_at)
        await servers.note_success(change.db, server_id)
        await posts.drop_nameless(change.db, server_id, ledger.POSTS_KEPT)


@bot_command
async def list_unanswered_posts(context: Context, server_id: int) -> list[Post]:
    """List the recent posts that were begun, and may or may not have arrived."""
    recent = await posts.since(context.db, server_id, context.clock().date() - ONE_DAY * _DAYS_SOUGHT)
    return [ledger.post_of(each) for each in recent if each.message_id is None and not each.is_void]


@bot_command
async def note_never_arrived(context: Context, post: Post) -> None:
    await posts.make_void(context.db, post.server_id, post.day)


@bot_command
async def plan_next_post(context: Context, server_id: int) -> int | None:
    """Add the job for today's thread if it is owed, and return when the next post is due."""
    server = await settings.load(context.db, server_id)
    if await schedule.thread_owed(context.db, server, context.clock()):
        async with context.change(server_id) as change:
            await jobs.add(change, JobKey(THREAD, server_id))
    return await schedule.next_post_at(context.db, server, context.clock())


@bot_command
async def see_thread_owed(context: Context, server_id: int) -> ThreadOwed | None:
    return await schedule.thread_owed(context.db, await settings.load(context.db, server_id), context.clock())


@bot_command
async def note_thread_opened(context: Context, owed: ThreadOwed) -> None:
    """Note the thread. Those who have finished already are its first batch."""
    async with context.change(owed.server.id) as change:
        post = await posts.get(change.db, owed.server.id, owed.day)
        if post and post.message_id == owed.message_id and not post.has_thread:
            await posts.set_has_thread(change.db, post.server_id, post.day)
            if early := await finishers.ids(change.db, post.server_id, post.day):
                await batches.add(change, post, early)


@bot_command
async def see_batch(context: Context, key: MessageKey) -> Finishers:
    day = date.fromisoformat(str(key.item_id // posts.BATCHES_A_DAY))
    return await finishers.among(context.db.reports, key.server_id, day, await names(context.db, key))


@bot_command
async def note_failure(context: Context, server_id: int, failure: Failure, *, was_refused: bool) -> None:
    """Keep a failure for /setup to show. Posting pauses after too many refusals in a row."""
    stored, pause_at = settings.write_failure(failure), ledger.REFUSALS_BEFORE_PAUSE
    await servers.note_failure(context.db, server_id, stored, context.now, was_refused, pause_at)


@bot_command
async def note_picture_replaced(context: Context, server_id: int, day: date) -> None:
    await posts.note_picture_replaced(context.db, server_id, day)


@dataclass(frozen=True)
class OpenFromPost(Command[Board]):
    """Open a post's game. Until a server has its next post, the newest one stands for today."""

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
