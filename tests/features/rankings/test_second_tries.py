"""No deletion or change of zone washes a result, gives a second try or keeps a streak alive."""

from datetime import timedelta

import pytest

from bastion.core.commands.hints import Hint
from bastion.core.commands.moves import Show
from bastion.core.commands.time import run_hourly_work
from bastion.features.accounts.commands.account import DeleteData
from bastion.features.daily.commands import OpenDaily
from bastion.features.puzzles.commands import OpenMini
from bastion.features.rankings.commands.moderation import Strike
from bastion.features.rankings.views import Contest, Period
from bastion.features.reminders.commands import SetReminder
from tests.club import SERVER
from tests.features.rankings.striking import FINISH, strike_and_delete
from tests.months import post_all, ranked, set_up, solve_mini, streak, win
from tests.puzzling import open_mini, solve
from tests.world import FIRST_DAY

ELSEWHERE = SERVER + 1


@pytest.mark.parametrize("contest", Contest)
async def test_a_strike_outlives_deletions_in_its_own_server_alone(club, alice, contest):
    await strike_and_delete(club, alice, contest)
    await club.restart()
    for _ in range(2):
        await alice(DeleteData())
        await FINISH[contest](alice)
        for period in (Period.TODAY, Period.WEEK, Period.ALL_TIME):
            assert await ranked(alice, period, contest) == []
    await alice.at(ELSEWHERE).deal(1)
    assert await ranked(alice.at(ELSEWHERE), contest=contest) == [alice.id]


async def test_a_strike_is_not_lifted_by_winning_elsewhere_and_coming_back_later(club, alice):
    await strike_and_delete(club, alice)
    await win(alice.at(None))
    club.skip(days=2)
    await club.bot(run_hourly_work())
    await alice.deal(1)
    assert await ranked(alice, Period.ALL_TIME) == []


async def test_an_admin_can_lift_a_strike_that_outlived_a_deletion(club, alice):
    await strike_and_delete(club, alice)
    assert (await win(alice, detours=1)).about.standing.is_unranked
    await club.admin(Strike(alice.id, FIRST_DAY, Contest.DEAL, False))
    assert (await win(alice)).about.standing.ranking.own.place == 1


async def test_a_minis_misses_outlive_deletions(alice):
    await solve_mini(alice, misses=3)
    for misses in (2, 0):
        await alice(DeleteData())
        own = (await solve_mini(alice, misses)).about.standing.ranking.own
        assert (own.score, own.aided, own.points) == (5, True, 25)


@pytest.mark.parametrize("dodge", ["opened where it has ended", "deleted"])
async def test_a_rehearsed_daily_is_aided(club, alice, dodge):
    day = FIRST_DAY + timedelta(3)
    await set_up(club, ELSEWHERE, zone="UTC+14")
    await alice.at(None).deal((await club.daily(day)).deal)
    club.skip(days=3, hours=12)
    if dodge == "deleted":
        await alice(DeleteData())
    else:
        assert (await alice.at(ELSEWHERE)(OpenDaily(day))).about.ends_at is None
    assert (await win(alice)).about.standing.ranking.own.aided


@pytest.mark.parametrize("whose", ["server", "player"])
@pytest.mark.parametrize("hours_east", [0, 2])
async def test_moving_east_and_back_each_day_keeps_no_streak_alive(club, alice, whose, hours_east):
    async def move_to(zone):
        await (set_up(club, zone=zone) if whose == "server" else alice(SetReminder(None, zone, "en")))

    await move_to("UTC")
    await solve_mini(alice)
    club.skip(hours=23)
    for _ in range(3):
        await move_to("UTC+14")
        club.skip(hours=hours_east)
        await move_to("UTC")
        club.skip(hours=24 - hours_east)
    assert await streak(alice) == 0
    if whose == "server":
        await win(alice)
        club.skip(days=1)
        assert (await post_all(club))[0].streak.current == 1


async def test_a_traveller_who_plays_survives_a_day_that_a_move_east_cut_short(club, alice):
    traveller = alice.at(None)
    await alice(SetReminder(None, "UTC-12", "en"))
    club.skip(hours=13)
    await solve_mini(traveller)
    await alice(SetReminder(None, "UTC", "en"))
    club.skip(days=1)
    await solve_mini(traveller)
    club.skip(days=1)
    await alice(SetReminder(None, "UTC+14", "en"))  # which ends the 3rd unplayed
    assert (await solve_mini(traveller)).about.standing.streak.current == 3


async def test_a_result_is_shared_as_unranked_only_if_it_was_late(club, alice, bob):
    carol = club.guest()
    in_time, late = await solve_mini(alice), await open_mini(bob)
    await carol(OpenDaily())
    club.skip(days=1)
    boards = [
        (alice, await alice(Show(in_time.id))),
        (bob, await solve(bob, late)),
        (carol, await solve(carol, await carol(OpenMini(FIRST_DAY)))),
        (carol, await win(carol, FIRST_DAY)),
    ]
    assert [board.about.standing.is_unranked for _, board in boards] == [False, True, True, True]
    for guest, board in boards:
        assert (await guest.share(board)).day_result.is_unranked == board.about.standing.is_unranked


async def test_help_with_tomorrows_deal_outlives_a_deletion_before_that_day_opens(club, alice):
    await alice.deal((await club.daily(club.today + timedelta(1))).deal)
    await alice(Hint(None))
    await alice(DeleteData())
    club.skip(days=1)
    assert (await alice.win_daily()).about.aided
