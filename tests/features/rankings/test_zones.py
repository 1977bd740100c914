"""A day of a server's own. The clock starts at 00:00 UTC on Thursday 1 January 2026."""

from datetime import UTC, date, datetime, timedelta

import pytest
from discord.utils import time_snowflake

from bastion.core.commands.hints import Hint
from bastion.core.commands.time import Today
from bastion.core.days import Zone
from bastion.core.refusals import Refusal, RefusalCode
from bastion.features.accounts.commands.account import ExportData
from bastion.features.daily.commands import OpenDaily
from bastion.features.practice.commands.games import Deal
from bastion.features.practice.mode import DealRequest
from bastion.features.puzzles.commands import OpenMini
from bastion.features.rankings.commands.leaderboards import SeeLeaderboard
from bastion.features.rankings.views import Contest, Period
from bastion.features.reminders.commands import SetReminder
from bastion.features.reviews.commands import ReviewGame
from bastion.features.servers.commands.setup import SaveSetup, SetupRequest
from bastion.services.zone_names import read_zone, suggest_zones
from tests.club import SERVER
from tests.months import post_all, ranked, reuse_a_deal, set_up, solve_mini, streak, win
from tests.puzzling import open_mini
from tests.world import FIRST_DAY, START

EAST, WEST = SERVER + 1, SERVER + 2
SECOND_DAY = FIRST_DAY + timedelta(1)


@pytest.mark.parametrize(
    ("zone", "spellings"),
    {
        "America/Sao_Paulo": ["sao paulo", "São Paulo", " america/sao_paulo ", "`Sao-Paulo`", "rio"],
        "America/New_York": ["New York", "new york city", "Eastern time", "America/New_York · 09:30"],
        "Europe/Berlin": ["Europe/Berlin", "germany", "Berlin, Germany", "München"],
        "America/Argentina/Buenos_Aires": ["buenos aires"],
        "Asia/Kolkata": ["India", "UTC+5:30", "mumbai"],
        "Etc/GMT+12": ["UTC−12", "gmt -12", "Etc/GMT+12"],
        "UTC": ["utc", "GMT", "UTC+0"],
    }.items(),
)
def test_a_zone_is_read_as_people_type_it(zone, spellings):
    assert {read_zone(typed, 2026) for typed in spellings} == {zone}
    assert read_zone(Zone(zone).label, 2026) == zone


@pytest.mark.parametrize(
    ("typed", "choices"),
    [
        ("CST", {"America/Chicago", "Asia/Shanghai"}),
        ("EST", {"America/New_York"}),
        ("brazil", {"America/Sao_Paulo", "America/Noronha"}),
        ("berln", {"Europe/Berlin"}),
        *[(typed, set()) for typed in ("xyzzy", "../../etc/passwd", "UTC+99", "a" * 6000)],
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_an_unclear_zone_is_refused_with_its_choices(typed, choices):
    with pytest.raises(Refusal) as raised:
        read_zone(typed, 2026)
    assert raised.value.code is (RefusalCode.WHICH_ZONE if choices else RefusalCode.NO_SUCH_ZONE)
    assert choices <= set(raised.value.values.get("zones", ())) <= set(suggest_zones(typed, 2026))


@pytest.mark.parametrize(
    ("zone", "day", "hour", "in_utc"),
    [
        ("America/New_York", "2026-10-31", 9, "2026-10-31 13:00"),
        ("America/New_York", "2026-11-01", 9, "2026-11-01 14:00"),
        ("America/New_York", "2026-11-01", 1, "2026-11-01 05:00"),  # the first of two
        ("America/New_York", "2026-03-08", 2, "2026-03-08 07:00"),  # skipped, so 03:00
        ("America/Santiago", "2026-09-06", 0, "2026-09-06 04:00"),  # the day starts at 01:00
        ("America/Nuuk", "2026-03-28", 23, "2026-03-29 00:00"),  # the day ends at 23:00
    ],
)
def test_the_posting_hour_follows_the_clocks(zone, day, hour, in_utc):
    moment = Zone(zone).at(date.fromisoformat(day), hour)
    assert moment == datetime.fromisoformat(in_utc).replace(tzinfo=UTC)
    assert str(Zone(zone).today(moment)) == day


async def test_two_evenings_in_sao_paulo_are_a_streak_of_two(club, alice):
    await set_up(club, zone="sao paulo")
    club.skip(hours=23, minutes=30)  # 20:30
    await win(alice)
    club.skip(hours=25)
    board = await win(alice)
    assert (board.about.standing.streak.current, board.about.day, board.about.standing.ranking.own.place) == (
        2,
        SECOND_DAY,
        1,
    )
    assert board.about.ends_at == START + timedelta(days=2, hours=3)


@pytest.fixture
async def both_ends(club, alice):
    """Alice in UTC+14, where it is the 2nd, and in UTC-12, where the 1st has just begun."""
    await set_up(club, EAST, zone="Pacific/Kiritimati")
    await set_up(club, WEST, zone="UTC-12")
    club.skip(hours=12)
    for server_id in (EAST, WEST):
        await alice.at(server_id).deal(1)
    return alice.at(EAST), alice.at(WEST)


async def test_a_date_is_one_game_and_ranks_wherever_it_is_still_open(both_ends):
    east, west = both_ends
    assert (await east(Today()), await west(Today())) == (SECOND_DAY, FIRST_DAY)
    await west.refused(OpenDaily(SECOND_DAY), RefusalCode.DAY_TO_COME)
    late, early = await win(east, FIRST_DAY), await win(east)
    assert (await west(OpenDaily())).id.game_id == late.id.game_id
    assert (await ranked(west), await ranked(east, Period.YESTERDAY)) == ([west.id], [])
    assert await streak(east) == await streak(west) == 2
    east.club.skip(days=1)
    assert (await west(OpenDaily())).id.game_id == early.id.game_id
    assert await ranked(west) == [west.id]


async def test_a_date_is_secret_until_it_has_ended_everywhere(club, both_ends, bob):
    (east, _), number = both_ends, (await club.daily(FIRST_DAY)).deal
    for guest in (east, bob.at(EAST)):
        board = await guest(OpenDaily(FIRST_DAY))
        assert board.about.deal is None
        await guest.refused(ReviewGame(board.id, agreed=True), RefusalCode.REVIEW_LATER)
        await guest.refused(Deal(DealRequest(deal=number)), RefusalCode.STILL_SECRET)
    assert (await east.share(await win(east, FIRST_DAY))).replay is None
    with (await east(ExportData(10**6))).file as file:
        assert str(number).encode() not in file.read()
    club.skip(hours=23, minutes=59)
    assert (await east(OpenDaily(FIRST_DAY))).about.deal is None
    club.skip(minutes=1)
    assert (await east(OpenDaily(FIRST_DAY))).about.deal == number


async def test_help_where_a_date_has_ended_counts_where_it_has_not(both_ends, bob):
    east, _ = both_ends
    await east.refused(Hint((await east(OpenDaily(FIRST_DAY))).id), RefusalCode.WOULD_BE_HELP)
    for opening in (
        OpenDaily(FIRST_DAY),
        OpenMini(FIRST_DAY, skips_warm_up=True),
    ):  # over where Bob is so far
        await bob.at(EAST)(Hint((await bob.at(EAST)(opening)).id))
    assert (await win(bob.at(WEST))).about.standing.ranking.own.aided
    assert (await solve_mini(bob.at(WEST))).about.standing.ranking.own.aided


async def test_a_win_after_a_servers_midnight_leaves_its_ranking_as_it_closed(club, alice):
    await set_up(club, WEST, zone="UTC-12")
    club.skip(hours=13)
    best = (await win(alice, detours=1)).moves
    await alice.at(WEST)(OpenDaily())
    club.skip(hours=12)
    await win(alice.at(WEST))
    assert (await alice.leaderboard(Period.YESTERDAY)).own.score == best
    assert (await alice.at(WEST).leaderboard()).own.score == best - 2


async def test_moving_west_repeats_no_post_and_reopens_no_day(club, alice):
    await set_up(club)
    await solve_mini(alice, misses=1)
    club.skip(days=1)
    assert [post.day for post in await post_all(club)] == [SECOND_DAY]
    await club.admin(SaveSetup(SetupRequest(zone="Honolulu")))
    assert await alice(Today()) == SECOND_DAY
    assert (await alice(OpenMini(FIRST_DAY))).ending
    days = []
    for _ in range(4):
        days.append([post.day.day for post in await post_all(club)])
        club.skip(hours=12)
    assert days == [[], [], [], [3]]


@pytest.mark.parametrize("whose", ["server", "player"])
async def test_moving_east_breaks_no_streak(club, alice, whose):
    async def move_to(zone):
        await (set_up(club, zone=zone) if whose == "server" else alice(SetReminder(None, zone, "en")))

    guest = alice if whose == "server" else alice.at(None)
    await move_to("UTC-12")
    club.skip(hours=35)  # 23:00 on the 1st
    await win(guest)
    await move_to("UTC+14")
    assert (await guest(Today())).day == 3
    assert (await win(guest)).about.standing.streak.current == 2
    if whose == "server":
        club.skip(days=1)
        assert (await post_all(club))[0].streak.current == 2
    club.skip(days=3)
    assert await streak(alice) == 0


async def test_the_mini_has_its_own_ranking_and_keeps_both_streaks(club, alice, bob):
    await set_up(club)
    carol = club.guest()
    await carol.insist(Hint((await open_mini(carol)).id))
    for guest, misses in ((carol, 0), (alice, 2), (bob, 1)):
        await solve_mini(guest, misses)
    assert await ranked(alice, contest=Contest.MINI) == [bob.id, alice.id, carol.id]
    assert await ranked(alice) == []
    club.skip(days=1)
    assert (await win(alice)).about.standing.streak.current == 2
    (post,) = await post_all(club)
    assert post.streak.current == 2
    yesterday = await alice(SeeLeaderboard(Period.YESTERDAY, contest=Contest.MINI))
    assert [each.points for each in yesterday.ranking.standings] == [90, 80, 50]


async def test_a_clock_that_ran_ahead_closes_nothing_and_repeats_no_post(club, alice):
    ahead = FIRST_DAY + timedelta(40)
    await reuse_a_deal(club, ahead)
    await set_up(club)
    await post_all(club)
    club.skip(days=40)
    assert len(await post_all(club, time_snowflake(START))) == 1
    assert (await win(alice, FIRST_DAY)).about.standing.ranking is None
    club.clock.now = START
    assert await post_all(club) == []
    assert (await win(alice)).about.standing.ranking.own.place == 1
    for day in (SECOND_DAY, ahead):  # the post that came early makes way for a true one
        club.clock.now = START + (day - FIRST_DAY)
        assert [post.day for post in await post_all(club)] == [day]


async def test_a_clock_that_ran_behind_repeats_no_post(club):
    await set_up(club)
    for days, posted in ((0, 1), (1, 1), (3, 1), (0, 0), (3, 0)):
        club.clock.now = START + timedelta(days)
        assert len(await post_all(club, time_snowflake(START + timedelta(days)))) == posted
