"""A picture as a portrait: small, square, upright and without its metadata."""

import threading
from io import BytesIO

from PIL import Image, ImageOps

from senescal import Refusal, phrase

SIDE = 192
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_one_at_a_time = threading.Lock()
"""So the memory that decoding takes is that of one picture, however many tables send theirs."""


def thumbnail(data: bytes, most_pixels: int) -> bytes:
    too_large = Refusal(phrase("story-portrait-too-large", megapixels=most_pixels / 1e6))
    try:
        with _one_at_a_time, Image.open(BytesIO(data), formats=_FORMATS) as picture:
            picture.draft("RGB", (4 * SIDE, 4 * SIDE))  # A JPEG is then decoded at a fraction of its size.
            if picture.width * picture.height > most_pixels:
                raise too_large
            picture.thumbnail((8 * SIDE, 8 * SIDE))
            # A face is more often above the middle than below it.
            square = ImageOps.fit(ImageOps.exif_transpose(picture).convert("RGBA"), (SIDE, SIDE), centering=(0.5, 0.3))
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(phrase("story-not-a-picture")) from None
    flat = Image.new("RGB", square.size, "white")
    flat.paste(square, mask=square)
    flat.save(jpeg := BytesIO(), "JPEG", quality=80, optimize=True)
    return jpeg.getvalue()
