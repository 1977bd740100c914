"""What a feature registers with the core."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from bastion.core.changes import Listener
from bastion.core.context import Context
from bastion.core.game import Mode
from bastion.core.refusals import Refusal
from data.exports import Section

Redirect = Callable[[Context, Any], Awaitable[Refusal]]


@dataclass(frozen=True, kw_only=True)
class Feature:
    # These two have no default, so that no feature can forget them. A player's rows go by cascade, and
    # `listeners` hear `PlayerDeleted` and `ServerDeleted` for the rest.
    export: Sequence[Section]
    listeners: Sequence[Listener]
    modes: Sequence[Mode[Any]] = ()
    hourly: Sequence[Callable[[Context], Awaitable[None]]] = ()
    # These replace a kind of refusal with one that brings the board that the player needs instead.
    redirects: Mapping[type[Refusal], Redirect] = field(default_factory=dict)


class Registry:
    def __init__(self, features: Sequence[Feature]) -> None:
        self.modes = {mode.name: mode for feature in features for mode in feature.modes}
        self.export = [section for feature in features for section in feature.export]
        self.listeners = [listener for feature in features for listener in feature.listeners]
        self.hourly = [work for feature in features for work in feature.hourly]
        self.redirects = {kind: each for feature in features for kind, each in feature.redirects.items()}


def registry(context: Context) -> Registry:
    """Return what the features registered. A context carries it untyped, since modes import the context."""
    return cast(Registry, context.registry)
