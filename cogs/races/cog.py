"""Races."""

from discord import Interaction, app_commands

from bastion.core.views import BoardId
from bastion.features.races.commands import JoinRace, PostRace, RaceArrived, SeeRace, StopRacing
from bastion.features.races.views import Race
from bastion.words import later, speaking
from cogs.kit.cog import BastionCog, guarded
from cogs.kit.router import on_click
from cogs.races.screens import race_screen


class RacesCog(BastionCog):
    @app_commands.command(description=later("Race through puzzles for three minutes, alone or with others."))
    @guarded
    async def race(self, interaction: Interaction) -> None:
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
        """Where the bot is not in the server, a click is its only chance to edit the message."""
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
                await self.dispatcher.ask(interaction, RaceArrived(race.id, message.channel.id, message.id))
        return race
