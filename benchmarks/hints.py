"""Fifty hints at once, each a search of its own, while 200 other players tap."""

import asyncio

from benchmarks.rig.report import Report
from tests.support import databases, tables
from tests.support.crowds import tap_steadily
from tests.support.players import Player
from tests.support.routes import routes

HINTS, TAPPERS, SECONDS = 50, 200, 10


async def measure(report: Report) -> None:
    deals = routes(HINTS)
    async with tables.bastion(deals) as table:
        databases.forget_lines(table.database)
        askers, players = await table.seat(deals), await table.seat(deals, TAPPERS)
        quiet = await tap_steadily(players, SECONDS)
        tapping = asyncio.create_task(tap_steadily(players, SECONDS))
        waits = await asyncio.gather(*map(seconds_for_a_hint, askers))
        busy = await tapping
    given = sorted(wait for wait in waits if wait is not None)
    report.none("Hints refused", HINTS - len(given), HINTS)
    report.note("The first hint, and the last", f"{given[0]:.1f} s, {given[-1]:.1f} s")
    report.compare("Taps' p99, against no hints", busy.percentile(0.99), quiet.percentile(0.99), "ms")
    report.none("Taps missed or refused", busy.failed, busy.taps)


async def seconds_for_a_hint(player: Player) -> float | None:
    hint = await player.discord.send_click(player.user, player.board, "Hint")
    reply = await hint.reply()
    return hint.age if "Play hint" in reply.buttons else None
