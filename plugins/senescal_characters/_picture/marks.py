"""Dots, drops and boxes, as masks with smooth edges."""

import math
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw

# Pillow does not smooth shapes, so they are drawn large and then reduced.
_LARGE = 240
_STROKES = {
    "bashing": [(0.26, 0.74, 0.74, 0.26)],
    "lethal": [(0.26, 0.74, 0.74, 0.26), (0.26, 0.26, 0.74, 0.74)],
    "aggravated": [(0.28, 0.72, 0.72, 0.28), (0.28, 0.28, 0.72, 0.72), (0.5, 0.18, 0.5, 0.82), (0.18, 0.5, 0.82, 0.5)],
}


@lru_cache(128)
def mark(shape: str, size: int, filled: float) -> Image.Image:
    """An outline, filled from the bottom by so much of its height. A kind of damage is the strokes in a box."""
    mask = Image.new("L", (_LARGE, _LARGE))
    draw = ImageDraw.Draw(mask)
    if shape in _STROKES:
        for stroke in _STROKES[shape]:
            draw.line([each * _LARGE for each in stroke], 255, _LARGE // 10)
    else:
        points = [(x * _LARGE, y * _LARGE) for x, y in _outline(shape)]
        draw.polygon(points, 255)
        draw.rectangle((0, -1, _LARGE, _LARGE * (1 - filled) - 1), 0)
        edge = Image.new("L", mask.size)
        ImageDraw.Draw(edge).line([*points, *points[:2]], 255, round(2 * _LARGE / size), joint="curve")
        mask = ImageChops.lighter(mask, edge)
    return mask.resize((size, size), Image.Resampling.LANCZOS)


def _outline(shape: str) -> list[tuple[float, float]]:
    if shape == "box":
        return [(0.06, 0.06), (0.94, 0.06), (0.94, 0.94), (0.06, 0.94)]
    if shape == "diamond":
        return [(0.5, 0.06), (0.92, 0.5), (0.5, 0.94), (0.08, 0.5)]
    if shape == "drop":
        return [(0.5, 0.04), *_arc(0.64, 0.32, range(-30, 211, 10))]
    return _arc(0.5, 0.43, range(0, 360, 10))


def _arc(centre: float, radius: float, degrees: range) -> list[tuple[float, float]]:
    angles = map(math.radians, degrees)
    return [(0.5 + radius * math.cos(angle), centre + radius * math.sin(angle)) for angle in angles]
