"""How long a hint and a new game take behind forty long reviews, against the same with none."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Iterator
from itertools import count, islice
from statistics import median

from bastion import deal, solve
from benchmarks.rig.report import Report
from tests.support import databases, tables
from tests.support.loopback import Reply
from tests.support.routes import routes

REVIEWS, ASKERS, ROUNDS = 40, 20, 3
_LONG_WIN = range(55, 71)  # moves
_FIRST_UNRATED_DEAL = 5_001

Waits = dict[str, list[float]]


async def measure(report: Report) -> None:
    wins = list(islice(long_wins(), REVIEWS))
    alone: Waits = defaultdict(list)
    behind: Waits = defaultdict(list)
    still_running = []
    for _ in range(ROUNDS):
        await ask_behind([], alone)
        still_running.append(await ask_behind(wins, behind))
    report.note("Reviews still waiting after the last ask", f"{min(still_running)} of {REVIEWS}, at least")
    for name, waits in behind.items():
        report.compare(f"{name}, median", median(waits), median(alone[name]), "ms", at_most=1.5)


def long_wins() -> Iterator[tuple[int, str]]:
    """The first win that a search finds wanders, as a person's does."""
    for number in count(1_001):
        moves = [move for move in solve(deal(number)).moves if not move.goes_home]
        if len(moves) in _LONG_WIN:
            yield number, " ".join(map(str, moves))


async def ask_behind(wins: list[tuple[int, str]], waits: Waits) -> int:
    """On a new bot, so that no answer is remembered. Returns how many reviews outlasted the asking."""

    async def timed(name: str, asking: Awaitable[Reply], button: str) -> None:
        started = time.perf_counter()
        if button not in (reply := await asking).buttons:
            raise SystemExit(f"{name} was refused: {reply.text}")
        waits[name].append((time.perf_counter() - started) * 1000)

    deals = routes(ASKERS + 1)
    async with tables.bastion(deals) as table:
        discord, won = table.discord, []
        databases.forget_lines(table.database)
        first, *askers = await table.seat(deals)
        for user, (number, line) in enumerate(wins, start=1):
            await discord.slash(user, "play", deal=number)
            won.append((user, await discord.slash(user, "move", moves=line)))
        # The worker's start and the stock's unpacking are no part of either figure.
        await discord.click(first.user, first.board, "Hint")
        await discord.slash(next(table.users), "play")
        clicks = [await discord.send_click(user, board, "Review") for user, board in won]
        await asyncio.gather(*(click.acknowledged() for click in clicks))
        reviews = [asyncio.create_task(click.reply()) for click in clicks]
        for number, player in enumerate(askers, start=_FIRST_UNRATED_DEAL):
            await timed("A hint", discord.click(player.user, player.board, "Hint"), "Play hint")
            await timed("/play", discord.slash(next(table.users), "play"), "Undo")
            await timed(
                "/play of a deal to be rated", discord.slash(next(table.users), "play", deal=number), "Undo"
            )
        return sum(review.cancel() for review in reviews)
