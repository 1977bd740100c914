"""The jobs behind a group's message: drawing it, and noticing that it is idle or has been deleted."""

from contextlib import suppress
from functools import partial

from bastion.core.commands.moves import Peek
from bastion.core.preferences import Preferences
from bastion.core.views import Board, BoardId
from bastion.features.together.commands import draw_replay, list_turn_takers, put_away_if_quiet
from bastion.features.together.views import CHECK, KIND, SECONDS_BETWEEN_CHECKS
from bastion.services import messages
from bastion.services.jobs import Job
from bastion.services.messages import MessageKey
from bastion.words import speaking
from cogs.kit.cog import Kit
from cogs.kit.outgoing import Gone, NoAccess
from cogs.kit.public_messages import Drawing
from cogs.kit.screen import Screen
from cogs.servers.member_refresh import MemberRefresh
from cogs.together.screens import about_of, public_screen
from renderer.as_preferred import draw_game_in


class BoardMessages:
    def __init__(self, kit: Kit, member_refresh: MemberRefresh) -> None:
        self._kit, self._do, self._member_refresh = kit, kit.as_the_bot, member_refresh
        kit.messages.register(KIND, self._draw)
        kit.jobs.register(CHECK, self._check)

    def screen(self, board: Board, replay: bytes | None = None) -> Screen:
        with speaking(about_of(board).language):
            return public_screen(board, has_table=self._kit.dispatcher.has_table, replay=replay)

    async def _draw(self, key: MessageKey) -> Drawing:
        peek = Peek(BoardId(key.item_id))
        board, replay = await self._do(peek), None
        if board.ending:  # the end names everyone, and some may have left
            await self._member_refresh.before_showing(
                key.server_id, partial(self._do, list_turn_takers(key.item_id)), list
            )
            board = await self._do(peek)
        if board.ending and board.moves:
            draw = partial(draw_game_in, about_of(board).language, deck=Preferences().cards)
            replay = await self._do(draw_replay(key.item_id, draw))
        return Drawing(self.screen(board, replay), next_at=about_of(board).changes_at)

    async def _check(self, job: Job) -> int | None:
        """Put an idle board away. Until then look for its message, since Discord reports no deletion."""
        if (quiet_at := await self._do(put_away_if_quiet(job.item_id))) is None:
            return None
        key = MessageKey(KIND, job.server_id, job.item_id)
        message = await self._do(messages.see_message(key))
        if message is None or message.is_gone or not message.is_reachable:
            return quiet_at
        if message.channel_id and message.message_id:
            channel = self._kit.client.get_partial_messageable(message.channel_id)
            try:
                with suppress(NoAccess):  # it needs Read Message History, which a board does not
                    await self._kit.outgoing.request(partial(channel.fetch_message, message.message_id))
            except Gone:
                await self._do(messages.note_gone(key, message.message_id))
        return min(quiet_at, int(self._kit.clock().timestamp()) + SECONDS_BETWEEN_CHECKS)
