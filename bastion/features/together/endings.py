"""Ending a board that was not won."""

from bastion.core.changes import Change
from bastion.core.events import GameChanged
from bastion.core.game import Status
from bastion.features.together.events import GroupGameEnded
from bastion.features.together.views import Result
from data import games, together
from data.together import BoardKey


def status_for(result: Result) -> Status:
    return Status.LOST if result is Result.LOST else Status.ENDED


async def end(change: Change, key: BoardKey, result: Result) -> None:
    """End the board unless it has ended already. The change must lock its channel."""
    if await together.open_board(change.db, key.game_id) is None:
        return
    await games.close(change.db, key.game_id, status_for(result), change.now_ms)
    revision = await games.revision_of(change.db, key.game_id)
    await change.publish(GameChanged(key.channel_id, key.game_id, revision or 0))
    await change.publish(GroupGameEnded(key.server_id, key.game_id, result))
