"""/settings: how a player likes to play."""

from discord import Interaction, app_commands

from bastion.core.refusals import Refusal, RefusalCode
from bastion.features.accounts.commands.account import ChangeSetting, SeeSettings
from bastion.words import languages, later, speaking
from cogs.accounts.settings_screen import settings_screen
from cogs.kit.clicks import chosen, read_argument
from cogs.kit.cog import AS_DISCORD, LANGUAGE_CHOICES, BastionCog, guarded
from cogs.kit.dispatcher import language_of
from cogs.kit.router import on_click
from renderer import Theme


class SettingsCog(BastionCog):
    @app_commands.command(description=later("Change your playing aids, cards, visibility and language."))
    @app_commands.describe(language=later("The language that I speak to you."))
    @app_commands.choices(language=LANGUAGE_CHOICES)
    @guarded
    async def settings(self, interaction: Interaction, language: str | None = None) -> None:
        if language:
            await self._change_language(interaction, language)
        else:
            await self.show(interaction)

    @on_click("settings")
    async def show(self, interaction: Interaction) -> None:
        preferences = await self.dispatcher.ask(interaction, SeeSettings())
        await self.replies.show(interaction, settings_screen(preferences))

    @on_click("set")
    async def switch(self, interaction: Interaction, name: str, on: bool) -> None:
        await self._change(interaction, name, on)

    @on_click("cards")
    async def choose_cards(self, interaction: Interaction) -> None:
        await self._change(interaction, "cards", read_argument(Theme, chosen(interaction)).value)

    @on_click("language")
    async def choose_language(self, interaction: Interaction) -> None:
        await self._change_language(interaction, chosen(interaction))

    async def _change_language(self, interaction: Interaction, code: str) -> None:
        if code not in (AS_DISCORD, *languages()):
            raise Refusal(RefusalCode.NO_SUCH_THING)
        await self._change(interaction, "language", "" if code == AS_DISCORD else code)

    async def _change(self, interaction: Interaction, name: str, value: bool | str) -> None:
        preferences = await self.dispatcher.ask(interaction, ChangeSetting(name, value))
        with speaking(language_of(interaction, preferences)):
            await self.replies.show(interaction, settings_screen(preferences))
