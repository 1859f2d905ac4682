"""Open the zip archives that office programs save, within limits."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers.expat import errors

from senescal import Refusal, phrase
from senescal_characters._import.reader.refusals import Unreadable, too_much

ZIP = b"PK\x03\x04"
MOST_UNPACKED_BYTES = 16 * 2**20
MOST_PARTS = 300
_WANTED = re.compile(
    r"(?:xl/.*|_rels/.*|docProps/.*|\[Content_Types\])\.(?:xml|rels)"
    r"|word/(?:document|styles|header|footer|footnotes|endnotes)\d*\.xml"
    r"|content\.xml|styles\.xml"
)


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except (Refusal, MemoryError):
        raise
    except Exception as error:  # zipfile and the parsers raise whatever the damage leads to
        if isinstance(error, ParseError) and error.code == errors.codes[errors.XML_ERROR_NO_MEMORY]:
            raise MemoryError from error
        raise _damaged() from error


def unpack(data: bytes) -> dict[str, bytes]:
    """The XML files that hold text, by name. An archive may lie about sizes, so unpacking stops at the limit."""
    room, parts = MOST_UNPACKED_BYTES, {}
    with refusing_damage(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        wanted = {each.filename: each for each in archive.infolist() if _WANTED.fullmatch(each.filename)}
        if len(wanted) > MOST_PARTS:
            raise too_much()
        for name, part in wanted.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise _damaged()
            with archive.open(part) as source:
                parts[name] = content = source.read(room + 1)
            if (room := room - len(content)) < 0:
                raise Unreadable(phrase("import-unpacks-too-large", megabytes=MOST_UNPACKED_BYTES // 2**20))
            if b"<!DOCTYPE" in content.replace(b"\0", b""):  # entities expand too
                raise _damaged()
        if "encrypted-package" in archive.namelist():  # how LibreOffice saves with a password
            raise _damaged()
    return parts


def tree_of(xml: bytes) -> Element:
    """Tags and attributes lose their namespaces, which differ between editions of one format."""
    root = fromstring(xml)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {name.rpartition("}")[2]: value for name, value in element.items()}
    return root


def _damaged() -> Unreadable:
    return Unreadable(phrase("import-bad-document"))
