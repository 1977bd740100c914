"""Keeping each group's message true, whether a tap or the outbox redraws it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from discord import Interaction

from bastion.core.commands.moves import Peek
from bastion.core.player import THE_BOT
from bastion.core.preferences import Preferences
from bastion.core.views import Board, BoardId
from bastion.features.together.commands import BoardPosted, DrawReplay, SeeTurnTakers
from bastion.features.together.views import KIND
from bastion.services.outbox import MessageKey
from bastion.words import speaking
from cogs.kit.cog import Kit
from cogs.kit.outbox import Edit
from cogs.kit.screen import Screen
from cogs.servers.member_refresh import MemberRefresh
from cogs.together.screens import about_of, board_text, public_screen
from renderer.as_preferred import draw_game_in

_Look = tuple[BoardId, str]  # enough to tell whether two drawings of a board are the same


class BoardMessages:
    def __init__(self, kit: Kit, member_refresh: MemberRefresh) -> None:
        self._kit, self._member_refresh = kit, member_refresh
        self._answers: dict[int, set[asyncio.Future[None]]] = {}  # under way, by game
        self._shown: dict[int, _Look] = {}  # by open game
        kit.outbox.register(KIND, self._draw)

    @contextmanager
    def answering(self, game_id: int) -> Iterator[None]:
        """Hold the outbox back, since an answer that redraws the message leaves it nothing to do."""
        answers = self._answers.setdefault(game_id, set())
        answers.add(done := asyncio.get_running_loop().create_future())
        try:
            yield
        finally:
            done.set_result(None)
            answers.remove(done)
            if not answers:
                del self._answers[game_id]

    def is_left_behind(self, board: Board) -> bool:
        """Tell whether an open game's message may be out of date, with no other answer about to redraw it."""
        game_id = board.id.game_id
        shown = self._shown.get(game_id)
        is_old = shown is None or (shown[0].revision or 0) < (board.id.revision or 0)
        return is_old and not board.ending and len(self._answers[game_id]) == 1

    async def update(self, interaction: Interaction, board: Board) -> None:
        """Redraw the message that was clicked."""
        await self._kit.replies.show(interaction, self._screen(board))
        self._note_shown(board)

    async def post(self, interaction: Interaction, board: Board) -> None:
        """Answer with the board, which replaces the message that it had before."""
        kit, key = self._kit, about_of(board).key
        with self.answering(board.id.game_id):
            message = await kit.replies.send(interaction, self._screen(board))
            if message is None or message.flags.ephemeral:
                return
            self._note_shown(board)
            await kit.door.do(THE_BOT, BoardPosted(key, message.channel.id, message.id))
            await kit.outbox.sent(key, interaction, message)

    async def _draw(self, key: MessageKey) -> Edit | None:
        if answers := self._answers.get(key.item_id):
            await asyncio.wait(answers)
        do, peek = partial(self._kit.door.do, THE_BOT), Peek(BoardId(key.item_id))
        board, replay = await do(peek), None
        if board.ending:  # the end names everyone, and some may have left
            await self._member_refresh.before_showing(
                key.server_id, partial(do, SeeTurnTakers(key.item_id)), list
            )
            board = await do(peek)
        if self._shown.get(key.item_id) == _look_of(board):
            return None
        self._shown.pop(key.item_id, None)
        if board.ending and board.moves:
            draw = partial(draw_game_in, about_of(board).language, deck=Preferences().cards)
            replay = await do(DrawReplay(key.item_id, draw))
        return Edit(self._screen(board, replay))

    def _screen(self, board: Board, replay: bytes | None = None) -> Screen:
        with speaking(about_of(board).language):
            return public_screen(board, has_table=self._kit.dispatcher.has_table, replay=replay)

    def _note_shown(self, board: Board) -> None:
        if not board.ending:  # or else the outbox has its replay to add
            self._shown[board.id.game_id] = _look_of(board)


def _look_of(board: Board) -> _Look:
    with speaking(about_of(board).language):
        return board.id, board_text(board)
