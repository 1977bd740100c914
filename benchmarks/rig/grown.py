"""A server of any size: one player's real day, copied over more days and then over more players."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from bastion.app import App
from bastion.core.command import Command
from bastion.core.commands.moves import MakeMoves
from bastion.core.player import THE_BOT, Player
from bastion.core.views import Board, BoardId
from bastion.engine.moves import Move
from bastion.engine.puzzles import Puzzle
from bastion.features.daily.commands import OpenDaily
from bastion.features.posts import commands as posts
from bastion.features.practice.commands.games import Deal
from bastion.features.practice.mode import DealRequest
from bastion.features.puzzles.commands import OpenMini, OpenPuzzle
from bastion.features.servers.commands.setup import SaveSetup, SetupRequest
from bastion.features.shares.commands import Share, ShareArrived
from bastion.features.together.commands import StartTogether
from bastion.services.solver.worker_pool import WorkerPool
from benchmarks.growth import way_round
from data.address import PostgresUrl
from data.storage import open_database
from tests.support import databases
from tests.support.routes import Route, route_of

View = TypeVar("View")

TODAY = date(2026, 12, 17)
SERVER, CHANNEL = 10**17, 10**17 + 1
VETERAN = Player(1, SERVER, is_admin=True, name="Ada")
_MOVES_TYPED_AT_ONCE = 100
_NOT_FOR_OTHERS = ("together_turns", "challenges", "shares", "jobs")


class Size(NamedTuple):
    players: int
    days: int  # each with a Mini, a full deal, a practice game and a puzzle
    turns: int  # of a long game


class _Inline(WorkerPool):
    """Runs searches in this process, so that their cost is counted."""

    async def _result(self, queue: object, due: float, job: Any) -> Any:
        return job.function(*job.arguments)


@dataclass
class Grown:
    """The door of a database, with a clock that moves only when it is told to."""

    app: App
    size: Size
    route: Route  # of the long games
    now: datetime = datetime(TODAY.year, TODAY.month, TODAY.day, 1, tzinfo=UTC)

    @staticmethod
    async def open(database: Path | PostgresUrl, size: Size, route: Route) -> "Grown":
        clock: Callable[[], datetime] = lambda: grown.now  # noqa: E731
        grown = Grown(App(await open_database(database), _Inline(1), clock), size, route)
        grown.app.book.par_budget = 0
        return grown

    async def do(self, command: Command[View], player: Player = VETERAN) -> View:
        return await self.app.door.do(player, command)

    async def value(self, sql: str, *values: object) -> Any:
        return (await self.app.db.rows(sql, values))[0][0]

    async def type(self, moves: list[Move], player: Player = VETERAN) -> Board:
        for at in range(0, len(moves), _MOVES_TYPED_AT_ONCE):
            text = " ".join(map(str, moves[at : at + _MOVES_TYPED_AT_ONCE]))
            board = await self.do(MakeMoves(None, text), player)
        return board

    async def solve(self, board: Board, player: Player = VETERAN) -> Board:
        puzzle = Puzzle.read(await self.value("SELECT puzzles FROM games WHERE id = $1", board.id.game_id))
        return await self.type([move for move in puzzle.solution() if not move.goes_home], player)

    def detour(self, turns: int) -> tuple[list[Move], list[Move]]:
        """Return the route's start with so many idle turns after it, and the rest of the route."""
        turn, there_and_back = way_round(self.route) or (0, [])
        return [*self.route.moves[:turn], *there_and_back * (turns // 2)], [*self.route.moves[turn:]]


async def grow(database: Path, size: Size, route: Route) -> None:
    """Fill a database that `databases.prepare` has made for TODAY."""
    grown = await Grown.open(database, size, route)
    try:
        await _play_a_day(grown)
    finally:
        await grown.app.close()
    with databases.connect(database) as connection:
        connection.execute("BEGIN")
        _copy_days(connection, size.days)
        _copy_players(connection, size.players)
        connection.execute("COMMIT")


async def _play_a_day(grown: Grown) -> None:
    await grown.do(SaveSetup(SetupRequest(CHANNEL, hour=0)))
    await grown.solve(await grown.do(OpenMini(skips_warm_up=True)))
    await grown.solve(await grown.do(OpenPuzzle()))
    await grown.do(OpenDaily())
    await grown.type([*route_of((await grown.app.calendar.deal_of(TODAY)).deal).moves])
    owed = await grown.do(posts.see_due_post(SERVER), THE_BOT)
    assert owed
    for step in (
        posts.begin_post(owed),
        posts.see_daily_post(SERVER, TODAY),
        posts.finish_post(SERVER, TODAY, 1),
    ):
        await grown.do(step, THE_BOT)

    start, rest = grown.detour(grown.size.turns)
    await grown.do(Deal(DealRequest(deal=grown.route.deal)))
    won = await grown.type(start + rest)
    await grown.do(Share(BoardId(won.id.game_id), CHANNEL, "en", no_picture))
    await grown.do(ShareArrived(won.id.game_id, CHANNEL))

    board = await grown.do(StartTogether("en", CHANNEL, deal=grown.route.deal))
    pair = cycle([VETERAN, Player(2, SERVER)])
    for move in grown.detour(grown.size.turns // 3)[0]:
        board = await grown.do(MakeMoves(board.id, str(move)), next(pair))


def no_picture(*_: object) -> bytes:
    return b""


def _tables_with(connection: sqlite3.Connection, column: str) -> list[str]:
    sql = """SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
             WHERE tables.type = 'table' AND columns.name = ?"""
    return [name for (name,) in connection.execute(sql, (column,))]


def _copy(connection: sqlite3.Connection, table: str, where: str, **changes: str) -> None:
    """Copy rows, with those of the changes that name a column. Each copy gets an `id` of its own."""
    names = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(({"id": "NULL"} | changes).get(name, name) for name in names)
    connection.execute(f"INSERT OR IGNORE INTO {table} SELECT {values} FROM {table} WHERE {where}")


def _copy_days(connection: sqlite3.Connection, days: int) -> None:
    dated = _tables_with(connection, "day")
    for ago in range(1, days):
        day = TODAY - timedelta(ago)
        earlier = {name: f"{name} - {ago * 86_400_000}" for name in ("won_at", "ended_at")}
        earlier |= {"day": f"'{day}'", "entered_on": f"'{day}'", "slot": f"replace(slot, day, '{day}')"}
        for table in dated:
            _copy(connection, table, f"day = '{TODAY}'", **earlier)
        for table in ("messages", "message_names"):
            _copy(connection, table, f"item_id = {TODAY:%Y%m%d}", item_id=f"{day:%Y%m%d}")
        first_win = "id = (SELECT min(id) FROM games WHERE kind = 'daily')"
        _copy(connection, "games", first_win, kind="'practice'", state="'won'", slot="'practice'", day="NULL")
        another = {"number": f"number + {1000 + ago}", "sequence": str(ago), "is_won": str(ago % 2)}
        _copy(connection, "puzzle_tries", "sequence = 0", **another)
    connection.execute(f"UPDATE totals SET days = {days}, points = points * {days}")


def _copy_players(connection: sqlite3.Connection, players: int) -> None:
    tables = [table for table in _tables_with(connection, "player_id") if table not in _NOT_FOR_OTHERS]
    for number in range(2, players + 1):
        own = {"player_id": str(number), "points": f"points - {number % 7}", "won_at": f"won_at + {number}"}
        _copy(connection, "players", "id = 1", id=str(number), last_game="NULL", main_game="NULL")
        for table in tables:
            _copy(connection, table, "player_id = 1" + " AND day IS NOT NULL" * (table == "games"), **own)
