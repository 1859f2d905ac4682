"""Fit text to the font and to the room that there is."""

import unicodedata
from bisect import bisect_right
from pathlib import Path

from PIL import ImageFont

_FONT = Path(__file__).with_name("font") / "LinLibertine_RZ.otf"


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
