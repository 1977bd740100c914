"""Taking a click to its handler."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from itertools import product
from typing import Any, NamedTuple, TypeVar

from discord import Interaction

from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import BoardId
from bastion.words import speaking
from cogs.kit.clicks import chosen, read_argument
from cogs.kit.dispatcher import Dispatcher
from cogs.kit.navigation import LINK_MENU
from cogs.kit.replies import progress

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])


class _Route(NamedTuple):
    handler: Callable[..., Awaitable[None]]
    kinds: list[Any]
    anew: bool


def on_click(*actions: str, anew: bool = False) -> Callable[[Handler], Handler]:
    """Mark a cog's method as a handler. Its annotations say how to read the id's arguments.

    Its answer takes the clicked message's place, unless it is to come `anew`.
    """

    def mark(handler: Handler) -> Handler:
        handler.clicks = actions, anew  # type: ignore[attr-defined]
        return handler

    return mark


class Router:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._routes: dict[tuple[str, int], _Route] = {}  # by action and number of arguments

    @property
    def actions(self) -> list[str]:
        return list(dict.fromkeys(action for action, _count in self._routes))

    def add(self, cog: object) -> None:
        for _, handler in inspect.getmembers(cog, lambda member: hasattr(member, "clicks")):
            _, *parameters = inspect.signature(handler).parameters.values()
            required = sum(parameter.default is parameter.empty for parameter in parameters)
            actions, anew = handler.clicks
            for key in product(actions, range(required, len(parameters) + 1)):
                if key in self._routes:
                    raise ValueError(f"two handlers for {key}")
                self._routes[key] = _Route(handler, [each.annotation for each in parameters], anew)

    async def route(self, interaction: Interaction) -> None:
        data: Mapping[str, Any] = interaction.data or {}
        action, *texts = str(data.get("custom_id")).split(":")
        if action == LINK_MENU:
            action, *texts = chosen(interaction).split(":")
        if (route := self._routes.get((action, len(texts)))) is None:
            raise Refusal(RefusalCode.NO_SUCH_THING)
        progress(interaction).anew = route.anew
        arguments = list(map(read_argument, route.kinds, texts))
        if route.kinds[:1] == [BoardId]:  # the board that comes back says which language
            await route.handler(interaction, *arguments)
            return
        with speaking(await self._dispatcher.language(interaction)):
            await route.handler(interaction, *arguments)
