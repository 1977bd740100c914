"""The tutorial."""

from bastion.core.changes import Change
from bastion.core.events import Event
from bastion.features.lessons.events import TutorialFinished
from data import lessons


async def on_event(change: Change, event: Event) -> None:
    if isinstance(event, TutorialFinished):
        await lessons.mark_tutored(change.db, event.player_id)
