"""Handing a command to the door for whoever asked, and showing them a board that comes back."""

from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial

from discord import Interaction, Member

from bastion.core.command import Command, Question, View
from bastion.core.commands.moves import Peek
from bastion.core.door import Door
from bastion.core.player import Player
from bastion.core.preferences import Preferences
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import About, Board, BoardId
from bastion.features.accounts.commands.account import SeeSettings
from bastion.features.servers.commands.setup import SeeServer
from bastion.words import language_for, speaking
from bastion.words.refusals import refusal_words
from cogs.kit.board_screen import board_screen
from cogs.kit.feature_screens import FeatureScreens
from cogs.kit.replies import Replies, progress
from cogs.kit.screen import Screen

Redraw = Callable[[], Coroutine[None, None, None]]


def player_of(interaction: Interaction) -> Player:
    permissions = interaction.permissions
    is_admin = permissions.manage_guild or permissions.administrator
    user = interaction.user
    nickname = user.nick if isinstance(user, Member) else None
    return Player(user.id, interaction.guild_id, is_admin, user.global_name or user.name, nickname, user.name)


def language_of(interaction: Interaction, preferences: Preferences) -> str:
    return language_for(preferences.language or interaction.locale)


class Dispatcher:
    def __init__(self, door: Door, replies: Replies) -> None:
        self._door, self._replies = door, replies
        self.has_table = False
        self.screens = FeatureScreens()
        # For private boards that change unasked: each is given a board, and a way to redraw its message.
        self.followers: dict[type[About], Callable[[Board, Redraw], None]] = {}

    async def ask(self, interaction: Interaction, command: Command[View]) -> View:
        return await self._door.do(player_of(interaction), command, partial(self._replies.defer, interaction))

    async def language(self, interaction: Interaction) -> str:
        """A board brings its player's settings along, so a tap need not ask this."""
        preferences = Preferences()
        with suppress(Refusal):
            preferences = await self.ask(interaction, SeeSettings())
        return language_of(interaction, preferences)

    async def public_language(self, interaction: Interaction) -> str:
        """Return the language for what a whole channel will read."""
        if not interaction.guild_locale:
            return await self.language(interaction)
        return language_for((await self.ask(interaction, SeeServer())).language or interaction.guild_locale)

    async def play(self, interaction: Interaction, command: Command[Board], *, menu_page: int = 0) -> None:
        await self.show(interaction, await self.ask(interaction, command), menu_page=menu_page)

    async def show(
        self, interaction: Interaction, board: Board, refusal: Refusal | None = None, *, menu_page: int = 0
    ) -> None:
        screen = self._screen(interaction, board, refusal, menu_page)
        if (follow := self.followers.get(type(board.about))) is None:
            await self._replies.show(interaction, screen)
            return
        edit: Callable[..., Awaitable[object]] = interaction.edit_original_response
        if interaction.message and interaction.message.flags.ephemeral and not progress(interaction).anew:
            await self._replies.show(interaction, screen)
        elif message := await self._replies.send(interaction, screen):
            edit = message.edit
        follow(board, partial(self._redraw, interaction, board.id.game_id, edit))

    def _screen(
        self, interaction: Interaction, board: Board, refusal: Refusal | None = None, menu_page: int = 0
    ) -> Screen:
        with speaking(language_of(interaction, board.preferences)):
            return board_screen(
                board,
                self.screens.boards[type(board.about)],
                is_watched=board.is_public and not self._replies.stays_private(interaction),
                note=refusal_words(refusal) if refusal else None,
                answers=self.screens.answers(refusal, board.id) if isinstance(refusal, Question) else [],
                menu_page=menu_page,
                has_table=self.has_table,
            )

    async def _redraw(
        self, interaction: Interaction, game_id: int, edit: Callable[..., Awaitable[object]]
    ) -> None:
        board = await self._door.do(player_of(interaction), Peek(BoardId(game_id)))
        screen = self._screen(interaction, board)
        await edit(**self._replies.parts(screen), attachments=screen.files())

    async def explain(self, interaction: Interaction, refusal: Refusal) -> None:
        if refusal.board:
            await self.show(interaction, refusal.board, refusal)
        # The player's own move has drawn the board since, and a late word could only spoil it.
        elif not (refusal.code is RefusalCode.MOVED_MEANWHILE and interaction.message):
            is_down = refusal.code is RefusalCode.DATABASE_DOWN
            with speaking(language_for(interaction.locale) if is_down else await self.language(interaction)):
                await self._replies.send(interaction, self.screens.refusal_screen(refusal))
