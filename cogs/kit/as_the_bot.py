"""Sending commands through the door as the bot itself."""

from bastion.core.command import Command, View
from bastion.core.door import Door
from bastion.core.player import THE_BOT


class AsTheBot:
    def __init__(self, door: Door) -> None:
        self._door = door

    async def __call__(self, command: Command[View]) -> View:
        return await self._door.do(THE_BOT, command)
