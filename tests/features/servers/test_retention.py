"""Dormant servers and idle players: what is kept, and when it goes."""

from datetime import timedelta

from bastion.core.refusals import RefusalCode
from bastion.features.accounts.commands.account import SeeSettings
from bastion.features.posts.commands import SeeSetup
from bastion.features.rankings.commands.leaderboards import SeeChampions, SeeLeaderboard
from bastion.features.rankings.refusals import RankingRefusal
from bastion.features.rankings.views import Period
from bastion.features.reminders.commands import SetReminder, begin_reminder
from bastion.features.servers.commands.membership import note_server_missing, note_servers
from bastion.features.servers.commands.retention import (
    DORMANT_DAYS,
    IDLE_DAYS,
    DeleteServerData,
    SeeServerData,
    delete_expired,
)
from bastion.features.servers.commands.setup import HideOrShow
from tests.club import SERVER
from tests.months import post_all, ranked, reuse_a_deal, set_up, win
from tests.world import FIRST_DAY

TABLES = ("servers", "posts", "members", "hidden_members", "results", "totals", "titles")
NOT_LISTED = note_servers(set(), lambda _: True)
EXPIRE = delete_expired(lambda _: True)


async def stored(club):
    return {table: await club.sql(f"SELECT * FROM {table}") for table in TABLES}


async def a_server_with_a_champion(club):
    await club.bot(note_servers({SERVER}))
    await set_up(club, zone="Berlin")
    await post_all(club)
    await win(club.alice), await club.admin(HideOrShow(club.bob.id))
    club.skip(days=4)
    assert (await club.alice(SeeChampions())).crownings


async def run_for(club, days):
    for _ in range(days):
        club.skip(days=1)
        await club.bot(EXPIRE)


async def have_run(club, days):
    """A quicker way to let years pass."""
    rows = [(str(club.today + timedelta(day)),) for day in range(1, days)]
    await club.app.db.write_many("INSERT INTO days_run VALUES ($1)", rows)
    club.skip(days=days)
    await club.bot(EXPIRE)


async def test_a_missing_server_is_silent_and_is_whole_on_its_last_day(club, alice):
    await a_server_with_a_champion(club)
    before = await stored(club)
    await club.bot(NOT_LISTED)
    await club.restart()
    assert await post_all(club) == []
    for look in (SeeLeaderboard(), SeeChampions()):
        await alice.refused(look, RankingRefusal.SERVER_DORMANT)
    await run_for(club, DORMANT_DAYS)
    await club.bot(note_servers({SERVER}, lambda _: True))
    await run_for(club, 2)
    assert await stored(club) == before and all(before.values())
    assert await ranked(alice, Period.ALL_TIME) == [alice.id]
    await reuse_a_deal(club, club.today)
    assert len(await post_all(club)) == 1


async def test_the_days_away_break_no_server_streak(club, alice):
    await set_up(club)
    await win(alice)
    await club.bot(note_server_missing(SERVER))
    club.skip(days=2)
    await club.bot(note_servers({SERVER}))
    await win(alice)
    club.skip(days=1)
    (post,) = await post_all(club)
    assert post.streak.current == 2


async def test_a_win_shows_no_ranking_in_a_dormant_server_but_does_where_the_bot_never_was(club, alice):
    await club.bot(note_servers({SERVER}))
    await club.bot(NOT_LISTED)
    assert (await win(alice)).about.standing.ranking is None
    await win(alice.at(5))
    await club.bot(NOT_LISTED)
    assert await ranked(alice.at(5)) == [alice.id]


async def test_a_dormant_server_is_deleted_after_its_term_by_a_process_that_knows_it_is_gone(club):
    await a_server_with_a_champion(club)
    await club.bot(note_server_missing(SERVER))
    await run_for(club, DORMANT_DAYS)
    club.skip(days=1)
    await club.bot(delete_expired(lambda _: False))
    assert all((await stored(club)).values())
    await club.bot(EXPIRE)
    assert not any((await stored(club)).values())
    assert await club.sql("SELECT * FROM dormant_servers") == []
    assert await club.sql("SELECT day FROM daily_wins") == [(str(FIRST_DAY),)]


async def test_a_clock_that_leaps_deletes_nothing(club):
    await a_server_with_a_champion(club)
    before = await stored(club)
    club.skip(days=-9000)
    await club.bot(note_server_missing(SERVER))
    for days in (9000, 9000):
        club.skip(days=days)
        await club.bot(EXPIRE)
    assert await stored(club) == before


async def test_only_an_admin_deletes_a_server_and_no_other_is_touched(club, alice):
    await a_server_with_a_champion(club)
    await alice.at(5).deal(1)
    assert (await club.admin(SeeServerData()))[1:] == (1, 1, 1, 1, 0, 0, 0)
    await alice.refused(DeleteServerData(), RefusalCode.NOT_AN_ADMIN)
    await club.admin(DeleteServerData())
    assert (await club.admin(SeeServerData()))[1:] == (0,) * 7
    assert (await club.admin(SeeSetup())).server.zone.name is None
    assert await ranked(alice.at(5), Period.ALL_TIME) == [alice.id]
    assert await club.sql("SELECT id FROM joined_servers") == [(SERVER,)]


async def test_a_player_is_deleted_only_after_two_years_without_a_command_of_their_own(club, alice, bob):
    await club.bot(EXPIRE)
    await win(alice), await win(bob), await alice(SetReminder(20, None, "en"))
    await have_run(club, IDLE_DAYS)
    assert await ranked(club.admin, Period.ALL_TIME) == [alice.id, bob.id]
    await bob(SeeSettings()), await club.bot(begin_reminder(alice.id))
    newcomer = club.guest()
    await newcomer.deal(1)
    await run_for(club, 1)
    assert await club.sql("SELECT id FROM players ORDER BY id") == [(bob.id,), (newcomer.id,)]
    assert await ranked(club.admin, Period.ALL_TIME) == [bob.id]


async def test_a_player_from_before_the_upgrade_has_the_whole_term(club):
    await club.sql("INSERT INTO players (id) VALUES (1)")
    club.skip(days=5000)
    await have_run(club, IDLE_DAYS)
    assert await club.sql("SELECT id FROM players") == [(1,)]
