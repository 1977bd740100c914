"""Loading a game for its own player, and saving it before anyone sees the result."""

import logging
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import lru_cache

from bastion.core.changes import Change
from bastion.core.context import Context
from bastion.core.events import Event, GameChanged, PlayerJoined
from bastion.core.game import Game, State, cards_of
from bastion.core.mode import Mode
from bastion.core.preferences import read_preferences
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.scores import Par, Score
from bastion.core.views import BoardId
from bastion.engine.difficulty import Difficulty, grade
from bastion.engine.history import History, read_turns
from bastion.engine.position import Position, Variant
from bastion.engine.solver import Verdict
from data import games, members
from data.database import Session
from data.games import DamagedRecord, Progress, StoredGame

log = logging.getLogger(__name__)

_read_deal = lru_cache(maxsize=512)(Position.parse)


class Stale(Exception):
    """The game has moved on since it was loaded, or since its board was drawn."""

    def __init__(self, game_id: int) -> None:
        self.game_id = game_id


class SecretDeal(Exception):
    """The deal is a daily that is still open somewhere, and can only be played as that."""

    def __init__(self, deal: int) -> None:
        self.deal = deal


async def load(context: Context, board: BoardId | None) -> Game:
    """The player's own game, or the one at hand. Given a revision, only if the game still stands at it."""
    db, player_id = context.db, context.player.id
    game = await _read(
        context, games.by_id(db, board.game_id) if board else games.current_game(db, player_id)
    )
    if board and board.revision not in (None, game.revision):
        raise Stale(game.id)
    return game


async def find(context: Context, finding: Awaitable[StoredGame | None]) -> Game | None:
    """None unless there is such a game, and it can be played."""
    with suppress(SecretDeal):
        try:
            return await _read(context, finding)
        except Refusal as refusal:
            if refusal.code not in (RefusalCode.NO_GAME, RefusalCode.DAMAGED_GAME):
                raise
    return None


async def save(context: Context, game: Game, events: Sequence[Event] = ()) -> Game:
    """Store a game that was changed from its `revision`. Most taps need only this one statement."""
    if events or not game.is_current:
        async with context.change() as change:
            return await save_in(change, context, game, events)
    game = await _write(context.db, game)
    context.app.changes.announce(GameChanged(game.player_id, game.id, game.revision))
    return game


async def save_in(change: Change, context: Context, game: Game, events: Sequence[Event] = ()) -> Game:
    game = await _write(change.db, game)
    if not game.is_current:
        await set_current_in(change, context, game.id, game.mode)
    for event in (GameChanged(game.player_id, game.id, game.revision), *events):
        await change.publish(event)
    return replace(game, is_current=True)


async def set_current(context: Context, game: Game) -> Game:
    """Make this the game that commands act on."""
    if not game.is_current:
        async with context.change() as change:
            await set_current_in(change, context, game.id, game.mode)
            await change.publish(GameChanged(game.player_id, game.id, game.revision))
    return replace(game, is_current=True)


async def set_current_in(change: Change, context: Context, game_id: int, mode: Mode) -> None:
    player_id, server_id = context.player.id, context.player.server_id
    await games.set_current(change.db, player_id, game_id, server_id, is_main=not mode.is_side_game)
    if server_id and await members.join(change.db, server_id, player_id):
        await change.publish(PlayerJoined(player_id, server_id))


async def _write(db: Session, game: Game) -> Game:
    progress = Progress(game.has_moved, game.hints, game.undos, game.memo)
    if not await games.save(db, game.id, game.revision, cards_of(game.history), progress):
        raise Stale(game.id)
    return replace(game, revision=game.revision + 1)


async def _read(context: Context, finding: Awaitable[StoredGame | None]) -> Game:
    try:
        if (stored := await finding) is None:
            raise Refusal(RefusalCode.NO_GAME)
        calendar, day = context.app.calendar, stored.day
        is_secret = (day is not None and calendar.is_still_open(day)) or await calendar.is_secret(stored.deal)
        if stored.player_id != context.player.id:
            if stored.is_public and not is_secret:
                raise Refusal(PracticeRefusal.WATCHING, variant=Variant(stored.variant), deal=stored.deal)
            raise Refusal(RefusalCode.NOT_YOUR_GAME)
        game = _game_of(context, stored, is_secret, await context.end_of(day) if day else None)
    except DamagedRecord as damage:
        async with context.change() as change:
            if await games.set_aside(change.db, damage.game_id):
                log.warning("Game %s is damaged and has been set aside: %s", damage.game_id, damage)
        raise Refusal(RefusalCode.DAMAGED_GAME) from damage
    if is_secret and game.deal and not game.mode.may_hold_a_secret_deal:
        raise SecretDeal(game.deal)
    return game


def _game_of(context: Context, stored: StoredGame, is_secret: bool, ends_at: datetime | None) -> Game:
    try:
        if stored.state == State.DAMAGED:
            raise ValueError("it was set aside before")
        variant = Variant(stored.variant)
        dealt, position = _read_deal(stored.dealt, variant), Position.parse(stored.position, variant)
        return Game(
            id=stored.id,
            revision=stored.revision,
            player_id=stored.player_id,
            mode=MODES[stored.kind],
            state=State(stored.state),
            history=History(dealt, position, read_turns(stored.played), read_turns(stored.undone)),
            memo=stored.memo,
            puzzles=stored.puzzles,
            now=context.now,
            hints=stored.hints,
            undos=stored.undos,
            best=None if stored.best_moves is None else Score(bool(stored.best_aided), stored.best_moves),
            best_line=stored.best_line or "",
            deal=stored.deal,
            day=stored.day,
            ends_at=ends_at,
            is_secret=is_secret,
            is_impossible=stored.verdict == Verdict.IMPOSSIBLE,
            difficulty=grade(stored.level) if stored.level else None,
            par=Par.of(stored.par, stored.is_par),
            take_back=stored.take_back,
            challenge_id=stored.challenge_id,
            asked_difficulty=Difficulty(stored.asked_difficulty) if stored.asked_difficulty else None,
            preferences=read_preferences(stored.preferences),
            aided=stored.is_helped,
            was_aided=stored.was_aided,
            is_a_newcomers=stored.is_first and not stored.is_tutored,
            is_current=stored.last_game == stored.id and stored.server_id == context.player.server_id,
            was_watched=stored.is_public,
        )
    except (KeyError, ValueError) as error:
        raise DamagedRecord(stored.id, str(error)) from error
