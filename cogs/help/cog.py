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
        await self.page(interaction)

    @on_click("help")
    async def page(self, interaction: Interaction, topic: Topic = Topic.START) -> None:
        theme = theme_named((await self.dispatcher.ask(interaction, SeeSettings())).cards)
        commands = [
            each for each in self.client.tree.get_commands() if isinstance(each, app_commands.Command)
        ]
        await self.replies.show(interaction, help_screen(topic, theme, self.operator, commands))
