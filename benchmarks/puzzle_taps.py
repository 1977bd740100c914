"""CPU for a judged move against an ordinary tap, the wait for a miss, and 200 players at once."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from statistics import median

from bastion.engine.puzzles import Puzzle
from benchmarks.rig.report import Report
from benchmarks.tap import PLAYERS, cost_of_winning
from tests.support import databases, tables
from tests.support.loopback import Reply
from tests.support.loopback.interactions import DEADLINE, Interaction
from tests.support.routes import Route, routes

ROUNDS, CROWD, PUZZLES_EACH = 7, 200, 5
SECONDS_A_TAP = 2  # as in `crowd`

Send = Callable[[], Awaitable[Interaction]]


class Solver:
    """Misses once in each puzzle, and then plays it right. Every click is a judged move."""

    def __init__(self, table: tables.Table) -> None:
        self.discord, self.user, self._database = table.discord, next(table.users), table.database
        self.moves = self.deferrals = 0

    async def begin(self, number: int | None = None) -> Reply:
        asked = await self.discord.send_slash(self.user, "puzzle", **({"number": number} if number else {}))
        board = await asked.reply()
        self.deferrals += asked.was_deferred
        return board

    async def solve(self, board: Reply, pause: float = 0) -> None:
        number = int(board.text.split()[1])
        ((stored,),) = databases.query(self._database, "SELECT puzzle FROM puzzles WHERE number = ?", number)
        puzzle = Puzzle.read(stored)
        position = puzzle.position
        wrong = next(move for move in position.legal_moves() if not puzzle.is_right(position, move))
        for move in (wrong, *puzzle.solution()):
            await asyncio.sleep(pause)
            board_id = board.buttons["Hint"]["custom_id"].removeprefix("hint:")
            board = await (await self.discord.send_id(self.user, board, f"put:{board_id}:{move}")).reply()
            self.moves += 1
        if "Solved" not in board.text:
            raise LookupError(board.text)


async def measure(report: Report) -> None:
    deals = routes(PLAYERS)
    await measure_misses(report, deals)
    taps = sum(len(route.clicks) for route in deals)
    async with tables.bastion(deals) as table:
        judged, ordinary = [], []
        for _ in range(ROUNDS):
            solvers = [Solver(table) for _ in range(CROWD)]
            boards = [await solver.begin(number) for number, solver in enumerate(solvers, start=1)]
            spent = 0.0
            for first in range(0, CROWD, PLAYERS):  # as many at once as make the ordinary taps
                group = slice(first, first + PLAYERS)
                spent += await table.cpu_during(map(Solver.solve, solvers[group], boards[group]))
            judged.append(spent / sum(solver.moves for solver in solvers))
            ordinary.append(await cost_of_winning(table, deals) / taps)
        report.compare(
            "CPU a judged move, against a tap", median(judged), median(ordinary), "ms", at_most=1.5
        )
        report.none("Solver processes started", len(table.bot.workers()), 1)

        crowd, waits = [Solver(table) for _ in range(CROWD)], []

        async def keep_solving(solver: Solver, delay: float) -> None:
            await asyncio.sleep(delay)
            for _ in range(PUZZLES_EACH):
                board = await solver.begin()
                waits.append(board.seconds)
                await solver.solve(board, SECONDS_A_TAP)

        await asyncio.gather(*map(keep_solving, crowd, (SECONDS_A_TAP * at / CROWD for at in range(CROWD))))
        report.none("Next puzzles that were not ready", sum(solver.deferrals for solver in crowd), len(waits))
        report.note("Their wait", f"median {median(waits):.2f} s, most {max(waits):.2f} s")

        rush = await asyncio.gather(*(solver.begin() for solver in crowd), return_exceptions=True)
    in_time = [board.seconds for board in rush if isinstance(board, Reply)]
    report.note(f"Answered, of {CROWD} who ask in one instant", f"{len(in_time)}, in {max(in_time):.2f} s")


async def measure_misses(report: Report, deals: list[Route]) -> None:
    """Time misses that the bot has not met before, each next to a plain tap, and then rushes of them."""
    async with tables.bastion(deals) as table:
        players, misses, taps = await table.seat(deals, CROWD), [], []
        for number, player in enumerate(players, start=1):
            misses.append((await _answer(await _ready_to_miss(table, number, 0))).seconds)
            taps.append((await player.tap()).seconds)
        report.compare(
            "Wait for a miss, against a tap", 1000 * median(misses), 1000 * median(taps), "ms", at_most=3
        )

        await _rush(table, "plain taps", [player.send_tap for player in players], report)
        for name, numbers in (
            ("misses in one Mini", [None] * CROWD),
            ("misses in 200 puzzles", range(1, CROWD + 1)),
        ):
            sends = [await _ready_to_miss(table, each, at + 1) for at, each in enumerate(numbers)]
            await _rush(table, name, sends, report)


async def _ready_to_miss(table: tables.Table, number: int | None, which: int) -> Send:
    """Return a new player that puzzle, or else the Mini, and give back the sending of a wrong move."""
    solver = Solver(table)
    discord, user = solver.discord, solver.user
    if number:
        board = await solver.begin(number)
    else:
        warm_up = await (await discord.send_slash(user, "mini")).reply()
        board = await (await discord.send_id(user, warm_up, warm_up.buttons["Skip"]["custom_id"])).reply()
    board_id = board.buttons["Hint"]["custom_id"].removeprefix("hint:")
    game_id = int(board_id.partition(".")[0])
    ((stored,),) = databases.query(table.database, "SELECT puzzles FROM games WHERE id = ?", game_id)
    puzzle = Puzzle.read(stored)
    wrong = [move for move in puzzle.position.legal_moves() if not puzzle.is_right(puzzle.position, move)]
    return partial(discord.send_id, user, board, f"put:{board_id}:{wrong[which % len(wrong)]}")


async def _answer(send: Send) -> Reply:
    return await (await send()).reply()


async def _rush(table: tables.Table, name: str, sends: Sequence[Send], report: Report) -> None:
    before = table.bot.cpu_seconds()
    answers = await asyncio.gather(*map(_answer, sends), return_exceptions=True)
    waits = [each.seconds for each in answers if isinstance(each, Reply) and each.seconds < DEADLINE]
    report.none(f"Late, of {name} in one instant", len(sends) - len(waits), len(sends))
    spent = table.bot.cpu_seconds() - before
    report.note("  The last answer; the bot's CPU", f"{max(waits):.2f} s; {spent:.2f} s")
