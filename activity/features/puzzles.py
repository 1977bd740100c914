"""Puzzles at the table. Only right moves stay, so there is nothing to undo."""

from asyncio import to_thread
from typing import TypeVar

from activity.features.base import Asking, BoardButtons, Section, TableFeature, tool
from activity.features.rankings import leaderboard_button
from activity.parts import Json, action, button, panel, picture, plain_lines
from bastion.core.views import Action, Board, BoardId
from bastion.features.puzzles.commands import (
    OpenMini,
    OpenPuzzle,
    PractiseWeakestIdea,
    SeeMiniSolution,
    SeeSolution,
)
from bastion.features.puzzles.views import AboutMini, AboutPuzzle, AboutSteps, AboutWarmUp, Solution
from bastion.features.rankings.views import Contest
from bastion.words import _, boards, in_context
from bastion.words.puzzles import rules_lines, solution_lines, solution_title
from renderer.as_preferred import theme_named
from renderer.solution import draw_solution

AnySteps = TypeVar("AnySteps", bound=AboutSteps)


class StepsButtons(BoardButtons[AnySteps]):
    def tools(self, board: Board, about: AnySteps) -> list[Json]:
        leave = button(in_context("button", "My game"), action("leave"), icon="new")
        return [tool(board, Action.HINT, in_context("button", "Hint"), "i"), rules_tool(), leave]

    def extras(self, board: Board, about: AnySteps) -> Json:
        if board.ending:
            return {}
        extras: Json = {} if board.held else {"lines": plain_lines((boards.prompt(board) or "").split("\n"))}
        if clues := about.clues:
            extras["marks"] = {
                "aim": str(clues.aim.card),
                "blockers": [str(card) for card in clues.aim.in_the_way],
                "tried": [str(part) for part in clues.tried],
            }
        return extras


class PuzzleButtons(StepsButtons[AboutPuzzle]):
    def after_the_game(self, board: Board, about: AboutPuzzle) -> list[Json]:
        onward = action("practise" if about.practised else "puzzle")
        return [_solution_button(board), button(in_context("button", "Next puzzle"), onward, style="primary")]


class MiniButtons(StepsButtons[AboutMini]):
    def after_the_game(self, board: Board, about: AboutMini) -> list[Json]:
        leaderboard = leaderboard_button(Contest.MINI, str(about.day))
        return [
            button(in_context("button", "Share"), action("share", game=board.id.game_id)),
            button(in_context("button", "Compare"), action("compare", text=str(about.day))),
            _solution_button(board),
            *([leaderboard] if about.is_ranked else []),
            button(in_context("button", "Full deal"), action("daily", text=str(about.day))),
            button(in_context("button", "More puzzles"), action("puzzle"), style="primary"),
        ]


class WarmUpButtons(StepsButtons[AboutWarmUp]):
    def tools(self, board: Board, about: AboutWarmUp) -> list[Json]:
        return [rules_tool(), button(in_context("button", "Skip"), _skip(about), icon="close")]

    def after_the_game(self, board: Board, about: AboutWarmUp) -> list[Json]:
        return [button(in_context("button", "Mini"), _skip(about), style="primary")]


def rules_tool() -> Json:
    return button(in_context("button", "Rules"), action("puzzle-rules"), icon="rules")


def _solution_button(board: Board) -> Json:
    return button(in_context("button", "Solution"), action("solution", game=board.id.game_id))


def _skip(about: AboutWarmUp) -> Json:
    return action("skip-warm-up", text=str(about.leads_to or ""))


async def _open_mini(asking: Asking) -> OpenMini:
    return OpenMini(await asking.day())


async def _skip_warm_up(asking: Asking) -> OpenMini:
    return OpenMini(await asking.day(), skips_warm_up=True)


async def _rules(asking: Asking) -> Json:
    return panel(_("How puzzles work"), rules_lines())


async def _solution(asking: Asking) -> Json:
    """Show the solution of a date's Mini, or else of a game."""
    day = await asking.day()
    solution: Solution = await asking.ask(
        SeeMiniSolution(day) if day else SeeSolution(BoardId(asking.action.game))
    )
    gif = await to_thread(draw_solution, solution.steps, theme_named(solution.preferences.cards))
    title = solution_title(solution)
    return panel(title, solution_lines(solution)) | {"picture": picture(gif, title)}


FEATURE = TableFeature(
    boards={AboutPuzzle: PuzzleButtons(), AboutMini: MiniButtons(), AboutWarmUp: WarmUpButtons()},
    commands={
        "mini": _open_mini,
        "skip-warm-up": _skip_warm_up,
        "puzzle": lambda asking: OpenPuzzle(asking.number),
        "practise": lambda _asking: PractiseWeakestIdea(),
    },
    panels={"puzzle-rules": _rules, "solution": _solution},
    menu=lambda: {
        Section.TODAY: [button(in_context("button", "Mini"), action("mini"), style="primary")],
        Section.PUZZLES: [button(in_context("button", "Next puzzle"), action("puzzle"))],
    },
)
