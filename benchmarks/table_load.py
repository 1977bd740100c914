"""1,000 open tables, 200 of them playing: their memory, a tap in Discord beside them, and `kill -9`."""

import asyncio
import random
import time
from contextlib import suppress
from statistics import median

import aiohttp
import psutil  # type: ignore[import-untyped, unused-ignore]

from benchmarks.rig.hosted import Hosted, hosting
from benchmarks.rig.report import Report
from tests.support.players import Player
from tests.support.relay import free_port
from tests.support.routes import UNDO, routes
from tests.support.sitters import Json, Sitter

TABLES, PLAYING, STALLED, KILLS = 1000, 200, 400, 3
_DEALS, _TAPS = 20, 60
_MOST_SECONDS_TO_THINK = 2.0  # so each player makes a move a second


class Dragger:
    """Plays to and fro, and sends an unanswered request again after a lost connection, as the page does."""

    def __init__(self, player: Player, sitter: Sitter) -> None:
        self.player, self.sitter, self._chance = player, sitter, random.Random(player.user)
        self.turns = 0  # that were answered
        self._unanswered: Json | None = None

    async def play(self) -> None:
        with suppress(ConnectionError, aiohttp.ClientError):
            while True:
                await asyncio.sleep(self._chance.uniform(0, _MOST_SECONDS_TO_THINK))
                click, history = self.player.route.to_and_fro(self.turns)
                card, to = map(str, self.player.route.moves[history.turns])
                action = {"do": "undo"} if click is UNDO else {"do": "move", "card": card, "to": to}
                self._unanswered = {"action": action, "board": self.sitter.scene["board"]}
                await self.finish()

    async def finish(self, *, again: bool = False) -> None:
        if self._unanswered:
            await self.sitter.request(**self._unanswered, again=again)
            self.turns, self._unanswered = self.turns + 1, None


async def measure(report: Report) -> None:
    deals, port = routes(_DEALS), free_port()
    async with hosting(deals, port) as hosted:
        table = hosted.table
        tapper, *players = await table.seat(deals, TABLES + 1)
        quiet, before = await _tap_time(tapper), _kilobytes(hosted)
        sitters = await hosted.sit(players)
        draggers = list(map(Dragger, players[:PLAYING], sitters))
        lost = miscounted = 0
        for kill in range(KILLS):
            tasks = [asyncio.create_task(dragger.play()) for dragger in draggers]
            tasks += [asyncio.create_task(_sit_idle(sitter)) for sitter in sitters[PLAYING:]]
            await asyncio.sleep(3 if kill else 10)
            if not kill:
                report.compare("Memory a table", (_kilobytes(hosted) - before) / TABLES, 100, "KB", at_most=1)
                name = f"A tap, beside these and {STALLED} stalled requests"
                report.compare(name, await _tap_time_beside_stalled(tapper, port), quiet, "ms")
            await table.bot.kill()
            await asyncio.gather(*tasks)
            lost += sum(
                each.player.turns_stored(table.database) not in (each.turns, each.turns + 1)
                for each in draggers
            )
            await hosted.start_again()
            await asyncio.gather(*(sitter.keep_trying() for sitter in sitters))
            await asyncio.gather(*(dragger.finish(again=True) for dragger in draggers))
            miscounted += sum(each.player.turns_stored(table.database) != each.turns for each in draggers)
    report.note("Moves answered", f"{sum(dragger.turns for dragger in draggers):,}")
    report.none("Games that lost an answered move", lost, KILLS * PLAYING)
    report.none("Games a move short or over, once back", miscounted, KILLS * PLAYING)


def _kilobytes(hosted: Hosted) -> float:
    return float(psutil.Process(hosted.table.bot.pid).memory_info().rss) / 1000


async def _sit_idle(sitter: Sitter) -> None:
    """Reading is what answers the server's pings."""
    with suppress(ConnectionError):
        while True:
            with suppress(TimeoutError):
                await sitter.on_event()


async def _tap_time(player: Player) -> float:
    times = []
    for _ in range(_TAPS):
        start = time.perf_counter()
        await player.tap()
        times.append((time.perf_counter() - start) * 1000)
    return median(times)


async def _tap_time_beside_stalled(player: Player, port: int) -> float:
    writers = [(await asyncio.open_connection("127.0.0.1", port))[1] for _ in range(STALLED)]
    for writer in writers:
        writer.write(b"GET / HTTP/1.1\r\nHost: ")
    try:
        return await _tap_time(player)
    finally:
        for writer in writers:
            writer.close()
