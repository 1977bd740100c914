"""What a feature gives to the table."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Generic, NamedTuple, TypeVar

from activity.messages import PageAction
from activity.parts import Json, action, button
from bastion.core.command import Command
from bastion.core.commands.time import Today
from bastion.core.views import About, Action, Board, BoardId
from bastion.engine.notation.plain import read_number
from bastion.words import _, in_context
from bastion.words.days import read_day
from bastion.words.moves import move_words

AnyAbout = TypeVar("AnyAbout", bound=About)


class Asking(NamedTuple):
    """An action from the page, with all that it takes to make a command of it."""

    action: PageAction
    board: BoardId
    language: str
    ask: Callable[[Command[Any]], Awaitable[Any]]

    @property
    def number(self) -> int | None:
        """Return the number that was typed. The door refuses 0 in words that name the range."""
        return None if self.action.text is None else read_number(self.action.text) or 0

    async def day(self) -> date | None:
        return (
            read_day(self.action.text, await self.ask(Today()), self.language) if self.action.text else None
        )


class BoardButtons(ABC, Generic[AnyAbout]):
    """The buttons around one kind of board."""

    def welcome(self, about: AnyAbout) -> str:
        return _("Send every card home. Drag a card, or tap it. Build up or down in suit.")

    def tools(self, board: Board, about: AnyAbout) -> list[Json]:
        return [
            tool(board, Action.UNDO, in_context("button", "Undo"), "u"),
            tool(board, Action.REDO, in_context("button", "Redo"), "y"),
            tool(board, Action.HINT, in_context("button", "Hint"), "i"),
            tool(board, Action.RESTART, in_context("button", "Restart")),
        ]

    def offers(self, board: Board, about: AnyAbout) -> list[Json]:
        if board.advice and (move := board.advice.move):
            follow = action("move", card=str(move.card), to=str(move.to))
            return [button(in_context("button", "Play hint"), follow, style="primary")]
        if Action.REWIND in board.actions:
            return [button(in_context("button", "Rewind"), action("rewind"), style="primary")]
        if board.elsewhere:
            label, detail = in_context("button", "Elsewhere"), move_words(*board.elsewhere)
            return [button(label, action("elsewhere"), detail=detail)]
        return []

    def extras(self, board: Board, about: AnyAbout) -> Json:
        """Return fields to add to the scene, or to replace in it."""
        return {}

    @abstractmethod
    def after_the_game(self, board: Board, about: AnyAbout) -> list[Json]: ...


@dataclass(frozen=True, kw_only=True)
class TableFeature:
    # By the action's name. None means that the action cannot be read.
    commands: Mapping[str, Callable[[Asking], Command[object] | Awaitable[Command[object]] | None]] = field(
        default_factory=dict
    )
    boards: Mapping[type[About], BoardButtons[Any]] = field(default_factory=dict)
    # By the action's name, for actions that open a panel, or sometimes a board.
    panels: Mapping[str, Callable[[Asking], Awaitable[Json | Board]]] = field(default_factory=dict)
    # By the type of a command's view, other than Board. Each gives an update, with a scene or a panel.
    views: Mapping[type, Callable[[Any, PageAction], Json]] = field(default_factory=dict)


def tool(board: Board, does: Action, label: str, key: str | None = None) -> Json:
    return button(label, action(does), enabled=does in board.actions, icon=does, key=key)
