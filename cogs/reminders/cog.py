"""What brings a player back: the server's ping, and a reminder of their own."""

import discord
from discord import Interaction, app_commands

from bastion.core.command import Command
from bastion.features.reminders.commands import SeeReminder, SetReminder, StopReminder
from bastion.features.reminders.views import KIND, USUAL_HOUR, ReminderSettings
from bastion.features.servers.commands.setup import SeeServer
from bastion.features.servers.views import RoleUse
from bastion.words import _, later
from cogs.kit.boundary import CannotDo
from cogs.kit.clicks import chosen, read_argument
from cogs.kit.cog import BastionCog, Kit, guarded
from cogs.kit.router import on_click
from cogs.kit.zone_option import suggest_zones
from cogs.reminders.screens import reminding_screen
from cogs.reminders.sending import ReminderSender
from cogs.servers.ping_role import offers_ping_role
from cogs.servers.problems import bar_words
from cogs.servers.roles import bar_in_use


class RemindersCog(BastionCog):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.jobs.register(KIND, ReminderSender(kit).remind)

    @app_commands.command(
        description=later("Get a DM when your streak is about to end, or set your time zone.")
    )
    @app_commands.describe(
        hour=later("The hour to remind you, 0 to 23."),
        timezone=later("A city or a time zone, such as New York."),
    )
    @guarded
    async def reminder(
        self,
        interaction: Interaction,
        hour: app_commands.Range[int, 0, 23] | None = None,
        timezone: str | None = None,
    ) -> None:
        is_a_look = hour is None and timezone is None
        command = SeeReminder() if is_a_look else SetReminder(hour, timezone, str(interaction.locale))
        await self._show(interaction, command)

    @reminder.autocomplete("timezone")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest_zones(self, interaction, typed)

    @on_click("reminder")
    async def open(self, interaction: Interaction) -> None:
        await self._show(interaction, SeeReminder())

    @on_click("remind-me", anew=True)
    async def remind_me(self, interaction: Interaction) -> None:
        """Turn the reminder on in one tap. An hour that the player has chosen since is kept."""
        is_on = (await self.dispatcher.ask(interaction, SeeReminder())).hour is not None
        await self._show(
            interaction, SetReminder(None if is_on else USUAL_HOUR, None, str(interaction.locale))
        )

    @on_click("reminder-hour")
    async def choose_hour(self, interaction: Interaction) -> None:
        hour = read_argument(int, chosen(interaction))
        await self._show(interaction, SetReminder(hour, None, str(interaction.locale)))

    @on_click("reminder-zone")
    async def choose_zone(self, interaction: Interaction, _region: int) -> None:
        await self._show(interaction, SetReminder(None, chosen(interaction), str(interaction.locale)))

    @on_click("stop-reminders")
    async def stop_reminding(self, interaction: Interaction) -> None:
        await self._show(interaction, StopReminder())

    @on_click("ping-me", anew=True)
    async def take_or_drop(self, interaction: Interaction) -> None:
        """Give or take the ping role. It is judged at each click, since it may have gained permissions."""
        server, member = await self.dispatcher.ask(interaction, SeeServer()), interaction.user
        guild = self.client.get_guild(server.id)
        if not (
            guild and (role := guild.get_role(server.role_id or 0)) and isinstance(member, discord.Member)
        ):
            raise CannotDo(
                _("This server has no role to ping now. For a reminder of your own, use /reminder.")
            )
        if bar := bar_in_use(role, server, RoleUse.PING):
            raise CannotDo(" ".join([bar_words(bar, role.mention), _("Tell an admin.")]))
        await self.replies.defer(interaction)
        had_it = member.get_role(role.id) is not None
        try:
            await (member.remove_roles if had_it else member.add_roles)(role)
        except discord.HTTPException:
            raise CannotDo(
                _("Discord wouldn't let me change your roles. Try again, or tell an admin.")
            ) from None
        await self.replies.say(
            interaction,
            _("I won't ping you any more.")
            if had_it
            else _("I'll ping you with each post. Tap again to stop."),
        )

    async def _show(self, interaction: Interaction, command: Command[ReminderSettings]) -> None:
        settings = await self.dispatcher.ask(interaction, command)
        server = await self.dispatcher.ask(interaction, SeeServer())
        offers_ping = offers_ping_role(self.client.get_guild(server.id), server)
        await self.replies.show(
            interaction, reminding_screen(settings, self.clock(), offers_ping=offers_ping)
        )
