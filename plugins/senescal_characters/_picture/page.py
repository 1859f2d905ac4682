"""What a sheet is drawn with: lettering that fits, smooth marks, and a page as tall as what is put on it."""

import io
import math
import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFont

_FONT = Path(__file__).with_name("font") / "LinLibertine_RZ.otf"

# Pillow does not smooth shapes, so they are drawn large and then reduced.
_LARGE_SIZE = 240
_STROKES = {
    "bashing": [(0.26, 0.74, 0.74, 0.26)],
    "lethal": [(0.26, 0.74, 0.74, 0.26), (0.26, 0.26, 0.74, 0.74)],
    "aggravated": [(0.28, 0.72, 0.72, 0.28), (0.28, 0.28, 0.72, 0.72), (0.5, 0.18, 0.5, 0.82), (0.18, 0.5, 0.82, 0.5)],
}

WIDTH = 1080
PORTRAIT = 192
PAPER, INK, FADED, FAINT = "#f4ecd8", "#231a16", "#6b5a4a", "#d3c4a5"
BLOOD, WINE, GOLD = "#9c1420", "#3d0c12", "#b8924a"
_COLOURS = 96


class Page:
    def __init__(self) -> None:
        self.lettering = Lettering()
        self._strokes: list[Callable[[ImageDraw.ImageDraw], object]] = []

    def text(self, x: float, baseline: float, text: str, size: int, colour: str = INK, align: str = "l") -> None:
        font = self.lettering.font(size)
        self._strokes.append(lambda draw: draw.text((x, baseline), text, colour, font, f"{align}s"))

    def mark(self, x: float, middle: float, shape: str, size: int, colour: str, filled: float = 0) -> None:
        corner = round(x), round(middle - size / 2)
        self._strokes.append(lambda draw: draw.bitmap(corner, _mask(shape, size, filled), colour))

    def rule(self, start: tuple[float, float], end: tuple[float, float], colour: str = GOLD) -> None:
        self._strokes.append(lambda draw: draw.line((min(start, end), max(start, end)), colour, 2))

    def png(self, banner: int, height: int, portrait: bytes) -> bytes:
        """The page, framed, with a dark band down to `banner`."""
        image = Image.new("RGB", (WIDTH, height), PAPER)
        draw = ImageDraw.Draw(image)
        draw.rectangle((0, 0, WIDTH, banner), WINE)
        draw.rectangle((0, 0, WIDTH - 1, height - 1), outline=WINE, width=10)
        draw.rectangle((18, 18, WIDTH - 19, height - 19), outline=GOLD, width=2)
        draw.line((10, banner, WIDTH - 11, banner), GOLD, 4)
        for stroke in self._strokes:
            stroke(draw)
        result = io.BytesIO()
        if portrait:
            face = Image.open(io.BytesIO(portrait)).resize((PORTRAIT, PORTRAIT))
            image.paste(face, ((WIDTH - PORTRAIT) // 2, 40), _mask("dot", PORTRAIT, 1))
        (image if portrait else image.quantize(_COLOURS, Image.Quantize.FASTOCTREE)).save(result, "PNG")
        return result.getvalue()


class Lettering:
    """Measures and fits text. Each picture needs its own, since a FreeType face must not be shared between threads."""

    def __init__(self) -> None:
        self._fonts: dict[int, ImageFont.FreeTypeFont] = {}
        self._letters: dict[str, str] = {}
        self._missing = self._glyph("\U0010ffff")

    def font(self, size: int) -> ImageFont.FreeTypeFont:
        if size not in self._fonts:
            # The basic layout is in every build of Pillow, so the picture is the same everywhere.
            self._fonts[size] = ImageFont.truetype(_FONT, size, layout_engine=ImageFont.Layout.BASIC)
        return self._fonts[size]

    def width(self, text: str, size: int) -> float:
        return self.font(size).getlength(text)

    def drawable(self, text: str) -> str:
        """A letter that the font lacks becomes its plain form or `?`. Emoji and the like are left out."""
        for letter in set(text) - self._letters.keys():
            self._letters[letter] = self._stand_in(letter)
        return " ".join("".join(self._letters[letter] for letter in text).split())

    def fit(self, text: str, width: float, sizes: range, most_lines: int = 2) -> tuple[list[str], int]:
        """One line at the largest size that holds it, or else several at the smallest."""
        text = self.drawable(text[:200])
        size = next((each for each in sizes if self.width(text, each) <= width), sizes[-1])
        lines: list[str] = []
        while text and len(lines) < most_lines:
            cut = self._fitting(text, width, size)
            if cut < len(text) and len(lines) == most_lines - 1:
                return [*lines, text[: self._fitting(text, width - size, size)].rstrip(" ,") + "…"], size
            if cut < len(text) and " " in text[: cut + 1]:
                cut = text.rindex(" ", 0, cut + 1)
            lines.append(text[:cut])
            text = text[cut:].lstrip()
        return lines or [""], size

    def _fitting(self, text: str, width: float, size: int) -> int:
        return max(1, bisect_right(range(1, len(text) + 1), width, key=lambda count: self.width(text[:count], size)))

    def _stand_in(self, letter: str) -> str:
        if letter.isspace():
            return " "
        kind = unicodedata.category(letter)[0]
        # The basic layout would write Hebrew backwards, and pile up loose accents.
        if kind in "CM" or unicodedata.bidirectional(letter) in ("R", "AL"):
            return "?" * (kind == "L")
        plain = "".join(part for part in unicodedata.normalize("NFKD", letter) if not unicodedata.combining(part))
        for candidate in (letter, plain):
            if candidate and all(self._glyph(part) != self._missing for part in candidate):
                return candidate
        return "?" * (kind in "LN")

    def _glyph(self, letter: str) -> bytes:
        return bytes(self.font(24).getmask(letter))


@lru_cache(128)
def _mask(shape: str, size: int, filled: float) -> Image.Image:
    """A shape's outline, `filled` from the bottom (0 to 1). For a kind of damage, the strokes that go in its box."""
    mask = Image.new("L", (_LARGE_SIZE, _LARGE_SIZE))
    draw = ImageDraw.Draw(mask)
    if shape in _STROKES:
        for stroke in _STROKES[shape]:
            draw.line([each * _LARGE_SIZE for each in stroke], 255, _LARGE_SIZE // 10)
    else:
        points = [(x * _LARGE_SIZE, y * _LARGE_SIZE) for x, y in _outline(shape)]
        draw.polygon(points, 255)
        draw.rectangle((0, -1, _LARGE_SIZE, _LARGE_SIZE * (1 - filled) - 1), 0)
        edge = Image.new("L", mask.size)
        ImageDraw.Draw(edge).line([*points, *points[:2]], 255, round(2 * _LARGE_SIZE / size), joint="curve")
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
