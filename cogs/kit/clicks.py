"""Button ids: an action and its arguments, as in `tap:12.3:8C`.

Ids outlive the process and every release, so an action's arguments may be added to but never changed.
They come from outside, so each part is checked as it is read.
"""

import re
from collections.abc import Callable
from datetime import date
from enum import StrEnum
from functools import partial
from types import UnionType
from typing import Any, get_args

from discord import Interaction

from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import BoardId
from bastion.engine.cards import Card
from bastion.engine.moves import Move


def click_id(action: str, *arguments: object) -> str:
    return ":".join([action, *map(_write, arguments)])


def chosen(interaction: Interaction) -> str:
    """Return the value that was picked in a menu."""
    match interaction.data:
        case {"values": [str() as value]}:
            return value
    raise Refusal(RefusalCode.NO_SUCH_THING)


def read_argument(kind: Any, text: str) -> Any:
    try:
        return _reader(kind)(text)
    except (ValueError, KeyError):
        raise Refusal(RefusalCode.NO_SUCH_THING) from None


def _write(argument: object) -> str:
    if isinstance(argument, BoardId):
        return f"{argument.game_id}.{argument.revision}"
    return "" if argument is None else str(int(argument) if isinstance(argument, bool) else argument)


def _read_number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,19}", text) or int(text) >= 2**63:  # the database holds no more
        raise ValueError(text)
    return int(text)


def _read_board(text: str) -> BoardId:
    game_id, revision = text.split(".")
    return BoardId(_read_number(game_id), _read_number(revision))


def _read_optional(kind: Any, text: str) -> Any:
    return _reader(kind)(text) if text else None


_READERS: dict[Any, Callable[[str], Any]] = {
    int: _read_number,
    bool: {"0": False, "1": True}.__getitem__,
    str: str,
    BoardId: _read_board,
    Card: Card.parse,
    Move: Move.parse,
    date: date.fromisoformat,
}


def _reader(kind: Any) -> Callable[[str], Any]:
    if isinstance(kind, UnionType):
        return partial(_read_optional, get_args(kind)[0])
    return kind if issubclass(kind, StrEnum) else _READERS[kind]
