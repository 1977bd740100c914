"""/table: a private link to the table in a browser."""

from typing import NamedTuple

import discord
from discord import Interaction, app_commands

from bastion.core.commands.moves import Show
from bastion.core.views import BoardId
from bastion.features.table.commands import MakeLink
from bastion.words import _, in_context, language_for, later, plural
from cogs.kit.boundary import CannotDo
from cogs.kit.cog import BastionCog, guarded
from cogs.kit.links import link_button, link_text
from cogs.kit.replies import progress
from cogs.kit.router import on_click
from cogs.kit.screen import Screen, button


class TableAddress(NamedTuple):
    address: str
    is_an_activity: bool = False


class TableCog(BastionCog):
    table_address: TableAddress | None = None  # None while the table is off

    def turn_on(self, table_address: TableAddress) -> None:
        self.dispatcher.has_table = True
        self.table_address = table_address

    @app_commands.command(name="table", description=later("Drag the cards at a table in your browser."))
    @guarded
    async def table_command(self, interaction: Interaction) -> None:
        await self.give_link(interaction)

    @on_click("table", anew=True)
    async def give_link(self, interaction: Interaction, game_id: int | None = None) -> None:
        if self.table_address is None:
            raise CannotDo(_("The table is off. Ask whoever runs this bot to turn it on, or /play here."))
        if game_id:
            await self.dispatcher.ask(interaction, Show(BoardId(game_id)))
        channel_id = interaction.channel_id if self.client.get_guild(interaction.guild_id or 0) else None
        link = await self.dispatcher.ask(
            interaction, MakeLink(language_for(interaction.locale), game_id, channel_id)
        )
        url = link.at(self.table_address.address)
        opener = link_button(in_context("button", "Open the table"), url)
        row = [opener] if opener else []
        if self.table_address.is_an_activity:
            row.append(button(in_context("button", "Open in Discord"), "activity"))
        words = plural(
            "Your game is on the table. This link is for you alone, and works once, within {count} minute.",
            "Your game is on the table. This link is for you alone, and works once, within {count} minutes.",
            link.minutes,
        )
        await self.replies.send(
            interaction, Screen(content=words if opener else f"{words}\n{link_text(url)}", rows=[row])
        )

    @on_click("activity", anew=True)
    async def launch(self, interaction: Interaction) -> None:
        if (
            self.table_address
            and self.table_address.is_an_activity
            and not progress(interaction).has_responded
        ):
            progress(interaction).has_responded = True
            try:
                await interaction.response.launch_activity()
                return
            except discord.HTTPException:  # as when Activities are off in the portal
                progress(interaction).has_responded = False
        raise CannotDo(_("Discord would not open the table here. Use the link from /table instead."))
