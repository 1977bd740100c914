"""/bastion, and the Menu button that leads back to it."""

from asyncio import to_thread

from discord import Interaction, app_commands

from bastion.core.refusals import RefusalCode
from bastion.features.home.commands import SeeHome
from bastion.features.home.views import Destination
from bastion.words import later
from cogs.home.screen import home_screen
from cogs.kit.cog import BastionCog, guarded
from cogs.kit.feature_screens import FeatureScreens
from cogs.kit.navigation import menu_button
from cogs.kit.router import on_click
from renderer.home import draw_home

# These refusals leave the player with no board to go on with.
_DEAD_ENDS = (
    RefusalCode.NO_GAME,
    RefusalCode.GAME_OVER,
    RefusalCode.DAMAGED_GAME,
    RefusalCode.DELETED_MEANWHILE,
    RefusalCode.NO_SUCH_THING,
)


class HomeCog(BastionCog):
    screens = FeatureScreens(offers=dict.fromkeys(_DEAD_ENDS, lambda _refusal: menu_button()))

    @app_commands.command(description=later("Start here: today's solitaire Mini, your streak and the rest."))
    @guarded
    async def bastion(self, interaction: Interaction) -> None:
        await self.show(interaction)

    @on_click("menu")
    async def show(self, interaction: Interaction) -> None:
        home, picture = await self.dispatcher.ask(interaction, SeeHome()), None
        if not home.preferences.text_board:
            picture = await to_thread(draw_home, home.week, home.today, home.progress.by_chapter)
        unusable = set() if self.dispatcher.has_table else {Destination.TABLE}
        if self.client.get_guild(interaction.guild_id or 0) is None:  # as in a user's own install
            unusable |= {Destination.TOGETHER, Destination.SETUP}
        await self.replies.show(interaction, home_screen(home, picture, unusable))
