"""The facts of each day's win, and what a deletion must not wash out: help, misses, strikes and races."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime
from hashlib import sha256

from bastion.core.changes import Change
from bastion.core.days import open_days
from bastion.core.events import Event, PlayerDeleted, ServerLeft
from bastion.core.game import Game
from bastion.engine.history import History, Turn, read_turns, write_turns
from bastion.engine.position import Position, Variant
from bastion.features.practice.mode import PRACTICE
from bastion.features.puzzles.judging import Memo
from bastion.features.rankings.events import DayBegun, DayWon, MiniSolved
from bastion.features.rankings.slots import daily_slot, mini_slot
from bastion.features.rankings.views import Contest
from data import advice, deals, practice, races
from data.database import Session
from data.races import StoredRace
from data.rankings import win_facts
from data.rankings.win_facts import StoredFacts, WinKey


async def on_event(change: Change, event: Event) -> None:
    match event:
        case DayBegun(player_id, day) if await _is_marked(change.db, player_id, Contest.DEAL, day):
            if deal := await deals.daily(change.db, day):
                await advice.add_help(change.db, player_id, Variant.BASTION, deal)
        case DayWon(player_id, day, moves, aided, in_time=True):
            await _keep_facts(
                change, WinKey(player_id, str(day), Contest.DEAL, moves, aided), daily_slot(day)
            )
        case MiniSolved(player_id, day, misses, aided, in_time=True):
            await _keep_facts(
                change, WinKey(player_id, str(day), Contest.MINI, misses, aided), mini_slot(day)
            )
        case PlayerDeleted(player_id):
            for day in open_days(change.now):
                await _keep_marks(change.db, player_id, day)
            for race in await races.still_open(change.db, player_id, int(change.now.timestamp())):
                day = _closing_day(race)
                await win_facts.spoil(change.db, day, _mark(player_id, f"race {race.id}", day))
        case ServerLeft(server_id):
            await win_facts.forget_strikes_in(change.db, server_id)


async def opening_memo(db: Session, player_id: int, day: date) -> Memo:
    """A Mini that was begun before a deletion starts again aided, and with the misses that it had."""
    misses = await win_facts.spoiled(db, day, _mark(player_id, Contest.MINI, day))
    return Memo() if misses is None else Memo(hints=(0,), earlier_misses=misses)


async def take_strikes(db: Session, player_id: int, contest: str, day: date) -> set[int]:
    """The servers that had struck this result before a deletion. Each is given once, to strike it again."""
    return await win_facts.take_strikes(db, day, _mark(player_id, contest, day))


async def has_raced(db: Session, player_id: int, race: StoredRace) -> bool:
    """Whether the player ran in the race, and then deleted their data."""
    return await _is_marked(db, player_id, f"race {race.id}", _closing_day(race))


async def has_rehearsed(db: Session, player_id: int, deal: int) -> bool:
    return await practice.has_met(db, player_id, Variant.BASTION, deal, PRACTICE.slot)


async def note_list(db: Session, game: Game, after: History) -> None:
    """Call it before the turn is taken. Only a list of moves in a day's game costs a write."""
    if game.day and after.turns > game.history.turns + 1:
        await win_facts.note_list(db, game.id, after.moves - game.history.moves, _tries(after.played))


def replay_of(facts: StoredFacts) -> History:
    dealt, turns = Position.parse(facts.dealt, Variant.BASTION), read_turns(facts.played)
    return History(dealt, dealt.play_all(move for turn in turns for move in turn.moves), turns)


async def _keep_facts(change: Change, win: WinKey, slot: str) -> None:
    if game := await win_facts.game_in(change.db, win.player_id, slot):
        played = read_turns(game.played)
        tries, attempt = _tries(played), played[max(at for at, turn in enumerate(played) if turn.is_deal) :]
        facts = StoredFacts(
            tries=tries,
            undos=game.undos,
            seconds=max(int(change.now.timestamp()) - game.started_at, 0),
            moves=sum(turn.cost for turn in attempt),
            list_moves=game.list_moves if game.list_try == tries else 0,
            dealt=game.dealt,
            played=write_turns(attempt),
        )
        await win_facts.add(change.db, win, facts)


async def _keep_marks(db: Session, player_id: int, day: date) -> None:
    """Each move of a Mini is judged, so to have made one is to know some of its answers."""
    deal, mini = await deals.daily(db, day), await win_facts.game_in(db, player_id, mini_slot(day))
    if deal and (
        await advice.has_had_help(db, player_id, Variant.BASTION, deal)
        or await has_rehearsed(db, player_id, deal)
    ):
        await win_facts.spoil(db, day, _mark(player_id, Contest.DEAL, day))
    if mini and mini.revision:
        misses = 0
        with suppress(TypeError, ValueError):  # a damaged game must not stop a deletion
            misses = Memo.read(mini.memo).total_misses
        await win_facts.spoil(db, day, _mark(player_id, Contest.MINI, day), misses)
    for contest in Contest:
        await win_facts.keep_strikes(db, player_id, day, contest, _mark(player_id, contest, day))


async def _is_marked(db: Session, player_id: int, contest: str, day: date) -> bool:
    return await win_facts.spoiled(db, day, _mark(player_id, contest, day)) is not None


def _closing_day(race: StoredRace) -> date:
    return datetime.fromtimestamp(race.closes_at or 0, UTC).date()


def _tries(played: Sequence[Turn]) -> int:
    return sum(turn.is_deal for turn in played)


def _mark(player_id: int, contest: str, day: date) -> str:
    return sha256(f"{player_id} {contest} {day}".encode()).hexdigest()
