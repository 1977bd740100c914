"""Time zones as they are typed, and the day that a post's buttons lead to."""

from asyncio import to_thread
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from bastion.play.door.command import Command
from bastion.play.refusals import Refusal, Why
from bastion.play.servers import zone_names
from bastion.play.views.board import Board
from bastion.play.visit import Visit
from data import posts


@dataclass(frozen=True)
class ReadZone(Command[str]):
    typed: str

    async def run(self, visit: Visit) -> str:
        return await to_thread(
            zone_names.read_zone, self.typed, visit.today.year
        )  # the first reads 600 files


@dataclass(frozen=True)
class SuggestZones(Command[list[str]]):
    typed: str

    async def run(self, visit: Visit) -> list[str]:
        return await to_thread(zone_names.suggest_zones, self.typed, visit.today.year)


@dataclass(frozen=True)
class OpenFromPost(Command[Board]):
    """Until a server has its next post, the newest one stands for today."""

    day: date
    opening: Callable[[date], Command[Board]]

    async def run(self, visit: Visit) -> Board:
        today, server_id = visit.today, visit.player.server_id
        newest = await posts.last(visit.db, server_id, today) if server_id and self.day < today else None
        if newest and newest.day == self.day:
            raise Refusal(Why.POST_HAS_ENDED, board=await self.opening(today).run(visit), day=self.day)
        return await self.opening(self.day).run(visit)
