"""What a query can count on, on either database."""

import asyncio

import pytest

from data.errors import DatabaseBusy, StorageError
from data.storage import open_database

ADD = "INSERT INTO players (id) VALUES ($1) RETURNING id"
BIG = 2**63 - 1


@pytest.fixture(params=["sqlite", "postgres"])
def address(request, tmp_path):
    return tmp_path / "live.db" if request.param == "sqlite" else request.getfixturevalue("postgres_database")


@pytest.fixture
async def db(address):
    db = await open_database(address)
    yield db
    await db.close()


@pytest.fixture
async def other(db, address):
    """The same database, as another process has it."""
    other = await open_database(address)
    yield other
    await other.close()


async def stored(db):
    return [row["id"] for row in await db.rows("SELECT id FROM players ORDER BY id")]


async def test_values_come_back_as_they_went_in(db):
    words = "'); ♠ $1 ? %s \\"
    await db.write(
        "INSERT INTO players (preferences, id, is_ranked) VALUES ($2, $1, $3)", (BIG, words, False)
    )
    row = await db.reports.row(
        "SELECT id, preferences, is_ranked, sum(id) OVER (), avg(ticket) OVER () FROM players"
    )
    assert (*row, row["preferences"]) == (BIG, words, False, BIG, 0.0, words)
    assert (type(row[3]), type(row[4])) == (int, float)
    assert await db.takes_writes() and await db.size() > 10_000


async def test_many_rows_are_written_together_or_not_at_all(db):
    add = "INSERT INTO players (id) VALUES ($1)"
    await db.write_many(add, [])
    await db.write_many(add, ((player,) for player in (1, 2)))
    with pytest.raises(StorageError):
        await db.write_many(add, [(3,), (1,)])
    assert await stored(db) == [1, 2]


@pytest.mark.parametrize("error", [ZeroDivisionError, asyncio.CancelledError])
async def test_a_transaction_that_fails_or_is_cancelled_leaves_nothing_and_frees_its_key(db, error):
    for _ in range(10):  # more than there are connections
        with pytest.raises(error):
            async with db.transaction(1) as session:
                await session.write(ADD, (1,))
                assert (await stored(session), await stored(db)) == ([1], [])
                raise error
    await db.write(ADD, (2,))
    assert await stored(db) == [2]


async def test_transactions_with_one_key_never_overlap_in_any_process(db, other):
    async def count(process):
        async with process.transaction(BIG) as session:
            (ticket,) = await session.row("SELECT ticket FROM players")
            await stored(process)  # reading outside a transaction must not wait for those inside
            await session.write("UPDATE players SET ticket = $1", (ticket + 1,))

    await db.write(ADD, (BIG,))
    await asyncio.gather(*map(count, [db, other] * 15))
    assert (await db.row("SELECT ticket FROM players"))[0] == 30


async def test_all_who_queue_behind_a_stuck_process_give_up_and_reads_go_on(db, other):
    async def add(player):
        async with db.transaction(7) as session:
            await session.write(ADD, (player,))

    async with other.transaction(7), asyncio.timeout(6):
        outcomes = await asyncio.gather(*map(add, range(40)), stored(db), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [*[DatabaseBusy] * 40, list]
    await add(7)
    assert await stored(db) == [7]


async def test_a_write_that_is_collected_late_does_not_disturb_the_next(tmp_path, monkeypatch):
    """sqlite3 resets a statement when its open cursor is freed, even if another is using it by then."""
    loop, uncollected = asyncio.get_running_loop(), []
    make_future = loop.create_future

    def lingering_future():
        uncollected.append(make_future())
        return uncollected[-1]

    class CollectsWhenBound:
        def __conform__(self, protocol):
            uncollected.clear()
            return 2

    db, add = await open_database(tmp_path / "live.db"), "INSERT INTO players (id) VALUES ($1)"
    monkeypatch.setattr(loop, "create_future", lingering_future)
    try:
        await db.write_many(add, [(1,)])
        await db.write_many(add, [(CollectsWhenBound(),), (3,)])
        assert await stored(db) == [1, 2, 3]
    finally:
        await db.close()
