"""Button ids, and the routing of a click to its handler.

An id is an action and its arguments, as in `tap:12.3:8C`. Ids outlive the process and every
release, so an action's arguments may be added to but never changed. They come from outside:
each is checked here, and each handler checks who clicked.
"""

import inspect
import re
from collections.abc import Awaitable, Callable, Mapping
from datetime import date
from enum import StrEnum
from functools import partial
from types import UnionType
from typing import Any, NamedTuple, TypeVar, get_args

from discord import Interaction

from bastion.engine.cards import Card
from bastion.engine.moves import Move
from bastion.play.errors import Refused

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])


class UnknownButton(Refused):
    def __init__(self) -> None:
        super().__init__("I don't know that button. Bring your game back with /board.")


class BoardId(NamedTuple):
    game_id: int
    revision: int

    def __str__(self) -> str:
        return f"{self.game_id}.{self.revision}"


def click_id(action: str, *arguments: object) -> str:
    words = ("" if each is None else str(int(each) if isinstance(each, bool) else each) for each in arguments)
    return ":".join([action, *words])


def on_click(action: str) -> Callable[[Handler], Handler]:
    """Mark a cog's method as an action's handler. Its annotations say how to read the arguments."""

    def mark(handler: Handler) -> Handler:
        handler.click_action = action  # type: ignore[attr-defined]
        return handler

    return mark


def chosen(interaction: Interaction) -> str:
    """The value picked in a menu."""
    match interaction.data:
        case {"values": [str() as value]}:
            return value
    raise UnknownButton


def read_argument(kind: Any, text: str) -> Any:
    try:
        return _reader(kind)(text)
    except (ValueError, KeyError):
        raise UnknownButton from None


class Router:
    def __init__(self) -> None:
        self._routes: dict[str, tuple[Callable[..., Awaitable[None]], list[Any], int]] = {}

    @property
    def actions(self) -> list[str]:
        return list(self._routes)

    def add(self, cog: object) -> None:
        for _, handler in inspect.getmembers(cog, lambda member: hasattr(member, "click_action")):
            _, *parameters = inspect.signature(handler).parameters.values()
            required = sum(parameter.default is parameter.empty for parameter in parameters)
            if handler.click_action in self._routes:
                raise ValueError(f"two handlers for {handler.click_action}")
            self._routes[handler.click_action] = handler, [each.annotation for each in parameters], required

    async def route(self, interaction: Interaction) -> None:
        data: Mapping[str, Any] = interaction.data or {}
        action, *texts = str(data.get("custom_id")).split(":")
        if action not in self._routes:
            raise UnknownButton
        handler, kinds, required = self._routes[action]
        if not required <= len(texts) <= len(kinds):
            raise UnknownButton
        await handler(interaction, *map(read_argument, kinds, texts))


def _read_number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,19}", text) or int(text) >= 2**63:  # SQLite holds no more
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
