"""When a server is owed a post or a thread."""

from datetime import datetime

from bastion.core.changes import Change
from bastion.core.context import Context
from bastion.core.days import ONE_DAY, open_days
from bastion.core.events import Event, ServerChanged
from bastion.features.posts.views import ThreadOwed
from bastion.features.servers.views import Server
from bastion.services import jobs
from bastion.services.jobs import JobKey
from data import expiry, posts
from data.database import Session
from data.posts import POSTING, StoredPost

_DISCORDS_EPOCH = 1_420_070_400
_FAR_AHEAD = 3600 * 12


async def on_event(change: Change, event: Event) -> None:
    if isinstance(event, ServerChanged):
        await jobs.add(change, JobKey(POSTING, event.server_id))


async def add_missing_jobs(context: Context) -> None:
    server_ids = await posts.servers_without_a_job(context.db.reports)
    await jobs.add_missing(context, [JobKey(POSTING, each) for each in server_ids])


async def gets_posts(db: Session, server: Server) -> bool:
    return not (server.stopped or server.paused or await expiry.is_dormant(db, server.id))


def is_delivered(post: StoredPost | None, server: Server) -> bool:
    return bool(post and post.message_id and not post.is_void and post.channel_id == server.channel_id)


async def next_post_at(db: Session, server: Server, now: datetime) -> int | None:
    if not await gets_posts(db, server):
        return None
    today = server.zone.today(now)
    is_done = is_delivered(await posts.get(db, server.id, today), server)
    return int(server.post_time(today + ONE_DAY if is_done else today).timestamp())


async def thread_owed(db: Session, server: Server, now: datetime) -> ThreadOwed | None:
    """Return today's post if it should have a thread and has none."""
    if server.stopped or not server.has_threads:
        return None
    post = await posts.get(db, server.id, server.zone.today(now))
    if post and post.message_id and is_delivered(post, server) and not post.has_thread:
        return ThreadOwed(server, post.day, post.message_id)
    return None


async def void_early_posts(db: Session, server: Server, now: datetime) -> None:
    """Void each post that was sent by a clock that ran ahead, so that its day still gets one."""
    for post in await posts.since(db, server.id, open_days(now)[0]):
        if post.is_void or post.message_id is None:
            continue
        # Discord's own time, in the message's id, must agree: the wrong clock may be the present one.
        by_discord = _DISCORDS_EPOCH + (post.message_id >> 22) / 1000
        if post.sent_at > max(now.timestamp(), by_discord) + _FAR_AHEAD:
            await posts.make_void(db, post.server_id, post.day)
