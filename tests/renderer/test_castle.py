"""The Journey's castle."""

from io import BytesIO

import pytest
from PIL import Image, ImageChops

from renderer.castle import draw_map, small_castle


def picture(chapter, stars):
    by_chapter = tuple(stars if each == chapter else 0 for each in range(1, 11))
    return Image.open(BytesIO(draw_map(by_chapter, None)))


@pytest.mark.parametrize("chapter", [1, 6])
def test_a_tower_rises_with_its_chapters_stars(chapter):
    above_its_number = (74 * chapter - 28, 200, 74 * chapter - 26, 440)
    bare = picture(chapter, 0).crop(above_its_number)
    tops = [
        ImageChops.difference(bare, picture(chapter, stars).crop(above_its_number)).getbbox()[1]
        for stars in (1, 3, 6, 9, 12)
    ]
    assert tops == sorted(set(tops), reverse=True)


def test_the_small_castle_has_the_size_asked_for_and_shows_progress():
    bare, built = (small_castle((stars,) * 10, (300, 140)) for stars in (0, 20))
    assert bare.size == built.size == (300, 140) and bare.tobytes() != built.tobytes()
