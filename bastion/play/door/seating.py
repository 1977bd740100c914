"""Links to the table and sessions at it: who may sit there, and for how long."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

from bastion.play.door.command import Command, GameCommand, View
from bastion.play.games.game import Game
from bastion.play.games.showing import show
from bastion.play.players.preferences import read_preferences
from bastion.play.refusals import Refusal, Why
from bastion.play.views.board import Board, BoardId
from bastion.play.views.profile import Player
from bastion.play.views.seat import Glimpse, Link, Seat
from bastion.play.visit import Visit
from data import seats
from data.database import Session
from data.seats import StoredSeat

LINK_MINUTES = 10
SESSION_HOURS = 24
MOST_A_PLAYER = 10  # links, and as many sessions


class NoSeat(Refusal):
    """Used, expired, forged or deleted: nobody is told which."""

    def __init__(self) -> None:
        super().__init__(Why.NO_SUCH_THING)


@dataclass(frozen=True)
class MakeLink(Command[Link]):
    language: str

    async def run(self, visit: Visit) -> Link:
        async with visit.change_unless_deleted(await visit.enter()) as change:
            seat = await _add(change.db, visit.player, self.language, visit.now, is_link=True)
        return Link(seat.secret, LINK_MINUTES)


@dataclass(frozen=True)
class TakeSeat(Command[Seat]):
    """For a player whom Discord has vouched for."""

    language: str

    async def run(self, visit: Visit) -> Seat:
        async with visit.change_unless_deleted(await visit.enter()) as change:
            return await _add(change.db, visit.player, self.language, visit.now, is_link=False)


@dataclass(frozen=True)
class UseLink(Command[Seat]):
    secret: str = field(repr=False)

    async def run(self, visit: Visit) -> Seat:
        # Read first, so that a forged link never waits in line with the writes of real moves.
        found = await seats.find(visit.db, _digest(self.secret), visit.now)
        if found is None:
            raise NoSeat
        async with visit.house.changes.begin(found.player_id) as change:
            if not await seats.use_link(change.db, found.digest):
                raise NoSeat
            player = Player(found.player_id, found.server_id)
            return await _add(change.db, player, found.language, visit.now, is_link=False)


@dataclass(frozen=True)
class ComeBack(Command[Seat]):
    secret: str = field(repr=False)

    async def run(self, visit: Visit) -> Seat:
        found = await _session(visit, _digest(self.secret))
        return Seat(self.secret, found.digest, Player(found.player_id, found.server_id), found.language)


@dataclass(frozen=True)
class Seated(Command[View]):
    """Any command, for as long as the session lasts, and only as its player."""

    seat: Seat
    command: Command[View]

    async def run(self, visit: Visit) -> View:
        found = await _session(visit, self.seat.key)
        visit.player = Player(found.player_id, found.server_id)  # the bot may have left that server since
        return await self.command.run(visit)


class Peek(GameCommand[Board]):
    """Unlike Show, it takes nothing in hand, so a table that merely follows a game changes nothing."""

    async def apply(self, visit: Visit, game: Game) -> Board:
        return await show(visit, game)


@dataclass(frozen=True)
class LookRound(Command[dict[str, Glimpse]]):
    """Many seats at once, by key. Those that have ended are left out."""

    keys: Sequence[str]

    async def run(self, visit: Visit) -> dict[str, Glimpse]:
        return {
            each.digest: Glimpse(
                BoardId(each.game_id, each.revision) if each.game_id else None,
                read_preferences(each.preferences),
            )
            for each in await seats.at_hand(visit.db, self.keys, visit.now)
        }


async def _add(db: Session, player: Player, language: str, now: int, *, is_link: bool) -> Seat:
    secret = secrets.token_urlsafe(24)
    expires_at = now + (LINK_MINUTES * 60 if is_link else SESSION_HOURS * 3600)
    stored = StoredSeat(_digest(secret), player.id, player.server_id, language, is_link, expires_at)
    await seats.add(db, stored, now, MOST_A_PLAYER)
    return Seat(secret, stored.digest, Player(player.id, player.server_id), language)


async def _session(visit: Visit, digest: str) -> StoredSeat:
    found = await seats.find(visit.db, digest, visit.now)
    if found is None or found.is_link:
        raise NoSeat
    return found


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
