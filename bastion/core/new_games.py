"""Laying out a new game."""

from dataclasses import replace

from bastion.core import store
from bastion.core.boards import show
from bastion.core.changes import Change
from bastion.core.context import Context
from bastion.core.events import GameChanged
from bastion.core.game import Game, cards_of
from bastion.core.mode import Mode
from bastion.core.preferences import preferences_of
from bastion.core.views import Board, BoardId
from bastion.engine.history import History
from bastion.engine.position import Position
from data import games
from data.games import NewGame


async def create_game(change: Change, context: Context, new: NewGame, dealt: Position) -> BoardId:
    """The new game is the one at hand."""
    player_id, mode = context.player.id, MODES[new.kind]
    history = History.begin(dealt, mode.aids(await preferences_of(change.db, player_id), new.take_back))
    game_id = await games.add(change.db, player_id, new, cards_of(history), context.now)
    await store.set_current_in(change, context, game_id, mode)
    await change.publish(GameChanged(player_id, game_id, 0))
    return BoardId(game_id)


async def show_new_game(context: Context, board: BoardId) -> Board:
    return await show(context, await store.load(context, board))


async def resume(context: Context, slot: str) -> Game | None:
    game = await store.find(context, games.in_slot(context.db, context.player.id, slot))
    return game and await store.set_current(context, game)


async def resume_day(context: Context, slot: str, ranked: Mode) -> Game | None:
    """One that was opened where its day had ended becomes ranked where it has not, unless it is over."""
    game = await resume(context, slot)
    if game and game.is_today and game.mode is not ranked and (game.deal or not game.position.is_won):
        await games.set_kind(context.db, game.id, ranked.name)
        return replace(game, mode=ranked)
    return game
