"""Who speaks, and what they look like."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from senescal._text.typed import fold

BOT_NAME = "Senescal"
BOT_AVATAR = Path(__file__).with_name("avatar.jpg")

COLOURS = ("#c2455a", "#c06a1c", "#8a7d12", "#3d8f45", "#148a87", "#3a7fd0", "#8566d4", "#bd4fa6")
"""Each can be read on white and on black."""
FACE_PIXELS = 128


class Speaker(NamedTuple):
    """A person in another room, or a character."""

    id: str
    """Lower-case letters and digits, the same each time that they speak."""
    name: str
    network: str = ""
    """Where a person wrote. A character has none."""
    portrait: str = ""
    """A small JPEG in base 64, if they have one."""


class Face(NamedTuple):
    """An initial on a colour."""

    initial: str
    colour: str

    @classmethod
    def of(cls, name: str) -> "Face":
        letters = fold(name)
        initial = letters[:1].upper() if letters[:1].isascii() else ""  # The font has only these.
        return cls(initial, COLOURS[crc32(letters.encode(errors="replace")) % len(COLOURS)])


@lru_cache(64)
def draw(face: Face) -> bytes:
    """A round PNG."""
    from PIL import Image, ImageDraw, ImageFont

    image = Image.new("RGBA", (FACE_PIXELS, FACE_PIXELS))
    pen, middle, font = ImageDraw.Draw(image), FACE_PIXELS / 2, ImageFont.load_default(FACE_PIXELS * 0.6)
    pen.ellipse((0, 0, FACE_PIXELS - 1, FACE_PIXELS - 1), face.colour)
    pen.text((middle, middle), face.initial, "white", font, "mm", stroke_width=2)
    image.save(png := BytesIO(), "PNG")
    return png.getvalue()
