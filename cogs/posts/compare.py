"""Compare, on a finished Mini."""

from datetime import date

from discord import Interaction

from bastion.features.results.commands import Compare
from bastion.words.posts import comparison_lines, comparison_summary, comparison_title
from cogs.kit.cog import BastionCog
from cogs.kit.router import on_click
from cogs.kit.screen import Screen, Upload
from renderer.as_preferred import theme_named
from renderer.comparison import draw_comparison


class CompareCog(BastionCog):
    @on_click("compare", anew=True)
    async def compare(self, interaction: Interaction, day: date) -> None:
        compared = await self.dispatcher.ask(interaction, Compare(day))
        lines, picture = [f"### {comparison_title(compared)}", *comparison_summary(compared)], None
        if compared.preferences.text_board:
            lines += comparison_lines(compared)
        elif compared.players:
            drawn = draw_comparison(compared.steps, compared.players, theme_named(compared.preferences.cards))
            picture = Upload(
                drawn, f"compare-{day}-{compared.players}.png", " ".join(comparison_lines(compared))
            )
        await self.replies.send(interaction, Screen(content="\n".join(lines), picture=picture))
