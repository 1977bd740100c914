"""A player's settings."""

from discord import Interaction, app_commands

from cogs.kit.clicks import UnknownButton, chosen, on_click, read_argument
from cogs.kit.cog import BastionCog, guarded
from cogs.screens.settings import SWITCHES, settings_screen
from renderer import Theme


class Settings(BastionCog):
    @app_commands.command(description="Change your playing aids, cards and visibility.")
    @guarded
    async def settings(self, interaction: Interaction) -> None:
        await self.replies.send(
            interaction, settings_screen(await self.services.preferences.of(interaction.user.id))
        )

    @on_click("set")
    async def switch(self, interaction: Interaction, name: str, on: bool) -> None:
        if name not in SWITCHES:
            raise UnknownButton
        await self._change(interaction, name, on)

    @on_click("cards")
    async def choose_cards(self, interaction: Interaction) -> None:
        await self._change(interaction, "cards", read_argument(Theme, chosen(interaction)).value)

    async def _change(self, interaction: Interaction, name: str, value: bool | str) -> None:
        preferences = await self.services.preferences.change(interaction.user.id, **{name: value})
        await self.replies.update(interaction, settings_screen(preferences))
