"""Many players tapping at once, and what became of their taps."""

import asyncio
import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from tests.support.loopback import BotProcess
from tests.support.players import NotABoard, Player


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)  # of each tap that was answered with a board
    missed: int = 0
    refused: int = 0

    @property
    def taps(self) -> int:
        return len(self.seconds) + self.missed + self.refused

    @property
    def failed(self) -> int:
        return self.missed + self.refused

    def percentile(self, share: float) -> float:
        """In milliseconds."""
        ordered = sorted(self.seconds) or [float("inf")]
        return ordered[int(share * (len(ordered) - 1))] * 1000

    async def tap(self, player: Player) -> None:
        try:
            self.seconds.append((await player.tap()).seconds)
        except TimeoutError:
            self.missed += 1
        except NotABoard:
            self.refused += 1


async def tap_steadily(
    players: Sequence[Player], seconds: float, *, every: float = 2.0, tally: Tally | None = None
) -> Tally:
    """Each player taps once in each period, answered or not, so a slow bot does not lighten its own load."""
    tally, loop, chance = tally or Tally(), asyncio.get_running_loop(), random.Random(len(players))
    moments = sorted(
        ((period + chance.random()) * every, seat)
        for period in range(round(seconds / every))
        for seat in range(len(players))
    )
    start = loop.time()
    async with asyncio.TaskGroup() as taps:
        for moment, seat in moments:
            await asyncio.sleep(start + moment - loop.time())
            taps.create_task(tally.tap(players[seat]))
    return tally


async def tap_in_a_row(player: Player, times: int) -> None:
    for _ in range(times):
        await player.tap()


async def kill_under_load(bot: BotProcess, players: Sequence[Player], after: float) -> None:
    """Everyone taps as fast as the bot answers, until it is killed. Returns once its workers are gone."""

    async def keep_tapping(player: Player) -> None:
        with suppress(TimeoutError):
            await tap_in_a_row(player, 10_000)

    tapping = [asyncio.create_task(keep_tapping(player)) for player in players]
    try:
        await asyncio.sleep(after)
        await bot.kill()
        await asyncio.sleep(0.1)  # an answer that was on its way is still seen
    finally:
        for task in tapping:
            task.cancel()
        await asyncio.wait(tapping)
    for task in tapping:
        if not task.cancelled():
            task.result()
