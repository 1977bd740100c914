"""Races."""

from contextlib import suppress

from discord import Interaction, app_commands

from bastion.core.refusals import Unplayable
from bastion.core.views import Board, BoardId
from bastion.features.races.commands import JoinRace, PostRace, SeeBestRace, SeeRace, StopRacing
from bastion.features.races.views import FINISH, KIND, AboutRace, Race
from bastion.services.jobs import Job
from bastion.services.messages import MessageKey, note_sent
from bastion.words import later, plural, speaking
from cogs.kit.clicks import click_id
from cogs.kit.cog import BastionCog, Kit, guarded
from cogs.kit.dispatcher import Redraw
from cogs.kit.feature_screens import FeatureScreens
from cogs.kit.outgoing import Gone, NoAccess
from cogs.kit.public_messages import TOKEN_SECONDS, Drawing
from cogs.kit.router import on_click
from cogs.races.screens import RaceControls, race_screen


class RacesCog(BastionCog):
    screens = FeatureScreens(
        boards={AboutRace: RaceControls()},
        agreeing={StopRacing: lambda _command, board: click_id("race-stop", board, True)},
    )

    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.messages.register(KIND, self._draw)
        self.jobs.register(FINISH, self._show_result)
        self.dispatcher.followers[AboutRace] = self._follow
        # By game: when its time is up, and how to edit its private message, which takes the last tap's token.
        self._running: dict[int, tuple[int, Redraw]] = {}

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
        if (message := interaction.message) and not message.flags.ephemeral:  # in case its arrival was missed
            key = MessageKey(KIND, interaction.guild_id or 0, race_id)
            await self.as_the_bot(note_sent(key, message.channel.id, message.id, unless_known=True))

    @on_click("rematch", anew=True)
    async def rematch(self, interaction: Interaction, race_id: int) -> None:
        await self.dispatcher.play(interaction, JoinRace((await self._post(interaction, race_id)).id))

    @on_click("race-stop")
    async def stop_racing(self, interaction: Interaction, board: BoardId, agreed: bool = False) -> None:
        await self.dispatcher.play(interaction, StopRacing(board, agreed=agreed))

    @on_click("race-standings")
    async def refresh(self, interaction: Interaction, race_id: int) -> None:
        """Redraw the standings. Where the bot is not in the server, a click is its only chance to."""
        async with self.messages.answering(MessageKey(KIND, interaction.guild_id or 0, race_id)) as answer:
            race = await self.dispatcher.ask(interaction, SeeRace(race_id))
            with speaking(race.language):
                await answer.show(interaction, race_screen(race))

    async def _post(self, interaction: Interaction, rematch_of: int | None = None) -> Race:
        language = await self.dispatcher.public_language(interaction)
        race, is_new = await self.dispatcher.ask(interaction, PostRace(language, rematch_of))
        if is_new:
            with speaking(language):
                await self.messages.reply(race.key, interaction, race_screen(race))
        return race

    async def _draw(self, key: MessageKey) -> Drawing:
        race = await self.as_the_bot(SeeRace(key.item_id))
        with speaking(race.language):
            return Drawing(race_screen(race), next_at=race.changes_at)

    def _follow(self, board: Board, redraw: Redraw) -> None:
        expired = self.clock().timestamp() - TOKEN_SECONDS
        self._running = {game_id: each for game_id, each in self._running.items() if each[0] > expired}
        if board.about.countdown and not board.ending:
            self._running[board.id.game_id] = board.about.countdown.ends_at, redraw
        else:
            self._running.pop(board.id.game_id, None)

    async def _show_result(self, job: Job) -> int | None:
        """Turn a racer's board into their result. If this process has no token for it, the next tap does."""
        if job.item_id not in self._running:
            return None
        ends_at, redraw = self._running[job.item_id]
        if self.clock().timestamp() < ends_at:
            return ends_at
        with suppress(NoAccess, Gone, Unplayable):
            await self.outgoing.request(redraw)
        self._running.pop(job.item_id, None)
        return None
