"""Games: finding, adding, saving and ending them."""

import zlib
from datetime import date
from typing import NamedTuple

from data.database import Session
from data.records import columns, record, slots


class DamagedRecord(Exception):
    def __init__(self, game_id: int, reason: str) -> None:
        super().__init__(reason)
        self.game_id = game_id


class Cards(NamedTuple):
    """A game's cards and turns, as they are stored."""

    dealt: str
    position: str
    played: str
    undone: str

    @property
    def checksum(self) -> int:
        return zlib.crc32("\n".join(self).encode())


class NewGame(NamedTuple):
    kind: str
    variant: str
    slot: str | None = None
    deal: int = 0  # 0 if it is not a numbered deal
    day: date | None = None
    memo: str = ""
    take_back: bool = False
    challenge_id: int | None = None
    asked_difficulty: str | None = None
    puzzles: str = ""


class Progress(NamedTuple):
    """What a turn can change, besides the cards."""

    has_moved: bool
    hints: int
    undos: int
    memo: str


class StoredGame(NamedTuple):
    """A game, with all that a tap needs to know of its player and its deal."""

    id: int
    revision: int
    player_id: int
    kind: str
    state: str
    variant: str
    deal: int
    day: date | None
    memo: str
    puzzles: str
    take_back: bool
    challenge_id: int | None
    asked_difficulty: str | None
    server_id: int | None
    is_public: bool
    has_moved: bool
    hints: int
    undos: int
    best_moves: int | None
    best_aided: bool | None
    best_line: str | None
    checksum: int
    dealt: str
    position: str
    played: str
    undone: str
    preferences: str
    last_game: int | None
    group_server_id: int | None
    level: int | None
    verdict: str | None
    par: int | None
    is_par: bool | None
    is_helped: bool
    was_aided: bool

    @property
    def cards(self) -> Cards:
        return Cards(self.dealt, self.position, self.played, self.undone)


_DEALS = "LEFT JOIN deals ON deals.variant = games.variant AND deals.deal = games.deal"
_GAME = f"""
    SELECT games.id, revision, games.player_id, kind, state, games.variant, games.deal, day, memo, puzzles,
           take_back, challenge_id, asked_difficulty, server_id, is_public, has_moved, hints, undos,
           best_moves, best_aided, best_line, checksum, dealt, position, played, undone,
           preferences, last_game, group_server_id,
           level, verdict, moves, is_par, help.deal IS NOT NULL,
           was_aided
    FROM games JOIN players ON players.id = games.player_id {_DEALS}
    LEFT JOIN help ON help.player_id = players.id AND help.variant = games.variant AND help.deal = games.deal
"""
# Later than every other ending of the player's, even if the clock has stood still or gone back.
_ENDING = """coalesce(ended_at, (
    SELECT CASE WHEN max(ended_at) >= $2 THEN max(ended_at) + 1 ELSE $2 END
    FROM games AS others WHERE others.player_id = games.player_id))"""


async def by_id(db: Session, game_id: int) -> StoredGame | None:
    return await _find(db, "games.id = $1", game_id)


async def current_game(db: Session, player_id: int) -> StoredGame | None:
    return await _find(db, "games.id = (SELECT last_game FROM players WHERE id = $1)", player_id)


async def main(db: Session, player_id: int) -> StoredGame | None:
    return await _find(db, "games.id = (SELECT main_game FROM players WHERE id = $1)", player_id)


async def in_slot(db: Session, player_id: int, slot: str) -> StoredGame | None:
    return await _find(db, "games.player_id = $1 AND slot = $2 AND state = 'open'", player_id, slot)


async def revision_of(db: Session, game_id: int) -> int | None:
    row = await db.row("SELECT revision FROM games WHERE id = $1", (game_id,))
    return int(row[0]) if row else None


async def add(
    db: Session, player_id: int, game: NewGame, cards: Cards, now: int, server_id: int | None
) -> int:
    fields = (game._asdict() | {"day": game.day and str(game.day)}).values()
    values = (player_id, now, server_id, cards.checksum, *cards, *fields)
    added = await db.write(
        f"""INSERT INTO games (player_id, started_at, started_in, checksum,
                               {columns(Cards)}, {columns(NewGame)})
            VALUES ({slots(len(values))}) RETURNING id""",
        values,
    )
    return int(added[0][0])


async def save(db: Session, game_id: int, revision: int, cards: Cards, progress: Progress) -> bool:
    """Return False if the game has changed since `revision`."""
    saved = await db.write(
        """UPDATE games SET revision = revision + 1, checksum = $3, dealt = $4, position = $5, played = $6,
                            undone = $7, has_moved = $8, hints = $9, undos = $10, memo = $11
           WHERE id = $1 AND revision = $2 RETURNING 1""",
        (game_id, revision, cards.checksum, *cards, *progress),
    )
    return bool(saved)


async def close(db: Session, game_id: int, state: str, now_ms: int, revision: int | None = None) -> bool:
    """Make a game read-only. Given a revision, only if the game still stands at it."""
    closed = await db.write(
        f"""UPDATE games SET state = $3, revision = revision + 1, ended_at = {_ENDING},
                was_aided = EXISTS (SELECT 1 FROM help WHERE help.player_id = games.player_id
                                    AND help.variant = games.variant AND help.deal = games.deal)
            WHERE id = $1 AND revision = coalesce($4, revision) RETURNING 1""",
        (game_id, now_ms, state, revision),
    )
    return bool(closed)


async def set_aside(db: Session, game_id: int) -> bool:
    """Return False if it was known to be damaged already."""
    sql = "UPDATE games SET state = 'damaged' WHERE id = $1 AND state != 'damaged' RETURNING 1"
    return bool(await db.write(sql, (game_id,)))


async def keep_best_win(db: Session, game_id: int, moves: int, aided: bool, line: str, now_ms: int) -> None:
    await db.write(
        f"""UPDATE games
            SET best_aided = $3, best_moves = $4, best_line = $5, ended_at = {_ENDING}, shared_until = NULL
            WHERE id = $1 AND (best_moves IS NULL OR ($3, $4) < (best_aided, best_moves))""",
        (game_id, now_ms, aided, moves, line),
    )


async def set_current(
    db: Session, player_id: int, game_id: int, server_id: int | None, is_main: bool
) -> None:
    await db.write(
        "UPDATE players SET last_game = $2, main_game = coalesce($3, main_game) WHERE id = $1",
        (player_id, game_id, game_id if is_main else None),
    )
    await db.write("UPDATE games SET server_id = $2 WHERE id = $1", (game_id, server_id))


async def set_kind(db: Session, game_id: int, kind: str) -> None:
    await db.write("UPDATE games SET kind = $2 WHERE id = $1", (game_id, kind))


async def set_memo(db: Session, player_id: int, slot: str, memo: str) -> None:
    sql = "UPDATE games SET memo = $3 WHERE player_id = $1 AND slot = $2 AND state = 'open'"
    await db.write(sql, (player_id, slot, memo))


async def mark_public(db: Session, game_id: int) -> None:
    await db.write("UPDATE games SET is_public = TRUE WHERE id = $1", (game_id,))


async def was_just_shared(db: Session, game_id: int, channel_id: int, now: int) -> bool:
    sql = "SELECT 1 FROM games WHERE id = $1 AND shared_in = $2 AND shared_until > $3"
    return await db.row(sql, (game_id, channel_id, now)) is not None


async def mark_shared(db: Session, player_id: int, game_id: int, channel_id: int, until: int) -> bool:
    """Return False if the game is gone."""
    sql = "UPDATE games SET shared_in = $3, shared_until = $4 WHERE player_id = $1 AND id = $2 RETURNING 1"
    return bool(await db.write(sql, (player_id, game_id, channel_id, until)))


async def _find(db: Session, where: str, *values: object) -> StoredGame | None:
    if (row := await db.row(f"{_GAME} WHERE {where}", values)) is None:
        return None
    try:
        game = record(StoredGame, row)
    except (TypeError, ValueError) as error:
        raise DamagedRecord(row[0], str(error)) from error
    if game.cards.checksum != game.checksum:
        raise DamagedRecord(game.id, "the checksum does not match")
    return game
