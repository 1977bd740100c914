"""Time zones as they are typed, and the day that a post's buttons lead to."""

from asyncio import to_thread
from dataclasses import dataclass

from bastion.core.command import Command
from bastion.core.context import Context
from bastion.services import zone_names


@dataclass(frozen=True)
class ReadZone(Command[str]):
    typed: str

    async def run(self, context: Context) -> str:
        return await to_thread(
            zone_names.read_zone, self.typed, context.today.year
        )  # the first reads 600 files


@dataclass(frozen=True)
class SuggestZones(Command[list[str]]):
    typed: str

    async def run(self, context: Context) -> list[str]:
        return await to_thread(zone_names.suggest_zones, self.typed, context.today.year)
