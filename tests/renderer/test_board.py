import pickle
import subprocess
import sys
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageOps

import bastion
from bastion import Place, Position
from bastion.engine.cards import DECK
from renderer import Marks, Theme, draw_board, png, warm_up
from renderer.board import compose
from renderer.faces import card_face
from renderer.layout import CARD_WIDTH, COLUMN_X, HEIGHT, WIDTH, Layout
from renderer.palette import palette
from renderer.rules_picture import draw_rules
from renderer.themes import COLOURS
from tests.renderer.boards import (
    ENDGAME,
    LONGEST_BASTION,
    LONGEST_FORTRESS,
    OPEN,
    WON,
    card,
    marked_positions,
    move,
    opened,
    wandering,
    won_game,
)

PHONE = (265, 199)


def rank_and_suit(picture, x, y):
    """The top of a card, with no colour or shade left to tell suits by."""
    return ImageOps.autocontrast(
        picture.crop((x + 5, y + 5, x + CARD_WIDTH - 5, y + 35)).reduce(2), cutoff=10
    )


def distance(one, other):
    return sum(ImageChops.difference(one, other).tobytes())


@cache
def known_cards():
    return {c: rank_and_suit(card_face(c, COLOURS[Theme.CLASSIC]).convert("L"), 0, 0) for c in DECK}


def read_card(picture, x, y):
    """The card that a patch looks most like, and whether it is printed in reverse."""
    patch = rank_and_suit(picture, x, y)
    patches = {False: patch, True: ImageOps.invert(patch)}
    guesses = (
        (distance(p, known), c, reverse)
        for c, known in known_cards().items()
        for reverse, p in patches.items()
    )
    return min(guesses)[1:]


def changed_box(position, marks):
    plain, marked = (opened(draw_board(position, m)).convert("RGB") for m in (Marks(), marks))
    return ImageChops.difference(plain, marked).getbbox()


@pytest.mark.parametrize("theme", Theme)
@pytest.mark.parametrize(
    ("position", "marks"),
    [
        (bastion.deal(2), Marks()),
        (OPEN, Marks(held=card("8H"))),
        (OPEN, Marks(hint=move("2D>9"))),
        (LONGEST_BASTION, Marks(hint=move("KH>b"))),
        (LONGEST_FORTRESS, Marks(card("KH"), Place.COLUMN_9)),
    ],
)
def test_every_card_can_be_read_back_from_a_phone_sized_grey_picture(position, marks, theme):
    picture = opened(draw_board(position, marks, theme)).convert("L")
    picture = picture.resize(PHONE, Image.Resampling.LANCZOS).resize(picture.size, Image.Resampling.BICUBIC)
    layout = Layout(position, marks)
    lying = [
        (row[0], x, y)
        for x, rows, ys in zip(COLUMN_X, layout.rows, layout.ys, strict=True)
        for row, y in zip(rows, ys, strict=True)
        if len(row) == 1
    ]
    lying += [(c, *layout.box_of(c)[:2]) for c in (*position.cells, *position.foundation_tops()) if c]
    assert [read_card(picture, x, y) for _, x, y in lying] == [
        (c, position.fits_home(c)) for c, _, _ in lying
    ]


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(marked_positions(), st.sampled_from(Theme))
def test_any_board_is_a_small_png_of_one_landscape_size(board, theme):
    file = draw_board(*board, theme)
    opened(file).verify()
    picture = opened(file)
    assert (picture.format, picture.mode, picture.size) == ("PNG", "P", (760, 570))
    assert picture.tobytes() == compose(*board, theme).tobytes()
    assert len(file) <= 40_000


@pytest.mark.parametrize("theme", Theme)
def test_full_boards_stay_within_40_kb(theme):
    boards = [frame for n in range(1, 40) for v in bastion.Variant for frame in wandering(n, v)[::20]]
    boards += [(WON, Marks()), (OPEN, Marks(hint=move("2D>9"), held=card("8H")))]
    assert max(len(draw_board(*board, theme)) for board in boards) <= 40_000


def test_a_board_that_is_too_large_is_compressed_harder(monkeypatch):
    usual = draw_board(OPEN)
    monkeypatch.setattr(png, "MOST_BYTES", len(usual) - 1)
    tighter = draw_board(OPEN)
    assert len(tighter) < 0.8 * len(usual)
    assert opened(tighter).tobytes() == opened(usual).tobytes()


def test_each_turn_of_a_game_looks_different_and_the_same_when_drawn_again():
    warm_up()
    first = [draw_board(*frame) for frame in won_game()]
    assert len(set(first)) == len(first)
    assert [draw_board(*frame) for frame in reversed(won_game())] == first[::-1]


def test_the_marks_of_one_card_differ_in_shape():
    """Every mark has a dark rim, so the darkest pixels show its shape whatever its colour."""
    eight = card("8H")
    marks = [Marks(), Marks(eight, Place.COLUMN_9), Marks(hint=move("8H>9")), Marks(held=eight)]
    rims = [opened(draw_board(OPEN, m)).convert("L").point(lambda level: level < 30) for m in marks]
    for at, rim in enumerate(rims):
        assert all(distance(rim, other) > 150 for other in rims[:at])


def test_the_last_move_is_marked_at_both_ends():
    left, _, right, _ = changed_box(OPEN, Marks(card("TH"), Place.COLUMN_1))
    assert COLUMN_X[0] < left < COLUMN_X[1] and right > COLUMN_X[9] + CARD_WIDTH


def test_a_card_that_has_been_covered_at_home_marks_its_foundation():
    left, top, right, bottom = changed_box(ENDGAME, Marks(card("2S")))
    home = Layout(ENDGAME).top(Place.HOME, bastion.Suit.SPADES)
    assert left < home.middle < right and top < home.y and bottom - top < home.height + 20


def test_a_hint_or_a_held_card_replaces_the_last_move():
    for ahead in ({"hint": move("8H>3")}, {"held": card("8H")}):
        assert draw_board(OPEN, Marks(card("TH"), Place.CELL_B, **ahead)) == draw_board(OPEN, Marks(**ahead))


@pytest.mark.parametrize("held", [c for _, c in OPEN.tops()], ids=str)
def test_a_held_card_points_at_exactly_its_destinations(held):
    picture, layout = opened(draw_board(OPEN, Marks(held=held))).convert("RGB"), Layout(OPEN)
    boxes = {place: layout.top(place, held.suit) for place in (*OPEN.places, Place.HOME)}
    pointed = {
        place
        for place, box in boxes.items()
        if picture.getpixel((box.middle, box.bottom + (10 if box.on_shelf else 18)))
        == COLOURS[Theme.FOUR_COLOUR].held
    }
    assert pointed == set(OPEN.destinations(held))


@pytest.mark.parametrize("position", [OPEN, LONGEST_FORTRESS, ENDGAME])
def test_a_hint_reaches_both_ends_and_stays_in_the_picture(position):
    layout = Layout(position)
    for hint in position.legal_moves():
        left, top, right, bottom = changed_box(position, Marks(hint=hint))
        assert 0 < left < right < WIDTH and 0 < top < bottom < HEIGHT
        for box in (layout.box_of(hint.card), layout.top(hint.to, hint.card.suit)):
            assert left < box.middle < right and top < box.y and box.bottom < bottom


@pytest.mark.parametrize("theme", Theme)
@pytest.mark.parametrize("places", [10, 12])
def test_a_win_fills_the_felt_with_gold(theme, places):
    felt = (
        opened(draw_board(Position.parse("- " * places), theme=theme))
        .convert("RGB")
        .crop((0, 160, WIDTH, HEIGHT))
    )
    assert {colour: count for count, colour in felt.getcolors()}[COLOURS[theme].gold] > 8000


def test_the_rules_picture_shows_each_theme_s_cards():
    for theme in Theme:
        picture = opened(draw_rules(theme))
        assert picture.size == (WIDTH, HEIGHT)
        assert set(COLOURS[theme].suits) <= {colour for _, colour in picture.convert("RGB").getcolors()}


def test_palettes_leave_the_last_index_free_for_replays():
    assert all(len(palette(theme).colours) <= 255 for theme in Theme)


def test_marks_survive_the_trip_to_a_worker():
    marks = Marks(card("TH"), Place.CELL_B, move("8H>3"), card("8H"))
    assert pickle.loads(pickle.dumps((marks, Theme.CLASSIC))) == (marks, Theme.CLASSIC)


@pytest.mark.process
def test_importing_loads_no_font():
    script = "from PIL import ImageFont; del ImageFont.truetype; import renderer"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
