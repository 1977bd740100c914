"""Each server's settings for the daily post, and the ledger of posts."""

from data.database import Row, Session


async def get(db: Session, server_id: int) -> Row | None:
    return await db.row("SELECT * FROM servers WHERE id = ?", (server_id,))


async def save(db: Session, server_id: int, channel_id: int, hour: int, role_id: int | None) -> None:
    await db.write(
        """INSERT INTO servers (id, channel_id, hour, role_id) VALUES (?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET channel_id = excluded.channel_id, hour = excluded.hour,
                                     role_id = excluded.role_id, refusals = 0, paused = 0""",
        (server_id, channel_id, hour, role_id),
    )


async def stop(db: Session, server_id: int) -> None:
    """The ledger stays, so that stopping and starting again cannot post a day twice."""
    await db.write("DELETE FROM servers WHERE id = ?", (server_id,))


async def forget(db: Session, server_id: int) -> None:
    await stop(db, server_id)
    for table in ("posts", "members", "hidden_members"):
        await db.write(f"DELETE FROM {table} WHERE server_id = ?", (server_id,))


async def due(db: Session, day: str, hour: int) -> list[int]:
    rows = await db.rows(
        """SELECT id FROM servers LEFT JOIN posts ON server_id = id AND day = ?
           WHERE hour <= ? AND NOT paused
             AND (message_id IS NULL OR posts.channel_id != servers.channel_id)""",
        (day, hour),
    )
    return [row["id"] for row in rows]


async def note_failure(
    db: Session, server_id: int, reason: str, at: int, refused: bool, pause_at: int
) -> None:
    await db.write(
        """UPDATE servers SET failure = :reason, failed_at = :at, refusals = refusals + :refused,
                              paused = refusals + :refused >= :pause_at
           WHERE id = :id""",
        {"id": server_id, "reason": reason, "at": at, "refused": refused, "pause_at": pause_at},
    )


async def post(db: Session, server_id: int, day: str) -> Row | None:
    return await db.row("SELECT * FROM posts WHERE server_id = ? AND day = ?", (server_id, day))


async def last_post(db: Session, server_id: int) -> Row | None:
    sql = "SELECT * FROM posts WHERE server_id = ? AND message_id IS NOT NULL ORDER BY day DESC LIMIT 1"
    return await db.row(sql, (server_id,))


async def begin_post(db: Session, server_id: int, day: str, channel_id: int, at: int) -> None:
    sql = "REPLACE INTO posts (server_id, day, channel_id, sent_at) VALUES (?, ?, ?, ?)"
    await db.write(sql, (server_id, day, channel_id, at))


async def finish_post(db: Session, server_id: int, day: str, message_id: int) -> None:
    await db.write(
        "UPDATE posts SET message_id = ? WHERE server_id = ? AND day = ?", (message_id, server_id, day)
    )
    await db.write("UPDATE servers SET refusals = 0 WHERE id = ?", (server_id,))
    await db.write("DELETE FROM posts WHERE server_id = ? AND day < date(?, '-7 days')", (server_id, day))


async def outdated_posts(db: Session) -> list[Row]:
    return await db.rows(
        "SELECT * FROM posts INDEXED BY outdated_posts WHERE outdated AND message_id IS NOT NULL"
    )


async def set_outdated(db: Session, server_id: int, day: str, outdated: bool) -> None:
    await db.write(
        "UPDATE posts SET outdated = ? WHERE server_id = ? AND day = ?", (outdated, server_id, day)
    )


async def outdate_for_player(db: Session, player_id: int, first_day: str) -> None:
    await db.write(
        """UPDATE posts SET outdated = 1
           WHERE server_id IN (SELECT server_id FROM members WHERE player_id = ?) AND day >= ?""",
        (player_id, first_day),
    )


async def outdate_for_deal(db: Session, deal: int) -> None:
    await db.write(
        "UPDATE posts SET outdated = 1 WHERE day IN (SELECT day FROM dailies WHERE deal = ?)", (deal,)
    )
