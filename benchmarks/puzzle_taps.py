"""CPU for a judged move against an ordinary tap, and the next puzzle for 200 players at once."""

import asyncio
from statistics import median

from bastion.engine.puzzles import Puzzle
from benchmarks.loopback import Reply
from benchmarks.rig import databases, tables
from benchmarks.rig.report import Report
from benchmarks.rig.routes import routes
from benchmarks.tap import PLAYERS, cost_of_winning

ROUNDS, CROWD, PUZZLES_EACH = 7, 200, 5
SECONDS_A_TAP = 2  # as in `crowd`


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
