"""Following which servers have the bot, so that one which removes it is forgotten."""

import discord
from discord.ext import commands

from bastion.play.door.bookkeeping import ForgetServer, NoteServers
from bastion.play.views.profile import THE_BOT
from cogs.kit.cog import BastionCog


class MembershipCog(BastionCog):
    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Discord lists every server of these shards, those that are down too."""
        await self.door.do(THE_BOT, NoteServers({guild.id for guild in self.client.guilds}, self.is_ours))

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        if self.client.is_ready():
            await self.door.do(THE_BOT, NoteServers({guild.id}))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.door.do(THE_BOT, ForgetServer(guild.id))
