"""Links to the table and sessions at it: who may sit there, and for how long."""

import hashlib
import secrets
from collections.abc import Sequence, Set
from dataclasses import dataclass

from bastion.core import store
from bastion.core.bot_command import bot_command
from bastion.core.command import Command, View, carry_out
from bastion.core.context import Context
from bastion.core.player import Player, Seat
from bastion.core.preferences import read_preferences
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import Board, BoardId
from bastion.engine.cards import Card
from bastion.features.table.events import CompanyChanged
from bastion.features.table.views import Link, Seated, SessionState, TableSession
from data import members, players, table
from data.database import Session
from data.table import StoredSession

LINK_MINUTES = 10
SESSION_HOURS = 24
MOST_A_PLAYER = 10  # links, and as many sessions
_SECONDS_BETWEEN_SIGNS, _SECONDS_UNTIL_GONE = 10, 25


class NoSession(Refusal):
    """The link or session is used, expired, forged or deleted, and nobody is told which."""

    def __init__(self) -> None:
        super().__init__(RefusalCode.NO_SUCH_THING)


@dataclass(frozen=True)
class MakeLink(Command[Link]):
    language: str
    game_id: int | None = None  # a group's game to sit at, instead of the player's current one
    channel_id: int | None = None  # where it was asked for, and so whose group it can play with

    async def run(self, context: Context) -> Link:
        owner = (await store.load(context, BoardId(self.game_id))).owner if self.game_id else None
        seat = Seat(owner.id, True) if owner and owner.is_group else Seat(self.channel_id, False)
        async with context.change_unless_deleted(await context.enter()) as change:
            link = await _add(change.db, context.player, self.language, context.now, seat, is_link=True)
        return Link(link.secret, LINK_MINUTES)


@dataclass(frozen=True)
class StartSession(Command[TableSession]):
    """Start a session for a player whom Discord has vouched for.

    It opens at the channel's game if there is one, unless the player has just asked for a link to their own.
    """

    language: str
    channel_id: int | None = None  # where the Activity is, and so whose group it can play with
    name: str | None = None  # kept only if chat has given none, since chat also knows their nickname

    async def run(self, context: Context) -> TableSession:
        link = await table.newest_link(context.db, context.player.id, context.player.server_id, context.now)
        has_group = self.channel_id is not None and await table.has_open_game(context.db, self.channel_id)
        seat = Seat(self.channel_id, has_group and (link is None or link.is_with_group))
        player = context.player._replace(is_admin=bool(link and link.is_admin))  # only chat can tell
        async with context.change_unless_deleted(await context.enter()) as change:
            await players.name_if_unknown(change.db, context.player.id, self.name)
            known = await members.known(change.db, context.player.server_id, context.player.id)
            if known and known.has_left:
                await store.join_server(change, context)
            return await _add(change.db, player, self.language, context.now, seat, is_link=False)


@bot_command
async def use_link(context: Context, secret: str) -> TableSession:
    # Read first, so that a forged link never waits in line with the writes of real moves.
    found = await table.find(context.db, _digest(secret), context.now)
    if found is None:
        raise NoSession
    async with context.change(found.player_id) as change:
        if not await table.use_link(change.db, found.digest):
            raise NoSession
        player = Player(found.player_id, found.server_id, found.is_admin)
        return await _add(
            change.db,
            player,
            found.language,
            context.now,
            Seat(found.group_id, found.is_with_group),
            is_link=False,
        )


@bot_command
async def resume_session(context: Context, secret: str) -> TableSession:
    found = await _session(context, _digest(secret))
    return TableSession(secret, found.digest, Player(found.player_id, found.server_id), found.language)


@dataclass(frozen=True)
class InSession(Command[View]):
    """Run any command, for as long as the session lasts, and only as its player."""

    seat: TableSession
    command: Command[View]

    async def run(self, context: Context) -> View:
        found = await _session(context, self.seat.key)
        # They or the bot may have left the server since.
        context.player = Player(found.player_id, found.server_id, found.is_admin)
        context.seat = Seat(found.group_id, found.is_with_group)
        view = await carry_out(context, self.command)
        # A session stays with the kind of board that it was last given: its group's, or its player's own.
        if isinstance(view, Board) and found.group_id and view.is_shared != found.is_with_group:
            await table.set_with_group(context.db, found.digest, view.is_shared)
            context.changes.announce(CompanyChanged(found.group_id))
        return view


@bot_command
async def poll_sessions(context: Context, keys: Sequence[str]) -> dict[str, SessionState]:
    """Return the state of many sessions at once, by key. Those that have ended are left out."""
    db, now = context.db, context.now
    found = await table.current_game(db, keys, now)
    # Being polled is the sign that a table is open, and other processes can see it only in the database.
    if due := [
        each.digest for each in found if each.group_id and abs(now - each.seen_at) >= _SECONDS_BETWEEN_SIGNS
    ]:
        await table.note_seen(db, due, now)
    company = await _company(context, {each.group_id for each in found if each.group_id})
    return {
        each.digest: SessionState(
            BoardId(each.game_id, each.revision) if each.game_id else None,
            read_preferences(each.preferences),
            company.get(each.group_id or 0, ()),
        )
        for each in found
    }


@bot_command
async def see_company(context: Context, group_id: int) -> tuple[Seated, ...]:
    return (await _company(context, {group_id})).get(group_id, ())


@bot_command
async def show_presence(
    context: Context, key: str, held: Card | None = None, *, is_there: bool = True
) -> None:
    """Tell a group's table that a session is there and what it holds, or that it has gone."""
    seen_at, card = context.now if is_there else 0, None if held is None else str(held)
    if group_id := await table.set_presence(context.db, key, seen_at, card):
        context.changes.announce(CompanyChanged(group_id))


async def _company(context: Context, group_ids: Set[int]) -> dict[int, tuple[Seated, ...]]:
    groups: dict[int, dict[int, Seated]] = {}
    for group_id, player_id, name, held in await table.company(
        context.db, [*group_ids], context.now - _SECONDS_UNTIL_GONE
    ):
        groups.setdefault(group_id, {})[player_id] = Seated(
            player_id, name, Card.parse(held) if held else None
        )
    return {group_id: tuple(seated.values()) for group_id, seated in groups.items()}


async def _add(
    db: Session, player: Player, language: str, now: int, seat: Seat, *, is_link: bool
) -> TableSession:
    secret = secrets.token_urlsafe(24)
    expires_at = now + (LINK_MINUTES * 60 if is_link else SESSION_HOURS * 3600)
    stored = StoredSession(
        _digest(secret), player.id, player.server_id, language, is_link, expires_at, *seat, player.is_admin
    )
    await table.add(db, stored, now, MOST_A_PLAYER)
    return TableSession(secret, stored.digest, Player(player.id, player.server_id), language)


async def _session(context: Context, digest: str) -> StoredSession:
    found = await table.find(context.db, digest, context.now)
    if found is None or found.is_link:
        raise NoSession
    return found


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
