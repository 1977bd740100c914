"""Reading a section of a player's export, a page at a time."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from data.database import Session

Entry = dict[str, object]  # untyped, so that a damaged row can be exported too

_PAGE = 200


class Section(NamedTuple):
    name: str
    columns: str  # the first is unique among the player's rows, and gives their order
    source: str


OF_GAMES = "JOIN games ON games.id = game_id WHERE player_id = $1"


def numbered(name: str, columns: str, table: str | None = None) -> Section:
    """Make a section of rows that no one column tells apart."""
    rows = f"""SELECT row_number() OVER (ORDER BY {columns}) AS number, {columns}
               FROM {table or name} WHERE player_id = $1"""
    return Section(name, f"number, {columns}", f"({rows}) AS numbered WHERE TRUE")


async def pages(db: Session, section: Section, player_id: int) -> AsyncIterator[list[Entry]]:
    key = section.columns.partition(",")[0]
    select, order = f"SELECT {section.columns} FROM {section.source}", f"ORDER BY {key} LIMIT {_PAGE}"
    rows = await db.rows(f"{select} {order}", (player_id,))
    while rows:
        yield [dict(row) for row in rows]
        rows = await db.rows(f"{select} AND {key} > $2 {order}", (player_id, rows[-1][0]))
