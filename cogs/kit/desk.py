"""Handing a command to the door for whoever asked, and showing them a board that comes back."""

from contextlib import suppress
from functools import partial

from discord import Interaction, Member

from bastion.play.door import Play
from bastion.play.door.administering import SeeServer
from bastion.play.door.command import Command, View
from bastion.play.door.personal import SeeSettings
from bastion.play.refusals import Refusal, Why
from bastion.play.views.board import Board
from bastion.play.views.profile import Player, Preferences
from bastion.words import language_for, speaking
from bastion.words.refusals import refusal_words
from cogs.kit.replies import Replies
from cogs.screens.board import board_screen
from cogs.screens.refused import question_row, refusal_screen


def player_of(interaction: Interaction) -> Player:
    permissions = interaction.permissions
    is_admin = permissions.manage_guild or permissions.administrator
    user = interaction.user
    nickname = user.nick if isinstance(user, Member) else None
    return Player(user.id, interaction.guild_id, is_admin, user.global_name or user.name, nickname, user.name)


def language_of(interaction: Interaction, preferences: Preferences) -> str:
    return language_for(preferences.language or interaction.locale)


class Desk:
    def __init__(self, play: Play, replies: Replies) -> None:
        self._play, self._replies = play, replies
        self.has_table = False

    async def ask(self, interaction: Interaction, command: Command[View]) -> View:
        return await self._play.do(player_of(interaction), command, partial(self._replies.defer, interaction))

    async def language(self, interaction: Interaction) -> str:
        """A board brings its player's settings along, so a tap need not ask this."""
        preferences = Preferences()
        with suppress(Refusal):
            preferences = await self.ask(interaction, SeeSettings())
        return language_of(interaction, preferences)

    async def public_language(self, interaction: Interaction) -> str:
        """For what a whole channel will read."""
        if not interaction.guild_locale:
            return await self.language(interaction)
        return language_for((await self.ask(interaction, SeeServer())).language or interaction.guild_locale)

    async def play(self, interaction: Interaction, command: Command[Board], *, menu_page: int = 0) -> None:
        await self.show(interaction, await self.ask(interaction, command), menu_page=menu_page)

    async def show(
        self, interaction: Interaction, board: Board, refusal: Refusal | None = None, *, menu_page: int = 0
    ) -> None:
        with speaking(language_of(interaction, board.preferences)):
            screen = board_screen(
                board,
                is_watched=board.is_public and not self._replies.stays_private(interaction),
                note=refusal_words(refusal) if refusal else None,
                answers=question_row(refusal, board) if refusal else [],
                menu_page=menu_page,
                has_table=self.has_table,
            )
        await self._replies.show(interaction, screen)

    async def explain(self, interaction: Interaction, refusal: Refusal) -> None:
        if refusal.board:
            await self.show(interaction, refusal.board, refusal)
        # The player's own move has drawn the board since, and a late word could only spoil it.
        elif not (refusal.why is Why.MOVED_MEANWHILE and interaction.message):
            is_down = refusal.why is Why.DATABASE_DOWN
            with speaking(language_for(interaction.locale) if is_down else await self.language(interaction)):
                await self._replies.send(interaction, refusal_screen(refusal))
