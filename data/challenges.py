"""Shared deals, and the wins made on them."""

from typing import NamedTuple

from data.database import Session
from data.exports import Section
from data.members import may_rank, name_in
from data.records import columns, every, one, slots


class NewChallenge(NamedTuple):
    variant: str
    deal: int
    player_id: int
    server_id: int | None
    language: str


class StoredChallenge(NamedTuple):
    id: int
    variant: str
    deal: int
    sender_id: int | None  # None if they are hidden, unranked or deleted
    server_id: int | None
    language: str


class SharedDeal(NamedTuple):
    variant: str
    deal: int


class ChallengeWin(NamedTuple):
    place: int
    player_id: int
    moves: int
    aided: bool
    total: int
    name: str | None


_CHALLENGE = f"""
    SELECT challenges.id, variant, deal, players.id, server_id, language
    FROM challenges LEFT JOIN players ON players.id = player_id AND {may_rank("challenges.server_id")}
"""
_HAS_ENTERED = "(player_id = $1 OR id IN (SELECT challenge_id FROM challenge_wins WHERE player_id = $1))"


async def add(db: Session, challenge: NewChallenge) -> int:
    sql = f"INSERT INTO challenges ({columns(NewChallenge)}) VALUES ({slots(len(challenge))}) RETURNING id"
    return int((await db.write(sql, challenge))[0][0])


async def get(db: Session, challenge_id: int) -> StoredChallenge | None:
    return await one(db, StoredChallenge, f"{_CHALLENGE} WHERE challenges.id = $1", challenge_id)


async def keep_best_win(
    db: Session, player_id: int, variant: str, deal: int, moves: int, aided: bool, entering: int | None
) -> list[int]:
    """Keep the win on each challenge of that deal that the player has entered, and
    give those that changed.
    """
    changed = await db.write(
        f"""INSERT INTO challenge_wins
            SELECT id, $1, $4, $5 FROM challenges
            WHERE variant = $2 AND deal = $3 AND (id = $6 OR {_HAS_ENTERED})
            ON CONFLICT (challenge_id, player_id) DO UPDATE SET moves = excluded.moves, aided = excluded.aided
            WHERE (excluded.aided, excluded.moves) < (challenge_wins.aided, challenge_wins.moves)
            RETURNING challenge_id""",
        (player_id, variant, deal, moves, aided, entering),
    )
    return [int(row[0]) for row in changed]


async def enter_senders_best(db: Session, challenge_id: int) -> None:
    await db.write(
        """INSERT INTO challenge_wins
           SELECT challenges.id, player_id, best_moves, best_aided
           FROM challenges JOIN games USING (player_id, variant, deal)
           WHERE challenges.id = $1 AND best_moves IS NOT NULL AND NOT take_back
           ORDER BY best_aided, best_moves LIMIT 1""",
        (challenge_id,),
    )


async def standings(db: Session, challenge: StoredChallenge, count: int) -> list[ChallengeWin]:
    return await every(
        db,
        ChallengeWin,
        f"""SELECT rank() OVER (ORDER BY aided, moves) AS place, player_id, moves, aided, count(*) OVER (),
                   {name_in("$2")}
            FROM challenge_wins JOIN players ON players.id = player_id
            WHERE challenge_id = $1 AND {may_rank("$2")} ORDER BY place, player_id LIMIT $3""",
        challenge.id,
        challenge.server_id,
        count,
    )


async def helped_deals(db: Session, player_id: int) -> list[SharedDeal]:
    """Return the deals of challenges with which the player has had help."""
    sql = """SELECT DISTINCT variant, deal FROM help JOIN challenges USING (variant, deal)
             WHERE help.player_id = $1"""
    return await every(db, SharedDeal, sql, player_id)


async def forget_server(db: Session, server_id: int) -> None:
    theirs = "SELECT id FROM challenges WHERE server_id = $1"
    await db.write(f"DELETE FROM challenge_wins WHERE challenge_id IN ({theirs})", (server_id,))
    await db.write("DELETE FROM challenges WHERE server_id = $1", (server_id,))


EXPORT = [
    Section(
        "challenges_shared",
        "id, variant, deal, server_id",
        "challenges WHERE player_id = $1",
    ),
    Section("challenge_wins", "challenge_id, moves, aided", "challenge_wins WHERE player_id = $1"),
]
