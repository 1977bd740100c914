"""Finishers join the batch that is waiting to be sent to the thread under their day's post."""

from collections.abc import Iterable

from bastion.core.changes import Change
from bastion.core.days import open_days
from bastion.core.events import Event, PlayerHidden, PlayerJoined, SettingChanged
from bastion.features.posts.ledger import GATHER_SECONDS
from bastion.features.rankings.events import MiniSolved
from bastion.services import messages
from data import posts
from data.posts import StoredPost


async def on_event(change: Change, event: Event) -> None:
    """Add a finisher to their threads. One who finished elsewhere or out of sight arrives once shown."""
    match event:
        case (
            MiniSolved(player_id)
            | PlayerJoined(player_id)
            | PlayerHidden(player_id, is_hidden=False)
            | SettingChanged(player_id, "rankings")
        ):
            for post in await posts.threads_without(change.db, player_id, min(open_days(change.now))):
                await add(change, post, [player_id])


async def add(change: Change, post: StoredPost, player_ids: Iterable[int]) -> None:
    assert post.message_id  # a thread has the id of the message that it was opened under
    key = await posts.open_batch(change.db, post.server_id, post.day, post.message_id)
    await messages.send(change, key, post.message_id, player_ids, gather_seconds=GATHER_SECONDS)
