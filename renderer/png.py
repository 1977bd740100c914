"""A palette PNG writer. Pillow's own spends several times as long compressing as a board takes to draw."""

import struct
import zlib

from PIL import Image, ImageChops

try:
    from isal import isal_zlib as quick_zlib
except ImportError:  # it is installed only where that needs no compiler
    quick_zlib = zlib  # type: ignore[misc]

MOST_BYTES = 40_000

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED, _UP_FILTER = 8, 3, 2


class Sheet:
    """A picture that is drawn in the buffer that it is compressed from, which spares three copies."""

    def __init__(self, rows: bytes, size: tuple[int, int]) -> None:
        """Start from the top `size[1]` rows of a buffer that `rows_of` made."""
        self._rows = memoryview(bytearray(memoryview(rows)[: (size[0] + 1) * size[1] + 1]))
        self.picture = Image.frombuffer("L", size, self._rows[1:], "raw", "L", size[0] + 1, 1)  # type: ignore[arg-type]
        self.picture.readonly = False

    def encode(self, palette: bytes) -> bytes:
        """Return the PNG, as quickly as can be."""
        file = _file(quick_zlib.compress(self._rows[:-1], 1), self.picture.size, palette)
        # Only the most crowded boards are worth the slower, tighter compressor.
        return file if len(file) <= MOST_BYTES else self.encode_smaller(palette, tightly=True)

    def encode_smaller(self, palette: bytes, *, tightly: bool) -> bytes:
        """Return a PNG a fifth smaller in twice the time or, `tightly`, two fifths in ten times."""
        width, height = self.picture.size
        rows, rows_above = (self.picture.crop((-1, top, width, top + height)) for top in (0, -1))
        differences = ImageChops.subtract_modulo(rows, rows_above)
        differences.paste(_UP_FILTER, (0, 0, 1, height))
        filtered = differences.tobytes()
        pixels = zlib.compress(filtered, 7) if tightly else quick_zlib.compress(filtered, 1)
        return _file(pixels, (width, height), palette)


def rows_of(indexes: Image.Image) -> bytes:
    """Lay out a Sheet's buffer. A zero, PNG's "no filter", starts each row, and Pillow needs one more."""
    return indexes.crop((-1, 0, *indexes.size)).tobytes() + b"\0"


def encode(indexes: Image.Image, palette: bytes) -> bytes:
    return Sheet(rows_of(indexes), indexes.size).encode(palette)


def _file(pixels: bytes, size: tuple[int, int], palette: bytes) -> bytes:
    head = _chunk(b"IHDR", struct.pack(">IIBB3x", *size, _BITS, _INDEXED)) + _chunk(b"PLTE", palette)
    return _SIGNATURE + head + _chunk(b"IDAT", pixels) + _chunk(b"IEND", b"")


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", quick_zlib.crc32(kind + body))
