"""The tutorial."""

from bastion.core.changes import Change
from bastion.core.events import Event
from bastion.core.feature import Feature
from bastion.features.lessons.events import TutorialFinished
from bastion.features.lessons.mode import LESSON
from data import lessons


async def on_event(change: Change, event: Event) -> None:
    if isinstance(event, TutorialFinished):
        await lessons.mark_tutored(change.db, event.player_id)


LESSONS = Feature(export=(), listeners=[on_event], modes=[LESSON])
