"""/together, and the taps on its board."""

from contextlib import suppress

import discord
from discord import Interaction, app_commands

from bastion.core.command import Command, Question
from bastion.core.commands.hints import Hint
from bastion.core.commands.moves import MakeMoves, Tap
from bastion.core.player import THE_BOT
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import Board, BoardId
from bastion.engine.cards import Card
from bastion.engine.deals import LAST_DEAL
from bastion.engine.moves import Move
from bastion.engine.rules import Variant
from bastion.features.accounts.commands.account import SeeSettings
from bastion.features.servers.views import Cause, Failure
from bastion.features.together.commands import EndTogether, LookForNews, SeeServerWins, StartTogether
from bastion.features.together.refusals import TogetherRefusal
from bastion.features.together.views import AboutTogether
from bastion.words import _, boards, later, speaking
from bastion.words.together import wins_words
from cogs.kit.boundary import CannotDo
from cogs.kit.cog import GAME_CHOICES, BastionCog, Kit, guarded
from cogs.kit.dispatcher import language_of
from cogs.kit.feature_screens import FeatureScreens
from cogs.kit.router import on_click
from cogs.kit.screen import Screen
from cogs.kit.ticker import Ticker
from cogs.servers.member_refresh import MemberRefresh
from cogs.servers.problems import failure_words
from cogs.together.messages import BoardMessages
from cogs.together.screens import (
    CANCEL,
    TogetherControls,
    about_of,
    destination_screen,
    ending_screen,
    rules_screen,
    too_late_screen,
)

_POLL_SECONDS = 2


class TogetherCog(BastionCog):
    screens = FeatureScreens(boards={AboutTogether: TogetherControls()})

    def __init__(self, kit: Kit, member_refresh: MemberRefresh) -> None:
        super().__init__(kit)
        self._messages = BoardMessages(kit, member_refresh)
        self._poller = Ticker(_POLL_SECONDS, self._look_for_news)

    async def cog_load(self) -> None:
        if self.client.shard_ids:  # there are other processes, whose tables can move on this one's boards
            self._poller.ensure_running()

    async def cog_unload(self) -> None:
        self._poller.cancel()

    async def record_lines(self, interaction: Interaction) -> list[str]:
        wins = await self.dispatcher.ask(interaction, SeeServerWins())
        return [wins_words(wins)] if wins else []

    @app_commands.command(description=later("Solve one deal with the whole channel, taking turns."))
    @app_commands.describe(
        deal=later("A deal number. Leave it out for a random deal that can be won."),
        game=later("Bastion has two free cells, Ten by One has one, and Fortress none."),
    )
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @guarded
    async def together(
        self,
        interaction: Interaction,
        deal: app_commands.Range[int, 1, LAST_DEAL] | None = None,
        game: str | None = None,
    ) -> None:
        about = about_of(await self._post(interaction, Variant(game or Variant.BASTION), deal))
        if deal not in (None, about.deal) or game not in (None, about.variant):
            await self.replies.say(
                interaction, _("This channel has a game open already. Finish it or end it first.")
            )

    @on_click("together", anew=True)
    async def again(self, interaction: Interaction, variant: Variant = Variant.BASTION) -> None:
        await self._post(interaction, variant, None)

    @on_click("together-tap")
    async def tap(self, interaction: Interaction, board: BoardId, card: Card) -> None:
        await self._play(interaction, board, Tap(board, card))

    @on_click("together-put")
    async def put(self, interaction: Interaction, board: BoardId, move: Move) -> None:
        await self._play(interaction, board, MakeMoves(board, str(move)))

    @on_click("together-hint")
    async def hint(self, interaction: Interaction, board: BoardId) -> None:
        await self._play(interaction, board, Hint(board))

    @on_click("together-rules", anew=True)
    async def rules(self, interaction: Interaction) -> None:
        await self.replies.send(
            interaction, rules_screen(await self.dispatcher.ask(interaction, SeeSettings()))
        )

    @on_click("together-end")
    async def end(self, interaction: Interaction, game_id: int, agreed: bool = False) -> None:
        board = BoardId(game_id)
        try:
            await self._play(interaction, board, EndTogether(board, agreed=agreed))
        except Question as question:
            await self.replies.send(interaction, ending_screen(question, board))

    @on_click(CANCEL)
    async def dismiss(self, interaction: Interaction) -> None:
        """Delete a private question, so that the board stays at the bottom of the channel."""
        if not _is_a_question(interaction.message):
            raise Refusal(RefusalCode.NO_SUCH_THING)
        await self.replies.defer(interaction)
        with suppress(discord.NotFound):
            await interaction.delete_original_response()

    async def _post(self, interaction: Interaction, variant: Variant, deal: int | None) -> Board:
        self._check_may_post(interaction)
        language = await self.dispatcher.public_language(interaction)
        board = await self.dispatcher.ask(
            interaction, StartTogether(language, interaction.channel_id, variant, deal)
        )
        await self._messages.post(interaction, board)
        return board

    def _check_may_post(self, interaction: Interaction) -> None:
        """An answer needs no permission, but editing it later does."""
        channel, granted = interaction.channel, interaction.app_permissions
        if not self.client.get_guild(interaction.guild_id or 0):
            raise Refusal(TogetherRefusal.NEEDS_A_SERVER)
        sending = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
        needed = ("view_channel", sending, "embed_links", "attach_files")
        if missing := [flag for flag in needed if not getattr(granted, flag)]:
            failure = Failure(
                Cause.MISSING_PERMISSIONS, {"channel_id": interaction.channel_id, "permissions": missing}
            )
        elif isinstance(channel, discord.Thread) and channel.locked and not granted.manage_threads:
            failure = Failure(Cause.THREAD_LOCKED, {})
        else:
            return
        raise CannotDo(
            " ".join([_("I can't post or update a board here. Ask an admin."), failure_words(failure)])
        )

    async def _play(self, interaction: Interaction, seen: BoardId, command: Command[Board]) -> None:
        with self._messages.answering(seen.game_id):
            try:
                board = await self.dispatcher.ask(interaction, command)
            except Refusal as refusal:
                if refusal.code is not RefusalCode.BOARD_CHANGED or not (
                    refusal.board and refusal.board.is_shared
                ):
                    raise
                return await self._explain_lateness(interaction, refusal.board)
            with speaking(language_of(interaction, board.preferences)):
                if not board.is_shared:
                    await self.dispatcher.show(interaction, board)
                elif board.held:
                    await self.replies.show(interaction, destination_screen(board, board.held))
                elif board.advice and not board.advice.move:  # the search could not tell
                    await self.replies.show(interaction, Screen(content=boards.prompt(board)))
                elif _is_private(interaction):  # the outbox redraws the channel's board
                    await self.dismiss(interaction)
                else:
                    await self._messages.update(interaction, board)

    async def _explain_lateness(self, interaction: Interaction, board: Board) -> None:
        if not _is_private(interaction) and self._messages.is_left_behind(board):
            await self._messages.update(interaction, board)
        with speaking(language_of(interaction, board.preferences)):
            await self.replies.show(interaction, too_late_screen(board))

    async def _look_for_news(self) -> None:
        with suppress(Refusal):
            await self.door.do(THE_BOT, LookForNews())


def _is_a_question(message: discord.Message | None) -> bool:
    rows = message.components if message else ()
    return any(each.custom_id == CANCEL for row in rows for each in getattr(row, "children", ()))


def _is_private(interaction: Interaction) -> bool:
    return bool(interaction.message and interaction.message.flags.ephemeral)
