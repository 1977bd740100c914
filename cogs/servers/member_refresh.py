"""Asking Discord whether those about to be named are still in the server, and what they are called now."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TypeVar

import discord

from bastion.core.refusals import Refusal
from bastion.features.servers.commands.membership import (
    note_member_found,
    note_member_gone,
    take_members_to_check,
)
from cogs.kit.cog import BastionCog, Kit
from cogs.kit.outgoing import Gone, NotSent

log = logging.getLogger(__name__)

Shown = TypeVar("Shown")

CHECKS_AN_HOUR = 60  # in one server
_AT_ONCE, _ROUNDS, _SECONDS = 10, 3, 4
_GONE = (10007, 10013)  # unknown member, unknown user


class MemberRefresh(BastionCog):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self._hour, self._checks = 0.0, Counter[int]()

    async def before_showing(
        self,
        server_id: int | None,
        look: Callable[[], Awaitable[Shown]],
        named: Callable[[Shown], Sequence[int]],
    ) -> Shown:
        """Return what `look` gives, after checking those whom it names, as far as the limits allow."""
        shown, deadline = await look(), asyncio.get_running_loop().time() + _SECONDS
        if guild := self.client.get_guild(server_id or 0):
            for _ in range(_ROUNDS):
                if not await self._check(guild, named(shown), deadline):
                    break
                shown = await look()
        return shown

    async def _check(self, guild: discord.Guild, player_ids: Sequence[int], deadline: float) -> bool:
        """Return True if there is news."""
        now = asyncio.get_running_loop().time()
        if now // 3600 != self._hour:
            self._hour, self._checks = now // 3600, Counter()
        most = min(_AT_ONCE, CHECKS_AN_HOUR - self._checks[guild.id], len(player_ids))
        if most <= 0 or now >= deadline:
            return False
        checks, stale = self._checks, []
        checks[guild.id] += most  # held while the door answers, so that callers at once share the limit
        with suppress(Refusal):
            stale = await self.as_the_bot(take_members_to_check(guild.id, player_ids, most))
        checks[guild.id] -= most - len(stale)
        return any(await asyncio.gather(*(self._ask_about(guild, each, deadline) for each in stale)))

    async def _ask_about(self, guild: discord.Guild, player_id: int, deadline: float) -> bool:
        try:
            try:
                async with asyncio.timeout_at(deadline):
                    member = await self.outgoing.request(lambda: guild.fetch_member(player_id))
            except Gone as error:
                if error.code not in _GONE:
                    raise
                await self.as_the_bot(note_member_gone(guild.id, player_id))
                return True
            name = member.global_name or member.name
            return await self.as_the_bot(
                note_member_found(guild.id, player_id, name, member.nick, member.name)
            )
        except (Refusal, NotSent, TimeoutError) as error:
            log.info("Could not check a member of server %s: %r", guild.id, error)
            return False
