"""Sharing a finished game, and the challenge that it starts."""

from functools import partial

from discord import Interaction

from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import BoardId
from bastion.features.challenges.commands import SeeChallenge
from bastion.features.challenges.views import Challenge
from bastion.features.practice.commands.games import Deal, DealRequest
from bastion.features.puzzles.views import AboutMini
from bastion.features.shares.commands import Share, ShareArrived
from bastion.words import _, speaking
from cogs.challenges import challenge_words
from cogs.kit.clicks import click_id
from cogs.kit.cog import BastionCog
from cogs.kit.router import on_click
from cogs.posts.screens import play_id
from cogs.shares.screens import copy_screen, mini_text, replay_screen, result_screen, result_text
from renderer.as_preferred import draw_game_in


class SharesCog(BastionCog):
    @on_click("share", anew=True)
    async def share(self, interaction: Interaction, game_id: int) -> None:
        channel_id, language = interaction.channel_id or 0, await self.dispatcher.public_language(interaction)
        shared = await self.dispatcher.ask(
            interaction, Share(BoardId(game_id), channel_id, language, partial(draw_game_in, language))
        )
        text, result = None, shared.day_result
        with speaking(language):
            if shared.replay:
                screen = replay_screen(shared, shared.replay)
            elif isinstance(shared.about, AboutMini):
                text = mini_text(shared.about, result)
                screen = result_screen(shared.player_id, text, click_id("mini", shared.about.day))
            else:
                assert result  # only a day's deal is kept secret, and so has no replay
                text = result_text(shared, result)
                screen = result_screen(shared.player_id, text, play_id(result.day))
        message = await self.replies.send(interaction, screen)
        # Discord makes a reply private where the player may not use this app in the open.
        was_seen = not (message and message.flags.ephemeral)
        if message and was_seen:
            challenge_id = shared.replay.challenge.id if shared.replay else None
            await self.dispatcher.ask(
                interaction, ShareArrived(game_id, channel_id, message.id, challenge_id)
            )
        if text:
            await self.replies.send(interaction, copy_screen(text, was_seen=was_seen))
        elif not was_seen:
            await self.replies.say(
                interaction, _("Only you can see my replies here. Share it somewhere else.")
            )

    @on_click("challenge", anew=True)
    async def accept(self, interaction: Interaction, challenge_id: int) -> None:
        challenge = await self._clicked(interaction, challenge_id)
        await self.dispatcher.play(interaction, Deal(DealRequest(challenge_id=challenge.id)))

    @on_click("standings")
    async def refresh(self, interaction: Interaction, challenge_id: int) -> None:
        """Where the bot is not in the server, a click is its only chance to edit the message."""
        challenge = await self._clicked(interaction, challenge_id)
        with speaking(challenge.language):
            await self.replies.reword(interaction, challenge_words(challenge))

    async def _clicked(self, interaction: Interaction, challenge_id: int) -> Challenge:
        if interaction.message is None or interaction.channel_id is None:
            raise Refusal(RefusalCode.NO_SUCH_THING)
        where = interaction.channel_id, interaction.message.id
        return await self.dispatcher.ask(interaction, SeeChallenge(challenge_id, *where))
