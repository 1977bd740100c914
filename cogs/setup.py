"""/setup, for a server's admins."""

import discord
from discord import ChannelType, Interaction, app_commands

from bastion.play.door.administering import (
    AUTOMATIC,
    NO_ROLE,
    HideOrShow,
    PlanSetup,
    SaveSetup,
    SeeSetup,
    Wishes,
)
from bastion.play.views.schedule import Server, Setup
from bastion.words import _, languages, later
from cogs.kit.boundary import CannotDo
from cogs.kit.clicks import chosen, read_argument
from cogs.kit.cog import LANGUAGE_CHOICES, BastionCog, Kit, guarded
from cogs.kit.router import on_click
from cogs.kit.zone_option import suggest_zones
from cogs.posting.channels import ChannelRefuses, Postable, is_gone, open_channel
from cogs.posting.poster import Poster
from cogs.posting.roles import bar_to_giving
from cogs.screens.admin_panel import setup_screen
from cogs.screens.markup import mention
from cogs.screens.troubles import bar_words, failure_words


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
        hour=later("The hour to post, 0 to 23 in the server's time zone. The day itself starts at 0."),
        role=later("A role to ping with each post."),
        timezone=later("A city or a time zone, such as New York."),
        champion_role=later("A role for last week's champions."),
        language=later("The language of the post."),
    )
    @app_commands.choices(language=LANGUAGE_CHOICES)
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
        timezone: str | None = None,
        champion_role: discord.Role | None = None,
        language: str | None = None,
    ) -> None:
        roles = [each.id if each else None for each in (role, champion_role)]
        language = language if language is None or language in languages() else AUTOMATIC
        wishes = Wishes(channel, hour, roles[0], roles[1], timezone, language)
        await (
            self._show(interaction)
            if wishes == Wishes()
            else self._save(interaction, wishes, _("**Saved.**"))
        )

    @setup.autocomplete("timezone")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest_zones(self, interaction, typed)

    @on_click("resume-posts")
    async def resume(self, interaction: Interaction) -> None:
        await self._save(interaction, Wishes(resume=True), _("**Saved.**"))

    @on_click("stop-pings")
    async def stop_pinging(self, interaction: Interaction) -> None:
        await self._save(interaction, Wishes(role_id=NO_ROLE))

    @on_click("stop-crowning")
    async def stop_crowning(self, interaction: Interaction) -> None:
        await self._save(interaction, Wishes(champion_role_id=NO_ROLE))

    @on_click("stop-posts")
    async def stop_posting(self, interaction: Interaction) -> None:
        await self._save(interaction, Wishes(stop=True), _("**Stopped.** Players can still use /daily."))

    @on_click("hide")
    async def hide_or_show(self, interaction: Interaction) -> None:
        member_id = read_argument(int, chosen(interaction))
        if await self.desk.ask(interaction, HideOrShow(member_id)):
            note = _("{member} is hidden. Pick them again to undo that.", member=mention(member_id))
        else:
            note = _("{member} is back in the rankings.", member=mention(member_id))
        await self._show(interaction, note)

    async def _save(self, interaction: Interaction, wishes: Wishes, note: str = "") -> None:
        server = await self.desk.ask(interaction, PlanSetup(wishes))
        await self.replies.defer(interaction)
        if (guild := self.client.get_guild(server.id)) is None:
            raise CannotDo(_("I'm not a member of this server. Add me with my invite link, then try again."))
        if (crown := guild.get_role(wishes.champion_role_id or 0)) and (bar := bar_to_giving(crown)):
            raise CannotDo(bar_words(bar, crown.mention))
        post_is_gone = False
        if wishes.channel_id or wishes.resume or wishes.role_id:
            channel, before = await _try_out(guild, server), await self.desk.ask(interaction, SeeSetup())
            if (post := before.last_post) and before.is_posted and post.channel_id == channel.id:
                post_is_gone = await is_gone(channel, post.message_id or 0)
        await self.desk.ask(interaction, SaveSetup(wishes, post_is_gone))
        await self._poster.post_now(server.id)
        await self._show(interaction, note)

    async def _show(self, interaction: Interaction, note: str = "") -> None:
        setup = await self.desk.ask(interaction, SeeSetup())
        await self.replies.show(interaction, setup_screen(setup, note, self._warnings(setup)))

    def _warnings(self, setup: Setup) -> list[str]:
        server, warnings = setup.server, []
        if guild := self.client.get_guild(server.id):
            pinged, crown = (guild.get_role(each or 0) for each in (server.role_id, server.champion_role_id))
            if pinged and not pinged.is_default() and (bar := bar_to_giving(pinged)):
                warnings.append(
                    " ".join([_("The post has no Ping me button."), bar_words(bar, pinged.mention)])
                )
            if crown and (bar := bar_to_giving(crown)):
                warnings.append(bar_words(bar, crown.mention))
        return warnings


async def _try_out(guild: discord.Guild, server: Server) -> Postable:
    try:
        channel = await open_channel(guild, server.channel_id)
    except ChannelRefuses as refusal:
        raise CannotDo(
            " ".join([failure_words(refusal.failure), _("Fix that, then run /setup again.")])
        ) from None
    role = guild.get_role(server.role_id or 0)
    if role and not role.mentionable and not channel.permissions_for(guild.me).mention_everyone:
        raise CannotDo(
            _(
                "I can't ping {role}. Make the role mentionable, or give me Mention Everyone, "
                "then run /setup again.",
                role=role.mention,
            )
        )
    return channel
