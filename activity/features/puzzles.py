"""Puzzles at the table. Only right moves stay, so there is nothing to undo."""

from asyncio import to_thread
from typing import TypeVar

from activity.features.base import Asking, BoardButtons, TableFeature, tool
from activity.parts import Json, action, button, panel, picture, plain_lines, present
from bastion.core.views import Action, Board, BoardId
from bastion.features.puzzles.commands import (
    OpenMini,
    OpenPuzzle,
    PractiseWeakestIdea,
    SeeMiniSolution,
    SeeSolution,
)
from bastion.features.puzzles.views import AboutMini, AboutPuzzle, AboutSteps, AboutWarmUp, Onward, Solution
from bastion.features.rankings.views import Contest
from bastion.features.reminders.commands import SeeReminder, SetReminder
from bastion.features.reminders.views import USUAL_HOUR
from bastion.words import _, boards, in_context
from bastion.words.puzzles import onward_label, rules_lines, solution_lines, solution_title
from renderer.as_preferred import theme_named
from renderer.solution import draw_solution

AnySteps = TypeVar("AnySteps", bound=AboutSteps)


class StepsButtons(BoardButtons[AnySteps]):
    def tools(self, board: Board, about: AnySteps) -> list[Json]:
        return [tool(board, Action.HINT, in_context("button", "Hint"), "i"), rules_tool()]

    def extras(self, board: Board, about: AnySteps) -> Json:
        if board.ending:
            return {}
        extras: Json = {} if board.held else {"lines": plain_lines([boards.prompt(board)])}
        if clues := about.clues:
            extras["marks"] = present(
                tried=[str(part) for part in clues.tried],
                ruled_out=sorted(map(str, clues.ruled_out)),
                aim=clues.aim and str(clues.aim),
                to_move=clues.to_move and str(clues.to_move),
            )
        return extras


class PuzzleButtons(StepsButtons[AboutPuzzle]):
    def after_the_game(self, board: Board, about: AboutPuzzle) -> list[Json]:
        return _onward_buttons(board, about.onward, {})


class MiniButtons(StepsButtons[AboutMini]):
    def after_the_game(self, board: Board, about: AboutMini) -> list[Json]:
        of_its_day = {
            Onward.RESULTS: action("standings", name=Contest.MINI, text=str(about.day)),
            Onward.FULL_DEAL: action("daily", text=str(about.day)),
        }
        return _onward_buttons(board, about.onward, of_its_day)


def _onward_buttons(board: Board, onward: list[Onward], more_actions: dict[Onward, Json]) -> list[Json]:
    actions = more_actions | {
        Onward.NEXT_PUZZLE: action("puzzle"),
        Onward.NEXT_PRACTICE: action("practise"),
        Onward.SHARE: action("share", game=board.id.game_id),
        Onward.SOLUTION: action("solution", game=board.id.game_id),
        Onward.MINI: action("mini"),
        Onward.JOURNEY: action("journey"),
        Onward.REMIND: action("remind-me"),
        Onward.MENU: action("menu"),
    }
    return [
        button(onward_label(each), actions[each], style="primary" if each is onward[0] else None)
        for each in onward
    ]


class WarmUpButtons(StepsButtons[AboutWarmUp]):
    def tools(self, board: Board, about: AboutWarmUp) -> list[Json]:
        return [rules_tool(), button(in_context("button", "Skip"), _skip(about), icon="close")]

    def after_the_game(self, board: Board, about: AboutWarmUp) -> list[Json]:
        return [button(in_context("button", "Mini"), _skip(about), style="primary")]


def rules_tool() -> Json:
    return button(in_context("button", "Rules"), action("puzzle-rules"), icon="rules")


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


async def _remind_me(asking: Asking) -> Json:
    """Turn the reminder on in one tap. An hour that the player has chosen since is kept."""
    if (hour := (await asking.ask(SeeReminder())).hour) is None:
        hour = (await asking.ask(SetReminder(USUAL_HOUR, None, asking.language))).hour
    promise = _("I'll send you a DM at {hour}:00 if your streak is waiting for a win.", hour=f"{hour:02}")
    return panel(_("Reminder"), [promise, _("To change or stop it, use /reminder in Discord.")])


FEATURE = TableFeature(
    boards={AboutPuzzle: PuzzleButtons(), AboutMini: MiniButtons(), AboutWarmUp: WarmUpButtons()},
    commands={
        "mini": _open_mini,
        "skip-warm-up": _skip_warm_up,
        "puzzle": lambda asking: OpenPuzzle(asking.number),
        "practise": lambda _asking: PractiseWeakestIdea(),
    },
    panels={"puzzle-rules": _rules, "solution": _solution, "remind-me": _remind_me},
)
