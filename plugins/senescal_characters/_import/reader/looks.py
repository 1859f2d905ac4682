"""What the eye sees of formatted text. Colour, strike and hidden mean the same in every format."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from senescal_characters._import.reader.values import EMPTY, FILLED

Look: TypeAlias = Mapping[str, str]
"""Any of `font`, `colour`, `paper`, `struck`, `hidden` and `indent`. An empty value turns off one that was inherited.

`paper` is the colour behind the text. Colours are written as in CSS.
"""
UNKNOWN = "\ufffd"
_PRIVATE_USE = re.compile("[\ue000-\uf8ff]")
_TICKS = str.maketrans("☒☑", "■■")
_DOTS = f"[{FILLED}{EMPTY}{UNKNOWN}]"
_ROW_OF_DOTS = re.compile(rf"{_DOTS}(?>(?: ?{_DOTS})*)")
_FILLED = re.compile(f"[{FILLED}]")
_RATING_MARK = re.compile(rf"[\d{FILLED}]")
_BLANK_INK = "white"
_FAINT, _WHITE, _GREY_SPREAD = 128, 250, 32
"""On a scale of 255: where grey turns faint, where it cannot be told from paper, and how far its channels differ."""


def _glyphs(filled: bytes, empty: bytes, plain: bytes = b"") -> dict[int, str]:
    return dict.fromkeys(filled, "●") | dict.fromkeys(empty, "○") | {code: chr(code) for code in plain + b" \t\n"}


# These fonts draw a picture for each letter: in Wingdings, "lllmm" is three dots out of five.
_SYMBOL_FONTS = {
    "wingdings": _glyphs(b"lnu\x9f\xa4\xa7\xab\xfd\xfe", b"mopqr\xa1\xa2\xa3\xa6\xa8"),
    "wingdings 2": _glyphs(b"QRST\x96\x97\x98\xa0\xa1\xa2", b"\x99\x9a\x9b\x9c\xa3\xa4\xa5\xa6"),
    "wingdings 3": _glyphs(b"", b""),
    "webdings": _glyphs(b"<=gn", b"c"),
    "symbol": _glyphs(b"\xb7", b"", b"0123456789()+,./:;"),
}


class Run(NamedTuple):
    text: str
    look: Look


def shown(runs: Iterable[Run]) -> str:
    return with_doubts_spread("".join(each_as_seen(runs)))


def each_as_seen(runs: Iterable[Run]) -> Iterator[str]:
    """The text that each run shows. A faint dot is an empty one."""
    last_mark = last_ink = ""
    for written, look in runs:
        text = "" if look.get("hidden") or look.get("struck") else _drawn(written, look.get("font", ""))
        if (ink := _ink(look.get("colour", ""))) in (EMPTY[0], UNKNOWN):
            text = _FILLED.sub(ink, text)
        elif ink == _BLANK_INK and _ink(look.get("paper") or "white") in (_BLANK_INK, EMPTY[0], UNKNOWN):
            text = _RATING_MARK.sub(UNKNOWN, text)  # It may be hidden, or stand on something that we cannot see.
        if marks := text.strip(" "):
            # A second colour may mark the dots that were bought, or those that are lacking.
            if marks[0] == last_mark and last_mark in FILLED and ink != last_ink:
                text = UNKNOWN + text
            last_mark, last_ink = marks[-1], ink
        yield text


def with_doubts_spread(text: str) -> str:
    """A row of dots with one in doubt becomes all `UNKNOWN`, so that it is listed and not counted."""
    return _ROW_OF_DOTS.sub(lambda row: UNKNOWN * len(row[0]) if UNKNOWN in row[0] else row[0], text)


def _ink(colour: str) -> str:
    """The colour, or else the mark that a dot of this colour counts as."""
    from PIL import ImageColor  # It is slow to load, and a bot may never need it.

    try:
        channels = ImageColor.getrgb(colour or "black")[:3]
    except ValueError:
        return UNKNOWN
    if max(channels) - min(channels) > _GREY_SPREAD or min(channels) < _FAINT:
        return str(channels)
    return _BLANK_INK if min(channels) >= _WHITE else EMPTY[0]


def _drawn(text: str, font: str) -> str:
    if glyphs := _SYMBOL_FONTS.get(font.strip("'\"").lower()):
        text = "".join(_glyph(letter, glyphs) for letter in text)
    return _PRIVATE_USE.sub(UNKNOWN, text).translate(_TICKS)


def _glyph(letter: str, glyphs: dict[int, str]) -> str:
    """A symbol is saved as its code, as that code plus 0xF000, or as the Windows-1252 letter with that code."""
    if ord(letter) >> 8 in (0, 0xF0):
        return glyphs.get(ord(letter) & 0xFF, UNKNOWN)
    code = letter.encode("cp1252", "ignore")
    return glyphs.get(code[0], UNKNOWN) if code else letter


def inherited(styles: Mapping[str, tuple[str, Look]], name: str) -> Look:
    """The look of a style, given each style's parent and what it changes."""
    look: dict[str, str] = {}
    for _ in range(10):  # styles may form a loop
        if name not in styles:
            break
        name, own = styles[name]
        look = {**own, **look}
    return look
