"""Who sends a command, and who owns a game."""

from typing import NamedTuple


class Player(NamedTuple):
    """Who sends a command, and where they are."""

    id: int
    server_id: int | None = None
    is_admin: bool = False
    name: str | None = None  # None if the front end cannot say
    nickname: str | None = None  # in that server
    username: str | None = None


THE_BOT = Player(0)  # for what nobody asked for, such as the daily post


class Owner(NamedTuple):
    """Whoever a game belongs to: a player, or a group that any member of one server may join.

    The id is the key for locking, watching and deletion. A group takes a Discord id that no user can have,
    such as its channel's.
    """

    id: int
    group_server_id: int | None = None

    @property
    def is_group(self) -> bool:
        return self.group_server_id is not None

    def includes(self, player: Player) -> bool:
        if self.is_group:
            return (
                player.server_id == self.group_server_id or player == THE_BOT
            )  # which keeps its message true
        return player.id == self.id


class Seat(NamedTuple):
    """What a player can reach at the table, where nothing shows their channels."""

    group_id: int | None  # the one group whose games are open to them
    is_with_group: bool  # that group's newest game stands in for their current one
