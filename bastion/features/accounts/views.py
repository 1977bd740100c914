"""What a player is given of their own data."""

from typing import IO, NamedTuple


class Export(NamedTuple):
    """Whoever receives it closes the file."""

    file: IO[bytes]
    name: str
