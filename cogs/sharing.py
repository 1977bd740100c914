"""Sharing a finished game, and the challenge that it starts."""

import logging

import discord
from discord import Interaction
from discord.ext import commands

from bastion.play.challenges import Challenge
from bastion.play.errors import Refused
from bastion.play.game import Game, Kind
from cogs.kit.boards import player_of
from cogs.kit.clicks import UnknownButton, on_click
from cogs.kit.cog import BastionCog
from cogs.kit.replies import CONNECTION_ERRORS
from cogs.screens.board import theme_of
from cogs.screens.share import challenge_words, copy_screen, replay_screen, result_screen, result_text
from renderer import draw_game

log = logging.getLogger(__name__)


class Sharing(BastionCog):
    @on_click("share")
    async def share(self, interaction: Interaction, game_id: int) -> None:
        game = await self.services.games.load(player_of(interaction), game_id)
        if game.kind is Kind.LESSON or (game.is_open and not game.position.is_won):
            raise Refused("Finish the game, then share it.")
        self.services.challenges.shares.spend(game.player_id)
        result = None
        if game.kind is Kind.DAILY and game.day and game.best:
            result = result_text(
                game, game.day, game.best, await self.services.rankings.streak(game.player_id)
            )
        if not game.is_today:
            await self._share_replay(interaction, game, result)
        elif game.day and result:
            await self.replies.send(interaction, result_screen(game, game.day, result))
            await self.replies.send(interaction, copy_screen(result))

    @on_click("challenge")
    async def accept(self, interaction: Interaction, challenge_id: int) -> None:
        await self.boards.start(interaction, (await self._clicked(interaction, challenge_id)).wanted)

    @on_click("standings")
    async def refresh(self, interaction: Interaction, challenge_id: int) -> None:
        """Where the bot is not in the server, a click is its only chance to edit the message."""
        words = await self._standings(await self._clicked(interaction, challenge_id))
        await interaction.response.edit_message(content=words)

    @commands.Cog.listener()
    async def on_challenge_won(self, challenge_id: int) -> None:
        challenge = await self.services.challenges.get(challenge_id)
        if not (
            challenge.channel_id and challenge.message_id and self.client.get_guild(challenge.server_id or 0)
        ):
            return
        words = await self._standings(challenge)
        message = self.client.get_partial_messageable(challenge.channel_id).get_partial_message(
            challenge.message_id
        )
        try:
            await message.edit(content=words)
        except (discord.HTTPException, *CONNECTION_ERRORS) as error:
            log.info("Challenge %s will be updated when it is next refreshed: %s", challenge_id, error)

    async def _share_replay(self, interaction: Interaction, game: Game, result: str | None) -> None:
        await self.replies.defer(interaction, private=False)
        replay = await self.services.workers.run(
            game.player_id, draw_game, game.history, theme_of(game.preferences)
        )
        challenge = await self.services.challenges.issue(player_of(interaction), game)
        ranking = await self.services.challenges.ranking(challenge)
        await self.replies.send(interaction, replay_screen(game, replay, challenge, ranking, result))

    async def _standings(self, challenge: Challenge) -> str:
        return challenge_words(challenge, await self.services.challenges.ranking(challenge))

    async def _clicked(self, interaction: Interaction, challenge_id: int) -> Challenge:
        if interaction.message is None or interaction.channel_id is None:
            raise UnknownButton
        where = interaction.channel_id, interaction.message.id
        return await self.services.challenges.clicked(player_of(interaction), challenge_id, *where)
