"""Another player's tap while one player repeats the dearest things that the limits allow."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from datetime import timedelta
from itertools import count, cycle
from statistics import median

from benchmarks.growth import way_round
from benchmarks.rig.report import Report
from tests.support import databases, tables
from tests.support.loopback import Loopback, Reply
from tests.support.players import Player
from tests.support.routes import Route, routes

MISTAKES, ROUNDS, TAPS = 980, 4, 15
MAKERS = 8
_MOVES_TYPED_AT_ONCE = 100
_SECONDS_BETWEEN_TAPS = 0.03
_REVIEWER, _TYPIST = 1, 2

Request = Callable[[], Awaitable[object]]


async def measure(report: Report) -> None:
    deals = routes(ROUNDS * 2 + 1)
    route = next(filter(way_round, deals))
    async with tables.bastion(deals) as table:
        discord = table.discord
        (tapper,) = await table.seat(deals[:1])
        for name, request in (await _dear_requests(discord, route)).items():
            alone, beside = await _waits(tapper.tap, TAPS, [request])
            report.compare(name, beside, alone, "ms", at_most=2)

        databases.forget_lines(table.database)
        days = (str(databases.today() - timedelta(ago)) for ago in count(10))
        makers = [await _making_minis(discord, user, days.__next__) for user in range(10, 10 + MAKERS)]
        alone, beside = await _waits(await _hinting(table, deals), 3, makers)
        report.compare(f"A hint, while {MAKERS} ask for unstored Minis", beside, alone, "ms", at_most=2)


async def _dear_requests(discord: Loopback, route: Route) -> dict[str, Request]:
    turn, there_and_back = way_round(route) or (0, [])
    moves = [str(move) for move in (*route.moves[:turn], *there_and_back * MISTAKES, *route.moves[turn:])]

    async def type_in(user: int, moves: Sequence[str]) -> Reply:
        await discord.slash(user, "play", deal=route.deal)
        for at in range(0, len(moves), _MOVES_TYPED_AT_ONCE):
            board = await discord.slash(user, "move", moves=" ".join(moves[at : at + _MOVES_TYPED_AT_ONCE]))
        return board

    review = await discord.click(_REVIEWER, await type_in(_REVIEWER, moves), "Review")
    late = await discord.click(_REVIEWER, await discord.click(_REVIEWER, review, "End"), "Back")
    long_game = await type_in(_TYPIST, moves[: turn + 2 * MISTAKES - _MOVES_TYPED_AT_ONCE])
    too_far = " ".join([*map(str, there_and_back * (_MOVES_TYPED_AT_ONCE // 2 - 1)), "AS>a", "AS>a"])
    back_and_forth = cycle(("Restart", "Undo"))

    async def restart_or_undo() -> None:
        nonlocal long_game
        long_game = await discord.click(_TYPIST, long_game, next(back_and_forth))

    return {
        f"A step in a review of {MISTAKES} mistakes": lambda: discord.click(_REVIEWER, late, "Back"),
        "The longest list of moves, refused at its end": lambda: discord.slash(
            _TYPIST, "move", moves=too_far
        ),
        "A hint in the longest game": lambda: discord.slash(_TYPIST, "hint"),
        "Restart and Undo in the longest game": restart_or_undo,
        "/stats": lambda: discord.slash(_REVIEWER, "stats"),
    }


async def _making_minis(discord: Loopback, user: int, next_day: Callable[[], str]) -> Request:
    await discord.slash(user, "play")  # so that they are spared the warm-up
    return lambda: discord.slash(user, "mini", day=next_day())


async def _hinting(table: tables.Table, deals: Sequence[Route]) -> Request:
    """Return a request for a hint that needs the same search each time."""
    players: list[Player] = await table.seat(deals[:1], ROUNDS * 2 * 3 + 1)
    waiting = iter(players)

    async def hint() -> None:
        player = next(waiting)
        await table.discord.click(player.user, player.board, "Hint")

    await hint()  # which starts the worker
    return hint


async def _waits(request: Request, times: int, others: Sequence[Request]) -> tuple[float, float]:
    """Return the median wait alone, and beside others who each ask again as soon as they are answered."""
    alone, beside = list[float](), list[float]()

    async def time_it(waits: list[float]) -> None:
        for _ in range(times):
            await asyncio.sleep(_SECONDS_BETWEEN_TAPS)
            started = time.perf_counter()
            await request()
            waits.append((time.perf_counter() - started) * 1000)

    async def repeat(other: Request, is_over: asyncio.Event) -> None:
        while not is_over.is_set():
            await other()

    for _ in range(ROUNDS):
        await time_it(alone)
        is_over = asyncio.Event()
        repeating = asyncio.gather(*(repeat(other, is_over) for other in others))
        await time_it(beside)
        is_over.set()
        await repeating
    return median(alone), median(beside)
