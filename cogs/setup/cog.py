"""/setup, for a server's admins."""

import discord
from discord import ChannelType, Interaction, app_commands

from bastion.core.refusals import Refusal, RefusalCode
from bastion.features.posts.commands import PreviewPost, SeeSetup
from bastion.features.servers.commands.activity import SeeActivity
from bastion.features.servers.commands.retention import DeleteServerData, SeeServerData
from bastion.features.servers.commands.setup import (
    AUTOMATIC,
    NO_ROLE,
    AllowRole,
    HideOrShow,
    PlanSetup,
    SaveSetup,
    SetupRequest,
)
from bastion.features.servers.views import RoleUse, Server
from bastion.features.together.commands import IsTogetherOn, SwitchTogether
from bastion.services.outbox import ERASED, MessageKey
from bastion.words import ENGLISH, _, in_context, language_for, languages, later, speaking
from cogs.kit.boundary import CannotDo
from cogs.kit.clicks import chosen, read_argument
from cogs.kit.cog import LANGUAGE_CHOICES, BastionCog, Kit, guarded
from cogs.kit.markup import mention
from cogs.kit.outbox import Edit
from cogs.kit.router import on_click
from cogs.kit.screen import Screen
from cogs.kit.zone_option import suggest_zones
from cogs.posts.poster import Poster
from cogs.servers.channels import ChannelRefuses, Postable, bar_to_threads, is_gone, open_channel
from cogs.servers.problems import Bar, bar_words, failure_words
from cogs.servers.roles import bar_in_use, bar_to_giving
from cogs.setup.form import CHANNEL_TYPES, FIRST_HOUR, Draft, Step, form_screen, zone_question
from cogs.setup.questions import deletion_question, role_question
from cogs.setup.screen import setup_screen

_ROLE_HAS_CHANGED = later("That role is no longer the one that is set, so I changed nothing.")


class _ChannelId(app_commands.Transformer):
    """The library's own transformers give up on an uncached channel, such as a quiet thread."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return CHANNEL_TYPES

    async def transform(self, interaction: Interaction, value: app_commands.AppCommandChannel, /) -> int:
        return value.id


class SetupCog(BastionCog):
    help_lines = (later("/setup, for admins, starts a daily post in a channel"),)

    def __init__(self, kit: Kit, poster: Poster) -> None:
        super().__init__(kit)
        self._poster = poster
        self.outbox.register(ERASED, self._draw_erased)

    @app_commands.command(description=later("Start a daily post in a channel, or see how it is going."))
    @app_commands.describe(
        channel=later("Where to post each day."),
        hour=later("The hour to post, 0 to 23 in the server's time zone. The day itself starts at 0."),
        role=later("A role to ping with each post."),
        timezone=later("A city or a time zone, such as New York."),
        champion_role=later("A role for last week's champions."),
        language=later("The language of the post."),
        thread=later("Open a thread under each post, for results and talk."),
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
        thread: bool | None = None,
    ) -> None:
        roles = [each.id if each else None for each in (role, champion_role)]
        language = language if language is None or language in languages() else AUTOMATIC
        before = (await self.dispatcher.ask(interaction, SeeSetup())).server
        if channel and language is None:
            language = await self._proposed_language(interaction, before)
        request = SetupRequest(channel, hour, roles[0], roles[1], timezone, language, has_threads=thread)
        if request == SetupRequest():
            await (self._show if before.channel_id else self.open_form)(interaction)
        else:
            await self._save(interaction, request, _("**Saved.**"))
            if not (before.channel_id or before.zone.name or timezone):
                await self.replies.send(interaction, zone_question(self.clock()))

    @setup.autocomplete("timezone")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest_zones(self, interaction, typed)

    @on_click("setup-form")
    async def open_form(self, interaction: Interaction) -> None:
        server = (await self.dispatcher.ask(interaction, SeeSetup())).server
        draft = Draft(
            server.channel_id, server.hour, server.role_id or 0, server.has_threads, server.zone.name or ""
        )
        if not server.channel_id:
            here = (
                interaction.channel_id
                if interaction.channel and interaction.channel.type in CHANNEL_TYPES
                else 0
            )
            can_thread = bar_to_threads(self._guild(server), here or 0) is None
            draft = draft._replace(channel_id=here or 0, hour=FIRST_HOUR, has_threads=can_thread)
        await self._show_form(interaction, server, draft)

    @on_click("draft")
    async def fill_in(
        self,
        interaction: Interaction,
        step: Step,
        channel_id: int,
        hour: int,
        role_id: int,
        has_threads: bool,
        zone: str,
    ) -> None:
        server = (await self.dispatcher.ask(interaction, SeeSetup())).server
        draft = _after(step, Draft(channel_id, hour, role_id, has_threads, zone), interaction)
        if draft.hour not in range(24):
            raise Refusal(RefusalCode.NO_SUCH_THING)
        if step is Step.SAVE:
            request = draft.request(server, await self._proposed_language(interaction, server))
            await self._save(interaction, request, _("**Saved.**"))
        else:
            await self._show_form(interaction, server, draft)

    @on_click("setup-zone")
    async def choose_zone(self, interaction: Interaction) -> None:
        await self._save(interaction, SetupRequest(zone=chosen(interaction)), _("**Saved.**"))

    @on_click("switch-together")
    async def switch_together(self, interaction: Interaction, is_on: bool) -> None:
        await self.dispatcher.ask(interaction, SwitchTogether(is_on))
        await self._show(interaction)

    @on_click("resume-posts")
    async def resume(self, interaction: Interaction) -> None:
        await self._save(interaction, SetupRequest(resume=True), _("**Saved.**"))

    @on_click("setup")
    async def back(self, interaction: Interaction) -> None:
        await self._show(interaction)

    @on_click("stop-pings")
    async def stop_pinging(self, interaction: Interaction, role_id: int | None = None) -> None:
        await self._drop_role(interaction, RoleUse.PING, role_id)

    @on_click("stop-crowning")
    async def stop_crowning(self, interaction: Interaction, role_id: int | None = None) -> None:
        await self._drop_role(interaction, RoleUse.CHAMPION, role_id)

    @on_click("make-role")
    async def make_role(self, interaction: Interaction, use: RoleUse) -> None:
        """A role that the bot made earlier serves again, so taps do not pile roles up."""
        server = await self.dispatcher.ask(
            interaction, PlanSetup(SetupRequest(resume=True))
        )  # it must have a channel
        await self.replies.defer(interaction)
        guild = self._guild(server)
        role = guild.get_role(server.made_for(use) or 0)
        other_uses = [server.role_for(each) for each in RoleUse if each is not use]
        if role is None or bar_to_giving(role) or role.id in other_uses:
            role = await _make_role(guild, server, use)
        await self._save(interaction, _wish_for(use, role.id, made=use), _("**Saved.**"))

    @on_click("give-role")
    async def give_role(
        self, interaction: Interaction, use: RoleUse, role_id: int, agreed: bool = False
    ) -> None:
        server = (await self.dispatcher.ask(interaction, SeeSetup())).server
        if not agreed and server.role_for(use) == role_id:
            guild = self._guild(server)
            hidden = sum(not channel.permissions_for(guild.me).view_channel for channel in guild.channels)
            await self.replies.show(interaction, role_question(use, role_id, hidden))
        elif agreed and await self.dispatcher.ask(interaction, AllowRole(use, role_id)):
            await self.replies.defer(interaction)
            await self._poster.post_now(server.id)
            await self._show(interaction, _("**Saved.**"))
        else:
            await self._show(interaction, _(_ROLE_HAS_CHANGED))

    @on_click("delete-server")
    async def delete_server(self, interaction: Interaction, agreed: bool = False) -> None:
        if not agreed:
            await self.replies.show(
                interaction, deletion_question(await self.dispatcher.ask(interaction, SeeServerData()))
            )
            return
        await self.dispatcher.ask(interaction, DeleteServerData())
        await self._poster.post_now(interaction.guild_id or 0)  # takes the champions' role back
        await self._show(interaction, _("**Deleted.**"))

    @on_click("stop-posts")
    async def stop_posting(self, interaction: Interaction) -> None:
        await self._save(
            interaction, SetupRequest(stop=True), _("**Stopped.** Players can still use /daily.")
        )

    @on_click("hide")
    async def hide_or_show(self, interaction: Interaction) -> None:
        member_id = read_argument(int, chosen(interaction))
        if await self.dispatcher.ask(interaction, HideOrShow(member_id)):
            note = _("{member} is hidden. Pick them again to undo that.", member=mention(member_id))
        else:
            note = _("{member} is back in the rankings.", member=mention(member_id))
        await self._show(interaction, note)

    async def _save(self, interaction: Interaction, request: SetupRequest, note: str = "") -> None:
        server = await self.dispatcher.ask(interaction, PlanSetup(request))
        await self.replies.defer(interaction)
        guild = self._guild(server)
        if (crown := guild.get_role(request.champion_role_id or 0)) and (bar := bar_to_giving(crown)):
            raise CannotDo(bar_words(bar, crown.mention))
        post_is_gone = False
        if request.channel_id or request.resume or (request.role_id and not request.made):
            channel, before = (
                await _try_out(guild, server),
                await self.dispatcher.ask(interaction, SeeSetup()),
            )
            if (post := before.last_post) and before.is_posted and post.channel_id == channel.id:
                post_is_gone = await is_gone(channel, post.message_id or 0)
        await self.dispatcher.ask(interaction, SaveSetup(request, post_is_gone))
        await self._poster.post_now(server.id)
        await self._show(interaction, note)

    async def _drop_role(self, interaction: Interaction, use: RoleUse, shown_id: int | None) -> None:
        server = (await self.dispatcher.ask(interaction, SeeSetup())).server
        if shown_id in (None, server.role_for(use)):
            await self._save(interaction, _wish_for(use, NO_ROLE))
        else:
            await self._show(interaction, _(_ROLE_HAS_CHANGED))

    async def _show(self, interaction: Interaction, note: str = "") -> None:
        setup = await self.dispatcher.ask(interaction, SeeSetup())
        guild, warnings, to_allow = self.client.get_guild(setup.server.id), [], []
        for use in RoleUse:
            role = guild.get_role(setup.server.role_for(use) or 0) if guild else None
            if role and not role.is_default() and (bar := bar_in_use(role, setup.server, use)):
                effect = [_("The post has no Ping me button.")] if use is RoleUse.PING else []
                warnings.append(" ".join([*effect, bar_words(bar, role.mention)]))
                if bar is Bar.NOT_ALLOWED:
                    to_allow.append(use)
        if guild and setup.server.has_threads:
            warnings += _thread_warnings(guild, setup.server.channel_id)
        activity = await self.dispatcher.ask(interaction, SeeActivity())
        is_on = await self.dispatcher.ask(interaction, IsTogetherOn())
        screen = setup_screen(setup, activity, note, warnings, to_allow, is_together_on=is_on)
        await self.replies.show(interaction, screen)

    async def _show_form(self, interaction: Interaction, server: Server, draft: Draft) -> None:
        guild = self._guild(server)
        preview = await self.dispatcher.ask(interaction, PreviewPost(draft.zone or None))
        language = await self._proposed_language(interaction, server) or await self.server_language(server.id)
        warnings = _thread_warnings(guild, draft.channel_id) if draft.has_threads and draft.channel_id else []
        form = form_screen(
            draft, preview, language, self.clock(), is_first=not server.channel_id, warnings=warnings
        )
        await self.replies.show(interaction, form)

    async def _proposed_language(self, interaction: Interaction, server: Server) -> str | None:
        """Discord calls a server English unless it is a Community, so the admin's language stands in."""
        guild = self.client.get_guild(server.id)
        if server.channel_id or server.language or guild is None or "COMMUNITY" in guild.features:
            return None
        admins = await self.dispatcher.language(interaction)
        return admins if language_for(guild.preferred_locale) == ENGLISH != admins else None

    async def _draw_erased(self, key: MessageKey) -> Edit:
        with speaking(await self.server_language(key.server_id)):
            return Edit(Screen(content=_("An admin has deleted this server's results.")))

    def _guild(self, server: Server) -> discord.Guild:
        if (guild := self.client.get_guild(server.id)) is None:
            raise CannotDo(_("I'm not a member of this server. Add me with my invite link, then try again."))
        return guild


def _after(step: Step, draft: Draft, interaction: Interaction) -> Draft:
    match step:
        case Step.CHANNEL:
            return draft._replace(channel_id=read_argument(int, chosen(interaction)))
        case Step.ZONE:
            return draft._replace(zone=chosen(interaction))
        case Step.HOUR:
            return draft._replace(hour=read_argument(int, chosen(interaction)))
        case Step.PING:
            is_cleared = not dict(interaction.data or {}).get("values")
            return draft._replace(role_id=NO_ROLE if is_cleared else read_argument(int, chosen(interaction)))
        case Step.THREAD:
            return draft._replace(has_threads=not draft.has_threads)
    return draft


def _thread_warnings(guild: discord.Guild, channel_id: int) -> list[str]:
    bar = bar_to_threads(guild, channel_id)
    return [" ".join([_("I can't create threads."), failure_words(bar)])] if bar else []


def _wish_for(use: RoleUse, role_id: int, made: RoleUse | None = None) -> SetupRequest:
    if use is RoleUse.PING:
        return SetupRequest(role_id=role_id, made=made)
    return SetupRequest(champion_role_id=role_id, made=made)


async def _make_role(guild: discord.Guild, server: Server, use: RoleUse) -> discord.Role:
    if not guild.me.guild_permissions.manage_roles:
        raise CannotDo(_("To make a role, I need the Manage Roles permission."))
    is_pinged = use is RoleUse.PING
    with speaking(language_for(server.language or guild.preferred_locale)):
        name = in_context("role", "Daily Bastion") if is_pinged else in_context("role", "Bastion champion")
    # Any member can ping a mentionable role, so it is one only if the bot could not ping it otherwise.
    channel = guild.get_channel_or_thread(server.channel_id)
    can_ping_any = channel is not None and channel.permissions_for(guild.me).mention_everyone
    try:
        return await guild.create_role(
            name=name, permissions=discord.Permissions.none(), mentionable=is_pinged and not can_ping_any
        )
    except discord.HTTPException:
        raise CannotDo(
            _("Discord wouldn't let me make a role. Try again, or choose one with /setup.")
        ) from None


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
