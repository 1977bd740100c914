"""The help pages."""

from discord import Interaction, app_commands

from cogs.kit.clicks import on_click
from cogs.kit.cog import BastionCog, guarded
from cogs.screens.board import theme_of
from cogs.screens.help import Topic, help_screen


class Help(BastionCog):
    @app_commands.command(name="help", description="The rules, notation, strategy and commands.")
    @guarded
    async def help_command(self, interaction: Interaction) -> None:
        await self.page(interaction, Topic.RULES)

    @on_click("help")
    async def page(self, interaction: Interaction, topic: Topic) -> None:
        theme = theme_of(await self.services.preferences.of(interaction.user.id))
        await self.replies.update(interaction, help_screen(topic, theme))
