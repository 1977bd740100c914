"""One open table: it answers its page, a request at a time, and follows moves that are made elsewhere."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from pydantic import ValidationError

from activity.guest import Guest
from activity.messages import Request
from activity.page_words import no_seat_words, page_words
from activity.scenes.parts import Json, present
from activity.scenes.speech import refused
from activity.wire import Wire
from activity.wishes import grant
from bastion.play.door.seating import NoSeat
from bastion.play.refusals import Refusal
from bastion.play.views.board import BoardId
from bastion.play.views.seat import Glimpse, Seat
from bastion.words import _, speaking

log = logging.getLogger(__name__)


class Sitting:
    def __init__(self, seat: Seat, guest: Guest, wire: Wire) -> None:
        self.seat, self._wire, self._guest = seat, wire, guest
        self._turn = asyncio.Lock()  # so that updates reach the page in the order that they were made
        self._language = ""  # of the words that the page holds
        self._glimpse: Glimpse | None = None
        self._news: list[BoardId | None] = []
        self._errand: asyncio.Task[None] | None = None

    async def run(self, access_token: str | None) -> None:
        try:
            await self._update(self._guest.arrive, session=self.seat.secret, access_token=access_token)
            while self._guest.has_arrived and (text := await self._wire.read()) is not None:
                await self._update(partial(self._answer, text), answer=True)
        finally:
            if self._errand:
                await self._errand

    def hear_of(self, board: BoardId | None) -> None:
        """Something has changed: that board, or with None, something else."""
        self._news.append(board)
        if self._errand is None and not self._turn.locked():
            self._errand = asyncio.create_task(self._catch_up())

    def compare(self, glimpse: Glimpse | None) -> None:
        """None is a session that has ended, which the door will confirm."""
        if glimpse is None or glimpse != self._glimpse:
            self._glimpse = glimpse
            is_the_same_player = glimpse and glimpse.preferences == self._guest.preferences
            self.hear_of(glimpse.at_hand if glimpse and is_the_same_player else None)

    async def dismiss(self) -> None:
        with speaking(self._guest.language):
            await self._wire.end(_("You have too many tables open. Reload this one to play here."))

    async def _answer(self, text: str) -> Json:
        try:
            request = Request.model_validate_json(text)
        except ValidationError:
            return refused(_("I couldn't read that. Reload the page."))
        board = BoardId(*request.board)
        if request.again and board != self._guest.board.id:
            return self._guest.account_for(request.action.card, board)
        return await grant(self._guest, request.action, board)

    async def _catch_up(self) -> None:
        try:
            await self._update(self._guest.follow)
        finally:
            self._errand = None
        self._check_the_news()

    async def _update(self, make: Callable[[], Awaitable[Json]], **labels: object) -> None:
        async with self._turn:
            if not labels and not self._take_the_news():
                return
            with speaking(self._guest.language):
                try:
                    update = await self._outcome(make, was_asked_for="answer" in labels)
                except NoSeat:
                    return await self._wire.end(no_seat_words())
            if "session" in labels or self._guest.language != self._language:
                with speaking(self._guest.language):
                    update["words"], self._language = page_words(), self._guest.language
            if update:
                await self._wire.send(update | present(**labels))
        self._check_the_news()

    async def _outcome(self, make: Callable[[], Awaitable[Json]], *, was_asked_for: bool) -> Json:
        try:
            return await make()
        except NoSeat:
            raise
        except Refusal as refusal:
            if was_asked_for:
                return self._guest.explain(refusal)
        except Exception:
            log.exception("A table failed.")
            if was_asked_for:
                return refused(_("Something went wrong on my side. Your game is safe: try again."))
        self._glimpse = None  # so the next round tries again
        return {}

    def _take_the_news(self) -> bool:
        news, self._news = self._news, []
        return self._guest.has_arrived and not all(map(self._guest.has_seen, news))

    def _check_the_news(self) -> None:
        """Most is of this table's own move."""
        if self._take_the_news():
            self.hear_of(None)
