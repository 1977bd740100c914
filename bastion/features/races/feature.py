"""What races register with the core."""

from bastion.core.changes import Change
from bastion.core.events import Event, PlayerDeleted, ServerDeleted
from bastion.core.feature import Feature
from bastion.features.puzzles.numbered import spend_first_tries
from bastion.features.races.events import RacerProgressed
from bastion.features.races.mode import RACE
from bastion.features.races.standings import mark_of
from bastion.features.races.views import KIND, SECONDS_BETWEEN_EDITS
from bastion.services import marks, messages
from bastion.services.messages import MessageKey
from data import races


async def on_event(change: Change, event: Event) -> None:
    db = change.db
    match event:
        case RacerProgressed(player_id, race_id, ends_at, reached, solved, misses):
            if race := await races.get(db, race_id):
                await races.save_racer(db, race_id, player_id, ends_at, solved, misses)
                await spend_first_tries(db, player_id, [*map(int, race.numbers.split()[: reached + 1])])
                key = MessageKey(KIND, race.server_id or 0, race_id)
                await messages.refresh(change, key, naming=[player_id], gather_seconds=SECONDS_BETWEEN_EDITS)
        case PlayerDeleted(player_id):
            for race in await races.still_open(db, player_id, int(change.now.timestamp())):
                await marks.leave(db, player_id, *mark_of(race))
        case ServerDeleted(server_id):
            await races.forget_server(db, server_id)


RACES = Feature(export=races.EXPORT, listeners=[on_event], modes=[RACE])
