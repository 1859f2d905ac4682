"""Have LibreOffice save each text in this folder as a document, a workbook and PDFs. Empty dots become grey ones."""

import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

FOLDER = Path(__file__).parent
GREY = "CCCCCC"


def cells_of(text):
    rows = [{cell.start(): cell[0] for cell in re.finditer(r"\S+(?: \S+)*", line)} for line in text.splitlines()]
    columns = sorted({column for row in rows for column in row})
    return [[row.get(column, "") for column in columns] for row in rows]


def write_page(rows, path):
    html = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    html = re.sub("○+", lambda dots: f'<font color="#{GREY}">{"●" * len(dots[0])}</font>', html)
    html = re.sub(r"~~(.*?)~~", r"<s>\1</s>", html)
    path.write_text(f'<meta charset="utf-8"><table border="1">{html}</table>', "utf-8")


def write_workbook(rows, path):
    tab = (book := openpyxl.Workbook()).active
    tab.sheet_format.defaultColWidth, tab.sheet_properties.pageSetUpPr.fitToPage = 26, True
    for row in rows:
        tab.append([int(text) if text.isdecimal() else text or None for text in row])
    for cell in (cell for row in tab for cell in row if isinstance(cell.value, str)):
        if cell.value.startswith("~~"):
            cell.value, cell.font = cell.value.strip("~"), Font(strike=True)
        elif lacking := cell.value.count("○"):
            pieces = [cell.value.rstrip("○"), TextBlock(InlineFont(color=GREY), "●" * lacking)]
            cell.value = CellRichText([each for each in pieces if str(each)])
    book.save(path)


def convert(path, endings, *options):
    for ending in endings:
        subprocess.run(
            ["soffice", "--headless", *options, "--convert-to", ending, "--outdir", FOLDER, path], check=True
        )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for source in FOLDER.glob("*.txt"):
            rows, page = cells_of(source.read_text("utf-8")), Path(scratch, f"{source.stem}.html")
            write_page(rows, page)
            convert(page, ["docx:MS Word 2007 XML", "odt", "pdf"], "--infilter=HTML (StarWriter)")
            write_workbook(rows, book := page.with_suffix(".xlsx"))
            convert(book, ["xlsx", "ods", "calc.pdf:calc_pdf_Export"])
