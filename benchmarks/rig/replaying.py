"""The floor bot, sending messages that Bastion has made. It shows what discord.py needs for those alone."""

import asyncio
import json
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from benchmarks import floor_bot
from tests.support import databases
from tests.support.loopback import Loopback, Reply
from tests.support.players import FloorPlayer
from tests.support.routes import Route
from tests.support.tables import Table


async def boards_of(bastion: Table, deals: Sequence[Route]) -> list[Reply]:
    """Win each deal, and return every board that was seen on the way."""
    games = await asyncio.gather(*(player.win() for player in await bastion.seat(deals)))
    return [board for game in games for board in game]


@asynccontextmanager
async def replaying_floor(boards: Sequence[Reply]) -> AsyncIterator[Table]:
    with databases.temporary() as database:
        messages = database.with_name("messages.json")
        messages.write_text(json.dumps([board.message for board in boards]))
        async with Loopback() as discord:
            bot = await discord.start_bot(database, [floor_bot.__file__, str(messages)])
            yield Table(discord, bot, database, FloorPlayer)
