"""Writes share one connection, in batches and between transactions."""

import asyncio

import pytest

from data.errors import DatabaseBusy, StorageError
from data.storage import open_database
from tests.support.databases import connect, query

ADD = "INSERT INTO players (id) VALUES ($1) RETURNING id"


@pytest.fixture
async def db(database):
    db = await open_database(database)
    yield db
    await db.close()


def stored(database):
    return [player for (player,) in query(database, "SELECT id FROM players ORDER BY id")]


async def add_in_transaction(db, player, seconds=0):
    async with db.transaction() as session:
        await session.write(ADD, [player])
        await asyncio.sleep(seconds)


async def test_a_long_queue_of_our_own_is_not_taken_for_a_lock(db, database):
    await asyncio.gather(*(add_in_transaction(db, player, 0.05) for player in range(25)), db.write(ADD, [25]))
    assert stored(database) == list(range(26))


async def test_each_write_in_a_batch_has_its_own_outcome(db, database):
    first, doubled, last = await asyncio.gather(
        *(db.write(ADD, [player]) for player in (1, 1, 2)), return_exceptions=True
    )
    assert (first[0]["id"], last[0]["id"]) == (1, 2)
    assert isinstance(doubled, StorageError)
    assert stored(database) == [1, 2]


async def test_a_cancelled_write_takes_no_other_with_it(db, database):
    cancelled, kept = (asyncio.create_task(db.write(ADD, [player])) for player in (1, 2))
    await asyncio.sleep(0)
    cancelled.cancel()
    assert (await kept)[0]["id"] == 2
    assert 2 in stored(database)


async def test_a_write_is_no_part_of_a_transaction_that_is_undone_meanwhile(db, database):
    with pytest.raises(ZeroDivisionError):
        async with db.transaction() as session:
            await session.write(ADD, [1])
            meanwhile = asyncio.create_task(db.write(ADD, [2]))
            await asyncio.sleep(0.05)
            raise ZeroDivisionError
    await meanwhile
    assert stored(database) == [2]


async def test_all_who_queue_behind_a_lock_give_up_together(db, database):
    with connect(database) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        first = asyncio.create_task(add_in_transaction(db, 1))
        behind = asyncio.gather(add_in_transaction(db, 2), db.write(ADD, [3]), return_exceptions=True)
        with pytest.raises(DatabaseBusy):
            await first
    assert [type(outcome) for outcome in await behind] == [DatabaseBusy] * 2
    await db.write(ADD, [4])
    assert stored(database) == [4]
