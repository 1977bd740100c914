"""A game as an animated GIF."""

from collections.abc import Sequence

from PIL import GifImagePlugin, Image, ImageChops

from bastion.engine.position import Position
from renderer.board import compose
from renderer.marks import Marks
from renderer.palette import palette
from renderer.themes import Theme

Frame = tuple[Position, Marks]

MOST_BYTES = 2_000_000
MOST_FRAMES = 150
# In milliseconds.
_FIRST_HOLD, _LAST_HOLD, _SLOWEST, _PLAYING_TIME = 1500, 3500, 700, 30_000
_UNCHANGED = 255  # the transparent index, past the end of every theme's palette


def draw_replay(frames: Sequence[Frame], theme: Theme = Theme.FOUR_COLOUR) -> bytes:
    """A looping GIF under 2 MB and about half a minute at most. A long game skips frames evenly."""
    if not frames:
        raise ValueError("A replay needs at least one position.")
    count = min(len(frames), MOST_FRAMES)
    while len(gif := _encode(_thinned(frames, count), theme)) >= MOST_BYTES:
        count = count * MOST_BYTES * 9 // (len(gif) * 10)
    return gif


def _thinned(frames: Sequence[Frame], count: int) -> list[Frame]:
    return [frames[number * (len(frames) - 1) // max(1, count - 1)] for number in range(count)]


def _encode(frames: Sequence[Frame], theme: Theme) -> bytes:
    """Frame by frame, because `Image.save` would hold them all in memory at once."""
    pace = min(_SLOWEST, _PLAYING_TIME // len(frames))
    shown = compose(*frames[0], theme)
    first = shown.copy()
    first.putpalette(palette(theme).rgb.ljust(3 * 256, b"\0"))
    parts, _ = GifImagePlugin.getheader(first, info={"loop": 0, "optimize": False})
    parts += GifImagePlugin.getdata(first, duration=_FIRST_HOLD, disposal=1)
    for number, frame in enumerate(frames[1:], 2):
        board = compose(*frame, theme)
        parts += _changes(shown, board, _LAST_HOLD if number == len(frames) else pace)
        shown = board
    return b"".join(parts) + b";"


def _changes(before: Image.Image, after: Image.Image, duration: int) -> list[bytes]:
    """A frame that is transparent wherever the last one will do."""
    difference = ImageChops.difference(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    patch = after.crop(box)
    patch.paste(_UNCHANGED, mask=difference.crop(box).point([255] + [0] * 255))
    return GifImagePlugin.getdata(patch, box[:2], duration=duration, disposal=1, transparency=_UNCHANGED)
