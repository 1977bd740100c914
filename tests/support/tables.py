"""A bot on its own loopback Discord, with players to seat at it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import count, cycle, islice
from pathlib import Path

from tests.support import databases
from tests.support.loopback import BotProcess, Loopback
from tests.support.players import FloorPlayer, Player
from tests.support.routes import Route

_FLOOR_BOT = Path(__file__).parents[2] / "benchmarks" / "floor_bot.py"
_SITTING_AT_ONCE = 50
_SECONDS_TO_SETTLE = 3  # discord.py waits two for servers before it calls itself ready


@dataclass
class Table:
    discord: Loopback
    bot: BotProcess
    database: Path
    kind: type[Player] = Player
    users: "count[int]" = field(default_factory=lambda: count(10_000_000))

    def player(self, route: Route) -> Player:
        return self.kind(self.discord, next(self.users), route)

    async def seat(self, routes: Sequence[Route], how_many: int | None = None) -> list[Player]:
        """New players, each with a board."""
        players = [self.player(route) for route in islice(cycle(routes), how_many or len(routes))]
        for at in range(0, len(players), _SITTING_AT_ONCE):
            await asyncio.gather(*(player.sit_down() for player in players[at : at + _SITTING_AT_ONCE]))
        return players

    async def cpu_during(self, work: Iterable[Awaitable[object]]) -> float:
        """Milliseconds, for the bot and its workers, while all this is done at once."""
        before = self.bot.cpu_seconds()
        await asyncio.gather(*work)
        return (self.bot.cpu_seconds() - before) * 1000


@asynccontextmanager
async def bastion_on(database: Path, **settings: str) -> AsyncIterator[Table]:
    async with Loopback() as discord:
        # A backup is no part of a tap.
        bot = await discord.start_bot(
            database, ("bastion", "run"), shards=None, BASTION_BACKUP_DAYS="0", **settings
        )
        await asyncio.sleep(_SECONDS_TO_SETTLE)
        yield Table(discord, bot, database)


@asynccontextmanager
async def bastion(known: Sequence[Route] = ()) -> AsyncIterator[Table]:
    with databases.temporary(known) as database:
        async with bastion_on(database) as table:
            yield table


@asynccontextmanager
async def floor() -> AsyncIterator[Table]:
    with databases.temporary() as database:
        async with Loopback() as discord:
            bot = await discord.start_bot(database, [str(_FLOOR_BOT)])
            await asyncio.sleep(_SECONDS_TO_SETTLE)
            yield Table(discord, bot, database, FloorPlayer)
