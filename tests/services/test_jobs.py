"""The jobs table and its runner, with jobs of the tests' own."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from bastion.core.refusals import Refusal, RefusalCode
from bastion.services import jobs
from bastion.services.jobs import JobKey, Priority
from data import schema
from data.sqlite import upgrading
from tests.months import finish_mini

KEY = JobKey("test", 5)


@pytest.fixture
def runs(world):
    """List the second at which each job of the kind `test` runs, and its item."""
    runs, began = [], world.now()

    async def work(job):
        runs.append(((world.now() - began).total_seconds(), job.item_id))

    world.bot.kit.jobs.register("test", work)
    return runs


async def add(world, *keys, **options):
    async with world.app.changes.begin(KEY.server_id) as change:
        for key in keys:
            await jobs.add(change, key, **options)
    await world.env.settle()


async def test_news_joins_a_waiting_job_which_runs_at_its_time_exactly(world, runs):
    await add(world, KEY, gather_seconds=47)
    await world.env.advance_time(20)
    await add(world, KEY, gather_seconds=47)
    await world.env.advance_time(200)
    assert runs == [(47, 0)]


async def test_a_job_goes_with_its_transaction(world, runs):
    with pytest.raises(Refusal):
        async with world.app.changes.begin(KEY.server_id) as change:
            await jobs.add(change, KEY)
            raise Refusal(RefusalCode.NO_SUCH_THING)
    await world.tick(11)
    assert runs == []


async def test_live_work_goes_first_and_old_work_newest_first(world, runs):
    for item, priority in enumerate((Priority.OLD, Priority.OLD, Priority.TODAY, Priority.LIVE)):
        await add(world, KEY._replace(item_id=item), gather_seconds=10, priority=priority)
    await world.tick()
    assert [item for _, item in runs] == [3, 2, 1, 0]


async def test_news_during_a_run_has_it_run_again_and_a_bug_is_retried(world):
    world.expects_errors, seen = True, []

    async def work(job):
        seen.append(job.tries)
        if len(seen) == 1:
            async with world.app.changes.begin(KEY.server_id) as change:
                await jobs.add(change, KEY)
        elif len(seen) == 2:
            raise TypeError

    world.bot.kit.jobs.register("test", work)
    await add(world, KEY)
    assert seen == [0, 0]
    await world.tick(10)
    assert seen == [0, 0, 1] and not world.sql("SELECT * FROM jobs WHERE kind = 'test'")


async def test_a_clock_that_ran_ahead_holds_up_no_post(world):
    await world.skip(days=3)
    await world.admin.slash("setup", channel=world.channel, hour=9)
    await world.skip(days=-3, hours=10)
    assert ["Thu 1 Jan" in post.text for post in world.posts()] == [True]


async def test_a_post_gets_its_ending_and_then_its_solution_with_no_news(world):
    await world.admin.slash("setup", channel=world.channel)
    await finish_mini(world.alice)
    await world.tick()
    (post,) = world.posts()
    assert "🥇" in post.text
    await world.restart(down_for=timedelta(days=1))
    assert "👑" in post.text and "Solution" not in post.buttons
    await world.skip(hours=12)
    assert "Solution" in post.buttons
    assert world.sql("SELECT item_id FROM jobs WHERE kind = 'post'") == [(20260102,)]


async def test_a_champions_role_whose_answer_was_lost_is_asked_for_again(world):
    crown = world.channel.guild.create_role("champion")
    await world.admin.slash("setup", channel=world.channel, champion_role=crown)
    await world.admin.allow_roles()
    await world.alice.win_daily()
    world.env.inject_error("PUT", "/guilds/*/roles/*", status=503)
    await world.skip(days=4)
    await world.restart()
    await world.tick()
    assert crown.id in world.env.backend.get_member(world.channel.guild.id, world.alice.id).role_ids
    assert world.sql("SELECT is_pending FROM role_holders") == [(False,)]


def test_what_a_release_left_pending_or_gave_up_on_becomes_jobs(tmp_path):
    upgrading.prepare(path := tmp_path / "released.db", schema.migrations()[:8])
    now = 1_800_000_000
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executemany(
            """INSERT INTO outbox (kind, server_id, item_id, channel_id, message_id, sent_at, due_at,
                                   is_refused, is_queued)
               VALUES (?, 1456074443980800014, ?, 7, ?, ?, ?, ?, ?)""",
            [
                ("share", 1, 8, now, None, False, False),
                ("share", 2, 8, now, 0, False, False),
                ("challenge", 3, 8, now - 30 * 86400, None, True, False),
                ("queued-share", 2**62 - 1, None, None, None, True, True),
            ],
        )
    upgrading.prepare(path, schema.migrations())
    with closing(sqlite3.connect(path)) as db:
        found = db.execute("SELECT kind, item_id, priority FROM jobs ORDER BY item_id").fetchall()
        assert found == [("share", 2, 1), ("challenge", 3, 2), ("queued-share", 2**62 - 1, 1)]
        ((nonce,),) = db.execute("SELECT nonce FROM messages WHERE nonce IS NOT NULL")
        assert len(nonce) <= 25 and db.execute("SELECT count(*) FROM messages").fetchone() == (4,)


async def test_a_carried_over_job_runs_at_the_first_start(world):
    await world.admin.slash("setup", channel=world.channel)
    await finish_mini(world.alice)
    world.sql("DELETE FROM jobs")
    sql = """INSERT INTO jobs (kind, server_id, item_id, priority, due_at, planned_at)
             VALUES ('post', ?, ?, 2, 0, ?)"""
    world.sql(sql, world.channel.guild.id, 20260101, 253402300800)
    await world.restart()
    assert "alice" in world.posts()[0].text
    await world.skip(days=1)
    assert len(world.posts()) == 2
