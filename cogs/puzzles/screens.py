"""A puzzle's rules and its solution. Each comes as a message of its own, so the board stays."""

import zlib
from asyncio import to_thread

from bastion.core.preferences import Preferences
from bastion.features.puzzles.views import Solution
from bastion.words import _, language
from bastion.words.puzzles import rules_lines, solution_lines, solution_title
from cogs.kit.navigation import menu_button
from cogs.kit.screen import Screen, Upload
from renderer.as_preferred import theme_named
from renderer.rules_picture import draw_rules
from renderer.solution import draw_solution


def rules_screen(preferences: Preferences) -> Screen:
    theme, picture = theme_named(preferences.cards), None
    if not preferences.text_board:
        in_words = _(
            "Cards go home by suit from the Ace, build up or down in suit, and fit any empty cell or column."
        )
        picture = Upload(draw_rules(theme), f"rules-{theme}-{language()}.png", in_words)
    lines = rules_lines(as_text=preferences.text_board, has_picture=picture is not None)
    text = "\n".join(f"- {line}" for line in lines)
    return Screen(title=_("How puzzles work"), text=text, picture=picture, rows=[[menu_button()]])


async def _animation(solution: Solution) -> Upload:
    """Draw a solution as a GIF, with captions in the current language."""
    gif = await to_thread(draw_solution, solution.steps, theme_named(solution.preferences.cards))
    return Upload(
        gif, f"solution-{zlib.crc32(gif)}.gif", " ".join(solution_lines(solution)).replace("**", "")
    )


async def solution_screen(solution: Solution) -> Screen:
    picture = None if solution.preferences.text_board else await _animation(solution)
    text = "\n".join(solution_lines(solution, with_reasons=picture is None))  # the animation has captions
    return Screen(title=solution_title(solution), text=text, picture=picture, rows=[[menu_button()]])
