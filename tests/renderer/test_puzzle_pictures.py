"""What a puzzle adds to the picture: its own height, dimmed cards, the cache, and the win."""

import pytest
from PIL import ImageSequence, ImageStat

import bastion
from bastion import Move, Place, Position
from bastion.engine.aids import Aids
from bastion.engine.history import History
from bastion.words import speaking
from renderer import Marks, Theme, board, draw_board
from renderer.layout import CARD_WIDTH, HEIGHT, Layout
from renderer.win import draw_win
from tests.renderer.boards import ENDGAME, WON, card, opened


def pixels(picture):
    return picture.convert("RGB").tobytes()


@pytest.mark.parametrize("tallest", range(1, 13))
def test_the_height_follows_the_tallest_column_and_not_the_position(tallest):
    hearts = "KHQHJHTH9H8H7H6H5H4H3H2H"[: 2 * tallest]
    tall, marks = Position.parse(f"{hearts} KS - - - - - - - - - -"), Marks(tallest=tallest)
    sizes = {opened(draw_board(each, marks)).size for each in (tall, ENDGAME, WON)}
    ((_, height),) = sizes
    spare = height - Layout(tall, marks).top(Place(0)).bottom
    assert height <= HEIGHT and spare >= 28
    assert spare < 40 or not 3 <= tallest <= 8


@pytest.mark.parametrize("theme", Theme)
def test_a_ruled_out_card_is_darker_even_without_colour(theme):
    def brightness(name, marks):
        box = Layout(ENDGAME).box_of(card(name))
        grey = opened(draw_board(ENDGAME, marks, theme)).convert("L")
        return ImageStat.Stat(grey.crop((box.x, box.y, box.x + CARD_WIDTH, box.bottom))).mean[0]

    ruled_out = Marks(ruled_out=frozenset([card("KS")]))
    assert brightness("KS", ruled_out) < 0.7 * brightness("KS", Marks())
    assert brightness("QH", ruled_out) == brightness("QH", Marks())


def test_a_kept_board_is_the_same_picture_in_fewer_bytes_and_never_another_readers(monkeypatch):
    position, marks = bastion.deal(77), Marks(tallest=7)
    first, *_, second = [draw_board(position, marks) for _ in range(12)]
    assert pixels(opened(first)) == pixels(opened(second)) and len(second) < len(first)
    with speaking("ru"):
        assert pixels(opened(draw_board(position, marks))) != pixels(opened(first))
    assert pixels(opened(draw_board(position, marks, Theme.CLASSIC))) != pixels(opened(first))
    monkeypatch.delattr(board, "_sheet")
    assert draw_board(position, marks) is second


@pytest.mark.parametrize("tallest", [None, 4])
def test_a_win_shows_its_last_cards_once_and_rests_on_the_finished_board(tallest):
    aids, marks = Aids(True, True, False), Marks(tallest=tallest)
    history = History.begin(ENDGAME, aids).play([Move.parse("KH>a")], aids)
    history = history.play([Move.parse("KS>a")], aids)
    last_cards = history.last_cards_home(4)
    assert last_cards == ((card("QS"), Place(4)), (card("KS"), Place.CELL_A))

    gif = opened(draw_win(history.position, last_cards, tallest, Theme.FOUR_COLOUR))
    assert "loop" not in gif.info
    frames = [pixels(frame) for frame in ImageSequence.Iterator(gif)]
    before = Position.parse("- - - - QS - - - - - KS -")
    assert frames[0] == pixels(opened(draw_board(before, marks)))
    rest = pixels(opened(draw_board(WON, marks)))
    assert sum(a != b for a, b in zip(frames[-1], rest, strict=True)) < len(rest) / 200  # only cards' edges
    assert len(set(frames)) == len(frames) > 2 * len(last_cards)
