"""Sharing a finished game."""

from contextlib import suppress
from functools import partial

import discord
from discord import Interaction

from bastion.core.refusals import Refusal
from bastion.core.views import BoardId
from bastion.features.shares.commands import (
    KeepShare,
    PreviewShare,
    QueueShare,
    SeeSharePlace,
    Share,
    ShareArrived,
    see_queued_share,
    see_share,
)
from bastion.features.shares.views import KIND, QUEUED
from bastion.services.messages import MessageKey
from bastion.words import _, speaking
from bastion.words.shares import share_text, share_text_in
from cogs.kit.cog import BastionCog, Kit
from cogs.kit.public_messages import Drawing
from cogs.kit.router import on_click
from cogs.kit.screen import Screen
from cogs.servers.channels import ChannelRefuses, open_channel
from cogs.shares.screens import copy_screen, queued_screen, share_screen, signed
from renderer.as_preferred import draw_game_in


class SharesCog(BastionCog):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.messages.register(KIND, self._draw)
        self.messages.register(QUEUED, self._draw_queued)

    @on_click("share", anew=True)
    async def share(self, interaction: Interaction, game_id: int) -> None:
        channel_id, language = interaction.channel_id or 0, await self.dispatcher.public_language(interaction)
        if await self._belongs_in_the_thread(interaction, BoardId(game_id)):
            queued = await self.dispatcher.ask(
                interaction, QueueShare(BoardId(game_id), language, share_text_in)
            )
            where = _("Shared in the daily post's thread. To post it anywhere else, copy this message.")
            await self.replies.send(interaction, copy_screen(share_text(queued.shared), where))
            return
        shared = await self.dispatcher.ask(
            interaction, Share(BoardId(game_id), channel_id, language, partial(draw_game_in, language))
        )
        with speaking(language):
            screen, text = share_screen(shared)
        if shared.replay:
            key = shared.replay.challenge.key
        else:
            key = await self.dispatcher.ask(interaction, KeepShare(interaction.id, text or ""))
        message = await self.messages.reply(key, interaction, screen)
        # Discord makes a reply private where the player may not use this app in the open.
        was_seen = not (message and message.flags.ephemeral)
        if was_seen:
            with suppress(Refusal):  # it has been shared, and the player must not be told otherwise
                await self.dispatcher.ask(interaction, ShareArrived(game_id, channel_id))
        if text:
            label = (
                _("Shared. To post it anywhere else, copy this message.")
                if was_seen
                else _("Only you can see my replies here. To post it, copy this message.")
            )
            await self.replies.send(interaction, copy_screen(share_text(shared), label))
        elif not was_seen:
            await self.replies.say(
                interaction, _("Only you can see my replies here. Share it somewhere else.")
            )

    async def _belongs_in_the_thread(self, interaction: Interaction, board: BoardId) -> bool:
        """Tell whether this is a day's result that the thread would take."""
        result, guild = (
            (await self.dispatcher.ask(interaction, PreviewShare(board))).day_result,
            interaction.guild,
        )
        place = await self.dispatcher.ask(interaction, SeeSharePlace(result))
        if not (result and guild and place and place.is_thread):
            return False
        try:
            await open_channel(guild, place.channel_id)
        except (ChannelRefuses, discord.HTTPException):
            return False
        return True

    async def _draw_queued(self, key: MessageKey) -> Drawing:
        if share := await self.as_the_bot(see_queued_share(key.item_id)):
            with speaking(share.language):
                return Drawing(queued_screen(share))
        with speaking(await self.server_language(key.server_id)):
            return Drawing(Screen(content=_("This result has been removed.")), is_worth_sending=False)

    async def _draw(self, key: MessageKey) -> Drawing:
        if shown := await self.as_the_bot(see_share(key.item_id)):
            return Drawing(Screen(content=signed(*shown)))
        with speaking(await self.server_language(key.server_id)):
            return Drawing(Screen(content=_("A result was shared here. Tap Play to try it yourself.")))
