"""A pytest plugin that fails any test in which the bot writes a row that it has not locked.

SQLite takes one writer at a time and would never show a deadlock. So a trigger on each table reports every
row that is written, cascades included, to be checked against the locks that `data/locks.py` gives.
"""

import re
import sys
from collections import Counter
from contextlib import asynccontextmanager
from functools import partial
from weakref import WeakKeyDictionary

import pytest

from data import locks
from data.sqlite import batches
from data.sqlite.connections import SqliteDatabase

_KEYED_BY_SERVER = ("servers", "joined_servers", "dormant_servers")
# A row of these belongs to one player, but names them only by a hash.
_KEYED_BY_HASH = ("spoiled", "kept_strikes")
_TARGET = re.compile(r"(?:INSERT INTO|UPDATE|DELETE FROM)\s+(\w+)")

breaches: list[str] = []


class Guard:
    """What one database's writer has locked just now."""

    def __init__(self):
        self.statements = set()  # those that the bot, and not a test, runs outside a transaction
        self.check = None

    def row_written(self, table, operation, server_id, player_id):
        if self.check and (breach := self.check(table, operation, server_id, player_id)):
            breaches.append(f"{operation} on {table} (server {server_id}, player {player_id}): {breach}")

    def execute_alone(self, connection, sql, values):
        target = _TARGET.search(sql) if sql in self.statements else None
        self.check = target and _one_row_of(target[1])
        try:
            return _Rows(connection.execute(sql, values).fetchall())
        finally:
            self.check = None


class _Rows(list):
    def fetchall(self):
        return self


def _one_row_of(target):
    changed = Counter()

    def check(table, operation, _server_id, _player_id):
        changed[table] += operation != "INSERT"
        return table == target and changed[table] == 2 and "a second row, outside any transaction"

    return check


async def _under_locks(db, key, server_id):
    servers = {key, *(row[0] for row in await db.rows(locks.servers_of(key, server_id)))}
    listed = ", ".join(map(str, servers - {locks.NO_SERVER}))
    members = await db.rows(
        f"""SELECT player_id FROM members WHERE server_id IN ({listed})
            UNION SELECT id FROM players WHERE group_server_id IN ({listed})"""
    )
    players, nobodys = {key, *(row[0] for row in members)}, Counter()

    def check(table, operation, server_id, player_id):
        if player_id == key or (server_id in servers and (server_id or not player_id)):
            return None
        if server_id is None and player_id is None:
            nobodys[key] += operation != "INSERT"
            return nobodys[key] > 1 and "a second row that is nobody's"
        return player_id not in players and f"only {sorted(servers)} are locked"

    return check


def _triggers(table, columns):
    server = "id" if table in _KEYED_BY_SERVER else "server_id" if "server_id" in columns else None
    player = "id" if table == "players" else "player_id" if "player_id" in columns else None
    if table in _KEYED_BY_HASH or ("game_id" in columns and not server):
        return  # it is locked with its game
    for operation, row in (("INSERT", "NEW"), ("UPDATE", "OLD"), ("DELETE", "OLD")):
        where = f"coalesce({row}.{server}, {locks.NO_SERVER})" if server else "NULL"
        if table == "players":
            where = f"{row}.group_server_id"
        whose = f"{row}.{player}" if player else "NULL"
        yield f"""CREATE TEMP TRIGGER guard_{operation}_{table} AFTER {operation} ON main.{table}
                  BEGIN SELECT row_written('{table}', '{operation}', {where}, {whose}); END;"""


def _install(connection, guard):
    columns = connection.execute(
        """SELECT tables.name, group_concat(columns.name) FROM sqlite_master AS tables,
           pragma_table_info(tables.name) AS columns WHERE tables.type = 'table'
           AND tables.name NOT LIKE 'sqlite%' GROUP BY tables.name"""
    ).fetchall()
    connection.create_function("row_written", 4, guard.row_written)
    triggers = [each for table, names in columns for each in _triggers(table, names.split(","))]
    connection.executescript("PRAGMA temp_store = MEMORY; BEGIN;" + "".join(triggers) + "COMMIT")


@pytest.fixture(scope="session")
def _guarded_databases():
    connect, transaction, write = SqliteDatabase.connect, SqliteDatabase.transaction, SqliteDatabase.write
    run_each, guards, by_connection = batches._run_each, WeakKeyDictionary(), {}

    async def guarded_connect(path):
        db = await connect(path)
        writer = db._connections[-1]
        guards[db] = by_connection[writer._conn] = Guard()
        await batches.run_on_connection_thread(writer, _install, guards[db])
        return db

    @asynccontextmanager
    async def guarded_transaction(db, key=None, server_id=None):
        async with transaction(db, key, server_id) as session:
            guards[db].check = None if key is None else await _under_locks(session, key, server_id)
            try:
                yield session
            finally:
                guards[db].check = None

    async def guarded_write(db, sql, values=()):
        if sys._getframe(1).f_globals["__name__"].startswith("data."):
            guards[db].statements.add(sql)
        return await write(db, sql, values)

    class Alone:
        def __init__(self, connection):
            self.execute = partial(by_connection[connection].execute_alone, connection)

    def guarded_run_each(connection, statements):
        return run_each(Alone(connection) if connection in by_connection else connection, statements)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(SqliteDatabase, "connect", staticmethod(guarded_connect))
        patch.setattr(SqliteDatabase, "transaction", guarded_transaction)
        patch.setattr(SqliteDatabase, "write", guarded_write)
        patch.setattr(batches, "_run_each", guarded_run_each)
        yield


@pytest.fixture(autouse=True)
def lock_breaches(_guarded_databases):
    """List the breaches so far. A test that makes one on purpose clears the list."""
    breaches.clear()
    yield breaches
    assert not breaches, "See data/locks.py. " + "; ".join(dict.fromkeys(breaches[:5]))
