"""/result, for an admin who wants a closer look."""

from datetime import date
from functools import partial

import discord
from discord import Interaction, app_commands

from bastion.features.rankings.commands.moderation import CheckResults, ReplayResult, Strike
from bastion.features.rankings.views import Contest
from bastion.words import language, later
from cogs.kit.cog import BastionCog, guarded
from cogs.kit.days import suggest_days, typed_day
from cogs.kit.router import on_click
from cogs.rankings.moderation_screen import checked_screen, result_replay_screen
from renderer.as_preferred import draw_game_in


class ModerationCog(BastionCog):
    @app_commands.command(description=later("See how a member's ranked result came about, or strike it."))
    @app_commands.describe(member=later("Whose result."), day=later("Today, unless you choose another."))
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @guarded
    async def result(self, interaction: Interaction, member: discord.User, day: str | None = None) -> None:
        check = CheckResults(member.id, await typed_day(self.dispatcher, interaction, day))
        await self.replies.show(interaction, checked_screen(await self.dispatcher.ask(interaction, check)))

    @result.autocomplete("day")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest_days(self.dispatcher, interaction, typed)

    @on_click("strike")
    async def strike(
        self, interaction: Interaction, member_id: int, day: date, contest: Contest, struck: bool
    ) -> None:
        checked = await self.dispatcher.ask(interaction, Strike(member_id, day, contest, struck))
        await self.replies.show(interaction, checked_screen(checked))

    @on_click("result-replay", anew=True)
    async def replay(self, interaction: Interaction, member_id: int, day: date, contest: Contest) -> None:
        replay = ReplayResult(member_id, day, contest, partial(draw_game_in, language()))
        picture = await self.dispatcher.ask(interaction, replay)
        await self.replies.send(interaction, result_replay_screen(picture, member_id, day, contest))
