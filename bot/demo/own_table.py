"""The demo's table, on the same port in every run, so that open tabs reconnect."""

import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bastion.core.player import Player
from bastion.features.table.commands import MakeLink
from bastion.words import ENGLISH
from bot.demo.server import DemoServer
from bot.hosting import serving_table
from bot.settings import Settings

log = logging.getLogger(__name__)


@asynccontextmanager
async def open_table(server: DemoServer) -> AsyncIterator[str]:
    """Gives a link to Alice's game."""
    try:
        free = socket.create_server(("127.0.0.1", server.state.table_port))
    except OSError:
        log.warning("Port %d is in use, so the table has moved. Open it again.", server.state.table_port)
        free = socket.create_server(("127.0.0.1", 0))
    with free:
        server.state.table_port = free.getsockname()[1]
    server.state.save(server.database)
    settings = Settings.model_validate({"BASTION_TABLE_PORT": server.state.table_port})
    async with serving_table(server.bot, settings) as address:
        alice = Player(server.alice.id, server.alice.guild.id)
        yield (await server.bot.kit.door.do(alice, MakeLink(ENGLISH))).at(address)
