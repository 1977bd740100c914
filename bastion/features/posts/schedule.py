"""Which servers are owed a post. Each is looked at when its own time comes, and not before."""

from contextlib import suppress
from datetime import datetime

from bastion.core.days import ONE_DAY, open_days
from bastion.features.servers import settings
from bastion.features.servers.views import Server
from data import posts, servers
from data.database import Database
from data.errors import StorageError
from data.posts import StoredPost

_DISCORDS_EPOCH = 1_420_070_400
_FAR_AHEAD = 3600 * 12


def is_delivered(post: StoredPost | None, server: Server) -> bool:
    return bool(post and post.message_id and not post.is_void and post.channel_id == server.channel_id)


async def due(db: Database, now: datetime) -> list[int]:
    """Days missed while the bot was down are never due."""
    seconds = int(now.timestamp())
    if not (candidates := await servers.due(db.reports, seconds)):
        return []
    recent = await posts.of_due_servers(db.reports, seconds, open_days(now)[0])
    by_day, owed, plans = {(post.server_id, post.day): post for post in recent}, [], []
    for stored in candidates:
        server = settings.server_of(stored)
        today = server.zone.today(now)
        is_done = is_delivered(by_day.get((server.id, today)), server)
        if (due_at := server.post_time(today + ONE_DAY if is_done else today)) <= now:
            owed.append(server.id)
        if due_at > now or stored.planned_at > seconds:
            plans.append((stored, int(due_at.timestamp())))
    with suppress(StorageError):  # they are planned at the next look, and the posts say what is wrong
        for post in recent:
            if _came_early(post, seconds):
                await posts.make_void(db, post.server_id, post.day)
        if plans:
            await servers.plan(db, seconds, plans)
    return owed


def _came_early(post: StoredPost, now: int) -> bool:
    """Tell whether a post was sent by a clock that ran ahead, so that its day still needs one.

    Discord's own time, which is in the message's id, must agree: the wrong clock may be the present one.
    """
    if post.is_void or post.message_id is None or post.sent_at <= now + _FAR_AHEAD:
        return False
    return post.sent_at > _DISCORDS_EPOCH + (post.message_id >> 22) / 1000 + _FAR_AHEAD
