"""Setting out a puzzle as a game."""

from dataclasses import replace
from datetime import date
from typing import Any

from bastion.core import new_games, store
from bastion.core.changes import Change
from bastion.core.context import Context
from bastion.core.game import Mode
from bastion.core.views import BoardId
from bastion.features.puzzles.judging import PuzzleState
from data import games, puzzles
from data.games import NewGame

_MINIS_WITH_RULES = 2


async def set_puzzle(
    change: Change, context: Context, mode: Mode[Any], slot: str, state: PuzzleState, day: date | None = None
) -> BoardId:
    """Create the game, or give the one that is in that slot already, as after a doubled click."""
    if doubled := await games.in_slot(change.db, context.player.id, slot):
        await store.set_current_in(change, context, doubled.id, mode)
        return BoardId(doubled.id)
    start, solved = state.puzzle.position, await puzzles.count_minis_solved(change.db, context.player.id)
    state = replace(state, shows_rules=solved < _MINIS_WITH_RULES)
    new = NewGame(mode.name, start.variant, slot, day=day, memo=state.write(), puzzles=state.puzzles)
    return await new_games.create_game(change, context, new, start)
