"""What each feature gives to be put in words."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, TypeVar

from bastion.core.refusals import Refusal
from bastion.core.views import About, Action, Board

AnyAbout = TypeVar("AnyAbout", bound=About)


class BoardWords(ABC, Generic[AnyAbout]):
    """This has the words of one kind of board, for either front end. `**` marks bold."""

    @abstractmethod
    def title(self, about: AnyAbout) -> str: ...

    @abstractmethod
    def victory(self, board: Board, about: AnyAbout) -> Sequence[str | None]:
        """Return a heading and the lines under it, for a win or for a game whose time is up."""

    def status(self, board: Board, about: AnyAbout) -> str | None:
        return None

    def prompt(self, board: Board, about: AnyAbout) -> str | None:
        return None

    def cost_of_help(self, about: AnyAbout, action: Action) -> str:
        """Say what help would cost, in a mode that asks first. The gist comes first, in bold."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class FeatureWords:
    boards: Mapping[type[About], BoardWords[Any]] = field(default_factory=dict)
    # A sentence marked with `later`, whose placeholders are the refusal's values, or else a function.
    refusals: Mapping[StrEnum, str | Callable[[Refusal], str]] = field(default_factory=dict)
    answers: Mapping[StrEnum, Callable[[], tuple[str, str]]] = field(default_factory=dict)  # yes, and no
