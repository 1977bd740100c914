"""Opening a level's game."""

from dataclasses import replace
from typing import Any

from bastion.core import new_games, store
from bastion.core.context import Context
from bastion.core.game import AnyGame, Mode
from bastion.core.limits import NEW_GAMES
from bastion.core.views import BoardId
from bastion.engine.history import History
from bastion.engine.levels import Level
from bastion.features.journey.free import LEVEL, LevelState
from bastion.features.journey.judged import JUDGED_LEVEL, JudgedState
from bastion.features.journey.views import Progress
from data import games
from data.games import NewGame

_LAST_LEVEL_WITH_RULES = 5


def slot_of(number: int) -> str:
    return f"level {number}"


async def open_level(context: Context, level: Level, progress: Progress) -> AnyGame:
    """Resume the player's try at a level, or begin one if they have none or have won it."""
    best, is_reached = progress.stars_of(level.number), progress.has_reached(level.number)
    mode: Mode[Any] = LEVEL
    fresh: LevelState | JudgedState = LevelState(number=level.number, best=best, is_reached=is_reached)
    if level.puzzle:
        mode, shows_rules = JUDGED_LEVEL, level.number <= _LAST_LEVEL_WITH_RULES
        fresh = JudgedState(
            number=level.number,
            best=best,
            is_reached=is_reached,
            puzzles=level.puzzle,
            shows_rules=shows_rules,
        )
    slot = slot_of(level.number)
    if (game := await new_games.resume(context, slot)) is None:
        context.spend(NEW_GAMES)
        new = NewGame(
            mode.name, level.position.variant, slot, memo=mode.write_state(fresh), puzzles=level.puzzle
        )
        return await store.load(context, await _create(context, new, level))
    if game.position.is_won:
        state = replace(fresh, missed_pars=game.state.missed_pars) if isinstance(fresh, LevelState) else fresh
        afresh = replace(game, state=state, history=History.begin(level.position, game.aids))
        return await store.save(context, afresh)
    if (game.state.best, game.state.is_reached) != (best, is_reached):
        return await store.save(context, game.with_state(best=best, is_reached=is_reached))
    return game


async def _create(context: Context, new: NewGame, level: Level) -> BoardId:
    async with context.change_unless_deleted(await context.enter()) as change:
        if doubled := await games.in_slot(change.db, context.player.id, slot_of(level.number)):
            return BoardId(doubled.id)
        return await new_games.create_game(change, context, new, level.position)
