"""Processes see each other through the database."""

import pytest

from bot.heartbeat import Heartbeat, shared_shard
from data import processes
from data.processes import StoredProcess
from data.storage import open_database


def process(number, shard_count=4, shard_ids="0,1"):
    return StoredProcess(number, f"process {number}", shard_count, shard_ids, 0, 0, "", None)


@pytest.fixture
async def db(database):
    db = await open_database(database)
    yield db
    await db.close()


@pytest.mark.parametrize(
    ("shard_count", "shard_ids", "shared"),
    [
        (4, "2,3", None),
        (4, "1,2", 1),
        (1, "0", 0),
        (8, "5", 1),
        (8, "2,3,6,7", None),
        (3, "2", 0),
        (1, "", None),
    ],
)
def test_shards_overlap_when_they_have_servers_in_common(shard_count, shard_ids, shared):
    assert shared_shard(process(1), process(2, shard_count, shard_ids)) == shared


async def test_two_processes_on_one_shard_each_warn_once(db, caplog):
    running = {Heartbeat(db): each for each in (process(1), process(2, 4, "1,2"), process(3, 4, "3"))}
    for _ in range(10):
        for heartbeat, me in running.items():
            await heartbeat.check(me)
    assert [message.split(",")[0] for message in caplog.messages] == [
        "Shard 1 is also run by process 2",
        "Shard 1 is also run by process 1",
    ]


async def test_a_killed_process_is_no_rival_to_its_successor_and_is_forgotten(db, caplog):
    await Heartbeat(db).check(process(1))
    successor = Heartbeat(db)
    for _ in range(30):
        await successor.check(process(2))
    assert not caplog.messages and [each.id for each in await processes.listed(db)] == [2]
    await successor.leave()
    assert not await processes.listed(db)
