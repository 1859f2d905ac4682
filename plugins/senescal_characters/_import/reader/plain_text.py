"""Turn a file's bytes into text that is safe to show and to store."""

import codecs
import re
import unicodedata

from senescal import phrase
from senescal_characters._import.reader.refusals import Unreadable

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Excel writes the last two for "CSV (Macintosh)" and "CSV (MS-DOS)".
_LEGACY = ("cp1252", "mac_roman", "cp850")
_SPANISH = re.compile("[a-z][áéíóúñü]|[áéíóúñ][a-z]|[A-Z][ÁÉÍÓÚÑ][A-Z]")
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
_OTHER_FORMATS = (b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1b]")
_BREAKS = re.compile("\r+\n|[\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")
_SPACES = re.compile(r"[^\S\n\t ]")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|"  # the colours of a Discord code block
    "[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufe0e\ufe0f\ufeff]"
)
_ADDRESS = re.compile(r"(?:https?:)?[^\s,;:|\"'<>()\[\]]++(?::\d[^\s,;|\"'<>()\[\]]*+)?", re.IGNORECASE)
_WEBHOOK = re.compile(r"/webhooks?\b|hooks\.slack\.com", re.IGNORECASE)
# Unicode's own bound on the marks that follow a letter. Normalising longer runs takes quadratic time.
_LONG_RUN = re.compile(r"[^\w\x00-\u02ff\u2000-\u20cf\u2100-\u2bff]{30}")


def decode(data: bytes) -> str:
    text = "" if data.startswith(_OTHER_FORMATS) else _decoded(data).rstrip("\0")
    if data and (not text or len(_CONTROLS.findall(text, 0, 2000)) > 5):
        raise Unreadable(phrase("import-other-format"))
    return text


def _decoded(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    head = data.rstrip(b"\0")[:2000]
    if head.count(0) > len(head) / 4:
        return data.decode("utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be", "replace")
    valid = data.decode("utf-8", "ignore")
    stray = len(data) - len(valid.encode())
    if stray <= len(valid) - len(valid.encode("ascii", "ignore")):
        return data.decode("utf-8-sig", "surrogateescape").translate(_STRAY_BYTES)
    return max((data.decode(each, "replace") for each in _LEGACY), key=lambda text: len(_SPANISH.findall(text)))


def tidy(text: str) -> str:
    """One kind of line end and of space, composed accents, and nothing invisible."""
    text = _INVISIBLE.sub("", _SPACES.sub(" ", _BREAKS.sub("\n", re.sub("\r+", "\r", text))))
    return text if _LONG_RUN.search(text) else unicodedata.normalize("NFC", text)


def without_webhooks(text: str) -> str:
    """Remove webhook addresses, since anyone who reads one can post in its channel."""
    if not _WEBHOOK.search(text):
        return text
    return _ADDRESS.sub(lambda address: "" if _WEBHOOK.search(address[0]) else address[0], text)
