"""Hints and rewinds."""

from discord import Interaction, app_commands

from bastion.core.commands.hints import Hint, Rewind
from bastion.core.views import BoardId
from bastion.words import later
from cogs.kit.clicks import click_id
from cogs.kit.cog import BastionCog, guarded
from cogs.kit.feature_screens import FeatureScreens
from cogs.kit.router import on_click


class HintsCog(BastionCog):
    screens = FeatureScreens(
        agreeing={
            Hint: lambda _command, board: click_id("hint", board, True),
            Rewind: lambda _command, board: click_id("rewind", board, True),
        }
    )

    @app_commands.command(
        name="hint", description=later("Show a winning move, or the move that lost the game.")
    )
    @guarded
    async def hint_command(self, interaction: Interaction) -> None:
        await self.dispatcher.play(interaction, Hint(None))

    @on_click("hint")
    async def hint(self, interaction: Interaction, board: BoardId, agreed: bool = False) -> None:
        await self.dispatcher.play(interaction, Hint(board, agreed=agreed))

    @on_click("rewind")
    async def rewind(self, interaction: Interaction, board: BoardId, agreed: bool = False) -> None:
        await self.dispatcher.play(interaction, Rewind(board, agreed=agreed))
