"""Read a PDF: its form if that rates any trait, or else what its pages show."""

import io
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

import pypdf

from senescal import Refusal, phrase
from senescal_characters._import.formats.pages import Pages, lines_of, read_pages
from senescal_characters._import.formats.pdf_forms import Form, read_form
from senescal_characters._import.formats.pdf_pages import pdf_blocks
from senescal_characters._import.reader.findings import Findings
from senescal_characters._import.reader.refusals import MOST_CHARACTERS, Unreadable, too_much

MOST_PAGES = 20
# A form that was printed to a PDF keeps its rows of empty dots as letters, and its ticks as drawings over them.
_PRINTED_DOTS = re.compile("O{8,}")
_MOST_PRINTED_ROWS = 20


def read_pdf(data: bytes, findings: Findings) -> None:
    with _refusing_damage():
        form = _form(data, findings)
    if form:
        read_form(form, findings)
    if findings.has_traits:
        return
    with _refusing_damage():
        blocks = pdf_blocks(data)
    text = "\n".join(lines_of(blocks))
    if not text or len(_PRINTED_DOTS.findall(text)) > _MOST_PRINTED_ROWS:
        cause = "import-pdf-flattened" if text else "import-pdf-scan"
        raise Unreadable(phrase("import-pdf-blank" if form else cause))
    read_pages(Pages(blocks, []), findings)


def _form(data: bytes, findings: Findings) -> Form | None:
    for library in ("pypdf", "pdfminer", "pdfplumber"):
        logging.getLogger(library).setLevel(logging.CRITICAL)  # their warnings quote the file
    reader = pypdf.PdfReader(io.BytesIO(data))
    if reader.is_encrypted and not reader.decrypt(""):
        raise Unreadable(phrase("import-pdf-password"))
    if len(reader.pages) > MOST_PAGES:
        raise too_much()
    fields = {name: each for name, each in (reader.get_fields() or {}).items() if each.get("/FT") != "/Sig"}
    if not fields:
        return None
    form = Form(printed=reader.pages[0].extract_text())
    for key, each in fields.items():
        name, value = findings.clean(key), each.value or ""
        text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
        if each.get("/FT") == "/Btn" or text.startswith(("/Yes", "/Off")):
            form.boxes[name] = text.strip("/ ") not in ("", "Off")
        else:
            form.texts[name] = "" if isinstance(value, pypdf.generic.NullObject) else findings.clean(text).strip()
    if sum(map(len, form.texts.values())) > MOST_CHARACTERS:
        raise too_much()
    return form


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (Refusal, MemoryError):
        raise
    except pypdf.errors.LimitReachedError:
        raise too_much() from None
    except Exception as error:  # the libraries meet a damaged file with errors of every kind
        if isinstance(error.__context__, MemoryError):
            raise MemoryError from None
        raise Unreadable(phrase("import-pdf-damaged")) from None
