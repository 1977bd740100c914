"""Following which servers have the bot, and which of their roles still exist."""

import logging

import discord
from discord.ext import commands

from bastion.core.command import Command
from bastion.core.player import THE_BOT
from bastion.core.refusals import Refusal
from bastion.features.servers.commands.membership import NoteServers, RoleGone, ServerMissing
from cogs.kit.cog import BastionCog, Kit
from cogs.kit.ticker import Ticker

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_TRIES = 300


class MembershipCog(BastionCog):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self._is_behind = False
        self._ticker = Ticker(_SECONDS_BETWEEN_TRIES, self._catch_up)

    async def cog_unload(self) -> None:
        self._ticker.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Discord lists every server of these shards, those that are down too."""
        await self._note(NoteServers({guild.id for guild in self.client.guilds}, self.is_ours))
        self._ticker.ensure_running()

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        if self.client.is_ready():
            await self._note(NoteServers({guild.id}))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note(ServerMissing(guild.id))

    @commands.Cog.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        """One that is missed here is noticed at the next post."""
        await self._note(RoleGone(role.guild.id, role.id))

    async def _note(self, news: Command[None]) -> None:
        try:
            await self.door.do(THE_BOT, news)
        except Refusal:
            self._is_behind = True
            log.warning("Could not note a change of servers; trying again in a few minutes.")

    async def _catch_up(self) -> None:
        if self._is_behind and self.client.is_ready():
            self._is_behind = False
            await self.on_ready()
