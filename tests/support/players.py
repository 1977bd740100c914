"""Players who see only what Discord would show them."""

import re
from collections.abc import Sequence
from pathlib import Path

from bastion.engine.history import write_turns
from bastion.engine.moves import Move
from tests.support.databases import query
from tests.support.loopback import Interaction, Loopback, Reply, Server
from tests.support.loopback.server import FIRST_SERVER
from tests.support.routes import Click, Route

_MOVES_TYPED_AT_ONCE = 100


class NotABoard(Exception):
    """The bot answered with words alone, which this holds."""


def revision_of(board: Reply) -> int:
    if "Undo" not in board.buttons:
        raise NotABoard(board.text)
    return int(re.split("[.:]", board.buttons["Undo"]["custom_id"])[2])


class Player:
    """Plays a deal to and fro. The click follows from the board, so the stored game can be checked."""

    board: Reply  # the newest that they have seen

    def __init__(self, discord: Loopback, user: int, route: Route) -> None:
        self.discord, self.user, self.route = discord, user, route
        self.taps = 0
        self._revision_at_start = 0

    async def sit_down(self, server: Server = FIRST_SERVER) -> None:
        self.board = await self.discord.slash(self.user, "play", server, deal=self.route.deal)
        self._revision_at_start = revision_of(self.board)

    async def type(self, moves: Sequence[Move]) -> None:
        """Play up to where the route begins."""
        for at in range(0, len(moves), _MOVES_TYPED_AT_ONCE):
            text = " ".join(map(str, moves[at : at + _MOVES_TYPED_AT_ONCE]))
            self.board = await self.discord.slash(self.user, "move", self.board.server, moves=text)
        self._revision_at_start = revision_of(self.board)

    @property
    def turns_seen(self) -> int:
        return revision_of(self.board) - self._revision_at_start

    async def send_tap(self) -> Interaction:
        return await self._send(self.route.to_and_fro(self.turns_seen)[0])

    async def tap(self) -> Reply:
        """Raises TimeoutError if no answer comes in time, and NotABoard if it is a refusal."""
        reply = await (await self.send_tap()).reply()
        if revision_of(reply) > revision_of(self.board):
            self.board = reply
        return reply

    async def win(self) -> list[Reply]:
        """Play the route to its end, and return the boards that were seen."""
        boards = []
        for click in self.route.clicks:
            self.board = await (await self._send(click)).reply()
            boards.append(self.board)
        if "You won" not in self.board.text:
            raise NotABoard(self.board.text)
        return boards

    def turns_stored(self, database: Path) -> int | None:
        """None unless the stored game is exactly what that many of this player's turns make."""
        [(revision, position, played)] = query(
            database,
            "SELECT revision, position, played FROM games WHERE player_id = ? AND state = 'open'",
            self.user,
        )
        turns: int = revision - self._revision_at_start
        expected = self.route.to_and_fro(turns)[1]
        return turns if (position, played) == (str(expected.position), write_turns(expected.played)) else None

    def is_whole(self, database: Path) -> bool:
        """Every turn that they saw is stored, and at most one that they did not."""
        return self.turns_stored(database) in (self.turns_seen, self.turns_seen + 1)

    async def _send(self, click: Click) -> Interaction:
        self.taps += 1
        if click.label:
            return await self.discord.send_click(self.user, self.board, click.label)
        return await self.discord.send_pick(self.user, self.board, click.choice or "")


class FloorPlayer(Player):
    """Clicks the floor bot as often as a Player would click Bastion."""

    async def sit_down(self, server: Server = FIRST_SERVER) -> None:
        self.board = await self.discord.slash(self.user, "play", server)

    async def send_tap(self) -> Interaction:
        self.taps += 1
        return await self.discord.send_id(self.user, self.board, "tap:0")

    async def tap(self) -> Reply:
        self.board = await (await self.send_tap()).reply()
        return self.board

    async def win(self) -> list[Reply]:
        return [await self.tap() for _ in self.route.clicks]
