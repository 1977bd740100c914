"""Finishers join the batch that is waiting to be sent to the thread under their day's post."""

from collections.abc import Iterable

from bastion.core.changes import Change
from bastion.core.events import Event
from bastion.features.rankings.events import MiniSolved
from bastion.services import outbox
from data import posts
from data.posts import StoredPost


async def on_event(change: Change, event: Event) -> None:
    if isinstance(event, MiniSolved):
        for post in await posts.with_threads(change.db, event.player_id, event.day):
            await add(change, post, [event.player_id])


async def add(change: Change, post: StoredPost, player_ids: Iterable[int]) -> None:
    assert post.message_id  # a thread has the id of the message that it was opened under
    key = await posts.open_batch(change.db, post.server_id, post.day, post.message_id)
    await outbox.queue(change, key, post.message_id, player_ids)
