"""Who sends a command, and who owns a game."""

from typing import NamedTuple


class Player(NamedTuple):
    """Who is asking, and where."""

    id: int
    server_id: int | None = None
    is_admin: bool = False
    name: str | None = None  # None if the front end cannot say
    nickname: str | None = None  # in that server
    username: str | None = None


THE_BOT = Player(0)  # for what nobody asked for, such as the daily post
