"""A player's place at the table in a browser."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bastion.play.views.board import BoardId
from bastion.play.views.profile import Player, Preferences


@dataclass(frozen=True, slots=True)
class Link:
    secret: str = field(repr=False)
    minutes: int

    def at(self, address: str) -> str:
        """In the fragment, which browsers keep out of requests, and so out of every log on the way."""
        return f"{address}/#{self.secret}"


@dataclass(frozen=True, slots=True)
class Seat:
    secret: str = field(repr=False)  # brings its holder back after a lost connection
    key: str  # names the seat, and opens nothing
    player: Player
    language: str  # of their Discord


class Glimpse(NamedTuple):
    """Enough to tell whether a table is out of date."""

    at_hand: BoardId | None
    preferences: Preferences
