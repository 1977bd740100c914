"""A win becomes a result in each of its player's servers where the day has not ended, and is worth points."""

from collections.abc import Iterable
from datetime import date

from bastion.core import zones
from bastion.core.changes import Change
from bastion.core.events import Event, ParChanged, PlayerJoined
from bastion.engine.position import Variant
from bastion.features.rankings import fair_play
from bastion.features.rankings.events import DayWon, MiniSolved, ResultStruck
from bastion.features.rankings.views import Contest
from data import members
from data.rankings import results, titles
from data.rankings.results import NewResult, Win

_FULL_POINTS, _POINTS_A_MISS = 100, 10


async def on_event(change: Change, event: Event) -> None:
    db, now_ms = change.db, change.now_ms
    match event:
        case DayWon(player_id, day, moves, aided, in_time):
            await results.keep_best_win(db, player_id, day, moves, aided, in_time, now_ms)
            par = await results.par_of(db, day)
            await _enter_everywhere(change, player_id, Win(day, Contest.DEAL, moves, aided, now_ms, par))
        case MiniSolved(player_id, day, misses, aided):
            await _enter_everywhere(change, player_id, Win(day, Contest.MINI, misses, aided, now_ms, None))
        case PlayerJoined(player_id, server_id):
            await _bring_along(change, player_id, server_id)
        case ResultStruck(player_id, server_id):
            await results.add_up(db, server_id, player_id)
        case ParChanged(Variant.BASTION, deal):
            for day in await results.days_of(db, deal):
                await _reprice(change, day)


def points_for(contest: str, score: int, aided: bool, par: int | None) -> float:
    if contest == Contest.MINI:
        points: float = max(_FULL_POINTS - _POINTS_A_MISS * score, _POINTS_A_MISS)
    else:
        points = _FULL_POINTS * (par or score) / score
    return points / 2 if aided else points


async def _enter_everywhere(change: Change, player_id: int, win: Win) -> None:
    places = await zones.of_servers(change.db, player_id)
    # A strike is put back at once, even where they have not played since, or joining later would lift it.
    struck_in = await fair_play.take_strikes(change.db, player_id, win.contest, win.day)
    for server_id in {*places, *struck_in}:
        zone = places.get(server_id) or await zones.of_server(change.db, server_id)
        if win.day >= zone.today(change.now):
            await _enter(change, player_id, server_id, [win], win.day)
            if server_id in places:  # the others are not locked, and a struck result changes no title
                await titles.ask_count(change.db, server_id, win.day)
            if server_id in struck_in:
                await results.strike(change.db, server_id, win.day, win.contest, player_id, True)
                await results.add_up(change.db, server_id, player_id)
            # It may have been won elsewhere, so Discord is to be asked whether they are still here.
            await members.set_checked(change.db, server_id, [player_id], 0)


async def _bring_along(change: Change, player_id: int, server_id: int) -> None:
    zone, wins = await zones.of_server(change.db, server_id), await results.wins_in_time(change.db, player_id)
    if in_time := [win for win in wins if win.won_at < zone.end_of(win.day).timestamp() * 1000]:
        await _enter(change, player_id, server_id, in_time, zone.today(change.now))
        await titles.ask_count(change.db, server_id, zone.today(change.now))


async def _enter(change: Change, player_id: int, server_id: int, wins: Iterable[Win], today: date) -> None:
    entries = [
        NewResult(
            *(server_id, str(day), contest, player_id, score, aided),
            *(points_for(contest, score, aided, par), won_at, str(today)),
        )
        for day, contest, score, aided, won_at, par in wins
    ]
    await results.enter(change.db, entries)
    await results.add_up(change.db, server_id, player_id)


async def _reprice(change: Change, day: date) -> None:
    par = await results.par_of(change.db, day)
    for old in await results.prices(change.db, day):
        points = points_for(Contest.DEAL, old.score, old.aided, par)
        if points != old.points:
            await results.reprice(change.db, day, old, points)
