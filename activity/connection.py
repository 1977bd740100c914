"""One open table: it answers its page, a request at a time, and follows moves that are made elsewhere."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from pydantic import ValidationError

from activity.actions import perform
from activity.groups import Groups
from activity.messages import MESSAGE, Holding, PageAction, Request
from activity.page_words import no_session_words, page_words
from activity.parts import Json, present
from activity.presenter import Presenter
from activity.scenes.announcements import refused
from activity.scenes.seats import seats_json
from activity.websocket import BrowserSocket
from bastion.core.refusals import Refusal
from bastion.core.views import BoardId
from bastion.engine.cards import Card
from bastion.features.table.commands import NoSession
from bastion.features.table.views import Seated, SessionState, TableSession
from bastion.words import _, speaking

log = logging.getLogger(__name__)


class Connection:
    def __init__(
        self, session: TableSession, presenter: Presenter, socket: BrowserSocket, groups: Groups
    ) -> None:
        self.session, self._socket, self._presenter = session, socket, presenter
        self._lock = asyncio.Lock()  # so that updates reach the page in the order that they were made
        self._language = ""  # of the words that the page holds
        self._polled: SessionState | None = None
        self._changes: list[BoardId | None] = []
        self._refresh_task: asyncio.Task[None] | None = None
        self._groups, self._is_closed = groups, False
        self._group_id: int | None = None  # whose board is on show
        self._company: tuple[Seated, ...] = ()
        self._company_task: asyncio.Task[None] | None = None

    async def run(self, access_token: str | None, reopen: PageAction | None) -> None:
        try:
            await self._update(
                partial(self._first_update, reopen), session=self.session.secret, access_token=access_token
            )
            while self._presenter.has_board and (text := await self._socket.read()) is not None:
                await self._receive(text)
        finally:
            self._is_closed = True
            if self._refresh_task:
                await self._refresh_task
            await self._join(None)

    def on_change(self, board: BoardId | None) -> None:
        """Note that this board has changed or, with None, that something else has."""
        self._changes.append(board)
        if self._refresh_task is None and not self._lock.locked():
            self._refresh_task = asyncio.create_task(self._refresh())

    def on_poll(self, polled: SessionState | None) -> None:
        """Compare the table with its session. None is one that has ended, which the door will confirm."""
        if polled:
            self.on_company(polled.company)
        if polled is None or polled != self._polled:
            self._polled = polled
            is_the_same_player = polled and polled.preferences == self._presenter.preferences
            self.on_change(polled.current_game if polled and is_the_same_player else None)

    def on_company(self, company: tuple[Seated, ...]) -> None:
        company = company if self._group_id else ()
        if company != self._company:
            self._company = company
            if self._company_task is None or self._company_task.done():
                self._company_task = asyncio.create_task(self._send_company())

    async def close_as_surplus(self) -> None:
        with speaking(self._presenter.language):
            await self._socket.end(_("You have too many tables open. Reload this one to play here."))

    async def _first_update(self, reopen: PageAction | None) -> Json:
        """Show the current game, or else what covered it when the last connection was lost."""
        update = await self._presenter.first_update()
        if reopen:
            with suppress(Refusal):
                reopened = await perform(self._presenter, reopen, self._presenter.board.id)
                return reopened if "scene" in reopened else update
        return update

    async def _send_company(self) -> None:
        """Send who is at the table. A slow browser skips to the latest, and holds up nobody."""
        sent = None
        while sent != self._company:
            sent = self._company
            with speaking(self._presenter.language):
                await self._socket.send({"seats": seats_json(sent, self.session.player.id)})

    async def _join(self, group_id: int | None) -> None:
        left, self._group_id = self._group_id, group_id
        if left == group_id:
            return
        if left:
            self._groups.remove(left, self)
            self.on_company(())
        if group_id:
            self._groups.add(group_id, self)
            self._changes.append(None)  # a move may have landed since the board was read
        await self._groups.show_presence(self.session.key, is_there=group_id is not None)

    async def _receive(self, text: str) -> None:
        try:
            message = MESSAGE.validate_json(text)
        except ValidationError:
            message = None
        if not isinstance(message, Holding):
            await self._update(partial(self._answer, message), answer=True)
        elif self._group_id:
            held = Card.parse(message.holding) if message.holding else None
            await self._groups.show_presence(self.session.key, held)

    async def _answer(self, request: Request | None) -> Json:
        if request is None:
            return refused(_("I couldn't read that. Reload the page."))
        board = BoardId(*request.board)
        if request.again and board != self._presenter.board.id and not self._presenter.is_covered:
            return self._presenter.answer_resent(request.action.card, board)
        return await perform(self._presenter, request.action, board)

    async def _refresh(self) -> None:
        try:
            await self._update(self._presenter.follow)
        finally:
            self._refresh_task = None
        self._check_changes()

    async def _update(self, make: Callable[[], Awaitable[Json]], **labels: object) -> None:
        async with self._lock:
            if not labels and not self._take_changes():
                return
            with speaking(self._presenter.language):
                try:
                    update = await self._outcome(make, was_asked_for="answer" in labels)
                except NoSession:
                    return await self._socket.end(no_session_words())
            if "session" in labels or self._presenter.language != self._language:
                with speaking(self._presenter.language):
                    update["words"], self._language = page_words(), self._presenter.language
            if update:
                await self._socket.send(update | present(**labels))
            if not self._is_closed:
                await self._join(self._presenter.group_id)
        self._check_changes()

    async def _outcome(self, make: Callable[[], Awaitable[Json]], *, was_asked_for: bool) -> Json:
        try:
            return await make()
        except NoSession:
            raise
        except Refusal as refusal:
            if was_asked_for:
                return self._presenter.explain(refusal)
        except Exception:
            log.exception("A table failed.")
            if was_asked_for:
                return refused(_("Something went wrong on my side. Your game is safe: try again."))
        self._polled = None  # so the next poll tries again
        return {}

    def _take_changes(self) -> bool:
        changes, self._changes = self._changes, []
        return self._presenter.has_board and not all(map(self._presenter.has_seen, changes))

    def _check_changes(self) -> None:
        """Refresh the table if it is behind. Most changes are its own moves, which it has shown."""
        if self._take_changes():
            self.on_change(None)
