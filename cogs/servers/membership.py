"""Following which servers have the bot, which of their roles and channels exist, and its access there."""

import logging

import discord
from discord.ext import commands

from bastion.core.command import Command
from bastion.core.refusals import Refusal
from bastion.features.servers.commands.membership import note_role_gone, note_server_missing, note_servers
from bastion.services.jobs import Job, note_new_access
from bastion.services.messages import note_channel_gone
from cogs.kit.cog import BastionCog, Kit

log = logging.getLogger(__name__)

_LIST_SERVERS = "servers"


class MembershipCog(BastionCog):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.jobs.register_for_process(_LIST_SERVERS, self._list_servers)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self._note(self._every_server())

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        if self.client.is_ready():
            await self._note(note_servers({guild.id}))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note(note_server_missing(guild.id))

    @commands.Cog.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self._note(note_role_gone(role.guild.id, role.id))

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._note(note_channel_gone(channel.guild.id, channel.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        await self._note(note_channel_gone(deleted.guild_id, deleted.thread_id))

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        if not after.permissions_for(after.guild.me).is_subset(before.permissions_for(after.guild.me)):
            await self._note(note_new_access(after.guild.id))

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if after in after.guild.me.roles:
            await self._note(note_new_access(after.guild.id))

    @commands.Cog.listener()
    async def on_thread_update(self, before: discord.Thread, after: discord.Thread) -> None:
        if before.locked and not after.locked:
            await self._note(note_new_access(after.guild.id))

    async def _note(self, news: Command[None]) -> None:
        """Save news. If that fails the servers are listed again, and jobs find the rest out as they run."""
        try:
            await self.as_the_bot(news)
        except Refusal:
            log.warning("Could not note a change to a server; trying again shortly.")
            self.jobs.add_for_process(_LIST_SERVERS)

    async def _list_servers(self, _: Job) -> None:
        if self.client.is_ready():  # or else `on_ready` is about to
            await self.as_the_bot(self._every_server())

    def _every_server(self) -> Command[None]:
        """Return the command that notes every server of these shards, even one that is down."""
        return note_servers({guild.id for guild in self.client.guilds}, self.is_ours)
