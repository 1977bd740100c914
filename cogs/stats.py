"""A player's records."""

from asyncio import to_thread
from typing import Literal

from discord import Interaction, app_commands

from bastion.engine.position import Variant
from cogs.kit.boards import player_of
from cogs.kit.clicks import chosen, on_click, read_argument
from cogs.kit.cog import BastionCog, guarded
from cogs.screens.stats import chart_games, stats_screen
from renderer import draw_chart


class Stats(BastionCog):
    @app_commands.command(name="stats", description="See your wins, streaks and recent games.")
    @app_commands.describe(game="Each game has its own record.")
    @guarded
    async def stats_command(
        self, interaction: Interaction, game: Literal["bastion", "fortress"] = "bastion"
    ) -> None:
        await self.stats(interaction, Variant(game))

    @on_click("stats")
    async def stats(self, interaction: Interaction, variant: Variant) -> None:
        await self.replies.defer(interaction, in_place=True)
        player_id = interaction.user.id
        record = await self.services.records.of(player_id, variant)
        preferences = await self.services.preferences.of(player_id)
        charted = [] if preferences.text_board else chart_games(record)
        chart = await to_thread(draw_chart, charted) if charted else None
        streak = await self.services.rankings.streak(player_id)
        await self.replies.update(interaction, stats_screen(record, streak, preferences, chart))

    @on_click("recent")
    async def reopen(self, interaction: Interaction) -> None:
        game = await self.services.games.load(player_of(interaction), read_argument(int, chosen(interaction)))
        await self.boards.show(interaction, game)
