"""The table as the rest of the bot sees it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from activity.hall import Hall
from activity.server import Routes, listening
from activity.sign_in import Application
from bastion.play.door import Play


@asynccontextmanager
async def open_hall(
    play: Play, host: str, port: int, address: str, application: Application | None = None
) -> AsyncIterator[None]:
    """`address` is the one that players' browsers use. Raises OSError if the port cannot be had."""
    hall = Hall(play, application)
    async with listening(Routes(address, application, hall.host), host, port), hall.making_rounds():
        yield
