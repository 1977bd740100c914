"""A miss's marks, the solution's animation and the month's calendar."""

from datetime import date
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageSequence

from bastion.engine.puzzles import advise, tallest_column, walk_through
from bastion.features.puzzles.views import MiniResult
from bastion.words import speaking
from renderer import Marks, Theme
from renderer.board import compose
from renderer.layout import CARD_WIDTH, Layout
from renderer.month import draw_month
from renderer.palette import palette
from renderer.solution import draw_solution
from renderer.themes import COLOURS
from tests.puzzling import by_number, wrong_moves


def has(picture, box, colour, theme):
    around = picture.crop((box.x - 6, box.y - 6, box.x + CARD_WIDTH + 6, box.bottom + 6))
    return palette(theme).index(colour) in around.tobytes()


@pytest.mark.parametrize("theme", Theme)
def test_a_miss_marks_the_aim_and_both_ends_of_the_move(theme):
    colours = COLOURS[theme]
    for number in range(1, 15):
        puzzle = by_number()[number]
        position, aim = puzzle.position, advise(puzzle, puzzle.position).aim
        for move in wrong_moves(puzzle, position)[::4]:
            marks = Marks(tried=move, aim=aim.card)
            picture, layout = compose(position, marks, theme), Layout(position, marks)
            assert has(picture, layout.box_of(aim.card)._replace(height=20), colours.gold, theme)
            for end in (layout.box_of(move.card), layout.top(move.to)):
                assert has(picture, end, colours.suits[2], theme)


def test_the_solution_shows_each_step_under_a_caption_of_its_own_in_the_readers_language():
    steps = tuple(walk_through(by_number()[2]))
    gif = draw_solution(steps, Theme.FOUR_COLOUR)
    frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(BytesIO(gif)))]
    marks = Marks(hint=steps[0].move, tallest=tallest_column(by_number()[2]))
    first = compose(steps[0].position, marks, Theme.FOUR_COLOUR).copy()
    assert len({frame.crop((0, first.height, *frame.size)).tobytes() for frame in frames}) == len(steps)
    first.putpalette(palette(Theme.FOUR_COLOUR).rgb)
    assert not ImageChops.difference(frames[0].crop((0, 0, *first.size)), first.convert("RGB")).getbbox()
    with speaking("ru"):
        assert draw_solution(steps, Theme.FOUR_COLOUR) != gif


def test_the_calendar_tells_a_missed_day_a_perfect_one_and_each_number_of_misses_apart():
    day = date(2027, 1, 2)
    results = [None, MiniResult(0, True, True), *(MiniResult(misses, False, True) for misses in range(3))]
    assert len({draw_month(day.replace(day=1), {day: each}, day) for each in results}) == len(results)
