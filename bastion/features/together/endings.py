"""Ending a board that was not won."""

from bastion.core.changes import Change
from bastion.core.context import Context
from bastion.core.events import GameChanged
from bastion.core.game import Status
from bastion.features.together.events import GroupGameEnded
from bastion.features.together.state import QUIET_SECONDS_TO_PUT_AWAY
from bastion.features.together.views import Result
from data import games, together
from data.together import BoardKey


def status_for(result: Result) -> Status:
    return Status.LOST if result is Result.LOST else Status.ENDED


async def end(change: Change, key: BoardKey, result: Result) -> None:
    """End the board unless it has ended already. The change must lock its channel."""
    board = await together.board(change.db, key.game_id, 0)
    if board is None or board.result:
        return
    if result is Result.QUIET and change.now.timestamp() - board.active_at < QUIET_SECONDS_TO_PUT_AWAY:
        return
    await games.close(change.db, key.game_id, status_for(result), change.now_ms)
    revision = await games.revision_of(change.db, key.game_id)
    await change.publish(GameChanged(key.channel_id, key.game_id, revision or 0))
    await change.publish(GroupGameEnded(key.server_id, key.game_id, result))


async def put_away_quiet_boards(context: Context) -> None:
    for key in await together.quiet_since(context.db.reports, context.now - QUIET_SECONDS_TO_PUT_AWAY):
        async with context.change(key.channel_id) as change:
            await end(change, key, Result.QUIET)
