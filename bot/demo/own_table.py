"""The demo's table, on a free port of this machine."""

import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bastion.play.door.seating import MakeLink
from bastion.play.views.profile import Player
from bastion.words import ENGLISH
from bot.demo.server import DemoServer
from bot.hosting import serving_table
from bot.settings import Settings


@asynccontextmanager
async def open_table(server: DemoServer) -> AsyncIterator[str]:
    """Gives a link to Alice's game."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        settings = Settings.model_validate({"BASTION_TABLE_PORT": free.getsockname()[1]})
    async with serving_table(server.bot, settings) as address:
        alice = Player(server.alice.id, server.alice.guild.id)
        yield (await server.bot.kit.play.do(alice, MakeLink(ENGLISH))).at(address)
