"""/together, and the taps on its board."""

from contextlib import suppress

import discord
from discord import Interaction, app_commands

from bastion.core.command import Command, Question
from bastion.core.commands.hints import Hint
from bastion.core.commands.moves import MakeMoves, Tap
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import Board, BoardId
from bastion.engine.cards import Card
from bastion.engine.deals import LAST_DEAL
from bastion.engine.moves import Move
from bastion.engine.rules import Variant
from bastion.features.accounts.commands.account import SeeSettings
from bastion.features.servers.views import Cause, Failure
from bastion.features.together.commands import EndTogether, SeeServerWins, StartTogether
from bastion.features.together.refusals import TogetherRefusal
from bastion.features.together.views import KIND, AboutTogether
from bastion.services.messages import MessageKey, see_message
from bastion.words import _, boards, later, speaking
from bastion.words.together import wins_words
from cogs.kit.boundary import CannotDo
from cogs.kit.cog import GAME_CHOICES, BastionCog, Kit, guarded
from cogs.kit.dispatcher import language_of
from cogs.kit.feature_screens import FeatureScreens
from cogs.kit.public_messages import Answer
from cogs.kit.router import on_click
from cogs.kit.screen import Screen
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

_SECONDS_TO_REDRAW = 5  # a message that still shows an older board after this has been left behind


class TogetherCog(BastionCog):
    screens = FeatureScreens(boards={AboutTogether: TogetherControls()})

    def __init__(self, kit: Kit, member_refresh: MemberRefresh) -> None:
        super().__init__(kit)
        self._boards = BoardMessages(kit, member_refresh)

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
        await self._post(interaction, Variant(game) if game else None, deal)

    @on_click("together", anew=True)
    async def again(self, interaction: Interaction, variant: Variant | None = None) -> None:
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

    async def _post(self, interaction: Interaction, variant: Variant | None, deal: int | None) -> None:
        self._check_may_post(interaction)
        language = await self.dispatcher.public_language(interaction)
        await self.replies.defer(interaction)  # first, so that the board comes below this answer
        start = StartTogether(language, interaction.channel_id, variant or Variant.BASTION, deal)
        about = about_of(await self.dispatcher.ask(interaction, start))
        await self.jobs.run_due(about.key.server_id)
        message = await self.as_the_bot(see_message(about.key))
        if not (message and message.message_id):
            words = _("Discord hasn't taken the board yet. I'll keep trying.")
        elif deal not in (None, about.deal) or variant not in (None, about.variant):
            words = _("This channel has a game open already. Finish it or end it first.")
        else:
            words = _("The board is below. Anyone here can tap a card.")
        await self.replies.say(interaction, words)

    def _check_may_post(self, interaction: Interaction) -> None:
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
        key = MessageKey(KIND, interaction.guild_id or 0, seen.game_id)
        async with self.messages.answering(key) as answer:
            try:
                board = await self.dispatcher.ask(interaction, command)
            except Refusal as refusal:
                if refusal.code is not RefusalCode.BOARD_CHANGED or not (
                    refusal.board and refusal.board.is_shared
                ):
                    raise
                return await self._explain_lateness(interaction, refusal.board, answer)
            with speaking(language_of(interaction, board.preferences)):
                if not board.is_shared:
                    await self.dispatcher.show(interaction, board)
                elif board.held:
                    await self.replies.show(interaction, destination_screen(board, board.held))
                elif board.advice and not board.advice.move:  # the search could not tell
                    await self.replies.show(interaction, Screen(content=boards.prompt(board)))
                elif _is_private(interaction):  # the board's job redraws the channel's message
                    await self.dismiss(interaction)
                else:
                    await answer.show(interaction, self._boards.screen(board))

    async def _explain_lateness(self, interaction: Interaction, board: Board, answer: Answer) -> None:
        """Say why a tap played nothing. It also redraws a message that the bot has been unable to edit."""
        is_left_behind = self.clock().timestamp() - about_of(board).active_at > _SECONDS_TO_REDRAW
        if is_left_behind and not _is_private(interaction):
            await answer.show(interaction, self._boards.screen(board))
        with speaking(language_of(interaction, board.preferences)):
            await self.replies.show(interaction, too_late_screen(board))


def _is_a_question(message: discord.Message | None) -> bool:
    rows = message.components if message else ()
    return any(each.custom_id == CANCEL for row in rows for each in getattr(row, "children", ()))


def _is_private(interaction: Interaction) -> bool:
    return bool(interaction.message and interaction.message.flags.ephemeral)
