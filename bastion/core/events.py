"""What has happened, for whoever must follow. An event knows nothing of its listeners."""

from dataclasses import dataclass

from bastion.engine.position import Variant


class Event:
    pass


@dataclass(frozen=True, slots=True)
class GameChanged(Event):
    """The game has a new revision, or has become its owner's current game."""

    owner_id: int
    game_id: int
    revision: int


@dataclass(frozen=True, slots=True)
class PlayerJoined(Event):
    """The player has played in that server for the first time, or has come back to it."""

    player_id: int
    server_id: int


@dataclass(frozen=True, slots=True)
class PlayerLeft(Event):
    player_id: int
    server_id: int


@dataclass(frozen=True, slots=True)
class PlayerHidden(Event):
    player_id: int
    server_id: int
    is_hidden: bool


@dataclass(frozen=True, slots=True)
class PlayerDeleted(Event):
    """A player is being deleted. Their rows are still there, so listeners can find what names them."""

    player_id: int


@dataclass(frozen=True, slots=True)
class SettingChanged(Event):
    player_id: int
    name: str


@dataclass(frozen=True, slots=True)
class ParChanged(Event):
    variant: Variant
    deal: int


@dataclass(frozen=True, slots=True)
class ServerChanged(Event):
    server_id: int


@dataclass(frozen=True, slots=True)
class ServerReturned(Event):
    """The bot is back in a server that was dormant."""

    server_id: int


@dataclass(frozen=True, slots=True)
class ServerDeleted(Event):
    """The server's data is being deleted: its dormancy has run out, or an admin has asked."""

    server_id: int
