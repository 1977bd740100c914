"""Every table that is open in this process: seating players, and keeping each table up to date."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import WSCloseCode
from pydantic import ValidationError

from activity import bounds
from activity.guest import Guest
from activity.messages import Hello
from activity.page_words import no_seat_words, not_signed_in_words
from activity.sign_in import Application, NotSignedIn
from activity.sitting import Sitting
from activity.wire import Wire
from bastion.play.door import Play
from bastion.play.door.seating import ComeBack, LookRound, NoSeat, TakeSeat, UseLink
from bastion.play.events import Event, GameChanged, PlayerDeleted, SettingChanged
from bastion.play.refusals import Refusal
from bastion.play.views.board import BoardId
from bastion.play.views.profile import THE_BOT, Player
from bastion.play.views.seat import Seat
from bastion.words import language_for

log = logging.getLogger(__name__)

SECONDS_BETWEEN_ROUNDS = 1.0


class _TooMany(Exception):
    pass


class Hall:
    def __init__(self, play: Play, application: Application | None) -> None:
        self._play, self._application = play, application
        self._sittings: dict[int, list[Sitting]] = {}  # by player, the oldest first
        self._sign_ins, self._through_discord = bounds.sign_ins(), bounds.sign_ins_through_discord()
        self._turnstile = bounds.Turnstile()
        play.watch(self._hear)

    async def host(self, wire: Wire) -> None:
        try:
            seat, access_token = await self._sign_in(Hello.model_validate_json(await wire.read() or ""))
        except (NoSeat, ValidationError):
            return await wire.end(no_seat_words())
        except NotSignedIn:
            return await wire.end(not_signed_in_words())
        except (_TooMany, Refusal):
            return await wire.close(WSCloseCode.TRY_AGAIN_LATER)
        wire.admit()
        sitting = Sitting(seat, Guest(self._play, seat, self._turnstile), wire)
        theirs = self._sittings.setdefault(seat.player.id, [])
        theirs.append(sitting)
        try:
            await asyncio.gather(*(oldest.dismiss() for oldest in theirs[: -bounds.MOST_TABLES_A_PLAYER]))
            await sitting.run(access_token)
        finally:
            theirs.remove(sitting)
            if not theirs:
                del self._sittings[seat.player.id]

    @asynccontextmanager
    async def making_rounds(self) -> AsyncIterator[None]:
        rounds = asyncio.create_task(self._make_rounds())
        try:
            yield
        finally:
            rounds.cancel()

    async def _sign_in(self, hello: Hello) -> tuple[Seat, str | None]:
        if not (self._through_discord if hello.code else self._sign_ins).take():
            raise _TooMany
        if hello.code is None:
            command = ComeBack(hello.session) if hello.link is None else UseLink(hello.link)
            return await self._play.do(THE_BOT, command), None
        if not (self._application and hello.code and hello.instance):
            raise NotSignedIn
        visitor = await self._application.identify(hello.code, hello.instance)
        player = Player(visitor.user_id, visitor.server_id)
        return await self._play.do(player, TakeSeat(language_for(visitor.locale))), visitor.access_token

    def _hear(self, event: Event) -> None:
        if isinstance(event, GameChanged | SettingChanged | PlayerDeleted):
            board = BoardId(event.game_id, event.revision) if isinstance(event, GameChanged) else None
            for sitting in self._sittings.get(event.player_id, ()):
                sitting.hear_of(board)

    async def _make_rounds(self) -> None:
        """Events stay in the process where they happen, and a session's expiry is no event at all."""
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_ROUNDS)
            sittings = [sitting for theirs in self._sittings.values() for sitting in theirs]
            try:
                glimpses = await self._play.do(THE_BOT, LookRound([each.seat.key for each in sittings]))
            except Refusal:
                continue
            except Exception:
                log.exception("Could not look for changes to the open tables.")
                continue
            for sitting in sittings:
                sitting.compare(glimpses.get(sitting.seat.key))
