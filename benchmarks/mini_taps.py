"""CPU, bytes and memory for 200 players in one Mini, and a whole game's tap, beside the last release."""

import asyncio
import random
import shutil
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bastion.engine.aids import collect
from bastion.engine.moves import Move
from bastion.engine.puzzles import Puzzle, mini
from bastion.engine.puzzles.reasons import distinct_moves
from benchmarks.rig.release import release_source
from benchmarks.rig.report import Report
from benchmarks.tap import PLAYERS, cost_of_winning
from tests.support import databases, tables
from tests.support.loopback import Loopback, Reply
from tests.support.routes import routes

CROWD, ROUNDS = 200, 5
DAYS = (date(2027, 3, 1), date(2027, 3, 3), date(2027, 3, 5))  # a Monday, a Wednesday and a Friday
CHANCE_OF_A_MISS = 0.3  # at each step
_PREPARE = f"""
import sys, pathlib
try:
    from tests.support import databases, routes
except ImportError:  # where the release has them
    from benchmarks.rig import databases, routes
databases.prepare(pathlib.Path(sys.argv[1]), routes.routes({PLAYERS}), databases.today())
"""


class Morning(NamedTuple):
    cpu: float  # milliseconds, in all
    pictures: list[int]  # the size of each tap's
    megabytes: float


async def measure(report: Report) -> None:
    """Each Mini is played on a bot that has just started, so that filling its caches is counted."""
    deals, here = routes(PLAYERS), Path(__file__).parents[1]
    mornings: list[tuple[Morning, Morning]] = []
    floors = []
    with release_source() as release, TemporaryDirectory(prefix="bastion-bench-") as folder:
        sources = [
            (each, prepared(each, Path(folder, name))) for name, each in (("new", here), ("old", release))
        ]
        for day in DAYS:
            puzzle = mini(day)
            async with (
                started(*sources[0], puzzle) as new,
                started(*sources[1], puzzle) as old,
                tables.floor() as floor,
            ):
                mornings.append((await morning(new, puzzle), await morning(old, puzzle)))
                floors.append(await cost_of_winning(floor, deals))
                if day == DAYS[-1]:
                    games = [
                        [await cost_of_winning(each, deals) for each in (new, old)] for _ in range(ROUNDS)
                    ]
    ours, theirs = zip(*mornings, strict=True)
    taps = sum(len(route.clicks) for route in deals)
    report.note("Taps, now and in the release", f"{count_taps(ours):,} and {count_taps(theirs):,}")
    report.compare("CPU a tap, against the release", per_tap(ours), per_tap(theirs), "ms", at_most=0.65)
    report.compare("Against the floor bot", per_tap(ours), mean(floors) / taps, "ms", at_most=2.8)
    whole = [sum(each.cpu for each in side) / CROWD / len(DAYS) for side in (ours, theirs)]
    report.compare("CPU a whole Mini, against the release", whole[0], whole[1], "ms")
    size = mean(size for each in ours for size in each.pictures) / 1000
    report.compare("Mean picture, against the target", size, 20, "KB", at_most=1)
    report.note("The release's", f"{mean(size for each in theirs for size in each.pictures) / 1000:.1f} KB")
    growth = max(new.megabytes - old.megabytes for new, old in mornings)
    report.compare("Memory above the release's, against the target", growth, 10, "MB", at_most=1)
    now, before = (median(side) / taps for side in zip(*games, strict=True))
    report.compare("A whole game's tap, against the release", now, before, "ms", at_most=1)


def count_taps(mornings: tuple[Morning, ...]) -> int:
    return sum(len(each.pictures) for each in mornings)


def per_tap(mornings: tuple[Morning, ...]) -> float:
    return sum(each.cpu for each in mornings) / count_taps(mornings)


def prepared(source: Path, database: Path) -> Path:
    """Make a database in the format of that source."""
    subprocess.run([sys.executable, "-c", _PREPARE, str(database)], cwd=source, check=True)
    return database


@asynccontextmanager
async def started(source: Path, template: Path, puzzle: Puzzle) -> AsyncIterator[tables.Table]:
    """Start the bot from that source, on a copy of the database in which the puzzle is the Mini."""
    with TemporaryDirectory(prefix="bastion-bench-") as folder:
        database = Path(shutil.copy(template, Path(folder, "bastion.sqlite3")))
        databases.query(database, "UPDATE minis SET puzzle = ?", puzzle.write())
        async with tables.bastion_on(database, PYTHONPATH=str(source)) as table:
            yield table


async def morning(table: tables.Table, puzzle: Puzzle) -> Morning:
    cpu, pictures = 0.0, list[int]()
    for _ in range(CROWD // PLAYERS):  # as many at once as in `tap`
        players = [MiniPlayer(table.discord, next(table.users), pictures) for _ in range(PLAYERS)]
        await asyncio.gather(*(player.begin() for player in players))
        cpu += await table.cpu_during(player.solve(puzzle) for player in players)
    return Morning(cpu, pictures, table.bot.megabytes())


class MiniPlayer:
    """A player who taps the buttons, and now and then tries a wrong move first."""

    board: Reply

    def __init__(self, discord: Loopback, user: int, pictures: list[int]) -> None:
        self._discord, self._user, self._pictures = discord, user, pictures

    async def begin(self) -> None:
        warm_up = await self._discord.slash(self._user, "mini")
        self.board = await self._discord.click(self._user, warm_up, "Skip")

    async def solve(self, puzzle: Puzzle) -> None:
        chance, position = random.Random(self._user), puzzle.position
        while not position.is_won:
            moves = [move for _, card in position.tops() for move in distinct_moves(position, card)]
            right = [move for move in moves if puzzle.is_right(position, move)]
            wrong = [move for move in moves if move not in right]
            if wrong and chance.random() < CHANCE_OF_A_MISS:
                await self._play(chance.choice(wrong))
            await self._play(move := chance.choice(right))
            position = collect(position.play(move))[0]
        if "Solved" not in self.board.text:
            raise LookupError(self.board.text)

    async def _play(self, move: Move) -> None:
        await self._tap(self.board.buttons[move.card.label]["custom_id"])
        if "Cancel" in self.board.buttons:  # the release plays a card that has one place at once
            ids = (button["custom_id"] for button in self.board.buttons.values())
            await self._tap(next(each for each in ids if each.endswith(f":{move}")))

    async def _tap(self, custom_id: str) -> None:
        self.board = await (await self._discord.send_id(self._user, self.board, custom_id)).reply()
        self._pictures.append(sum(map(len, self.board.files.values())))
