"""Loading a game for its own player, and saving it before anyone sees the result."""

import logging
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import lru_cache

from bastion.engine.difficulty import Difficulty, grade
from bastion.engine.history import History, read_turns
from bastion.engine.position import Position, Variant
from bastion.engine.solver import Verdict
from bastion.play.changes import Change
from bastion.play.events import Event, GameChanged, PlayerJoined
from bastion.play.games.game import Game, State, cards_of
from bastion.play.modes.mode import Mode
from bastion.play.modes.registry import MODES
from bastion.play.players.preferences import read_preferences
from bastion.play.refusals import Refusal, Why
from bastion.play.views.board import BoardId
from bastion.play.views.scores import Par, Score
from bastion.play.visit import Visit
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


async def load(visit: Visit, board: BoardId | None) -> Game:
    """The player's own game, or the one at hand. Given a revision, only if the game still stands at it."""
    db, player_id = visit.db, visit.player.id
    game = await _read(visit, games.by_id(db, board.game_id) if board else games.at_hand(db, player_id))
    if board and board.revision not in (None, game.revision):
        raise Stale(game.id)
    return game


async def find(visit: Visit, finding: Awaitable[StoredGame | None]) -> Game | None:
    """None unless there is such a game, and it can be played."""
    with suppress(SecretDeal):
        try:
            return await _read(visit, finding)
        except Refusal as refusal:
            if refusal.why not in (Why.NO_GAME, Why.DAMAGED_GAME):
                raise
    return None


async def save(visit: Visit, game: Game, events: Sequence[Event] = ()) -> Game:
    """Store a game that was changed from its `revision`. Most taps need only this one statement."""
    if events or not game.is_at_hand:
        async with visit.change() as change:
            return await save_in(change, visit, game, events)
    game = await _write(visit.db, game)
    visit.house.changes.announce(GameChanged(game.player_id, game.id, game.revision))
    return game


async def save_in(change: Change, visit: Visit, game: Game, events: Sequence[Event] = ()) -> Game:
    game = await _write(change.db, game)
    if not game.is_at_hand:
        await hand_over(change, visit, game.id, game.mode)
    for event in (GameChanged(game.player_id, game.id, game.revision), *events):
        await change.publish(event)
    return replace(game, is_at_hand=True)


async def take_in_hand(visit: Visit, game: Game) -> Game:
    """Make this the game that commands act on."""
    if not game.is_at_hand:
        async with visit.change() as change:
            await hand_over(change, visit, game.id, game.mode)
            await change.publish(GameChanged(game.player_id, game.id, game.revision))
    return replace(game, is_at_hand=True)


async def hand_over(change: Change, visit: Visit, game_id: int, mode: Mode) -> None:
    player_id, server_id = visit.player.id, visit.player.server_id
    await games.take_in_hand(change.db, player_id, game_id, server_id, is_main=not mode.is_an_aside)
    if server_id and await members.join(change.db, server_id, player_id):
        await change.publish(PlayerJoined(player_id, server_id))


async def _write(db: Session, game: Game) -> Game:
    progress = Progress(game.has_moved, game.hints, game.undos, game.memo)
    if not await games.save(db, game.id, game.revision, cards_of(game.history), progress):
        raise Stale(game.id)
    return replace(game, revision=game.revision + 1)


async def _read(visit: Visit, finding: Awaitable[StoredGame | None]) -> Game:
    try:
        if (stored := await finding) is None:
            raise Refusal(Why.NO_GAME)
        calendar, day = visit.house.calendar, stored.day
        is_secret = (day is not None and calendar.is_still_open(day)) or await calendar.is_secret(stored.deal)
        if stored.player_id != visit.player.id:
            if stored.is_public and not is_secret:
                raise Refusal(Why.WATCHING, variant=Variant(stored.variant), deal=stored.deal)
            raise Refusal(Why.NOT_YOUR_GAME)
        game = _game_of(visit, stored, is_secret, await visit.end_of(day) if day else None)
    except DamagedRecord as damage:
        async with visit.change() as change:
            if await games.set_aside(change.db, damage.game_id):
                log.warning("Game %s is damaged and has been set aside: %s", damage.game_id, damage)
        raise Refusal(Why.DAMAGED_GAME) from damage
    if is_secret and game.deal and not game.mode.may_hold_a_secret_deal:
        raise SecretDeal(game.deal)
    return game


def _game_of(visit: Visit, stored: StoredGame, is_secret: bool, ends_at: datetime | None) -> Game:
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
            now=visit.now,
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
            is_at_hand=stored.last_game == stored.id and stored.server_id == visit.player.server_id,
            was_watched=stored.is_public,
        )
    except (KeyError, ValueError) as error:
        raise DamagedRecord(stored.id, str(error)) from error
