"""Setting out a puzzle as a game."""

from datetime import date

from bastion.core import store
from bastion.core.changes import Change
from bastion.core.context import Context
from bastion.core.mode import Mode
from bastion.core.new_games import create_game
from bastion.core.views import BoardId
from bastion.engine.puzzles import Puzzle
from data import games
from data.games import NewGame


async def set_puzzle(
    change: Change, context: Context, mode: Mode, slot: str, puzzles: str, memo: str, day: date | None = None
) -> BoardId:
    """Or the one that is in that slot already, as after a doubled click."""
    if doubled := await games.in_slot(change.db, context.player.id, slot):
        await store.set_current_in(change, context, doubled.id, mode)
        return BoardId(doubled.id)
    start = Puzzle.read(puzzles.partition("\n")[0]).position
    new = NewGame(mode.name, start.variant, slot, day=day, memo=memo, puzzles=puzzles)
    return await create_game(change, context, new, start)
