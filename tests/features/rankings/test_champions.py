"""Titles, and an admin's look at a result."""

import json
from datetime import date

import pytest

from bastion.core.commands.hints import Hint
from bastion.core.commands.moves import Restart, Undo
from bastion.core.commands.time import run_hourly_work
from bastion.core.refusals import RefusalCode
from bastion.features.accounts.commands.account import DeleteData, ExportData
from bastion.features.daily.commands import OpenDaily
from bastion.features.practice.commands.records import SeeRecord
from bastion.features.rankings.commands.leaderboards import SeeChampions, SeeLeaderboard
from bastion.features.rankings.commands.moderation import CheckResults, ReplayResult, Strike
from bastion.features.rankings.refusals import RankingRefusal
from bastion.features.rankings.views import Absence, Contest, Facts, Period, Titles
from bastion.features.reminders.commands import SetReminder
from bastion.features.servers.commands.membership import note_member_gone
from bastion.features.servers.commands.setup import HideOrShow
from tests.club import SERVER, count_moves_drawn
from tests.months import post_all, ranked, reuse_a_deal, set_up, solve_mini, streak, win
from tests.world import FIRST_DAY

ELSEWHERE = SERVER + 1


def crowned(crownings):
    return {(each.period, each.contest): [one.player_id for one in each.champions] for each in crownings}


async def weeks_champions(guest):
    return crowned((await guest(SeeChampions())).crownings).get((Period.WEEK, Contest.DEAL))


async def test_the_first_post_of_a_week_and_of_a_month_crowns_the_last_ones(club, alice, bob):
    await set_up(club)
    await post_all(club)
    await win(alice), await win(bob, detours=1), await solve_mini(bob), await solve_mini(alice)
    assert await weeks_champions(alice) is None
    posts = []
    for day in (date(2026, 1, 6), date(2026, 1, 7), date(2026, 2, 3)):  # the bot is down on each first day
        await reuse_a_deal(club, day)
        club.skip(days=(day - club.today).days)
        posts += [crowned(post.crownings) for post in await post_all(club)]
    week, month = (
        {(period, Contest.DEAL): [alice.id], (period, Contest.MINI): [alice.id, bob.id]}
        for period in (Period.WEEK, Period.MONTH)
    )
    assert posts == [week, {}, month]
    assert (await bob(SeeRecord())).titles == [Titles(Contest.MINI, 1, 1)]


@pytest.mark.parametrize("how", ["hidden", "opted out", "deleted", "left"])
@pytest.mark.parametrize("is_settled", [False, True])
async def test_a_title_passes_on_for_a_week_if_its_champion_drops_out(club, alice, bob, how, is_settled):
    await win(alice), await win(bob, detours=1)
    club.skip(days=11 if is_settled else 10)
    assert await weeks_champions(bob) == [alice.id]
    await {
        "hidden": lambda: club.admin(HideOrShow(alice.id)),
        "opted out": lambda: alice.set(rankings=False),
        "deleted": lambda: alice(DeleteData()),
        "left": lambda: club.bot(note_member_gone(SERVER, alice.id)),
    }[how]()
    assert await weeks_champions(bob) == (None if is_settled else [bob.id])
    assert await ranked(bob, Period.ALL_TIME) == [bob.id]


async def test_a_newcomer_brings_their_results_but_takes_no_old_title(club, alice, bob):
    await win(alice.at(ELSEWHERE)), await win(bob, detours=1)
    club.skip(days=4)
    await alice.deal(1)
    assert await ranked(bob, Period.ALL_TIME) == await ranked(bob, Period.MONTH) == [alice.id, bob.id]
    assert await weeks_champions(bob) == [bob.id]


async def test_a_strike_is_of_one_result_in_one_server_and_can_be_undone(club, alice, bob):
    await alice.at(ELSEWHERE).deal(1)
    await win(alice, detours=1), await solve_mini(alice), await win(bob, detours=2)
    await bob.refused(Strike(alice.id, FIRST_DAY, Contest.DEAL, True), RefusalCode.NOT_AN_ADMIN)
    await club.admin(Strike(alice.id, FIRST_DAY, Contest.DEAL, True))
    await win(alice)
    assert [await ranked(bob, period) for period in (Period.TODAY, Period.WEEK, Period.ALL_TIME)] == [
        [bob.id]
    ] * 3
    assert (await alice(SeeLeaderboard())).absence is Absence.STRUCK
    assert await ranked(alice.at(ELSEWHERE)) == await ranked(bob, contest=Contest.MINI) == [alice.id]
    assert await streak(alice) == 1
    club.skip(days=20)
    assert await weeks_champions(bob) == [bob.id]
    await club.admin(Strike(alice.id, FIRST_DAY, Contest.DEAL, False))
    assert await weeks_champions(bob) == [alice.id]
    assert await ranked(bob, Period.ALL_TIME) == [alice.id, bob.id]


async def test_an_admin_sees_the_facts_of_the_win_that_ranks(club, alice, bob):
    async def facts(guest):
        return (await club.admin(CheckResults(guest.id))).results[0].facts

    line = (await club.daily_line()).split()
    await alice(OpenDaily())
    await alice.move(" ".join(line[:9]))
    await alice(Undo(None)), await alice(Restart(None))
    club.skip(minutes=5)
    for move in line:
        if not move.endswith("home"):
            moves = (await alice.move(move)).moves
    await win(alice, detours=1), await win(bob)
    assert await facts(alice) == Facts(tries=2, undos=1, seconds=300, moves=moves, longest_list=0)
    assert await facts(bob) == Facts(tries=1, undos=0, seconds=0, moves=moves, longest_list=moves)
    replay = ReplayResult(alice.id, FIRST_DAY, Contest.DEAL, count_moves_drawn)
    club.skip(hours=35)
    await club.admin.refused(replay, RefusalCode.STILL_SECRET)
    club.skip(hours=1)
    assert await club.admin(replay) == f"{moves} moves".encode()
    await bob.refused(replay, RefusalCode.NOT_AN_ADMIN)
    await club.admin.at(ELSEWHERE).refused(replay, RankingRefusal.NO_RESULT)
    await alice.set(rankings=False)
    await club.admin.refused(CheckResults(alice.id, FIRST_DAY), RankingRefusal.NO_RESULT)


async def test_deleting_ones_data_does_not_wash_out_help(club, alice, bob):
    await alice.insist(Hint((await alice(OpenDaily())).id))
    await solve_mini(alice, misses=2), await win(bob)
    await alice(DeleteData()), await bob(DeleteData())
    await club.restart()
    boards = [await win(alice), await solve_mini(alice), await win(bob), await solve_mini(bob)]
    assert [board.about.standing.ranking.own.aided for board in boards] == [True, True, False, False]
    assert str(alice.id) not in str(await club.sql("SELECT * FROM spoiled"))
    club.skip(hours=36)
    await club.bot(run_hourly_work())
    assert await club.sql("SELECT * FROM spoiled") == []


async def test_all_that_is_kept_of_a_month_is_exported_and_deleted(club, alice):
    alice.player = alice.player._replace(name="Alice", nickname="Ali", username="alice")
    await win(alice), await alice(SetReminder(20, "Tokyo", "en"))
    club.skip(days=4)
    await alice(SeeRecord())
    with (await alice(ExportData(10**6))).file as file:
        export = json.load(file)
    assert export["profile"] == [
        {"id": str(alice.id), "name": "Alice", "username": "alice", "time_zone": "Asia/Tokyo", "days_idle": 0}
    ]
    assert export["servers_played_in"][0]["nickname"] == "Ali"
    tables = ["results", "win_facts", "titles"]
    assert [len(export[name]) for name in (*tables, "reminder")] == [1] * 4
    await alice(DeleteData())
    for table in (*tables, "reminders", "totals", "members", "players"):
        assert await club.sql(f"SELECT * FROM {table}") == []


async def test_every_total_follows_a_change_of_par(club, alice, bob):
    await club.sql("UPDATE deals SET moves = moves + 9, is_par = FALSE")
    await win(bob, detours=2)
    par = (await win(alice)).moves
    for period in (Period.WEEK, Period.ALL_TIME):
        points = [each.points for each in (await alice.leaderboard(period)).standings]
        assert points == pytest.approx([100, 100 * par / (par + 4)])


async def play_days(club, alice, bob, count, spare):
    """Alice plays every day with a miss on most, and Bob, who is perfect, takes the spare days off."""
    for day in range(count):
        await solve_mini(alice, misses=day > 0)
        if day >= spare:
            await solve_mini(bob)
        club.skip(days=1)


async def mini_champions(guest, period):
    crownings = (await guest(SeeChampions(period))).crownings
    return [(each.player_id, each.points, each.days) for each in crownings[0].champions]


@pytest.mark.parametrize(
    ("period", "skip", "days", "best"), [(Period.WEEK, 4, 7, 5), (Period.MONTH, 9, 22, 20)]
)
async def test_only_a_players_best_days_count(club, alice, bob, period, skip, days, best):
    club.skip(days=skip)
    await play_days(club, alice, bob, days, spare=2)
    assert await mini_champions(alice, period) == [(bob.id, 100 * best, best)]
    club.skip(days=-1)
    assert (await alice(SeeLeaderboard(period, contest=Contest.MINI))).ranking.own.points == 10 + 90 * best


async def test_a_title_given_when_every_day_counted_survives_a_recount(club, alice, bob):
    club.skip(days=4)
    await play_days(club, alice, bob, 7, spare=2)
    await club.sql("INSERT INTO whole_periods VALUES ($1, '2026-01-11', 'week')", SERVER)
    assert await mini_champions(alice, Period.WEEK) == [(alice.id, 640, 7)]
    await club.admin(Strike(bob.id, date(2026, 1, 8), Contest.MINI, True))
    assert await mini_champions(alice, Period.WEEK) == [(alice.id, 640, 7)]


async def play_a_level_week(club, alice, bob):
    """Both are perfect on five days, and only Bob plays at the weekend."""
    club.skip(days=4)
    for day in range(7):
        if day < 5:
            await solve_mini(alice)
        await solve_mini(bob, misses=day >= 5)
        club.skip(days=1)


async def test_the_days_that_did_not_count_break_a_tie(club, alice, bob):
    await play_a_level_week(club, alice, bob)
    assert await mini_champions(alice, Period.WEEK) == [(bob.id, 500, 5)]
    club.skip(days=-1)
    standings = (await alice(SeeLeaderboard(Period.WEEK, contest=Contest.MINI))).ranking.standings
    assert [(each.place, each.player_id) for each in standings] == [(1, bob.id), (2, alice.id)]


async def test_a_title_that_was_shared_before_ties_were_broken_survives_recounts(club, alice, bob):
    carol = club.guest()
    await solve_mini(carol)
    await play_a_level_week(club, alice, bob)
    for line, guest in enumerate((alice, bob), start=1):
        await club.sql(
            """INSERT INTO titles (server_id, last_day, period, contest, player_id, line, points, days)
               VALUES ($1, '2026-01-11', 'week', 'mini', $2, $3, 500, 5)""",
            *(SERVER, guest.id, line),
        )
    for is_shown in (False, True):
        await carol.set(rankings=is_shown)
        assert await mini_champions(alice, Period.WEEK) == [(alice.id, 500, 5), (bob.id, 500, 5)]
