"""Recognising a pooler that shares sessions, where prepared statements, settings and locks go astray."""

import asyncpg

from data.address import PostgresUrl
from data.errors import UnusableDatabase
from data.postgres.connect import open_connection

_ROUNDS = 3


async def require_own_session(connection: asyncpg.Connection, url: PostgresUrl, seconds: float) -> None:
    """Refuse a pooler that shares sessions, by watching which processes answer two connections."""
    if await _backend(connection, seconds) == connection.get_server_pid():  # a pooler makes up its own
        return
    other = await open_connection(url, seconds, statement_cache_size=0)
    try:
        turns = [connection, connection, other, other] * _ROUNDS
        seen = {(each is other, await _backend(each, seconds)) for each in turns}
    finally:
        other.terminate()
    if len(seen) != 2 or len({backend for _, backend in seen}) != 2:
        raise UnusableDatabase(
            f"Cannot use {url}: it is a pooler in transaction or statement mode, and Bastion needs "
            "a session for each connection. Use the database's direct address, or session mode."
        )


async def _backend(connection: asyncpg.Connection, seconds: float) -> int:
    return int(await connection.fetchval("SELECT pg_backend_pid()", timeout=seconds))
