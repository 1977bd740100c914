"""Puzzles at the table. Only right moves stay, so there is nothing to undo."""

from typing import TypeVar

from activity.features.base import Asking, BoardButtons, TableFeature, tool
from activity.parts import Json, action, button
from bastion.core.views import Action, Board
from bastion.features.puzzles.commands import OpenMini, OpenPuzzle
from bastion.features.puzzles.views import AboutMini, AboutPuzzle, AboutSteps, AboutWarmUp
from bastion.words import in_context

AnySteps = TypeVar("AnySteps", bound=AboutSteps)


class StepsButtons(BoardButtons[AnySteps]):
    def tools(self, board: Board, about: AnySteps) -> list[Json]:
        leave = button(in_context("button", "Full game"), action("leave"), icon="new")
        return [tool(board, Action.HINT, in_context("button", "Hint"), "i"), leave]

    def after_the_game(self, board: Board, about: AnySteps) -> list[Json]:
        return [button(in_context("button", "Next puzzle"), action("puzzle"), style="primary")]


class MiniButtons(StepsButtons[AboutMini]):
    def after_the_game(self, board: Board, about: AboutMini) -> list[Json]:
        return [
            button(in_context("button", "Full deal"), action("daily", text=str(about.day))),
            button(in_context("button", "More puzzles"), action("puzzle"), style="primary"),
        ]


class WarmUpButtons(StepsButtons[AboutWarmUp]):
    def tools(self, board: Board, about: AboutWarmUp) -> list[Json]:
        return [button(in_context("button", "Skip"), _skip(about), icon="close")]

    def after_the_game(self, board: Board, about: AboutWarmUp) -> list[Json]:
        return [button(in_context("button", "Mini"), _skip(about), style="primary")]


def _skip(about: AboutWarmUp) -> Json:
    return action("skip-warm-up", text=str(about.leads_to or ""))


async def _skip_warm_up(asking: Asking) -> OpenMini:
    return OpenMini(await asking.day(), skips_warm_up=True)


async def _open_mini(asking: Asking) -> OpenMini:
    return OpenMini(await asking.day())


FEATURE = TableFeature(
    boards={AboutPuzzle: StepsButtons(), AboutMini: MiniButtons(), AboutWarmUp: WarmUpButtons()},
    commands={
        "mini": _open_mini,
        "skip-warm-up": _skip_warm_up,
        "puzzle": lambda asking: OpenPuzzle(asking.number),
    },
)
