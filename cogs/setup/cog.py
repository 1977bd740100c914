"""/setup, for a server's admins."""

from dataclasses import replace
from functools import partial

import discord
from discord import ChannelType, Interaction, app_commands

from bastion.features.posts.commands import SeeSetup
from bastion.features.servers.commands.activity import SeeActivity
from bastion.features.servers.commands.form import FillInForm, SetupForm
from bastion.features.servers.commands.retention import DeleteServerData, SeeServerData
from bastion.features.servers.commands.setup import (
    AUTOMATIC,
    NO_ROLE,
    AllowRole,
    DropRole,
    HideOrShow,
    PlanSetup,
    SaveSetup,
    SetupRequest,
)
from bastion.features.servers.views import HELLO, RoleUse
from bastion.features.together.commands import IsTogetherOn, SwitchTogether
from bastion.services.messages import SeeBlocked
from bastion.words import ENGLISH, _, language_for, languages, later
from cogs.kit.boundary import CannotDo
from cogs.kit.clicks import chosen, read_argument
from cogs.kit.cog import LANGUAGE_CHOICES, BastionCog, Kit, guarded
from cogs.kit.markup import mention
from cogs.kit.router import on_click
from cogs.kit.zone_option import suggest_zones
from cogs.servers.channels import bar_to_threads, is_gone
from cogs.setup import checks
from cogs.setup.form import CHANNEL_TYPES, Step, follow_up_question, form_screen
from cogs.setup.hello import say_hello
from cogs.setup.new_roles import own_role
from cogs.setup.players_screen import players_screen
from cogs.setup.questions import deletion_question, role_question
from cogs.setup.screen import setup_screen

_ROLE_HAS_CHANGED = later("That role is no longer the one that is set, so I changed nothing.")


class _ChannelId(app_commands.Transformer):
    """Reads a channel option as an id, since the library gives up on an uncached one, such as a thread."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return CHANNEL_TYPES

    async def transform(self, interaction: Interaction, value: app_commands.AppCommandChannel, /) -> int:
        return value.id


class SetupCog(BastionCog):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.jobs.register(HELLO, partial(say_hello, kit))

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
        role_id, crown_id = (each.id if each else None for each in (role, champion_role))
        language = language if language is None or language in languages() else AUTOMATIC
        request = SetupRequest(channel, hour, role_id, crown_id, timezone, language, has_threads=thread)
        before = (await self.dispatcher.ask(interaction, SeeSetup())).server
        if request == SetupRequest():
            await (self._show if before.channel_id else self.open_form)(interaction)
            return
        await self._save(
            interaction, replace(request, first_language=await self._admins_language(interaction))
        )
        question = follow_up_question(
            self.clock(),
            has_zone=bool(before.zone.name or timezone),
            has_hour=hour is not None or not channel,
        )
        if question and not before.channel_id:
            await self.replies.send(interaction, question)

    @setup.autocomplete("timezone")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest_zones(self, interaction, typed)

    @on_click("setup-form")
    async def open_form(self, interaction: Interaction) -> None:
        await self._show_form(interaction, SetupRequest())

    @on_click("draft")
    async def fill_in(
        self,
        interaction: Interaction,
        step: Step,
        channel_id: int | None,
        hour: int | None,
        role_id: int | None,
        has_threads: bool | None,
        zone: str | None,
    ) -> None:
        changes = SetupRequest(channel_id or None, hour, role_id, zone=zone, has_threads=has_threads)
        form = await self._form(interaction, changes)
        if step is Step.SAVE:
            await self._save(interaction, form.request)
        else:
            await self._show_form(interaction, _after(step, changes, form, interaction))

    @on_click("setup-zone")
    async def choose_zone(self, interaction: Interaction, hour: int | None = None) -> None:
        await self._save(interaction, SetupRequest(zone=chosen(interaction), hour=hour))

    @on_click("setup-players")
    async def show_players(self, interaction: Interaction) -> None:
        activity = await self.dispatcher.ask(interaction, SeeActivity())
        hidden = (await self.dispatcher.ask(interaction, SeeSetup())).hidden
        is_on = await self.dispatcher.ask(interaction, IsTogetherOn())
        await self.replies.show(interaction, players_screen(activity, hidden, is_together_on=is_on))

    @on_click("switch-together")
    async def switch_together(self, interaction: Interaction, is_on: bool) -> None:
        await self.dispatcher.ask(interaction, SwitchTogether(is_on))
        await self.show_players(interaction)

    @on_click("resume-posts")
    async def resume(self, interaction: Interaction) -> None:
        await self._save(interaction, SetupRequest(resume=True))

    @on_click("setup")
    async def back(self, interaction: Interaction) -> None:
        await self._show(interaction)

    @on_click("stop-pings")
    async def stop_pinging(self, interaction: Interaction, role_id: int | None = None) -> None:
        await self._change_role(interaction, DropRole(RoleUse.PING, role_id))

    @on_click("stop-crowning")
    async def stop_crowning(self, interaction: Interaction, role_id: int | None = None) -> None:
        await self._change_role(interaction, DropRole(RoleUse.CHAMPION, role_id))

    @on_click("make-role")
    async def make_role(self, interaction: Interaction, use: RoleUse) -> None:
        # This plan is refused unless there is a channel, and so no role is made in vain.
        server = await self.dispatcher.ask(interaction, PlanSetup(SetupRequest(resume=True)))
        await self.replies.defer(interaction)
        role = await own_role(self._guild(interaction), server, use, interaction.application_id)
        await self._save(interaction, SetupRequest.for_role(use, role.id, is_made=True))

    @on_click("give-role")
    async def give_role(
        self, interaction: Interaction, use: RoleUse, role_id: int, agreed: bool = False
    ) -> None:
        if agreed:
            await self._change_role(interaction, AllowRole(use, role_id))
        elif (await self.dispatcher.ask(interaction, SeeSetup())).server.role_for(use) == role_id:
            guild = self._guild(interaction)
            hidden = sum(not channel.permissions_for(guild.me).view_channel for channel in guild.channels)
            await self.replies.show(interaction, role_question(use, role_id, hidden))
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
        await self._show_once_done(interaction, _("**Deleted.**"))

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

    async def _save(self, interaction: Interaction, request: SetupRequest, note: str | None = None) -> None:
        server = await self.dispatcher.ask(interaction, PlanSetup(request))
        await self.replies.defer(interaction)
        guild, post_is_gone = self._guild(interaction), False
        checks.check_champions_role(guild.get_role(request.champion_role_id or 0))
        if request.needs_a_working_channel:
            channel = await checks.working_channel(guild, server)
            before = await self.dispatcher.ask(interaction, SeeSetup())
            if (post := before.last_post) and before.is_posted and post.channel_id == channel.id:
                post_is_gone = await is_gone(channel, post.message_id or 0)
        await self.dispatcher.ask(interaction, SaveSetup(request, post_is_gone))
        await self._show_once_done(interaction, note or _("**Saved.**"))

    async def _change_role(self, interaction: Interaction, command: AllowRole | DropRole) -> None:
        was_changed = await self.dispatcher.ask(interaction, command)
        await self._show_once_done(interaction, _("**Saved.**") if was_changed else _(_ROLE_HAS_CHANGED))

    async def _show_once_done(self, interaction: Interaction, note: str) -> None:
        """Show the main screen after the posts and role changes that have just become due."""
        await self.replies.defer(interaction)
        await self.jobs.run_due(interaction.guild_id or 0)
        await self._show(interaction, note)

    async def _show(self, interaction: Interaction, note: str = "") -> None:
        setup = await self.dispatcher.ask(interaction, SeeSetup())
        server, guild = setup.server, self.client.get_guild(setup.server.id)
        warnings = checks.thread_warnings(guild, server.channel_id) if guild and server.has_threads else []
        warnings += checks.blocked_warnings(await self.dispatcher.ask(interaction, SeeBlocked()))
        barred = checks.barred_roles(guild, server) if guild else {}
        await self.replies.show(interaction, setup_screen(setup, note, barred, warnings))

    async def _form(self, interaction: Interaction, changes: SetupRequest) -> SetupForm:
        guild, channel = self.client.get_guild(interaction.guild_id or 0), interaction.channel
        here = channel.id if channel and channel.type in CHANNEL_TYPES else None
        can_thread = bool(guild and here and not bar_to_threads(guild, here))
        changes = replace(changes, first_language=await self._admins_language(interaction))
        return await self.dispatcher.ask(interaction, FillInForm(changes, here, can_thread))

    async def _show_form(self, interaction: Interaction, changes: SetupRequest) -> None:
        form, guild = await self._form(interaction, changes), self._guild(interaction)
        language = language_for(form.language or guild.preferred_locale)
        await self.replies.show(interaction, form_screen(form, changes, guild, language, self.clock()))

    async def _admins_language(self, interaction: Interaction) -> str | None:
        """Return it where it tells more than the server's, which is English unless that is a Community."""
        guild = self.client.get_guild(interaction.guild_id or 0)
        if guild is None or "COMMUNITY" in guild.features:
            return None
        admins = await self.dispatcher.language(interaction)
        return admins if language_for(guild.preferred_locale) == ENGLISH != admins else None

    def _guild(self, interaction: Interaction) -> discord.Guild:
        if (guild := self.client.get_guild(interaction.guild_id or 0)) is None:
            raise CannotDo(_("I'm not a member of this server. Add me with my invite link, then try again."))
        return guild


def _after(step: Step, changes: SetupRequest, form: SetupForm, interaction: Interaction) -> SetupRequest:
    """Return the form's changes with the one that this click makes."""
    match step:
        case Step.CHANNEL:
            return replace(changes, channel_id=read_argument(int, chosen(interaction)))
        case Step.ZONE:
            return replace(changes, zone=chosen(interaction))
        case Step.HOUR:
            return replace(changes, hour=read_argument(int, chosen(interaction)))
        case Step.PING:
            is_cleared = not dict(interaction.data or {}).get("values")
            return replace(
                changes, role_id=NO_ROLE if is_cleared else read_argument(int, chosen(interaction))
            )
    return replace(changes, has_threads=not form.has_threads)
