"""Word and LibreOffice files."""

import random

import pytest

from tests.plugins.characters.office_files import (
    SHEETS,
    WORD,
    archive,
    docx,
    in_open,
    in_word,
    ods,
    odt,
    run,
    span,
    tag,
)
from tests.plugins.characters.sheet_files import SAMPLES, send, stored


def groups(character):
    return {key: each.group for key, each in character.own_traits.items()}


def listed(reply):
    return [line[2:] for line in reply.text.splitlines() if line.startswith("• ")]


@pytest.mark.parametrize("kind", SHEETS)
def test_a_document_is_read_as_the_page_shows_it(table, kind):
    reply = send(table.seat("ana"), SHEETS[kind])
    character = stored(table, reply)
    known = {"wits": 2, "strength": 3, "brawl": 4, "stealth": 2, "charisma": 3, "medicine": 1}
    assert (character.name, character.traits) == ("Ana", known | {"valeren": 2, "biblioteca": 1})
    assert groups(character) == {"valeren": "discipline", "biblioteca": "background"}
    assert listed(reply) == []


@pytest.mark.parametrize("document", [docx, odt])
def test_a_post_reads_the_same_in_a_document(table, document):
    ana = table.seat("ana")
    plain = stored(table, send(ana, "foro.txt"))
    again = stored(table, send(ana, document(*SAMPLES["foro.txt"].decode().splitlines()), "/ficha importar Otra"))
    assert (again.traits, again.details, again.specialties) == (plain.traits, plain.details, plain.specialties)


LAYOUTS = {
    "a heading above each table": ["Disciplinas", [["Valeren", "2"]], "Trasfondos", [["Biblioteca", "1"]]],
    "columns of text": [[[["Disciplinas", "Valeren 2"], ["Trasfondos", "Biblioteca 1"]]]],
    "tables in a table": [[["Disciplinas", "Trasfondos"], [[[["Valeren", "2"]]], [[["Biblioteca", "1"]]]]]],
    "a frame": [[["Disciplinas"], ["Valeren 2"], ["Trasfondos"]], "Biblioteca 1"],
}


@pytest.mark.parametrize("document", [docx, odt])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_heading_holds_across_paragraphs_and_tables(table, document, layout):
    side_by_side = [[["Fuerza", "Destreza"], ["3", "4"]]]
    character = stored(table, send(table.seat("ana"), document("Nombre: Ana", side_by_side, *LAYOUTS[layout])))
    assert character.traits == {"strength": 3, "dexterity": 4, "valeren": 2, "biblioteca": 1}
    assert groups(character) == {"valeren": "discipline", "biblioteca": "background"}


def test_lines_in_neighbouring_cells_stand_side_by_side(table):
    facts, ratings = (
        [["Nombre:", "Clan:"], ["Ana", "Brujah"]],
        [["Físicos", "Fuerza", "Destreza"], ["Puntos", "3", "4"]],
    )
    character = stored(table, send(table.seat("ana"), docx([facts, ratings])))
    assert (character.name, character.details) == ("Ana", {"clan": "Brujah"})
    assert character.traits == {"strength": 3, "dexterity": 4}


def word_item(text, level):
    return tag("w:p", f'<w:pPr><w:numPr><w:ilvl w:val="{level}"/></w:numPr></w:pPr>', run(text))


def open_list(*blocks):
    return tag("text:list", tag("text:list-item", *map(in_open, blocks)))


@pytest.mark.parametrize(
    ("document", "items"),
    [
        (docx, [word_item("Taumaturgia 3", 0), word_item("Sangre 3", 1)]),
        (odt, [open_list("Taumaturgia 3", open_list("Sangre 3"))]),
    ],
)
def test_a_list_keeps_its_levels_and_a_heading_outlasts_its_table(table, document, items):
    merits = [["Méritos", "Puntos"], ["Ambidiestro", "1"]]
    character = stored(table, send(table.seat("ana"), document("Nombre: Ana", *items, merits, "Suerte 3")))
    assert (character.traits, character.paths) == ({"thaumaturgy": 3}, {"Sangre": 3})
    assert (character.merits, character.blood) == ({"Ambidiestro": 1, "Suerte": 3}, character.blood_pool)


DOUBTFUL = {
    "an unknown symbol": (docx, tag("w:p", run("Fuerza "), run("llJJJ", '<w:rFonts w:ascii="Wingdings"/>'))),
    "an unknown font": (docx, "Fuerza \uf06c\uf06c"),
    "a digit that draws a picture": (odt, tag("text:p", "Fuerza ", span("3", "dots"))),
    "dots of two colours": (docx, tag("w:p", run("Fuerza ●●"), run("●●●", '<w:color w:val="CC0000"/>'))),
    "fewer ratings than names": (docx, [[["Fuerza", "Destreza", "Carisma"], ["3", "4"]]]),
}


@pytest.mark.parametrize("case", DOUBTFUL)
def test_dots_that_cannot_be_counted_are_listed(table, case):
    document, block = DOUBTFUL[case]
    reply = send(table.seat("ana"), document("Nombre: Ana", "Astucia 2", block))
    character = stored(table, reply)
    assert (character.traits, character.specialties) == ({"wits": 2}, {})
    assert "Fuerza" in " ".join(listed(reply))


def test_a_footer_and_a_hidden_tab_are_listed_and_not_read(table):
    ana = table.seat("ana")
    footer = {"word/footer1.xml": tag("w:ftr", in_word("Página 2"), attributes=WORD)}
    reply = send(ana, docx("Nombre: Ana", "Astucia 2", others=footer))
    assert (stored(table, reply).traits, listed(reply)) == ({"wits": 2}, ["Página 2"])
    row = tag("table:table-row", tag("table:table-cell", in_open("Fuerza 5")))
    hidden = tag("table:table", row, attributes='table:name="Vieja" table:style-name="hidden"')
    reply = send(ana, ods([["Nombre", "Beto"], ["Astucia", "2"]], hidden))
    assert (stored(table, reply).traits, listed(reply)) == ({"wits": 2}, ["[Vieja] 🙈"])


def test_a_portrait_does_not_count_against_the_limits_of_text(table):
    data = docx("Nombre: Ana", "Astucia 2", others={"word/media/image1.png": random.Random(1).randbytes(2**22)})
    assert stored(table, send(table.seat("ana"), data)).traits == {"wits": 2}


def endless_rows():
    cell = tag("table:table-cell", in_open("a"), attributes='table:number-columns-repeated="999999999"')
    return ods([tag("table:table-row", cell, attributes='table:number-rows-repeated="999999999"')])


REFUSED = {
    "only a picture": (docx(tag("w:p", "<w:r><w:drawing/></w:r>")), "no parece una ficha"),
    "a cut file": (SHEETS["docx"][:300], "está dañado"),
    "a password": (archive({"content.xml": bytes(range(200))}), "tiene contraseña"),
    "a newer password": (archive({"encrypted-package": "?"}), "tiene contraseña"),
    "slides": (archive({"ppt/presentation.xml": "<a/>"}), "no es un documento de Word"),
    "a zip bomb": (docx(" " * 2**25), "límite de 16 MB"),
    "entities": (archive({"content.xml": '<!DOCTYPE a [<!ENTITY a "a">]><a>&a;</a>'}), "está dañado"),
    "endless nesting": (archive({"word/document.xml": "<a>" * 5000 + "</a>" * 5000}), "está dañado"),
    "endless repeats": (endless_rows(), "demasiado contenido"),
    "a novel in pieces": (odt(*["bla " * 2000, [["a", "b"]]] * 20), "demasiado contenido"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_the_cause(table, case):
    data, cause = REFUSED[case]
    reply = send(table.seat("ana"), data)
    assert not reply.ok
    assert cause in reply.text


@pytest.mark.parametrize("save", [docx, ods])
@pytest.mark.parametrize("label", ["Nombre raro", "Nombre\ny apodo"])
def test_a_damaged_label_names_nobody(table, save, label):
    reply = send(table.seat("ana"), save([[label, "Inés"], ["Fuerza", "3"]]))
    assert not reply.ok
    assert "nombre" in reply.text


@pytest.mark.parametrize(
    ("document", "block"),
    [
        (docx, tag("w:p", run("Fuerza ●●"), run("●●●", '<w:color w:val="CCCCCC"/>'))),
        (odt, [["Fuerza", tag("text:p", "●●", span("●●●", "grey"))]]),
    ],
)
def test_grey_dots_are_empty(table, document, block):
    assert stored(table, send(table.seat("ana"), document("Nombre: Ana", block))).traits == {"strength": 2}
