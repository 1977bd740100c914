"""How long a move at a group's table takes to reach 20 other seated players, against one."""

import asyncio
import time
from statistics import median, quantiles

from aiohttp import ClientSession

from benchmarks.rig.hosted import Hosted, hosting
from benchmarks.rig.report import Report
from tests.support.group_boards import post_board
from tests.support.routes import Route, routes
from tests.support.sitters import Sitter

WATCHERS, GAMES = 20, 3
_SECONDS_BETWEEN_MOVES = 0.15


async def measure(report: Report) -> None:
    deals = routes(GAMES)
    few, many = [], []
    async with hosting(deals) as hosted, ClientSession() as http:
        await _play(hosted, http, deals[0], 1)  # starts the referee's process
        for route in deals:
            few += await _play(hosted, http, route, 1)
            many += await _play(hosted, http, route, WATCHERS)
    report.note("Moves timed, each way", f"{len(many)}, from sending one until the last seat has it")
    report.compare(f"To {WATCHERS} seats against one, median", median(many), median(few), "ms", at_most=3)
    report.compare("The same, 90th percentile", quantiles(many, n=10)[-1], quantiles(few, n=10)[-1], "ms")


async def _play(hosted: Hosted, http: ClientSession, route: Route, watchers: int) -> list[float]:
    """Win a game in turns, and give each move's milliseconds."""
    discord, users = hosted.table.discord, [next(hosted.table.users) for _ in range(watchers + 1)]
    board = await post_board(discord, users[0], route.deal)
    seats = []
    for user in users:
        reply = await (await discord.send_id(user, board, board.buttons["Table"]["custom_id"])).reply()
        address, _, secret = str(reply.buttons["Open the table"]["url"]).partition("/#")
        seats.append(Sitter(http, address))
        await seats[-1].keep_trying(link=secret)
    times = []
    for turn, move in enumerate(route.moves):
        await asyncio.sleep(_SECONDS_BETWEEN_MOVES)
        mover, start = seats[turn % len(seats)], time.perf_counter()
        arrivals = [_arrival(seat, mover.scene["board"]) for seat in seats if seat is not mover]
        _, arrived = await asyncio.gather(mover.move(*move), asyncio.gather(*arrivals))
        times.append((max(arrived) - start) * 1000)
    if any(seat.scene["state"] != "won" for seat in seats):
        raise AssertionError(f"deal {route.deal} was not won at every seat")
    for seat in seats:
        await seat.leave()
    return times


async def _arrival(seat: Sitter, before: list[int]) -> float:
    await seat.until(lambda: seat.scene["board"] != before)
    return time.perf_counter()
