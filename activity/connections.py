"""Every table that is open in this process: signing players in, and keeping each table up to date."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import WSCloseCode
from pydantic import ValidationError

from activity import limits
from activity.connection import Connection
from activity.groups import Groups
from activity.messages import Hello
from activity.page_words import no_session_words, not_signed_in_words
from activity.presenter import Presenter
from activity.sign_in import Application, NotSignedIn
from activity.websocket import BrowserSocket
from bastion.core.door import Door
from bastion.core.events import Event, GameChanged, PlayerDeleted, PlayerHidden, PlayerLeft, SettingChanged
from bastion.core.player import THE_BOT, Player
from bastion.core.refusals import Refusal
from bastion.core.views import BoardId
from bastion.features.table.commands import NoSession, StartSession, poll_sessions, resume_session, use_link
from bastion.features.table.events import CompanyChanged
from bastion.features.table.views import TableSession
from bastion.words import language_for

log = logging.getLogger(__name__)

SECONDS_BETWEEN_POLLS = 1.0


class _TooMany(Exception):
    pass


class Connections:
    def __init__(self, door: Door, application: Application | None) -> None:
        self._door, self._application = door, application
        self._by_player: dict[int, list[Connection]] = {}  # the oldest first
        self._rates: dict[int, limits.TokenBucket] = {}  # by player, so that reconnecting resets nothing
        self._sign_ins, self._through_discord = limits.sign_ins(), limits.sign_ins_through_discord()
        self._concurrency = limits.ConcurrencyLimit()
        self._groups = Groups(door)
        door.watch(self._on_event)

    async def serve(self, socket: BrowserSocket) -> None:
        try:
            hello = Hello.model_validate_json(await socket.read() or "")
            session, access_token = await self._sign_in(hello)
        except (NoSession, ValidationError):
            return await socket.end(no_session_words())
        except NotSignedIn as failure:
            if failure.retry_after is None:
                return await socket.end(not_signed_in_words())
            await socket.send({"retry_after": failure.retry_after})
            return await socket.close(WSCloseCode.TRY_AGAIN_LATER)
        except (_TooMany, Refusal):
            return await socket.close(WSCloseCode.TRY_AGAIN_LATER)
        player_id = session.player.id
        rate = self._rates.setdefault(player_id, limits.messages_of_a_player())
        # A link or a code is spent by now, so only a session can be told to come back later.
        if not rate.take() and hello.link is None and hello.code is None:
            return await socket.close(WSCloseCode.TRY_AGAIN_LATER)
        socket.mark_signed_in(rate)
        connection = Connection(
            session, Presenter(self._door, session, self._concurrency), socket, self._groups
        )
        theirs = self._by_player.setdefault(player_id, [])
        theirs.append(connection)
        try:
            await asyncio.gather(*(old.close_as_surplus() for old in theirs[: -limits.MOST_TABLES_A_PLAYER]))
            await connection.run(access_token, hello.reopen)
        finally:
            theirs.remove(connection)
            if not theirs:
                del self._by_player[player_id]

    @asynccontextmanager
    async def polling(self) -> AsyncIterator[None]:
        task = asyncio.create_task(self._poll())
        try:
            yield
        finally:
            task.cancel()

    async def _sign_in(self, hello: Hello) -> tuple[TableSession, str | None]:
        if not (self._through_discord if hello.code else self._sign_ins).take():
            raise _TooMany
        if hello.code is None:
            command = resume_session(hello.session) if hello.link is None else use_link(hello.link)
            return await self._door.do(THE_BOT, command), None
        if not (self._application and hello.code and hello.instance):
            raise NotSignedIn
        identity = await self._application.identify(hello.code, hello.instance)
        player = Player(identity.user_id, identity.server_id)
        start = StartSession(language_for(identity.locale), identity.channel_id, identity.name)
        return await self._door.do(player, start), identity.access_token

    def _on_event(self, event: Event) -> None:
        match event:
            case GameChanged(owner_id, game_id, revision):
                for each in (*self._by_player.get(owner_id, ()), *self._groups.members(owner_id)):
                    each.on_change(BoardId(game_id, revision))
            case (
                SettingChanged(player_id, "rankings")
                | PlayerDeleted(player_id)
                | PlayerHidden(player_id)
                | PlayerLeft(player_id)
            ):  # any group's board may name them
                for each in (*self._by_player.get(player_id, ()), *self._groups.everyone()):
                    each.on_change(None)
            case SettingChanged(player_id):
                for connection in self._by_player.get(player_id, ()):
                    connection.on_change(None)
            case CompanyChanged(group_id):
                self._groups.on_company_changed(group_id)

    async def _poll(self) -> None:
        """Events stay in the process where they happen, and a session's expiry is no event at all."""
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_POLLS)
            for player_id in self._rates.keys() - self._by_player.keys():
                if self._rates[player_id].is_full:
                    del self._rates[player_id]
            connections = [each for theirs in self._by_player.values() for each in theirs]
            try:
                states = await self._door.do(
                    THE_BOT, poll_sessions([each.session.key for each in connections])
                )
            except Refusal:
                continue
            except Exception:
                log.exception("Could not look for changes to the open tables.")
                continue
            for connection in connections:
                connection.on_poll(states.get(connection.session.key))
