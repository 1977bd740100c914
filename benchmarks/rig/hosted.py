"""A bot whose table is on, with players who start in Discord and go on there."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import aiohttp

from tests.support import databases
from tests.support.loopback import Loopback
from tests.support.players import Player
from tests.support.relay import free_port
from tests.support.routes import Route
from tests.support.sitters import Sitter
from tests.support.tables import Table

_AT_ONCE = 50
_SECONDS_TO_SETTLE = 3


class Hosted:
    def __init__(self, table: Table, http: aiohttp.ClientSession, settings: dict[str, str]) -> None:
        self.table, self._http, self._settings = table, http, settings

    async def start_again(self) -> None:
        self.table.bot = await self.table.discord.start_bot(
            self.table.database, shards=None, **self._settings
        )

    async def link(self, player: Player) -> str:
        reply = await self.table.discord.slash(player.user, "table")
        return str(reply.buttons["Open the table"]["url"])

    async def sit(self, players: Sequence[Player]) -> list[Sitter]:
        sitters = []
        for at in range(0, len(players), _AT_ONCE):
            sitters += await asyncio.gather(*map(self._sit, players[at : at + _AT_ONCE]))
        return sitters

    async def _sit(self, player: Player) -> Sitter:
        address, _, secret = (await self.link(player)).partition("/#")
        sitter = Sitter(self._http, address)
        await sitter.keep_trying(link=secret)
        return sitter


@asynccontextmanager
async def hosting(known: Sequence[Route], port: int = 0, **settings: str) -> AsyncIterator[Hosted]:
    settings |= {"BASTION_BACKUP_DAYS": "0", "BASTION_TABLE_PORT": str(port or free_port())}
    with databases.temporary(known) as database:
        async with (
            Loopback() as discord,
            aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http,
        ):
            bot = await discord.start_bot(database, shards=None, **settings)
            await asyncio.sleep(_SECONDS_TO_SETTLE)
            yield Hosted(Table(discord, bot, database), http, settings)
