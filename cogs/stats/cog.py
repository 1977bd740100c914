"""A player's records."""

from asyncio import to_thread
from datetime import date
from functools import partial

from discord import Interaction, app_commands

from bastion.core.commands.moves import Show
from bastion.core.preferences import Preferences
from bastion.core.views import BoardId
from bastion.engine.rules import Variant
from bastion.features.accounts.commands.account import SeeSettings
from bastion.features.practice.commands.records import SeeRecord, SeeWhatWasPlayed
from bastion.features.puzzles.commands import SeeMiniRecord, SeePuzzleRecord
from bastion.features.puzzles.views import PuzzleRecord
from bastion.words import later
from bastion.words.rankings import titles_words
from cogs.kit.clicks import chosen, read_argument
from cogs.kit.cog import GAME_CHOICES, BastionCog, guarded
from cogs.kit.router import on_click
from cogs.practice.record_screen import chart_games, stats_screen
from cogs.puzzles.record_screen import month_screen, puzzle_record_screen
from renderer import draw_chart
from renderer.month import draw_month
from renderer.rating_chart import draw_rating_chart


class StatsCog(BastionCog):
    @app_commands.command(name="stats", description=later("See your wins, streaks and recent games."))
    @app_commands.describe(game=later("Each game has its own record."))
    @app_commands.choices(game=GAME_CHOICES)
    @guarded
    async def stats_command(self, interaction: Interaction, game: str | None = None) -> None:
        await (self.stats(interaction, Variant(game)) if game else self.most_played(interaction))

    @on_click("record")
    async def most_played(self, interaction: Interaction) -> None:
        ask = partial(self.dispatcher.ask, interaction)
        played = await ask(SeeWhatWasPlayed())
        variant = max(Variant, key=lambda each: played[each])
        minis, puzzles = (await ask(SeeMiniRecord())).played, (await ask(SeePuzzleRecord())).tried
        if minis > played[variant] and minis >= puzzles:
            await self.mini_stats(interaction)
        elif puzzles > played[variant] or (not played[variant] and await self._more(interaction)):
            await self.puzzle_stats(interaction)
        elif played[variant]:
            await self.stats(interaction, variant)
        else:
            await self.mini_stats(interaction)

    @on_click("stats")
    async def recent_games(self, interaction: Interaction) -> None:
        played = await self.dispatcher.ask(interaction, SeeWhatWasPlayed())
        await self.stats(interaction, max(Variant, key=lambda each: played[each]))

    @on_click("stats")
    async def stats(self, interaction: Interaction, variant: Variant) -> None:
        ask = partial(self.dispatcher.ask, interaction)
        record = await ask(SeeRecord(variant))
        charted = [] if record.preferences.text_board else chart_games(record)
        chart = await to_thread(draw_chart, charted) if charted else None
        await self.replies.show(interaction, stats_screen(record, chart))

    @on_click("mini-stats")
    async def mini_stats(self, interaction: Interaction, month: date | None = None) -> None:
        ask = partial(self.dispatcher.ask, interaction)
        record, deals = await ask(SeeMiniRecord(month)), await ask(SeeRecord())
        picture = None
        if not deals.preferences.text_board:
            picture = await to_thread(draw_month, record.month, record.days, record.today)
        titles = list(map(titles_words, deals.titles))
        await self.replies.show(interaction, month_screen(record, titles, picture))

    @on_click("puzzle-stats")
    async def puzzle_stats(self, interaction: Interaction) -> None:
        record = await self.dispatcher.ask(interaction, SeePuzzleRecord())
        chart = await _rating_chart(record, await self.dispatcher.ask(interaction, SeeSettings()))
        await self.replies.show(
            interaction, puzzle_record_screen(record, await self._more(interaction), chart)
        )

    @on_click("recent")
    async def reopen(self, interaction: Interaction) -> None:
        await self.dispatcher.play(interaction, Show(BoardId(read_argument(int, chosen(interaction)))))

    async def _more(self, interaction: Interaction) -> list[str]:
        cogs = [cog for cog in self.client.cogs.values() if isinstance(cog, BastionCog)]
        return [line for cog in cogs for line in await cog.record_lines(interaction)]


async def _rating_chart(record: PuzzleRecord, preferences: Preferences) -> bytes | None:
    has_picture = record.ratings and not preferences.text_board
    return await to_thread(draw_rating_chart, record.ratings) if has_picture else None
