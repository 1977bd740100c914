"""Resident memory of all the bot's processes: idle against a fresh floor bot, and over 100,000 taps."""

import asyncio
from collections.abc import Sequence

from benchmarks.rig.report import Report
from tests.support import tables
from tests.support.loopback import until
from tests.support.routes import Route, routes

PLAYERS, FEW_TAPS, MANY_TAPS = 50, 10_000, 100_000
_FLAT = 1.05


async def measure(report: Report) -> None:
    deals = routes(PLAYERS + 1)
    unsolved = deals.pop()
    async with tables.floor() as floor:
        idle_floor = floor.bot.megabytes()
    async with tables.bastion(deals) as table:
        report.compare("Idle, just started", table.bot.megabytes(), idle_floor, "MB", at_most=2)
        await play(table, deals, FEW_TAPS)
        early = table.bot.megabytes()
        await play(table, deals, MANY_TAPS - FEW_TAPS)
        name = f"After {MANY_TAPS:,} taps, against {FEW_TAPS:,}"
        report.compare(name, table.bot.megabytes(), early, "MB", at_most=_FLAT)

        await table.player(unsolved).sit_down()
        report.note("With a solver process running", f"{table.bot.megabytes():.0f} MB")
        await until(lambda: not table.bot.workers(), 300)
        rested = table.bot.megabytes()
    report.compare("Idle again, against a fresh floor bot", rested, idle_floor, "MB", at_most=2)


async def play(table: tables.Table, deals: Sequence[Route], taps: int) -> None:
    """Whole games, each by a player who is new to the bot, so that nothing kept a player or game can hide."""
    while taps > 0:
        players = await table.seat(deals)
        await asyncio.gather(*(player.win() for player in players))
        taps -= sum(player.taps for player in players)
