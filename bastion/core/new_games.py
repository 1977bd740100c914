"""Creating games, and resuming the one that is open in a slot."""

from dataclasses import replace
from typing import Any

from bastion.core import store
from bastion.core.boards import show
from bastion.core.changes import Change
from bastion.core.context import Context
from bastion.core.events import GameChanged
from bastion.core.feature import registry
from bastion.core.game import AnyGame, Mode
from bastion.core.player import Owner
from bastion.core.preferences import preferences_of
from bastion.core.views import Board, BoardId
from bastion.engine.history import History
from bastion.engine.position import Position
from data import games, players
from data.games import NewGame


async def create_game(
    change: Change, context: Context, new: NewGame, dealt: Position, group: Owner | None = None
) -> BoardId:
    """Create a game for the player, which becomes their current one, or else for a group."""
    owner_id, mode = group.id if group else context.player.id, registry(context).modes[new.kind]
    if group:
        await players.add_group(change.db, *group)
    aids = mode.fixed_aids or (await preferences_of(change.db, owner_id)).aids(new.take_back)
    history = History.begin(dealt, aids)
    game_id = await games.add(
        change.db, owner_id, new, store.cards_of(history), context.now, context.player.server_id
    )
    if group:
        await games.set_current(change.db, owner_id, game_id, group.group_server_id, is_main=True)
    else:
        await store.set_current_in(change, context, game_id, mode)
    await change.publish(GameChanged(owner_id, game_id, 0))
    return BoardId(game_id)


async def show_new_game(context: Context, board: BoardId) -> Board:
    game = await store.load(context, board)
    return await show(context, await game.mode.enter(context, game))


async def resume(context: Context, slot: str) -> AnyGame | None:
    game = await store.find(context, games.in_slot(context.db, context.player.id, slot))
    return game and await store.set_current(context, game)


async def change_mode(context: Context, game: AnyGame, mode: Mode[Any]) -> AnyGame:
    """Move a game to another mode that has the same kind of state."""
    await games.set_kind(context.db, game.id, mode.name)
    return replace(game, mode=mode)
