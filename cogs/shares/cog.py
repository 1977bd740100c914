"""Sharing a finished game."""

from contextlib import suppress
from functools import partial

from discord import Interaction

from bastion.core.player import THE_BOT
from bastion.core.refusals import Refusal
from bastion.core.views import BoardId
from bastion.features.shares.commands import SeeShare, Share, ShareArrived
from bastion.features.shares.views import KIND
from bastion.services.outbox import MessageKey
from bastion.words import _, speaking
from cogs.kit.cog import BastionCog, Kit
from cogs.kit.outbox import Edit
from cogs.kit.router import on_click
from cogs.kit.screen import Screen
from cogs.shares.screens import copy_screen, share_screen, signed
from renderer.as_preferred import draw_game_in


class SharesCog(BastionCog):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.outbox.register(KIND, self._draw)

    @on_click("share", anew=True)
    async def share(self, interaction: Interaction, game_id: int) -> None:
        channel_id, language = interaction.channel_id or 0, await self.dispatcher.public_language(interaction)
        shared = await self.dispatcher.ask(
            interaction, Share(BoardId(game_id), channel_id, language, partial(draw_game_in, language))
        )
        with speaking(language):
            screen, text = share_screen(shared)
        message = await self.replies.send(interaction, screen)
        # Discord makes a reply private where the player may not use this app in the open.
        was_seen = not (message and message.flags.ephemeral)
        if message and was_seen:
            with suppress(Refusal):  # it has been shared, and the player must not be told otherwise
                key = await self.dispatcher.ask(
                    interaction, ShareArrived(game_id, channel_id, message.id, text)
                )
                await self.outbox.sent(
                    shared.replay.challenge.key if shared.replay else key, interaction, message
                )
        if text:
            await self.replies.send(interaction, copy_screen(text, was_seen=was_seen))
        elif not was_seen:
            await self.replies.say(
                interaction, _("Only you can see my replies here. Share it somewhere else.")
            )

    async def _draw(self, key: MessageKey) -> Edit:
        if shown := await self.door.do(THE_BOT, SeeShare(key.item_id)):
            return Edit(Screen(content=signed(*shown)))
        with speaking(await self.server_language(key.server_id)):
            return Edit(Screen(content=_("A result was shared here. Tap Play to try it yourself.")))
