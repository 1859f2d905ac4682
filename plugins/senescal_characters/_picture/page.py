"""A page that takes its height from what is put on it."""

import io
from collections.abc import Callable

from PIL import Image, ImageDraw

from senescal_characters._picture.lettering import Lettering
from senescal_characters._picture.marks import mark

WIDTH = 1080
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
        self._strokes.append(lambda draw: draw.bitmap(corner, mark(shape, size, filled), colour))

    def rule(self, start: tuple[float, float], end: tuple[float, float], colour: str = GOLD) -> None:
        self._strokes.append(lambda draw: draw.line((min(start, end), max(start, end)), colour, 2))

    def png(self, banner: int, height: int) -> bytes:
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
        image.quantize(_COLOURS, Image.Quantize.FASTOCTREE).save(result, "PNG")
        return result.getvalue()
