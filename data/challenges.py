"""Shared deals, and the wins made from them."""

from data.database import Row, Session
from data.rankings import may_rank


async def add(db: Session, variant: str, deal: int, player_id: int, server_id: int | None) -> int:
    sql = "INSERT INTO challenges (variant, deal, player_id, server_id) VALUES (?, ?, ?, ?) RETURNING id"
    return int((await db.write(sql, (variant, deal, player_id, server_id)))[0][0])


async def get(db: Session, challenge_id: int) -> Row | None:
    sql = """SELECT id, variant, deal, player_id, server_id, channel_id, message_id
             FROM challenges WHERE id = ?"""
    return await db.row(sql, (challenge_id,))


async def locate(db: Session, challenge_id: int, channel_id: int, message_id: int) -> None:
    sql = "UPDATE challenges SET channel_id = ?, message_id = ? WHERE id = ?"
    await db.write(sql, (channel_id, message_id, challenge_id))


async def keep_best_win(db: Session, challenge_id: int, player_id: int, moves: int, aided: bool) -> None:
    await db.write(
        """INSERT INTO challenge_wins VALUES (?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET moves = excluded.moves, aided = excluded.aided
           WHERE (excluded.aided, excluded.moves) < (aided, moves)""",
        (challenge_id, player_id, moves, aided),
    )


async def standings(db: Session, challenge_id: int, server_id: int | None, count: int) -> list[Row]:
    return await db.rows(
        f"""SELECT player_id, moves, aided, rank() OVER (ORDER BY aided, moves) AS place,
                   count(*) OVER () AS total
            FROM challenge_wins JOIN players ON players.id = player_id
            WHERE challenge_id = :id AND {may_rank(":server")} ORDER BY place, player_id LIMIT :count""",
        {"id": challenge_id, "server": server_id, "count": count},
    )
