"""A Mini's screens fit a phone, with a tall board and the longest answers that its misses can get."""

import pytest

from bastion.engine.moves import write_line
from bastion.engine.puzzles import judge_miss, tallest_column, walk_through
from bastion.features.puzzles.views import Miss
from bastion.words import in_context, language_for, speaking
from bastion.words.clues import miss_lines
from tests.bot.browser import needs_chromium
from tests.bot.heights import as_it_stands, measure
from tests.puzzling import by_number, distinct_wrong_moves
from tests.words.tour import set_locale

BUDGET = 700


def has_room_for_misses(puzzle):
    steps = walk_through(puzzle) if puzzle.par == 7 else []
    return steps and all(len(distinct_wrong_moves(puzzle, step.position)) >= 3 for step in steps[:3])


def wordiest(puzzle, position):
    """Return the wrong moves, the one whose second miss says most first."""

    def length(move):
        wrong = judge_miss(puzzle, position, move)
        return len("".join(miss_lines(Miss(wrong, 2, wrong.nudge))))

    return sorted(distinct_wrong_moves(puzzle, position), key=length, reverse=True)


@pytest.mark.browser
@needs_chromium
@pytest.mark.parametrize("locale", ["de", "es-ES", "fr", "pt-BR", "ru"])
async def test_every_screen_of_a_mini_fits_a_phone(world, monkeypatch, locale):
    set_locale(monkeypatch, locale)
    puzzle = max(filter(has_room_for_misses, by_number().values()), key=tallest_column)
    await world.app.db.write("DELETE FROM minis", ())
    await world.app.db.write("INSERT INTO minis VALUES ($1, $2)", (str(world.today), puzzle.write()))
    alice, screens = world.alice, {}
    with speaking(language_for(locale)):
        skip, rules = in_context("button", "Skip"), in_context("button", "Rules")
        solution = in_context("button", "Solution")
        steps = [wordiest(puzzle, step.position)[:3] for step in walk_through(puzzle)]
    board = await alice.click(await alice.slash("mini"), skip)
    screens["opening"], screens["rules"] = as_it_stands(board), as_it_stands(await alice.click(board, rules))
    for step, (first, second, third) in enumerate(steps[:3]):
        for number, move in enumerate((second, first, third), start=1):
            screens[f"step {step}, miss {number}"] = as_it_stands(await alice.slash("move", moves=str(move)))
    rest = [step.move for step in walk_through(puzzle)[3:]]
    solved = await alice.slash("move", moves=write_line(rest))
    screens["win"], screens["solution"] = (
        as_it_stands(solved),
        as_it_stands(await alice.click(solved, solution)),
    )
    screens["record"] = as_it_stands(await alice.forge(solved, "mini-stats:2025-03-01"))
    layouts = dict(zip(screens, await measure(world, list(screens.values())), strict=True))
    assert {name: each for name, each in layouts.items() if each.height > BUDGET or each.wrapped} == {}
