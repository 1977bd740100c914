"""The facts of each day's win, and what a deletion must not wash out: help, misses, strikes and races."""

from collections.abc import Sequence
from datetime import date
from itertools import product

from bastion.core.changes import Change
from bastion.core.days import open_days
from bastion.core.events import Event, PlayerDeleted, ServerDeleted
from bastion.core.game import AnyGame, Outcome
from bastion.engine.history import History, Turn, read_turns, write_turns
from bastion.engine.position import Position, Variant
from bastion.features.rankings.events import DayWon, ListPlayed, MiniSolved
from bastion.features.rankings.slots import daily_slot, mini_slot
from bastion.features.rankings.views import Contest
from bastion.services import marks
from data.database import Session
from data.rankings import win_facts
from data.rankings.win_facts import StoredFacts, WinKey


def replay_of(facts: StoredFacts) -> History:
    dealt, turns = Position.parse(facts.dealt, Variant.BASTION), read_turns(facts.played)
    return History(dealt, dealt.play_all(move for turn in turns for move in turn.moves), turns)


async def on_event(change: Change, event: Event) -> None:
    db = change.db
    match event:
        case ListPlayed(game_id, moves, tries):
            await win_facts.note_list(db, game_id, moves, tries)
        case DayWon(player_id, day, moves, aided, in_time=True):
            await _keep_facts(
                change, WinKey(player_id, str(day), Contest.DEAL, moves, aided), daily_slot(day)
            )
        case MiniSolved(player_id, day, misses, aided, in_time=True):
            await _keep_facts(
                change, WinKey(player_id, str(day), Contest.MINI, misses, aided), mini_slot(day)
            )
        case PlayerDeleted(player_id):
            for day, contest in product(open_days(change.now), Contest):
                await win_facts.keep_strikes(
                    db, player_id, day, contest, marks.digest(player_id, contest, day)
                )
        case ServerDeleted(server_id):
            await win_facts.forget_strikes_in(db, server_id)


async def take_strikes(db: Session, player_id: int, contest: str, day: date) -> set[int]:
    """Give, once only, the servers that had struck this result before a deletion."""
    return await win_facts.take_strikes(db, day, marks.digest(player_id, contest, day))


def noting_lists(before: AnyGame, outcome: Outcome) -> Outcome:
    after = outcome.game.history
    if after.turns <= before.history.turns + 1:
        return outcome
    listed = ListPlayed(before.id, after.moves - before.history.moves, _tries(after.played))
    return outcome._replace(events=[*outcome.events, listed])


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


def _tries(played: Sequence[Turn]) -> int:
    return sum(turn.is_deal for turn in played)
