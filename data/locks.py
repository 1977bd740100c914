"""The one order in which transactions take their locks, so that no two can wait for each other.

A transaction takes every lock as it begins, before it writes anything:

1. the whole database: shared, or alone if the transaction has no key;
2. its key, which is the id of a player, a group or a server;
3. each server of that player or group, lowest id first.

It may then write its key's rows, its servers' rows, and one row that is nobody's, such as a puzzle's rating.
A server's rows include its members'. Outside a transaction, a statement may change one row.
`tests/lock_guard.py` holds every test to this.
"""

NO_SERVER = 0  # stands for a server in direct messages


def servers_of(key: int, server_id: int | None) -> str:
    """Return a query for the servers that a transaction locks after its key, in order, as `id`."""
    named = "" if server_id is None else f"UNION SELECT {server_id:d}"
    return f"""
        SELECT server_id AS id FROM members WHERE player_id = {key:d}
        UNION SELECT server_id FROM message_names WHERE player_id = {key:d}
        UNION SELECT group_server_id FROM players WHERE id = {key:d} AND group_server_id IS NOT NULL
        {named} ORDER BY id"""
