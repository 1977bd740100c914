"""What playing together registers with the core."""

from bastion.core.changes import Change
from bastion.core.events import Event, PlayerDeleted, ServerDeleted, ServerReturned
from bastion.core.feature import Feature
from bastion.features.together.endings import put_away_quiet_boards
from bastion.features.together.events import GroupBoardChanged, GroupGameEnded, GroupTurnTaken
from bastion.features.together.mode import TOGETHER_MODE
from bastion.features.together.state import SECONDS_SAT_OUT, TRIES, mark_of
from bastion.features.together.views import KIND
from bastion.services import marks, outbox
from bastion.services.outbox import MessageKey
from data import together


async def on_event(change: Change, event: Event) -> None:
    db = change.db
    match event:
        case GroupTurnTaken(server_id, game_id, turn):
            await together.add_turn(db, game_id, turn)
            if turn.kind in TRIES:
                await together.note_activity(db, game_id, turn.taken_at)
            await outbox.mark(change, MessageKey(KIND, server_id, game_id), naming=[turn.player_id or 0])
        case GroupGameEnded(server_id, game_id, result):
            await together.set_result(db, game_id, result)
            await outbox.mark(change, MessageKey(KIND, server_id, game_id), even_if_refused=True)
            await change.publish(GroupBoardChanged(server_id))
        case PlayerDeleted(player_id):
            for recent in await together.turns_since(
                db, player_id, int(change.now.timestamp()) - SECONDS_SAT_OUT
            ):
                await marks.leave(db, player_id, *mark_of(*recent))
        case ServerReturned(server_id):
            await together.restart_quiet_time(db, server_id, int(change.now.timestamp()))
        case ServerDeleted(server_id):  # its boards go with their channels' rows, as any group's do
            await together.switch(db, server_id, is_on=True)


TOGETHER = Feature(
    export=together.EXPORT,
    listeners=[on_event],
    modes=[TOGETHER_MODE],
    hourly=[put_away_quiet_boards],
)
