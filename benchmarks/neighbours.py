"""Another player's tap while one player repeats the dearest things, as often as the limits allow."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from datetime import timedelta
from itertools import cycle
from statistics import median
from typing import NamedTuple

from bastion.core.limits import HINTS, TURNS_A_GAME, TYPED_CHARACTERS
from bastion.engine.notation.tokens import MAX_LENGTH
from bastion.features.reviews.commands import STEPS
from benchmarks.growth import way_round
from benchmarks.rig.report import Report
from tests.support import databases, tables
from tests.support.loopback import Loopback, Reply
from tests.support.routes import Route, routes

MISTAKES, ROUNDS, TAPS = 980, 4, 25
MAKERS, HINTS_TIMED = 8, 15
_MOVES_TYPED_AT_ONCE = 100
_SECONDS_BETWEEN_TAPS = 0.03
_REVIEWER, _TYPIST, _FIRST_MAKER = 1, 2, 10

Request = Callable[[], Awaitable[object]]


class Dear(NamedTuple):
    name: str
    request: Request
    a_minute: float | None = None  # with no limit, it is sent again as soon as it is answered
    at_most: float | None = 2


async def measure(report: Report) -> None:
    deals = routes(9)
    async with tables.bastion(deals) as table:
        tapper, other = await table.seat(deals[:2])
        dear_things = await _dear_things(table.discord, next(filter(way_round, deals)))
        for dear in (Dear("For comparison, a tap with no pause", other.tap, at_most=None), *dear_things):
            alone, beside = list[float](), list[float]()
            for _ in range(ROUNDS):
                alone += await _waits(tapper.tap, TAPS)
                is_over = asyncio.Event()
                repeating = asyncio.create_task(_repeat(dear, is_over))
                beside += await _waits(tapper.tap, TAPS)
                is_over.set()
                await repeating
            report.compare(dear.name, median(beside), median(alone), "ms", at_most=dear.at_most)
        await _hints_beside_makers(report, table, deals[0])


async def _dear_things(discord: Loopback, route: Route) -> list[Dear]:
    turn, there_and_back = way_round(route) or (0, [])
    moves = [str(move) for move in (*route.moves[:turn], *there_and_back * MISTAKES, *route.moves[turn:])]

    async def type_in(user: int, moves: Sequence[str]) -> Reply:
        await discord.slash(user, "play", deal=route.deal)
        for at in range(0, len(moves), _MOVES_TYPED_AT_ONCE):
            board = await discord.slash(user, "move", moves=" ".join(moves[at : at + _MOVES_TYPED_AT_ONCE]))
        return board

    review = await discord.click(_REVIEWER, await type_in(_REVIEWER, moves), "Review")
    late = await discord.click(_REVIEWER, review, "End")
    long_game = await type_in(_TYPIST, moves[: turn + 2 * MISTAKES])
    there = " ".join(map(str, there_and_back)) + " "
    longest = (there * (MAX_LENGTH // len(there))).strip()  # played whole, and then refused as too many turns
    assert 2 * MISTAKES + len(longest.split()) > TURNS_A_GAME
    back_and_forth = cycle(("Restart", "Undo"))

    async def step() -> Reply:
        return await discord.click(_REVIEWER, late, "Back")

    async def restart_or_undo() -> None:
        nonlocal long_game
        long_game = await discord.click(_TYPIST, long_game, next(back_and_forth))

    return [
        Dear(f"A step in a review of {MISTAKES} mistakes", step, STEPS.a_minute),
        Dear("  The same, in a burst with no pause", step, at_most=None),
        Dear(
            "The longest list of moves",
            lambda: discord.slash(_TYPIST, "move", moves=longest),
            TYPED_CHARACTERS.a_minute / MAX_LENGTH,
        ),
        Dear("A hint in the longest game", lambda: discord.slash(_TYPIST, "hint"), HINTS.a_minute),
        Dear("Restart and Undo in the longest game", restart_or_undo),
        Dear("/stats", lambda: discord.slash(_REVIEWER, "stats")),
    ]


async def _hints_beside_makers(report: Report, table: tables.Table, route: Route) -> None:
    discord = table.discord
    databases.forget_lines(table.database)  # so that each hint needs the same search
    askers = iter(await table.seat([route], 2 * HINTS_TIMED + 1))

    async def hint() -> None:
        player = next(askers)
        await discord.click(player.user, player.board, "Hint")

    async def open_minis(user: int) -> None:
        for ago in range(user, 300, MAKERS):
            day = databases.today() - timedelta(ago)
            await (await discord.send_id(user, carrier, f"skip-warm-up:{day}")).reply()

    await hint()  # which starts the worker
    alone, carrier = await _waits(hint, HINTS_TIMED), await discord.slash(_FIRST_MAKER, "play")
    makers = [asyncio.create_task(open_minis(_FIRST_MAKER + number)) for number in range(MAKERS)]
    beside = await _waits(hint, HINTS_TIMED)
    if sum(maker.cancel() for maker in makers) < MAKERS:
        raise SystemExit("The Minis were made or refused before the last hint.")
    report.compare(
        f"A hint, while {MAKERS} open unstored Minis", median(beside), median(alone), "ms", at_most=2
    )


async def _waits(request: Request, times: int) -> list[float]:
    waits = []
    for _ in range(times):
        await asyncio.sleep(_SECONDS_BETWEEN_TAPS)
        started = time.perf_counter()
        await request()
        waits.append((time.perf_counter() - started) * 1000)
    return waits


async def _repeat(dear: Dear, is_over: asyncio.Event) -> None:
    while not is_over.is_set():
        await asyncio.gather(dear.request(), asyncio.sleep(60 / dear.a_minute if dear.a_minute else 0))
