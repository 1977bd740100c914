"""What is particular to PostgreSQL: its schema, its upgrades and its outages."""

import asyncio
import errno
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from unittest.mock import patch

import pytest

from data import schema
from data.errors import DatabaseBusy, DatabaseDown, StorageError, UnusableDatabase
from data.postgres import connect, hosted, link
from data.storage import open_database, storage_at
from tests.data.files import sql
from tests.support.loopback.interactions import DEADLINE

NOW = schema.migrations()
NEXT = [*NOW, "CREATE TABLE later (id BIGINT); INSERT INTO later VALUES (1);"]
ADD = "INSERT INTO players (id) VALUES ($1)"

_KINDS = {
    "INTEGER": "number",
    "BIGINT": "number",
    "BOOLEAN": "number",
    "TEXT": "text",
    "DOUBLE PRECISION": "real",
}
_SQLITE = {
    "columns": """SELECT t.name, c.name, c.type, c."notnull" OR c.pk, c.dflt_value FROM sqlite_master AS t,
                  pragma_table_info(t.name) AS c WHERE t.type = 'table' AND t.name NOT GLOB 'sqlite_*'""",
    "references": """SELECT t.name, group_concat(k."from"), k."table", k.on_delete FROM sqlite_master AS t,
                     pragma_foreign_key_list(t.name) AS k GROUP BY t.name, k.id""",
    "indexes": """SELECT t.name, group_concat(c.name), i."unique", i.partial FROM sqlite_master AS t,
                  pragma_index_list(t.name) AS i, pragma_index_info(i.name) AS c GROUP BY i.name
                  UNION SELECT t.name, min(c.name), 1, 0
                  FROM sqlite_master AS t, pragma_table_info(t.name) AS c
                  WHERE c.pk GROUP BY t.name HAVING count(*) = 1""",
}
_NAMES = """(SELECT string_agg(attname, ',' ORDER BY array_position({keys}::smallint[], attnum))
             FROM pg_attribute WHERE attrelid = {table} AND attnum = ANY({keys}))"""
_POSTGRES = {
    "columns": """SELECT table_name, column_name, upper(data_type), is_nullable = 'NO', column_default
                  FROM information_schema.columns
                  WHERE table_schema = 'public' AND table_name != 'bastion_format'""",
    "references": f"""SELECT conrelid::regclass::text, {_NAMES.format(keys="conkey", table="conrelid")},
                      confrelid::regclass::text,
                      CASE confdeltype WHEN 'c' THEN 'CASCADE' WHEN 'n' THEN 'SET NULL' ELSE 'NO ACTION' END
                      FROM pg_constraint WHERE contype = 'f'""",
    "indexes": f"""SELECT relname, {_NAMES.format(keys="indkey", table="indrelid")},
                   indisunique, indpred IS NOT NULL
                   FROM pg_index JOIN pg_class ON oid = indrelid
                   WHERE relnamespace = 'public'::regnamespace""",
}


@pytest.fixture
def storage(postgres_database, tmp_path):
    return storage_at(postgres_database, tmp_path)


@pytest.fixture
async def db(postgres_database):
    db = await open_database(postgres_database)
    yield db
    await db.close()


def plain(table, column, kind, is_required, default):
    default = re.sub(r"::.*|'", "", str(default).lower())
    return table, column, _KINDS[kind], is_required, {"true": "1", "false": "0"}.get(default, default)


async def test_the_two_schemas_are_equal(db, prepared_database):
    for part in _SQLITE:
        both = [sql(prepared_database, _SQLITE[part]), await db.rows(_POSTGRES[part])]
        sqlite, postgres = (
            {plain(*row) if part == "columns" else tuple(row) for row in rows} for rows in both
        )
        assert sqlite == postgres and len(sqlite) > 5
    # PostgreSQL's INTEGER is too small for an id, a checksum or a time in milliseconds.
    assert not [tuple(row) for row in await db.rows(_POSTGRES["columns"]) if row[2] == "INTEGER"]


def releasing(scripts):
    """Act as a release with these migrations."""
    return patch.object(hosted, "migrations", return_value=scripts)


def test_processes_that_start_at_once_create_and_migrate_once(cluster, tmp_path):
    url = cluster.create()
    storage = storage_at(url, tmp_path / "backups")
    assert storage.examine() == storage.format() == 0
    with ThreadPoolExecutor(4) as processes:
        for scripts in (NOW, NEXT):
            with releasing(scripts):
                list(processes.map(lambda _: storage.prepare(), range(4)))
    assert cluster.sql("SELECT count(*) FROM later", url.name) == "1"
    (backup,) = (tmp_path / "backups").iterdir()
    assert f"format-{len(NOW)}" in backup.name and sql(backup, "PRAGMA user_version") == [(len(NOW),)]
    with pytest.raises(UnusableDatabase, match="newer Bastion"):
        storage.prepare()


def test_a_migration_that_fails_at_its_last_step_changes_nothing(storage):
    with pytest.raises(StorageError, match="does not exist"), releasing([*NEXT, "DELETE FROM nowhere;"]):
        storage.prepare()
    assert storage.examine() == len(NOW)
    with releasing(NEXT):
        storage.prepare()


async def test_no_upgrade_begins_under_a_running_bot(db, storage):
    await db.write(ADD, (1,))
    with pytest.raises(DatabaseBusy, match="A bot is running"), releasing(NEXT):
        await asyncio.to_thread(storage.prepare)


def test_another_programs_database_is_refused(cluster):
    url = cluster.create()
    cluster.sql("CREATE TABLE players (name text)", url.name)
    with pytest.raises(UnusableDatabase, match="another program's tables"):
        storage_at(url).prepare()


async def test_a_failure_that_is_swallowed_does_not_pass_for_a_commit(db):
    with pytest.raises(StorageError, match="undid its whole transaction"):
        async with db.transaction(1) as session:
            for _ in range(2):
                with suppress(StorageError):
                    await session.write(ADD, (1,))


async def test_a_slow_statement_is_not_taken_for_an_outage(db):
    assert (await db.row("SELECT 7 FROM pg_sleep(1.8)"))[0] == 7


async def test_a_server_that_is_slow_to_reach_is_used_once_it_has_answered(postgres_database, monkeypatch):
    async def far_away(*arguments, **options):
        await asyncio.sleep(1.4)
        return await connect.open_connection(*arguments, **options)

    monkeypatch.setattr(link, "open_connection", far_away)
    db = await open_database(postgres_database)
    await takes_writes_again(db)
    assert (await db.row("SELECT 7"))[0] == 7
    await db.close()


async def takes_writes_again(db):
    async with asyncio.timeout(30):
        while not await db.takes_writes():  # noqa: ASYNC110
            await asyncio.sleep(0.1)


async def everything_fails_in_time(db):
    async def add_in_transaction(player):
        async with db.transaction(player) as session:
            await session.write(ADD, (player,))

    work = [db.rows("SELECT 1"), db.reports.rows("SELECT 1"), db.write(ADD, (99,))]
    async with asyncio.timeout(DEADLINE):
        outcomes = await asyncio.gather(
            *work, *map(add_in_transaction, range(10, 50)), return_exceptions=True
        )
    assert all(isinstance(outcome, DatabaseDown) for outcome in outcomes)


async def recovers(db):
    await takes_writes_again(db)
    await asyncio.gather(*(db.write(ADD, (player,)) for player in range(100, 120)))
    assert (await db.row("SELECT count(*) FROM players WHERE id = 1 OR id >= 100"))[0] == 21


async def test_a_killed_server_is_reported_and_then_used_again(db, cluster):
    await db.write(ADD, (1,))
    try:
        with pytest.raises(DatabaseDown):
            async with db.transaction(2) as session:
                await session.write(ADD, (200,))
                cluster.kill()
        await everything_fails_in_time(db)
    finally:
        cluster.start()
    await recovers(db)


async def test_a_network_that_has_gone_is_reported_though_connections_stay_open(db, cluster, monkeypatch):
    async def no_route(*_, **__):
        raise OSError(errno.ENETUNREACH, "Network is unreachable")

    await db.write(ADD, (1,))
    monkeypatch.setattr(connect.asyncpg, "connect", no_route)
    with cluster.frozen():
        await everything_fails_in_time(db)


async def test_a_silent_server_is_reported_and_then_used_again(db, cluster):
    await db.write(ADD, (1,))
    await asyncio.gather(*(db.rows("SELECT pg_sleep(0.4)") for _ in range(3)))
    with cluster.frozen():
        await everything_fails_in_time(db)
    await recovers(db)
