"""`bastion status`, on what real play leaves in the database."""

import asyncio
import json
from datetime import timedelta

import pytest
import time_machine

from bastion.features.servers.settings import write_failure
from bastion.features.servers.views import Cause, Failure
from bot.heartbeat import Heartbeat
from data import schema
from data.processes import StoredProcess
from data.sqlite import upgrading
from tests.club import open_club
from tests.data.files import sql
from tests.world import START

TOMORROW = START + timedelta(1)


async def fill(database):
    async with open_club(database) as club:
        await club.alice.win(3)
        await club.bob.deal(2)
        club.skip(days=1)
        await club.alice.deal(2)
        await club.alice.deal(4)
        await club.guest(server_id=None).deal(2)
        now = int(TOMORROW.timestamp())
        deleted = write_failure(Failure(Cause.CHANNEL_DELETED))
        for server in range(
            1, 6
        ):  # 1 is paused, 3 has had a post since, 4 failed in the release, 5 is stopped
            await club.sql(
                "INSERT INTO servers (id, channel_id, hour, paused, stopped, failure, failed_at) "
                "VALUES ($1, 9, 0, $2, $3, $4, $5)",
                *(server, server == 1, server == 5, "I was too busy." if server == 4 else deleted, now - 600),
            )
        sent = "INSERT INTO posts (server_id, day, channel_id, sent_at, message_id) VALUES (3, $1, 9, $2, 5)"
        await club.sql(sent, str(club.today), now)
        await club.sql(
            """INSERT INTO jobs (kind, server_id, item_id, priority, due_at, planned_at, waiting_since,
                                 last_error)
               VALUES ('batch', 3, 1, 0, $1, 0, $2, '503 Service Unavailable')""",
            *(now + 60, now - 1200),
        )
        me = StoredProcess(1, "process 1 on host", 2, "0", 3, 12, "backups", "The disk is full.")
        await Heartbeat(club.app.db).check(me)


@pytest.fixture(params=["database", "postgres_database"])
def played(request, monkeypatch):
    database = request.getfixturevalue(request.param)
    monkeypatch.setenv("BASTION_DATABASE", str(getattr(database, "whole", database)))
    with time_machine.travel(TOMORROW) as clock:
        asyncio.run(fill(database))
        yield clock


def test_status_counts_the_days_and_names_what_is_failing(cli, played):
    status = json.loads(cli("status", "--json").out)
    assert [list(day.values())[1:] for day in status["days"][:3]] == [
        [1, 2, 1, 3, 0],
        [1, 2, 0, 2, 1],
        [0] * 5,
    ]
    counts = [status[name] for name in ("posting", "paused", "players", "games", "solver_queue")]
    assert counts == [3, 1, 3, 5, 12] and status["failing_posts"][0]["cause"] == "channel_deleted"
    code, out, _ = cli("status")
    assert code == 0 and "UNWELL (backups): process 1 on host, shards 1 of 2" in out
    assert "FAILING in 2, last 10 min ago in server 1: The channel has been deleted." in out
    assert "FAILING in 1, last 10 min ago in server 4: I was too busy." in out and "server 5" not in out
    assert "STALLED: 1 due, the oldest (batch) since 20 min ago: 503 Service Unavailable" in out
    assert "FAILING: The disk is full." in out
    played.shift(60)
    assert "Bot:      not running" in cli("status").out


def test_status_creates_and_upgrades_nothing(cli, folder, monkeypatch):
    monkeypatch.setenv("BASTION_DATABASE", "live.db")
    assert "There is no database" in cli("status").err and not list(folder.iterdir())
    upgrading.prepare(folder / "live.db", schema.migrations()[:1])
    assert "older Bastion" in cli("status").err and sql("live.db", "PRAGMA user_version") == [(1,)]
