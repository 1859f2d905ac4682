"""Turn a file's bytes into text that is safe to show and to store."""

import re
import unicodedata

import chardet

from senescal import phrase
from senescal_characters._import.reader.refusals import Unreadable

# Excel writes the last two for "CSV (Macintosh)" and "CSV (MS-DOS)".
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman", "cp850"]
_RICH_TEXT = b"{\\rtf"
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
    encoding = chardet.detect(data, include_encodings=_ENCODINGS)["encoding"]
    if not encoding or data.startswith(_RICH_TEXT):
        raise Unreadable(phrase("import-other-format"))
    return data.decode(encoding, "replace")


def tidy(text: str) -> str:
    """One kind of line end and of space, composed accents, and nothing invisible."""
    text = _INVISIBLE.sub("", _SPACES.sub(" ", _BREAKS.sub("\n", re.sub("\r+", "\r", text))))
    return text if _LONG_RUN.search(text) else unicodedata.normalize("NFC", text)


def without_webhooks(text: str) -> str:
    """Remove webhook addresses, since anyone who reads one can post in its channel."""
    if not _WEBHOOK.search(text):
        return text
    return _ADDRESS.sub(lambda address: "" if _WEBHOOK.search(address[0]) else address[0], text)
