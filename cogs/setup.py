"""/setup, for a server's admins."""

from dataclasses import replace

import discord
from discord import ChannelType, Interaction, app_commands

from bastion.play.door.administering import HideOrShow, PlanSetup, SaveSetup, SeeSetup, StopPosting
from bastion.play.views.schedule import Server
from bastion.words import _, later
from cogs.kit.boundary import CannotDo
from cogs.kit.clicks import chosen, read_argument
from cogs.kit.cog import BastionCog, Kit, guarded
from cogs.kit.router import on_click
from cogs.posting.channels import ChannelRefuses, open_channel
from cogs.posting.poster import Poster
from cogs.screens.admin_panel import setup_screen
from cogs.screens.markup import mention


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


class SetupCog(BastionCog):
    def __init__(self, kit: Kit, poster: Poster) -> None:
        super().__init__(kit)
        self._poster = poster

    @app_commands.command(description=later("Post the daily in a channel, or see how that is going."))
    @app_commands.describe(
        channel=later("Where to post each day's deal."),
        hour=later("The hour to post, 0 to 23 in UTC. The day itself always starts at 0."),
        role=later("A role to ping with each post."),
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
        if (channel, hour, role) == (None, None, None):
            await self._show(interaction)
        else:
            await self._start(interaction, PlanSetup(channel, hour, role.id if role else None))

    @on_click("resume-posts")
    async def resume(self, interaction: Interaction) -> None:
        await self._start(interaction, PlanSetup())

    @on_click("stop-pings")
    async def stop_pinging(self, interaction: Interaction) -> None:
        server = await self.desk.ask(interaction, PlanSetup())
        await self.desk.ask(interaction, SaveSetup(replace(server, role_id=None)))
        await self._show(interaction)

    @on_click("stop-posts")
    async def stop_posting(self, interaction: Interaction) -> None:
        await self.desk.ask(interaction, StopPosting())
        await self._show(interaction, _("**Stopped.** Players can still use /daily."))

    @on_click("hide")
    async def hide_or_show(self, interaction: Interaction) -> None:
        member_id = read_argument(int, chosen(interaction))
        if await self.desk.ask(interaction, HideOrShow(member_id)):
            note = _("{member} is hidden. Pick them again to undo that.", member=mention(member_id))
        else:
            note = _("{member} is back in the rankings.", member=mention(member_id))
        await self._show(interaction, note)

    async def _start(self, interaction: Interaction, plan: PlanSetup) -> None:
        server = await self.desk.ask(interaction, plan)
        await self.replies.defer(interaction)
        await self._try_out(server)
        await self.desk.ask(interaction, SaveSetup(server))
        await self._poster.post_now(server.id)
        await self._show(interaction, _("**Saved.**"))

    async def _try_out(self, server: Server) -> None:
        if (guild := self.client.get_guild(server.id)) is None:
            raise CannotDo(_("I'm not a member of this server. Add me with my invite link, then try again."))
        try:
            channel = await open_channel(guild, server.channel_id)
        except ChannelRefuses as refusal:
            raise CannotDo(" ".join([str(refusal), _("Fix that, then run /setup again.")])) from None
        role = guild.get_role(server.role_id or 0)
        if role and not role.mentionable and not channel.permissions_for(guild.me).mention_everyone:
            raise CannotDo(
                _(
                    "I can't ping {role}. Make the role mentionable, or give me Mention Everyone, "
                    "then run /setup again.",
                    role=role.mention,
                )
            )

    async def _show(self, interaction: Interaction, note: str = "") -> None:
        await self.replies.show(interaction, setup_screen(await self.desk.ask(interaction, SeeSetup()), note))
