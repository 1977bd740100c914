"""Boards that a channel plays together, and who did what on them."""

from typing import NamedTuple

from data.database import Session
from data.expiry import DORMANT
from data.exports import Section, numbered
from data.members import may_rank, name_in
from data.records import columns, every, numbers, one, slots


class StoredBoard(NamedTuple):
    """A board, with all that its rules need to know of one player."""

    server_id: int
    started_by: int | None
    language: str
    active_at: int
    result: str | None
    is_off: bool
    is_hidden: bool
    has_left: bool | None  # None unless they have played in that server
    has_seen_deal: bool


class StoredTurn(NamedTuple):
    revision: int
    player_id: int | None
    kind: str
    taken_at: int
    move: str = ""
    is_proven: bool = False
    choices: int = 0
    traps: int = 0


class BoardKey(NamedTuple):
    game_id: int
    channel_id: int
    server_id: int


class OpenBoard(NamedTuple):
    channel_id: int
    server_id: int
    active_at: int
    is_suspended: bool  # nobody can move: the feature is off, or the bot is not in the server


class BoardMessage(NamedTuple):
    channel_id: int
    message_id: int


class PlayerTurn(NamedTuple):
    game_id: int
    revision: int
    taken_at: int


async def add(db: Session, game_id: int, server_id: int, player_id: int, language: str, now: int) -> None:
    sql = """INSERT INTO together_boards (game_id, server_id, started_by, language, active_at)
             VALUES ($1, $2, $3, $4, $5)"""
    await db.write(sql, (game_id, server_id, player_id, language, now))


async def board(db: Session, game_id: int, player_id: int) -> StoredBoard | None:
    sql = """SELECT boards.server_id, started_by, language, active_at, result,
                    EXISTS (SELECT 1 FROM together_off WHERE server_id = boards.server_id),
                    EXISTS (SELECT 1 FROM hidden_members
                            WHERE server_id = boards.server_id AND player_id = $2),
                    (SELECT has_left FROM members WHERE server_id = boards.server_id AND player_id = $2),
                    EXISTS (SELECT 1 FROM help
                            WHERE player_id = $2 AND variant = games.variant AND deal = games.deal)
             FROM together_boards AS boards JOIN games ON games.id = game_id WHERE game_id = $1"""
    return await one(db, StoredBoard, sql, game_id, player_id)


async def turns(db: Session, game_id: int, revision: int) -> list[StoredTurn]:
    """List the turns that led to a revision, even if the game has moved on since."""
    sql = f"""SELECT {columns(StoredTurn)} FROM together_turns
              WHERE game_id = $1 AND revision <= $2 ORDER BY revision"""
    return await every(db, StoredTurn, sql, game_id, revision)


async def names(db: Session, game_id: int, server_id: int, player_id: int) -> dict[int, str]:
    """Return the names that may be shown, of one player and of all who have taken a turn."""
    sql = f"""SELECT id, {name_in("$2")} FROM players
              WHERE id IN (SELECT player_id FROM together_turns WHERE game_id = $1
                           UNION SELECT CAST($3 AS BIGINT))
                AND {may_rank("$2")}"""
    return {row[0]: row[1] for row in await db.rows(sql, (game_id, server_id, player_id)) if row[1]}


async def add_turn(db: Session, game_id: int, turn: StoredTurn) -> None:
    # The player may have been deleted while the referee was thinking.
    values = slots(len(turn) + 1).replace("$3", "(SELECT id FROM players WHERE id = $3)")
    await db.write(
        f"INSERT INTO together_turns (game_id, {columns(StoredTurn)}) VALUES ({values})", (game_id, *turn)
    )


async def note_activity(db: Session, game_id: int, now: int) -> None:
    await db.write("UPDATE together_boards SET active_at = $2 WHERE game_id = $1", (game_id, now))


async def restart_quiet_time(db: Session, server_id: int, now: int) -> None:
    sql = "UPDATE together_boards SET active_at = $2 WHERE server_id = $1 AND result IS NULL"
    await db.write(sql, (server_id, now))


async def set_result(db: Session, game_id: int, result: str) -> None:
    await db.write("UPDATE together_boards SET result = $2 WHERE game_id = $1", (game_id, result))


async def wins(db: Session, server_id: int) -> int:
    sql = "SELECT count(*) FROM together_boards WHERE server_id = $1 AND result = 'won'"
    return (await numbers(db, sql, server_id))[0]


async def open_board(db: Session, game_id: int) -> OpenBoard | None:
    sql = f"""SELECT player_id, boards.server_id, active_at,
                     boards.server_id IN {DORMANT} OR boards.server_id IN (SELECT server_id FROM together_off)
              FROM together_boards AS boards JOIN games ON games.id = game_id
              WHERE game_id = $1 AND result IS NULL"""
    return await one(db, OpenBoard, sql, game_id)


async def turn_takers(db: Session, game_id: int) -> list[int]:
    sql = "SELECT DISTINCT player_id FROM together_turns WHERE game_id = $1 AND player_id IS NOT NULL"
    return await numbers(db, sql, game_id)


async def turns_since(db: Session, player_id: int, since: int) -> list[PlayerTurn]:
    sql = f"SELECT {columns(PlayerTurn)} FROM together_turns WHERE player_id = $1 AND taken_at > $2"
    return await every(db, PlayerTurn, sql, player_id, since)


async def open_messages(db: Session, kind: str, server_id: int) -> list[BoardMessage]:
    sql = """SELECT channel_id, message_id FROM together_boards AS boards
             JOIN messages ON kind = $1 AND messages.server_id = boards.server_id AND item_id = game_id
             WHERE boards.server_id = $2 AND result IS NULL AND message_id IS NOT NULL AND NOT is_gone
             ORDER BY boards.active_at DESC"""
    return await every(db, BoardMessage, sql, kind, server_id)


async def is_on(db: Session, server_id: int) -> bool:
    return await db.row("SELECT 1 FROM together_off WHERE server_id = $1", (server_id,)) is None


async def switch(db: Session, server_id: int, is_on: bool) -> None:
    if is_on:
        await db.write("DELETE FROM together_off WHERE server_id = $1", (server_id,))
    else:
        await db.write("INSERT INTO together_off VALUES ($1) ON CONFLICT DO NOTHING", (server_id,))


EXPORT = [
    Section("together_boards_begun", "game_id, server_id", "together_boards WHERE started_by = $1"),
    numbered("together_turns", "game_id, revision, kind, taken_at, move"),
]
