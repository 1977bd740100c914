"""The help pages."""

from discord import Interaction, app_commands

from bastion.features.accounts.commands.account import SeeSettings
from bastion.words import later
from cogs.help.pages import Topic, help_screen
from cogs.kit.cog import BastionCog, guarded
from cogs.kit.router import on_click
from renderer.as_preferred import theme_named


class HelpCog(BastionCog):
    @app_commands.command(name="help", description=later("The rules, notation, strategy and commands."))
    @guarded
    async def help_command(self, interaction: Interaction) -> None:
        await self.page(interaction, Topic.RULES)

    @on_click("help")
    async def page(self, interaction: Interaction, topic: Topic) -> None:
        preferences = await self.dispatcher.ask(interaction, SeeSettings())
        cogs = [cog for cog in self.client.cogs.values() if isinstance(cog, BastionCog)]
        lines = [line for cog in cogs for line in cog.help_lines]
        await self.replies.show(
            interaction, help_screen(topic, theme_named(preferences.cards), self.operator, lines)
        )
