"""What playing together registers with the core."""

from bastion.core.changes import Change
from bastion.core.events import Event, PlayerDeleted, ServerDeleted, ServerReturned
from bastion.core.feature import Feature
from bastion.features.together.events import GroupBoardChanged, GroupGameEnded, GroupTurnTaken
from bastion.features.together.mode import TOGETHER_MODE
from bastion.features.together.state import SECONDS_SAT_OUT, TRIES, mark_of
from bastion.features.together.views import KIND
from bastion.services import marks, messages
from bastion.services.messages import MessageGone, MessageKey, MessageLocated
from data import together

_SECONDS_GATHERED = 2  # of moves at the table, for one edit in the channel


async def on_event(change: Change, event: Event) -> None:
    db = change.db
    match event:
        case GroupTurnTaken(server_id, game_id, turn, is_at_the_table):
            await together.add_turn(db, game_id, turn)
            if turn.kind in TRIES:
                await together.note_activity(db, game_id, turn.taken_at)
            key, seconds = MessageKey(KIND, server_id, game_id), _SECONDS_GATHERED if is_at_the_table else 0
            await messages.refresh(change, key, naming=[turn.player_id or 0], gather_seconds=seconds)
        case GroupGameEnded(server_id, game_id, result):
            await together.set_result(db, game_id, result)
            await messages.refresh(change, MessageKey(KIND, server_id, game_id))
            await change.publish(GroupBoardChanged(server_id))
        case MessageLocated(key) | MessageGone(key) if key.kind == KIND:
            await change.publish(GroupBoardChanged(key.server_id))
        case PlayerDeleted(player_id):
            for recent in await together.turns_since(
                db, player_id, int(change.now.timestamp()) - SECONDS_SAT_OUT
            ):
                await marks.leave(db, player_id, *mark_of(*recent))
        case ServerReturned(server_id):
            await together.restart_quiet_time(db, server_id, int(change.now.timestamp()))
        case ServerDeleted(server_id):  # its boards go with their channels' rows, as any group's do
            await together.switch(db, server_id, is_on=True)


TOGETHER = Feature(export=together.EXPORT, listeners=[on_event], modes=[TOGETHER_MODE])
