"""A GIF writer for pictures in a theme's palette."""

from collections.abc import Iterator

from PIL import GifImagePlugin, Image, ImageChops

from renderer.palette import palette
from renderer.themes import Theme

Still = tuple[Image.Image, int]  # and for how many milliseconds it shows

END = b";"
UNCHANGED = 255  # the transparent index, past the end of every theme's palette


def encode_gif(stills: Iterator[Still], theme: Theme) -> bytes:
    """Return a looping GIF. Stills are encoded one at a time, where `Image.save` would hold them all."""
    shown, duration = next(stills)
    parts = first_frame(shown, duration, theme, loops=True)
    for picture, duration in stills:
        parts += _changes(shown, picture, duration)
        shown = picture
    return b"".join(parts) + END


def first_frame(picture: Image.Image, duration: int, theme: Theme, *, loops: bool) -> list[bytes]:
    """Return the file's header and its first frame."""
    first = picture.copy()
    first.putpalette(palette(theme).rgb.ljust(3 * 256, b"\0"))
    info = {"optimize": False, "duration": duration} | ({"loop": 0} if loops else {})
    header, _ = GifImagePlugin.getheader(first, info=info)
    return header + GifImagePlugin.getdata(first, duration=duration, disposal=1)


def later_frame(patch: Image.Image, at: tuple[int, int], duration: int) -> list[bytes]:
    return GifImagePlugin.getdata(patch, at, duration=duration, disposal=1, transparency=UNCHANGED)


def _changes(before: Image.Image, after: Image.Image, duration: int) -> list[bytes]:
    """Return a frame that is transparent wherever the last one will do."""
    difference = ImageChops.difference(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    patch = after.crop(box)
    patch.paste(UNCHANGED, mask=difference.crop(box).point([255] + [0] * 255))
    return later_frame(patch, box[:2], duration)
