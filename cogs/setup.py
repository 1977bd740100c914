"""/setup, for a server's admins."""

from dataclasses import replace

import discord
from discord import ChannelType, Interaction, app_commands

from bastion.play.errors import Refused
from bastion.play.schedule import Server
from cogs.kit.clicks import chosen, on_click, read_argument
from cogs.kit.cog import BastionCog, Kit, guarded
from cogs.posting.channels import ChannelRefuses, open_channel
from cogs.posting.poster import Poster
from cogs.screens.setup import NOT_SET_UP, setup_screen
from cogs.screens.words import mention


class _ChannelId(app_commands.Transformer):
    """The library's own transformers give up on an uncached channel, such as a quiet thread."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        threads = [ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread]
        return [ChannelType.text, ChannelType.news, *threads]

    async def transform(self, interaction: Interaction, value: app_commands.AppCommandChannel, /) -> int:
        return value.id


class Setup(BastionCog):
    def __init__(self, kit: Kit, poster: Poster) -> None:
        super().__init__(kit)
        self._poster, self._schedule = poster, kit.services.schedule

    @app_commands.command(description="Post the daily in a channel, or see how that is going.")
    @app_commands.describe(
        channel="Where to post each day's deal.",
        hour="The hour to post, 0 to 23 in UTC. The day itself always starts at 0.",
        role="A role to ping with each post.",
    )
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @guarded
    async def setup(
        self,
        interaction: Interaction,
        channel: app_commands.Transform[int, _ChannelId] | None = None,
        hour: app_commands.Range[int, 0, 23] | None = None,
        role: discord.Role | None = None,
    ) -> None:
        server_id = _managed_server(interaction)
        if (channel, hour, role) == (None, None, None):
            await self._show(interaction, server_id)
            return
        server = await self._schedule.server(server_id) or (Server(server_id, channel) if channel else None)
        if server is None:
            raise Refused("Choose a channel too: `/setup channel:`.")
        hour, role_id = server.hour if hour is None else hour, role.id if role else server.role_id
        await self._start(interaction, Server(server_id, channel or server.channel_id, hour, role_id))

    @on_click("resume-posts")
    async def resume(self, interaction: Interaction) -> None:
        await self._start(interaction, await self._configured(interaction))

    @on_click("stop-pings")
    async def stop_pinging(self, interaction: Interaction) -> None:
        server = await self._configured(interaction)
        await self._schedule.save(replace(server, role_id=None))
        await self._show(interaction, server.id)

    @on_click("stop-posts")
    async def stop_posting(self, interaction: Interaction) -> None:
        server_id = _managed_server(interaction)
        await self._schedule.stop(server_id)
        await self._show(interaction, server_id, "**Stopped.** Players can still use /daily.")

    @on_click("hide")
    async def hide_or_show(self, interaction: Interaction) -> None:
        server_id, member_id = _managed_server(interaction), read_argument(int, chosen(interaction))
        hide = member_id not in await self._schedule.hidden(server_id)
        await self._schedule.set_hidden(server_id, member_id, hide)
        outcome = "is hidden. Pick them again to undo that" if hide else "is back in the rankings"
        await self._show(interaction, server_id, f"{mention(member_id)} {outcome}.")

    async def _start(self, interaction: Interaction, server: Server) -> None:
        guild = self.client.get_guild(server.id)
        if guild is None:
            raise Refused("I'm not a member of this server. Add me with my invite link, then try again.")
        await self.replies.defer(interaction, in_place=True)
        try:
            channel = await open_channel(guild, server.channel_id)
        except ChannelRefuses as refusal:
            raise Refused(f"{refusal} Fix that, then run /setup again.") from None
        role = guild.get_role(server.role_id or 0)
        if role and not role.mentionable and not channel.permissions_for(guild.me).mention_everyone:
            raise Refused(
                f"I can't ping {role.mention}. Make the role mentionable, or give me Mention Everyone, "
                "then run /setup again."
            )
        await self._schedule.save(server)
        await self._poster.post_now(server.id)
        await self._show(interaction, server.id, "**Saved.**")

    async def _configured(self, interaction: Interaction) -> Server:
        if server := await self._schedule.server(_managed_server(interaction)):
            return server
        raise Refused(NOT_SET_UP)

    async def _show(self, interaction: Interaction, server_id: int, note: str = "") -> None:
        server, last = await self._schedule.server(server_id), await self._schedule.last_post(server_id)
        hidden = await self._schedule.hidden(server_id)
        await self.replies.update(
            interaction, setup_screen(server, last, hidden, self.services.clock(), note)
        )


def _managed_server(interaction: Interaction) -> int:
    permissions = interaction.permissions
    if interaction.guild_id is None or not (permissions.manage_guild or permissions.administrator):
        raise Refused("That needs the Manage Server permission. Ask an admin.")
    return interaction.guild_id
