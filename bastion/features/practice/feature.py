"""What practice registers with the core."""

from bastion.core.changes import Change
from bastion.core.events import Event
from bastion.core.feature import Feature
from bastion.features.practice.events import HelpTaken
from bastion.features.practice.mode import PRACTICE
from data import advice, practice


async def on_event(change: Change, event: Event) -> None:
    if isinstance(event, HelpTaken):
        await advice.add_help(change.db, event.player_id, event.variant, event.deal)


PRACTICE_GAMES = Feature(export=practice.EXPORT, listeners=[on_event], modes=[PRACTICE])
