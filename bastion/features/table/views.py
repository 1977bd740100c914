"""A player's place at the table in a browser."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bastion.core.player import Player
from bastion.core.preferences import Preferences
from bastion.core.views import BoardId
from bastion.engine.cards import Card


@dataclass(frozen=True, slots=True)
class Link:
    secret: str = field(repr=False)
    minutes: int

    def at(self, address: str) -> str:
        """Put the secret in the fragment, which browsers keep out of requests, and so out of every log."""
        return f"{address}/#{self.secret}"


@dataclass(frozen=True, slots=True)
class TableSession:
    secret: str = field(repr=False)  # brings its holder back after a lost connection
    key: str  # names the seat, and opens nothing
    player: Player
    language: str  # of their Discord


class Seated(NamedTuple):
    """Someone who is at a group's table."""

    player_id: int
    name: str | None  # None if it may not be shown
    held: Card | None


class SessionState(NamedTuple):
    """Enough of a session to tell whether a table is out of date."""

    current_game: BoardId | None
    preferences: Preferences
    company: tuple[Seated, ...] = ()  # everyone at the same group's table, this player too
