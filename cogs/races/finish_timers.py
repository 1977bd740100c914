"""Turning a racer's board into their result when their time is up."""

import asyncio

from bastion.core.views import Board
from cogs.kit.dispatcher import Redraw


class FinishTimers:
    """Only the interaction's token can edit a private message, so these do not outlive the process."""

    def __init__(self) -> None:
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._edits: set[asyncio.Task[None]] = set()

    def follow(self, board: Board, redraw: Redraw) -> None:
        game_id = board.id.game_id
        if earlier := self._timers.pop(game_id, None):
            earlier.cancel()
        if (countdown := board.about.countdown) and not board.ending:
            loop = asyncio.get_running_loop()
            self._timers[game_id] = loop.call_later(countdown.seconds_left, self._finish, game_id, redraw)

    def stop(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        for edit in self._edits:
            edit.cancel()

    def _finish(self, game_id: int, redraw: Redraw) -> None:
        del self._timers[game_id]
        self._edits.add(edit := asyncio.create_task(redraw()))
        edit.add_done_callback(self._edits.discard)
