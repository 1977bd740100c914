"""The tables in this process that show a group's board, and telling them who else is there."""

import asyncio
from collections.abc import Set
from contextlib import suppress
from typing import Protocol

from bastion.core.door import Door
from bastion.core.player import THE_BOT
from bastion.core.refusals import Refusal
from bastion.core.views import BoardId
from bastion.engine.cards import Card
from bastion.features.table.commands import see_company, show_presence
from bastion.features.table.views import Seated


class Member(Protocol):
    def on_change(self, board: BoardId | None) -> None: ...

    def on_company(self, company: tuple[Seated, ...]) -> None: ...


class Groups:
    def __init__(self, door: Door) -> None:
        self._door = door
        self._members: dict[int, set[Member]] = {}
        self._changed: set[int] = set()
        self._reading: asyncio.Task[None] | None = None

    def members(self, group_id: int) -> Set[Member]:
        return self._members.get(group_id, frozenset())

    def everyone(self) -> list[Member]:
        return [member for members in self._members.values() for member in members]

    def add(self, group_id: int, member: Member) -> None:
        self._members.setdefault(group_id, set()).add(member)

    def remove(self, group_id: int, member: Member) -> None:
        self._members[group_id].remove(member)
        if not self._members[group_id]:
            del self._members[group_id]

    async def show_presence(self, key: str, held: Card | None = None, *, is_there: bool = True) -> None:
        with suppress(Refusal):  # play goes on without it, and a seat that is not renewed lapses
            await self._door.do(THE_BOT, show_presence(key, held, is_there=is_there))

    def on_company_changed(self, group_id: int) -> None:
        """Read who is at a group's table again. One more read covers all changes that come meanwhile."""
        if group_id in self._members:
            self._changed.add(group_id)
            if self._reading is None or self._reading.done():
                self._reading = asyncio.create_task(self._read_changed())

    async def _read_changed(self) -> None:
        while self._changed:
            group_id = self._changed.pop()
            with suppress(Refusal):  # the next poll brings it
                company = await self._door.do(THE_BOT, see_company(group_id))
                for member in self.members(group_id):
                    member.on_company(company)
