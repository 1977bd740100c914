"""Loading a game for its owner, and saving it before anyone sees the result."""

import logging
from collections.abc import Awaitable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from bastion.core.changes import Change
from bastion.core.context import Context
from bastion.core.events import Event, GameChanged, PlayerJoined
from bastion.core.feature import registry
from bastion.core.game import AnyGame, Game, Mode, Status
from bastion.core.player import Owner
from bastion.core.preferences import preferences_of, read_preferences
from bastion.core.refusals import RefusalCode, Unplayable
from bastion.core.scores import Score
from bastion.core.views import BoardId
from bastion.engine.history import History, read_turns, write_turns
from bastion.engine.position import Position
from bastion.engine.rules import Variant
from bastion.engine.solver import Verdict
from data import games, members
from data.database import Session
from data.games import Cards, DamagedRecord, StoredGame

log = logging.getLogger(__name__)

_read_deal = lru_cache(maxsize=512)(Position.parse)


class Stale(Exception):
    """The game has moved on since it was loaded, or since its board was drawn."""

    def __init__(self, game_id: int) -> None:
        self.game_id = game_id


class Damaged(Unplayable):
    """The game's stored row is corrupt: its checksum is wrong, or its cards cannot be read."""

    def __init__(self, game_id: int, reason: str) -> None:
        super().__init__(RefusalCode.DAMAGED_GAME)
        self.game_id, self.reason = game_id, reason


async def load(context: Context, board: BoardId | None) -> AnyGame:
    """Load that game, or the current one. Given a revision, the game must still stand at it."""
    db, seat = context.db, context.seat
    owner_id = seat.group_id if seat and seat.group_id and seat.is_with_group else context.player.id
    game = await _read(context, games.by_id(db, board.game_id) if board else games.current_game(db, owner_id))
    if board and board.revision is not None and not game.mode.stands_as_at(game, board.revision):
        raise Stale(game.id)
    return game


async def find(context: Context, finding: Awaitable[StoredGame | None]) -> AnyGame | None:
    """Return the game if there is one and it can be played. A corrupt one is set aside, freeing its slot."""
    try:
        return await _read(context, finding)
    except Damaged as damage:
        await set_aside(context, damage)
        return None
    except Unplayable:
        return None


async def set_aside(context: Context, damage: Damaged) -> None:
    if await games.set_aside(context.db, damage.game_id):
        log.warning("Game %s is damaged and has been set aside: %s", damage.game_id, damage.reason)


async def save(
    context: Context, game: AnyGame, events: Sequence[Event] = (), *, make_current: bool = True
) -> AnyGame:
    """Store a game that was changed from its `revision`. Most taps need only one statement."""
    if events or (make_current and not game.is_current):
        async with context.change(game.owner.id) as change:
            return await save_in(change, context, game, events, make_current=make_current)
    game = await _write(context.db, game)
    context.changes.announce(GameChanged(game.owner.id, game.id, game.revision))
    return game


async def save_in(
    change: Change,
    context: Context,
    game: AnyGame,
    events: Sequence[Event] = (),
    *,
    make_current: bool = True,
) -> AnyGame:
    game = await _write(change.db, game)
    if make_current and not game.is_current:
        await set_current_in(change, context, game.id, game.mode)
        game = replace(game, is_current=True)
    for event in (GameChanged(game.owner.id, game.id, game.revision), *events):
        await change.publish(event)
    return game


async def set_current(context: Context, game: AnyGame) -> AnyGame:
    """Make this the game that commands act on."""
    if not game.is_current:
        async with context.change() as change:
            await set_current_in(change, context, game.id, game.mode)
            await change.publish(GameChanged(game.owner.id, game.id, game.revision))
    return replace(game, is_current=True)


async def set_current_in(change: Change, context: Context, game_id: int, mode: Mode[Any]) -> None:
    player_id, server_id = context.player.id, context.player.server_id
    await games.set_current(change.db, player_id, game_id, server_id, is_main=not mode.is_side_game)
    await join_server(change, context)


async def join_server(change: Change, context: Context) -> None:
    """Count the player among those who play in the server where they are."""
    player_id, server_id = context.player.id, context.player.server_id
    if server_id and await members.join(change.db, server_id, player_id):
        await change.publish(PlayerJoined(player_id, server_id))


def cards_of(history: History) -> Cards:
    turns = write_turns(history.played), write_turns(history.undone)
    return Cards(str(history.dealt), str(history.position), *turns)


async def _write(db: Session, game: AnyGame) -> AnyGame:
    progress = games.Progress(game.has_moved, game.hints, game.undos, game.mode.write_state(game.state))
    if not await games.save(db, game.id, game.revision, cards_of(game.history), progress):
        raise Stale(game.id)
    return replace(game, revision=game.revision + 1)


async def _read(context: Context, finding: Awaitable[StoredGame | None]) -> AnyGame:
    try:
        stored = await finding
    except DamagedRecord as damage:
        raise Damaged(damage.game_id, str(damage)) from damage
    if stored is None:
        raise Unplayable(RefusalCode.NO_GAME)
    owner, mode = Owner(stored.player_id, stored.group_server_id), registry(context).modes[stored.kind]
    is_out_of_reach = owner.is_group and context.seat and context.seat.group_id != owner.id
    if is_out_of_reach or not owner.includes(context.player):
        raise await mode.refuse_stranger(context, stored)
    is_current = stored.last_game == stored.id and stored.server_id == context.player.server_id
    return Game(
        id=stored.id,
        revision=stored.revision,
        owner=owner,
        mode=mode,
        status=Status(stored.state),
        history=_history_of(stored),
        deal=stored.deal,
        take_back=stored.take_back,
        is_impossible=stored.verdict == Verdict.IMPOSSIBLE,
        state=await mode.read_state(context, stored),
        hints=stored.hints,
        undos=stored.undos,
        best=None if stored.best_moves is None else Score(bool(stored.best_aided), stored.best_moves),
        best_line=stored.best_line or "",
        now=context.now,
        preferences=await preferences_of(context.db, context.player.id)
        if owner.is_group
        else read_preferences(stored.preferences),
        is_current=is_current or owner.is_group,  # a group's game never displaces a player's own
        was_watched=stored.is_public,
    )


def _history_of(stored: StoredGame) -> History:
    if stored.state == Status.DAMAGED:
        raise Damaged(stored.id, "it was set aside before")
    variant = Variant(stored.variant)
    try:
        dealt, position = _read_deal(stored.dealt, variant), Position.parse(stored.position, variant)
        return History(dealt, position, read_turns(stored.played), read_turns(stored.undone))
    except ValueError as error:
        raise Damaged(stored.id, str(error)) from error
