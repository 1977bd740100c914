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


def encode(indexes: Image.Image, palette: bytes) -> bytes:
    width, height = indexes.size
    # Cropping past the left edge starts each row with a zero, which is PNG's "no filter".
    rows = indexes.crop((-1, 0, width, height)).tobytes()
    head = _SIGNATURE + _chunk(b"IHDR", struct.pack(">IIBB3x", width, height, _BITS, _INDEXED))
    head += _chunk(b"PLTE", palette)
    file = head + _chunk(b"IDAT", quick_zlib.compress(rows, 1)) + _chunk(b"IEND", b"")
    if len(file) > MOST_BYTES:  # only the most crowded boards are worth the slower, tighter compressor
        file = head + _chunk(b"IDAT", zlib.compress(rows, 4)) + _chunk(b"IEND", b"")
    return file


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", quick_zlib.crc32(kind + body))
