"""The table as the rest of the bot sees it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from activity.connections import Connections
from activity.server import Routes, listening
from activity.sign_in import Application
from bastion.core.door import Door


@asynccontextmanager
async def serve_table(
    door: Door, host: str, port: int, address: str, application: Application | None = None
) -> AsyncIterator[None]:
    """`address` is the one that players' browsers use. Raises OSError if the port cannot be had."""
    connections = Connections(door, application)
    async with listening(Routes(address, application, connections.serve), host, port), connections.polling():
        yield
