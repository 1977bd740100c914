"""The order of locks: the guard that every test runs under, and what it prevents on PostgreSQL."""

import asyncio

import pytest

from bastion.features.accounts.commands.account import DeleteData
from bastion.features.daily.commands import OpenDaily
from data import members
from tests.club import SERVER, open_club

ELSEWHERE = SERVER + 1


@pytest.fixture
def on_sqlite(request):
    if request.config.getoption("--postgres"):
        pytest.skip("the guard watches SQLite")


async def test_the_guard_catches_a_write_to_a_server_or_a_player_that_is_not_locked(
    club, alice, bob, lock_breaches, on_sqlite
):
    await alice.deal(1)
    await bob.at(ELSEWHERE).deal(1)
    in_server = "INSERT INTO uncounted (server_id, period, day) VALUES ($1, 'week', '2030-01-01')"
    async with club.app.changes.begin(alice.id) as change:
        await change.db.write(in_server, (SERVER,))
        await change.db.write("UPDATE games SET undos = 1 WHERE player_id = $1", (alice.id,))
        assert not lock_breaches
        await change.db.write(in_server, (ELSEWHERE,))
        await change.db.write("UPDATE games SET undos = 1 WHERE player_id = $1", (bob.id,))
        await change.db.write(
            "UPDATE deals SET searched = 0 WHERE deal IN (SELECT deal FROM dailies LIMIT 2)"
        )
    assert [each.split(" (")[0] for each in lock_breaches] == [
        "INSERT on uncounted",
        "UPDATE on games",
        "UPDATE on deals",
    ]
    lock_breaches.clear()


async def test_the_guard_catches_a_statement_that_changes_many_rows_under_no_lock(
    club, alice, bob, lock_breaches, on_sqlite
):
    await alice.deal(1)
    await bob.deal(1)
    await members.leave(club.app.db, SERVER, alice.id)
    assert not lock_breaches
    from_the_bot = {"__name__": "data.example"}
    exec("async def sweep(db): await db.write('UPDATE members SET checked_at = 1')", from_the_bot)
    await from_the_bot["sweep"](club.app.db)
    assert len(lock_breaches) == 1 and "outside any transaction" in lock_breaches.pop()


async def test_on_postgresql_players_who_share_servers_win_and_leave_at_once(postgres_database):
    async with open_club(postgres_database) as club:
        servers, players = [SERVER + number for number in range(4)], []
        for number in range(18):
            guest = club.guest()
            for server_id in servers[:: 1 if number % 2 else -1]:
                await guest.at(server_id)(OpenDaily())
            players.append(guest.at(server_id))
        line, winners, leavers = await club.daily_line(), players[:12], players[12:]
        for guest in leavers:
            await guest.move(line)
        await asyncio.gather(
            *(guest.move(line) for guest in winners), *(guest(DeleteData()) for guest in leavers)
        )
        counts = await club.sql("SELECT count(*) FROM results GROUP BY server_id")
        assert counts == [(len(winners),)] * len(servers)
