"""WCAG contrast, and colours as people with each kind of dichromacy see them."""

import math

# Machado, Oliveira and Fernandes (2009) at full severity. They apply to linear RGB.
VISIONS = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "deuteranopia": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.011820, 0.042940, 0.968881),
    ),
    "tritanopia": (
        (1.255528, -0.076749, -0.178779),
        (-0.078411, 0.930809, 0.147602),
        (0.004733, 0.691367, 0.303900),
    ),
}
_TO_XYZ = ((0.4124, 0.3576, 0.1805), (0.2126, 0.7152, 0.0722), (0.0193, 0.1192, 0.9505))


def seen(colour, vision):
    """Linear RGB."""
    linear = [c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    return [min(1, max(0, c)) for c in _times(VISIONS[vision], linear)]


def contrast(one, other, vision):
    dark, light = sorted(_times(_TO_XYZ, seen(colour, vision))[1] for colour in (one, other))
    return (light + 0.05) / (dark + 0.05)


def difference(one, other, vision):
    """CIE76 ΔE."""
    return math.dist(_lab(seen(one, vision)), _lab(seen(other, vision)))


def _lab(linear):
    shares = [value / sum(row) for value, row in zip(_times(_TO_XYZ, linear), _TO_XYZ, strict=True)]
    x, y, z = (t ** (1 / 3) if t > 216 / 24389 else t * 841 / 108 + 4 / 29 for t in shares)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def _times(matrix, vector):
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]
