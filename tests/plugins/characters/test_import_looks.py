"""A sheet reads as it looks, in whichever format it was saved. `saved/resave.py` says how LibreOffice saved these."""

import io
from pathlib import Path

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Color, Font, PatternFill

from senescal_characters._import.formats.shapes import read_sheet
from tests.plugins.characters.office_files import docx, run, tag
from tests.plugins.characters.sheet_files import send, stored

SAVED = Path(__file__).with_name("saved")


def ratings(found):
    return {trait.key: dots for trait, dots in found.draft.ratings.items()}


def test_the_texts_are_read_right():
    plain, printed = (read_sheet((SAVED / name).read_bytes(), "es") for name in ("plain.txt", "printed.txt"))
    assert {"brawl": 4, "potence": 2, "willpower": 6, "conscience": 2, "courage": 5}.items() <= ratings(plain).items()
    assert ("stealth" in ratings(plain), plain.draft.willpower, len(ratings(plain))) == (False, 4, 12)
    assert plain.draft.lists == {"merits": {"Brazo firme": 2}, "flaws": {"Tuerto": 2}}
    expected = {"wits": 3, "caligrafia": 3, "refugio": 1, "conviction": 3, "humanity": 6, "willpower": 5}
    assert expected.items() <= ratings(printed).items()
    assert (printed.draft.name, printed.draft.blood, len(ratings(printed))) == ("Urraca de Tella", 7, 29)
    lists = {"merits": {"Buena memoria": 2}, "flaws": {"Pesadillas": 1}, "rituals": {"Velar el umbral": 1}}
    assert (printed.draft.lists, printed.unread, plain.unread) == (lists, [], [])


@pytest.mark.parametrize("ending", ["docx", "odt", "pdf", "xlsx", "ods", "calc.pdf"])
@pytest.mark.parametrize("sheet", ["plain", "printed"])
def test_each_format_reads_as_the_text_does(sheet, ending):
    text, saved = (read_sheet((SAVED / f"{sheet}.{each}").read_bytes(), "es") for each in ("txt", ending))
    assert (saved.draft, saved.unread) == (text.draft, [])


def book_with(change):
    tab = (book := openpyxl.Workbook()).active
    for row in (["Nombre", "Ana"], ["Fuerza", 3], ["Sigilo", "●", "●", "●", "●", "●"]):
        tab.append(row)
    change(tab)
    book.save(data := io.BytesIO())
    return data.getvalue()


def in_one_cell(tab):
    tab.delete_cols(3, 4)
    tab["B3"] = CellRichText("●●", TextBlock(InlineFont(color="CCCCCC"), "●●●"))


def coloured(colour):
    def change(tab):
        for cell in tab[3][3:]:
            cell.font = Font(color=colour)

    return book_with(change)


@pytest.mark.parametrize(
    "sheet",
    [
        coloured(Color(theme=0, tint=-0.25)),
        coloured(Color(theme=1, tint=0.6)),
        coloured(Color(indexed=22)),
        book_with(in_one_cell),
        "Fuerza 3\nSigilo ●●[color=silver]●●●[/color]",
        "Fuerza 3\nSigilo [color=#800000]●●[/color][color=#bbb]●●●[/color]",
        "Fuerza 3\nSigilo ~~4~~ 2",
        "Fuerza 3\n[s]Sigilo 4[/s] Sigilo 2",
    ],
    ids=range(8),
)
def test_faint_dots_are_empty_and_struck_text_is_gone(sheet):
    assert ratings(read_sheet(sheet, "es")) == {"strength": 3, "stealth": 2}


@pytest.mark.parametrize(
    "sheet",
    [
        coloured("FFFFFF"),
        book_with(
            lambda tab: tab.conditional_formatting.add("B3:F3", FormulaRule(["G3<3"], font=Font(color="EEEEEE")))
        ),
        "Fuerza 3\nSigilo ●●[color=red]●●●[/color]",
    ],
    ids=["white", "by a condition", "two colours"],
)
def test_dots_whose_colour_says_nothing_certain_are_listed(sheet):
    found = read_sheet(sheet, "es")
    assert ratings(found) == {"strength": 3}
    assert "Sigilo" in found.unread[0].quote


def test_a_workbook_with_five_formatted_tabs_is_read(table):
    def format_five_tabs(first):
        for tab in (first, *(first.parent.create_sheet() for _ in range(4))):
            tab["Z1500"].fill = PatternFill("solid", "EEDDCC")
            for cell in (cell for row in tab.iter_rows(min_row=4) for cell in row):
                cell._style = tab["Z1500"]._style if cell.row == 4 else tab["A4"]._style

    assert stored(table, send(table.seat("ana"), book_with(format_five_tabs))).traits == {"strength": 3, "stealth": 5}


@pytest.mark.parametrize(("fill", "read"), [("FFFFFF", {}), (None, {}), ("400000", {"strength": 3})])
def test_a_white_number_counts_only_where_it_can_be_seen(fill, read):
    def whiten(tab):
        tab["B2"].font = Font(color="FFFFFF")
        tab["B2"].fill = PatternFill("solid", fill) if fill else PatternFill()

    shading = f'<w:shd w:fill="{fill}"/>' if fill else ""
    line = tag("w:p", run("Fuerza "), run("3", f'<w:color w:val="FFFFFF"/>{shading}'))
    for sheet in (book_with(whiten), docx("Sigilo 5", line)):
        found = read_sheet(sheet, "es")
        assert ratings(found) == {"stealth": 5} | read
        assert any("Fuerza" in each.quote for each in found.unread) != bool(read)


def test_a_stray_column_is_not_taken_for_a_merits_name():
    found = read_sheet("Fuerza;3\nAstucia;2\nMéritos y Defectos\nVoz dulce;Revisado;Mérito;2", "es")
    assert "Revisado" not in found.draft.lists.get("merits", {})
    assert "Voz dulce" in f"{found.draft.notes} {found.unread}"
