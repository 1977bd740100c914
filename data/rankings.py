"""Daily wins, who belongs to each server, and the rankings that follow."""

from data.database import Row, Session


def may_rank(server_id: str) -> str:
    """SQL: the row's player has not opted out, and the server's admins have not hidden them."""
    return f"""iif(json_valid(preferences), json_extract(preferences, '$.rankings'), 1) IS NOT 0
        AND players.id NOT IN (SELECT player_id FROM hidden_members WHERE server_id = {server_id})"""


# CROSS JOIN fixes the order, so the work follows the size of this server and no other's.
_MEMBERS = "members CROSS JOIN players ON players.id = members.player_id"
_IN_SERVER = f"members.server_id = :server AND {may_rank(':server')}"
_WINS = f"{_MEMBERS} CROSS JOIN daily_wins AS wins ON wins.player_id = players.id AND wins.in_time"

_TOTALS = f"""
    SELECT players.id AS player_id, count(*) AS days, min(wins.moves) AS moves, min(wins.aided) AS aided,
           round(sum(100.0 * max(deals.moves, 1) / max(wins.moves, 1) / (1 + wins.aided)), 6) AS points
    FROM {_WINS} AND wins.day BETWEEN :first AND :last
    CROSS JOIN dailies ON dailies.day = wins.day
    CROSS JOIN deals ON deals.variant = 'bastion' AND deals.deal = dailies.deal
    WHERE {_IN_SERVER} GROUP BY members.player_id
"""


async def standings(
    db: Session, server_id: int, first: str, last: str, *, by_points: bool, skip: int, count: int, asker: int
) -> list[Row]:
    """One page of a ranking, and the asker's row wherever it is. Ties share a place."""
    order = "points DESC" if by_points else "aided, moves"
    return await db.rows(
        f"""SELECT * FROM (
                SELECT *, rank() OVER (ORDER BY {order}) AS place,
                       row_number() OVER (ORDER BY {order}, player_id) AS line, count(*) OVER () AS total
                FROM ({_TOTALS}))
            WHERE line > :skip AND line <= :skip + :count OR player_id = :asker OR line = total
            ORDER BY line""",
        {"server": server_id, "first": first, "last": last, "skip": skip, "count": count, "asker": asker},
    )


async def players_of_day(db: Session, server_id: int, day: str) -> int:
    rows = await db.rows(
        f"""SELECT count(*) FROM {_MEMBERS} CROSS JOIN games ON games.player_id = players.id
            WHERE {_IN_SERVER} AND day = :day AND state = 'open' AND kind = 'daily'""",
        {"server": server_id, "day": day},
    )
    return int(rows[0][0])


async def server_streak(db: Session, server_id: int, last_day: str) -> int:
    """Days in a row, ending on `last_day`, that someone here won in time."""
    rows = await db.rows(
        f"""WITH RECURSIVE streak(day) AS (
                SELECT :day UNION ALL
                SELECT date(streak.day, '-1 day') FROM streak
                WHERE EXISTS (SELECT 1 FROM {_WINS} AND wins.day = streak.day WHERE {_IN_SERVER}))
            SELECT count(*) - 1 FROM streak""",
        {"server": server_id, "day": last_day},
    )
    return int(rows[0][0])


async def days_won(db: Session, player_id: int) -> list[str]:
    rows = await db.rows("SELECT day FROM daily_wins WHERE player_id = ? ORDER BY day", (player_id,))
    return [row["day"] for row in rows]


async def keep_best_win(
    db: Session, player_id: int, day: str, moves: int, aided: bool, in_time: bool
) -> None:
    """A late win never replaces another, so the ranking stays as it closed."""
    await db.write(
        """INSERT INTO daily_wins VALUES (?, ?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET moves = excluded.moves, aided = excluded.aided
           WHERE excluded.in_time AND (excluded.aided, excluded.moves) < (aided, moves)""",
        (player_id, day, moves, aided, in_time),
    )


async def join(db: Session, server_id: int, player_id: int) -> bool:
    """True if the player is new to the server."""
    sql = "INSERT OR IGNORE INTO members SELECT ?, id FROM players WHERE id = ? RETURNING 1"
    return bool(await db.write(sql, (server_id, player_id)))


async def set_hidden(db: Session, server_id: int, player_id: int, hidden: bool) -> None:
    if hidden:
        await db.write("INSERT OR IGNORE INTO hidden_members VALUES (?, ?)", (server_id, player_id))
    else:
        await db.write(
            "DELETE FROM hidden_members WHERE server_id = ? AND player_id = ?", (server_id, player_id)
        )


async def hidden(db: Session, server_id: int) -> list[int]:
    rows = await db.rows("SELECT player_id FROM hidden_members WHERE server_id = ?", (server_id,))
    return [row["player_id"] for row in rows]
