"""A direction override in a name would turn round the text after it, in every message that shows the name."""

import json

import pytest

from tests.plugins.characters.office_files import docx, in_open, ods, odt
from tests.plugins.characters.pdf_files import form, ticks
from tests.plugins.characters.sheet_files import send, stored, workbook

OVERRIDES = "".join(map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]))
WORDS = ("Ana", "Herbolaria", "Ambidiestro", "Cuerda", "Juez")
NAME, OWN, MERIT, GEAR, NATURE = (word[:2] + OVERRIDES + word[2:] for word in WORDS)
ROWS = [["Nombre", NAME], ["Naturaleza", NATURE], ["Fuerza", "3"], ["Habilidades"], [OWN, "2"]]
ROWS += [["Méritos"], [MERIT, "1"], ["Equipo"], [GEAR, "2"]]
LINES = [": ".join(row) for row in ROWS]
TEXT = "\n".join(LINES)
EXPORT = {
    "format": "senescal-sheet",
    "version": 1,
    "name": NAME,
    "traits": {"strength": 3, "herbolaria": 2},
    "own_traits": {"herbolaria": {"name": OWN}},
    "details": {"nature": NATURE},
    "merits": {MERIT: 1},
    "gear": {GEAR: 2},
}
FOUNDRY = {
    "name": NAME,
    "type": "Vampire",
    "system": {"nature": NATURE, "attributes": {"strength": {"value": 3}}, "abilities": {OWN: {"value": 2}}},
    "items": [
        {"name": MERIT, "type": "Feature", "system": {"type": "wod.types.merit", "level": 1}},
        {"name": GEAR, "type": "Item", "system": {"quantity": 2}},
    ],
}
WEB = {"nombre": NAME, "naturaleza": NATURE, "fuerza-value": "3", f"{OWN}-value": "2"}
WEB |= {"merito1": MERIT, "merito1-value": "1"}
OTHER = {"name": NAME, "nature": NATURE, "strength": 3, "abilities": {OWN: 2}, "merits": {MERIT: 1}, "gear": {GEAR: 2}}
FORM = {"name": NAME, "nature": NATURE, "misctitle": "Merits", "misc1": f"{MERIT} 1"} | ticks(1, 3)
FORM |= {"misc2": "Other traits", "misc3": f"{OWN} 2"}
FILES = {
    "text": TEXT,
    "UTF-16": TEXT.encode("utf-16"),
    "HTML entities": TEXT.encode("ascii", "xmlcharrefreplace"),
    "CSV": "\n".join(";".join(row) for row in ROWS),
    "Excel": workbook(Ficha=ROWS),
    "Word paragraphs": docx(*LINES),
    "Word table": docx(ROWS),
    "LibreOffice text": odt(*LINES),
    "LibreOffice spreadsheet": ods(in_open(ROWS)),
    "PDF form": form(FORM),
    "export": json.dumps(EXPORT),
    "export, unescaped": json.dumps(EXPORT, ensure_ascii=False),
    "Foundry": json.dumps(FOUNDRY),
    "web sheet": json.dumps(WEB),
    "other JSON": json.dumps(OTHER),
}
WITHOUT_GEAR = ("PDF form", "web sheet")


def names_on(character):
    own = [each.name for each in character.own_traits.values()]
    return [character.name, *own, *character.merits, *character.gear, *character.details.values()]


@pytest.mark.parametrize("kind", FILES)
def test_a_file_leaves_no_override_in_any_name(table, kind):
    character = stored(table, send(table.seat("ana"), FILES[kind]))
    assert names_on(character) == [word for word in WORDS if word != "Cuerda" or kind not in WITHOUT_GEAR]
    assert not set(OVERRIDES) & set(character.model_dump_json())


def test_nor_does_a_paste(table):
    assert names_on(stored(table, table.seat("ana").say(f"/ficha importar\n{TEXT}"))) == list(WORDS)


def test_nor_a_name_sent_with_the_file(table):
    assert stored(table, send(table.seat("ana"), "Fuerza 3", f"/ficha importar {NAME}")).name == "Ana"
