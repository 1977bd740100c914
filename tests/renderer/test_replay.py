import pytest
from PIL import ImageSequence

import bastion
from renderer import Marks, Theme, draw_board, draw_replay, replay
from tests.renderer.boards import WON, opened, wandering, won_game


def pixels(picture):
    return picture.convert("RGB").tobytes()


def durations(file):
    return [still.info["duration"] for still in ImageSequence.Iterator(opened(file))]


def ends(file):
    gif = opened(file)
    first = pixels(gif)
    gif.seek(gif.n_frames - 1)
    return [first, pixels(gif)]


@pytest.mark.parametrize("theme", Theme)
def test_a_replay_rests_on_each_true_board_and_glides_between(theme):
    frames = won_game()[:6]
    gif = opened(draw_replay(frames, theme))
    stills = [(pixels(still), still.info["duration"]) for still in ImageSequence.Iterator(gif)]
    assert (gif.format, gif.info["loop"]) == ("GIF", 0)
    assert [still for still, duration in stills if duration > 100] == [
        pixels(opened(draw_board(*frame, theme))) for frame in frames
    ]
    assert len({still for still, _ in stills}) == len(stills) > 3 * len(frames)


def test_a_whole_game_is_watchable_and_holds_at_both_ends():
    file = draw_replay(won_game())
    first, *middle, last = durations(file)
    assert len(file) < 2_000_000
    assert min(first, last) >= 1500 > max(middle) and 10_000 < first + sum(middle) + last < 40_000
    assert min(middle) >= 20  # browsers slow anything quicker right down


def test_2000_unrelated_boards_are_thinned_to_fit():
    frames = [(bastion.deal(number), Marks()) for number in range(1, 2000)] + [(WON, Marks())]
    file = draw_replay(frames)
    assert len(file) < 2_000_000 and sum(durations(file)) < 40_000
    assert ends(file) == [pixels(opened(draw_board(*frame))) for frame in (frames[0], frames[-1])]


def test_gliding_is_given_up_before_any_move_is(monkeypatch):
    frames = wandering(2, length=12)
    monkeypatch.setattr(replay, "MOST_BYTES", len(draw_replay(frames)))
    assert len(durations(draw_replay(frames))) == len(frames)


@pytest.mark.parametrize("frames", [won_game()[:1] * 2, won_game()[9:7:-1]], ids=["unchanged", "undone"])
def test_two_frames_that_are_no_move_apart(frames):
    assert ends(draw_replay(frames)) == [pixels(opened(draw_board(*frame))) for frame in frames]


def test_no_frames_is_refused():
    with pytest.raises(ValueError, match="at least one"):
        draw_replay([])
