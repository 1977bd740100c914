"""Where a database is: a file, or a PostgreSQL server."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self
from urllib.parse import quote, unquote

# However it is mistyped, it may hold a password, and must not become the name of a file.
_MEANT_AS_URL = re.compile(r"(?i)[\w+:-]{2,}://|\W*postgres\w*:|[\w.+-]{2,}:.*@|.*\bpassword\s*=")
_HOST = r"(?:[\w.%-]*|\[[\w:.%]+\])(?::\d{1,5})?"
# People paste passwords as they are, with @, / or # in them.
_URL = re.compile(
    r"(?i)postgres(?:ql)?(?:\+\w+)?://(?:(?P<user>[^:/?\s]*)(?::(?P<password>(?:(?![?&]\w*password=).)*))?@)?"
    rf"(?P<hosts>{_HOST}(?:,{_HOST})*)(?:/(?P<name>[\w.%-]*))?(?P<options>\?\w+=\S*)?"
)


@dataclass(frozen=True)
class PostgresUrl:
    """A database's URL, which shows no password however it is printed."""

    shown: str
    name: str
    whole: str = field(repr=False)

    @classmethod
    def read(cls, text: str) -> Self:
        if not (parts := _URL.fullmatch(text.strip())):
            raise ValueError("The URL must look like postgresql://USER:PASSWORD@HOST:5432/NAME.")
        url = parts.groupdict("")
        user, password = (quote(unquote(url[part]), safe="") for part in ("user", "password"))
        place = f"{url['hosts']}/{url['name']}"
        return cls(
            f"postgresql://{user and user + '@'}{place}",
            url["name"],
            f"postgresql://{user}:{password}@{place}{url['options']}",
        )

    def __str__(self) -> str:
        return self.shown


Address = Path | PostgresUrl


def is_meant_as_url(text: str) -> bool:
    return _MEANT_AS_URL.match(text) is not None
