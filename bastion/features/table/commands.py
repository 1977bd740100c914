"""Links to the table and sessions at it: who may sit there, and for how long."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

from bastion.core.command import BotCommand, Command, View, carry_out
from bastion.core.context import Context
from bastion.core.player import Player
from bastion.core.preferences import read_preferences
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import BoardId
from bastion.features.table.views import Link, SessionState, TableSession
from data import table
from data.database import Session
from data.table import StoredSession

LINK_MINUTES = 10
SESSION_HOURS = 24
MOST_A_PLAYER = 10  # links, and as many sessions


class NoSession(Refusal):
    """Used, expired, forged or deleted: nobody is told which."""

    def __init__(self) -> None:
        super().__init__(RefusalCode.NO_SUCH_THING)


@dataclass(frozen=True)
class MakeLink(Command[Link]):
    language: str

    async def run(self, context: Context) -> Link:
        async with context.change_unless_deleted(await context.enter()) as change:
            seat = await _add(change.db, context.player, self.language, context.now, is_link=True)
        return Link(seat.secret, LINK_MINUTES)


@dataclass(frozen=True)
class StartSession(Command[TableSession]):
    """For a player whom Discord has vouched for."""

    language: str

    async def run(self, context: Context) -> TableSession:
        async with context.change_unless_deleted(await context.enter()) as change:
            return await _add(change.db, context.player, self.language, context.now, is_link=False)


@dataclass(frozen=True)
class UseLink(BotCommand[TableSession]):
    secret: str = field(repr=False)

    async def run(self, context: Context) -> TableSession:
        # Read first, so that a forged link never waits in line with the writes of real moves.
        found = await table.find(context.db, _digest(self.secret), context.now)
        if found is None:
            raise NoSession
        async with context.change(found.player_id) as change:
            if not await table.use_link(change.db, found.digest):
                raise NoSession
            player = Player(found.player_id, found.server_id)
            return await _add(change.db, player, found.language, context.now, is_link=False)


@dataclass(frozen=True)
class ResumeSession(BotCommand[TableSession]):
    secret: str = field(repr=False)

    async def run(self, context: Context) -> TableSession:
        found = await _session(context, _digest(self.secret))
        return TableSession(
            self.secret, found.digest, Player(found.player_id, found.server_id), found.language
        )


@dataclass(frozen=True)
class InSession(Command[View]):
    """Any command, for as long as the session lasts, and only as its player."""

    seat: TableSession
    command: Command[View]

    async def run(self, context: Context) -> View:
        found = await _session(context, self.seat.key)
        context.player = Player(found.player_id, found.server_id)  # the bot may have left that server since
        return await carry_out(context, self.command)


@dataclass(frozen=True)
class PollSessions(BotCommand[dict[str, SessionState]]):
    """Many seats at once, by key. Those that have ended are left out."""

    keys: Sequence[str]

    async def run(self, context: Context) -> dict[str, SessionState]:
        return {
            each.digest: SessionState(
                BoardId(each.game_id, each.revision) if each.game_id else None,
                read_preferences(each.preferences),
            )
            for each in await table.current_game(context.db, self.keys, context.now)
        }


async def _add(db: Session, player: Player, language: str, now: int, *, is_link: bool) -> TableSession:
    secret = secrets.token_urlsafe(24)
    expires_at = now + (LINK_MINUTES * 60 if is_link else SESSION_HOURS * 3600)
    stored = StoredSession(_digest(secret), player.id, player.server_id, language, is_link, expires_at)
    await table.add(db, stored, now, MOST_A_PLAYER)
    return TableSession(secret, stored.digest, Player(player.id, player.server_id), language)


async def _session(context: Context, digest: str) -> StoredSession:
    found = await table.find(context.db, digest, context.now)
    if found is None or found.is_link:
        raise NoSession
    return found


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
