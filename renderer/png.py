"""A palette PNG writer. Pillow's own spends several times as long compressing as a board takes to draw."""

import struct
import zlib

from PIL import Image

try:
    from isal import isal_zlib as quick_zlib
except ImportError:  # it is installed only where that needs no compiler
    quick_zlib = zlib  # type: ignore[misc]

MOST_BYTES = 40_000

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3


class Sheet:
    """A picture that is drawn in the buffer that it is compressed from, which spares three copies."""

    def __init__(self, rows: bytes, size: tuple[int, int]) -> None:
        """Start from the top `size[1]` rows of a buffer that `rows_of` made."""
        self._rows = memoryview(bytearray(memoryview(rows)[: (size[0] + 1) * size[1] + 1]))
        self.picture = Image.frombuffer("L", size, self._rows[1:], "raw", "L", size[0] + 1, 1)  # type: ignore[arg-type]
        self.picture.readonly = False

    def encode(self, palette: bytes, *, tightly: bool = False) -> bytes:
        """Return the PNG. `tightly` takes ten times as long, for a picture that will be sent many times."""
        return _file(self._rows[:-1], self.picture.size, palette, tightly)


def rows_of(indexes: Image.Image) -> bytes:
    """Lay out a Sheet's buffer. A zero, PNG's "no filter", starts each row, and Pillow needs one more."""
    return indexes.crop((-1, 0, *indexes.size)).tobytes() + b"\0"


def encode(indexes: Image.Image, palette: bytes) -> bytes:
    return Sheet(rows_of(indexes), indexes.size).encode(palette)


def _file(rows: memoryview, size: tuple[int, int], palette: bytes, tightly: bool) -> bytes:
    head = _SIGNATURE + _chunk(b"IHDR", struct.pack(">IIBB3x", *size, _BITS, _INDEXED))
    head += _chunk(b"PLTE", palette)
    pixels = zlib.compress(rows, 7) if tightly else quick_zlib.compress(rows, 1)
    file = head + _chunk(b"IDAT", pixels) + _chunk(b"IEND", b"")
    if len(file) > MOST_BYTES:  # only the most crowded boards are worth the slower, tighter compressor
        file = head + _chunk(b"IDAT", zlib.compress(rows, 4)) + _chunk(b"IEND", b"")
    return file


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", quick_zlib.crc32(kind + body))
