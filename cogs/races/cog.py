"""Races."""

from discord import Interaction, app_commands

from bastion.core.player import THE_BOT
from bastion.core.views import BoardId
from bastion.features.races.commands import JoinRace, PostRace, SeeBestRace, SeeRace, StopRacing
from bastion.features.races.views import KIND, AboutRace, Race
from bastion.services.outbox import MessageKey
from bastion.words import later, plural, speaking
from cogs.kit.clicks import click_id
from cogs.kit.cog import BastionCog, Kit, guarded
from cogs.kit.feature_screens import FeatureScreens
from cogs.kit.outbox import Edit
from cogs.kit.router import on_click
from cogs.races.finish_timers import FinishTimers
from cogs.races.screens import RaceControls, race_screen

SECONDS_BETWEEN_RACE_EDITS = 5


class RacesCog(BastionCog):
    screens = FeatureScreens(
        boards={AboutRace: RaceControls()},
        agreeing={StopRacing: lambda _command, board: click_id("race-stop", board, True)},
    )

    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.outbox.register(KIND, self._draw, SECONDS_BETWEEN_RACE_EDITS)
        self._timers = FinishTimers()
        self.dispatcher.followers[AboutRace] = self._timers.follow

    async def cog_unload(self) -> None:
        self._timers.stop()

    async def record_lines(self, interaction: Interaction) -> list[str]:
        best = await self.dispatcher.ask(interaction, SeeBestRace())
        return [plural("Best race: {count} puzzle", "Best race: {count} puzzles", best)] if best else []

    @app_commands.command(description=later("Race through puzzles for three minutes, alone or with others."))
    @guarded
    async def race(self, interaction: Interaction) -> None:
        await self._post(interaction)

    @on_click("race", anew=True)
    async def start(self, interaction: Interaction) -> None:
        await self._post(interaction)

    @on_click("race", anew=True)
    async def join(self, interaction: Interaction, race_id: int) -> None:
        await self.dispatcher.play(interaction, JoinRace(race_id))

    @on_click("rematch", anew=True)
    async def rematch(self, interaction: Interaction, race_id: int) -> None:
        await self.join(interaction, (await self._post(interaction, race_id)).id)

    @on_click("race-stop")
    async def stop_racing(self, interaction: Interaction, board: BoardId, agreed: bool = False) -> None:
        await self.dispatcher.play(interaction, StopRacing(board, agreed=agreed))

    @on_click("race-standings")
    async def refresh(self, interaction: Interaction, race_id: int) -> None:
        """Redraw the standings. Where the bot is not in the server, a click is its only chance to."""
        race = await self.dispatcher.ask(interaction, SeeRace(race_id))
        with speaking(race.language):
            await self.replies.show(interaction, race_screen(race))

    async def _post(self, interaction: Interaction, rematch_of: int | None = None) -> Race:
        language = await self.dispatcher.public_language(interaction)
        race, is_new = await self.dispatcher.ask(interaction, PostRace(language, rematch_of))
        if is_new:
            with speaking(language):
                message = await self.replies.send(interaction, race_screen(race))
            if message and not message.flags.ephemeral:
                await self.outbox.sent(race.key, interaction, message)
        return race

    async def _draw(self, key: MessageKey) -> Edit:
        race = await self.door.do(THE_BOT, SeeRace(key.item_id))
        with speaking(race.language):
            return Edit(race_screen(race), next_at=race.changes_at)
