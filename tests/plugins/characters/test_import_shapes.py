import csv
import io
import json
import unicodedata

import pytest

from senescal_characters._import.formats.shapes import read_sheet
from tests.plugins.characters.sheet_files import SAMPLES, send, stored, workbook


def ratings(listed):
    return {key: int(dots) for key, dots in (each.split("=") for each in listed.split())}


EXPECTED = {
    "foro.txt": (
        """strength=2 dexterity=3 stamina=2 charisma=3 manipulation=4 appearance=3 perception=2 intelligence=3 wits=2
        awareness=1 melee=2 theology=3 brawl=0 animal_ken=1 hearth_wisdom=1 obtenebration=2 dominate=1 potence=1
        domain=2 resources=2 conscience=2 self_control=4 courage=4 humanity=6 willpower=5""",
        {"name": "Berenguela de Osona", "generation": 11, "specialties": {"manipulation": ["Persuasiva"]}, "wounds": 0},
        [],
    ),
    "bloque.txt": (
        """strength=4 dexterity=2 stamina=4 charisma=2 manipulation=3 appearance=0 perception=3 intelligence=2 wits=3
        alertness=2 brawl=3 animal_ken=4 stealth=3 hearth_wisdom=2 animalism=3 obfuscate=2 potence=1 conscience=3
        self_control=4 courage=3 humanity=7 willpower=6""",
        {"name": "Brother Aldric", "generation": 9, "blood": 14, "specialties": {"animal_ken": ["rats"]}},
        [],
    ),
    "forum_bbcode.txt": (
        """strength=2 dexterity=3 stamina=3 charisma=2 manipulation=4 appearance=1 perception=4 intelligence=3 wits=2
        medicine=4 herbolaria=3 occult=2 mortis=3 valeren=1 auspex=2 biblioteca=2 herd=1 conviction=3 instinct=2
        courage=4 humanity=6 willpower=6""",
        {
            "generation": 9,
            "blood": 9,
            "willpower": 4,
            "experience": 12,
            "details": {
                "clan": "Capadocio",
                "sire": "Odón (Generación 8)",
                "concept": "Boticaria, viuda y espía",
                "road": "Huesos",
            },
        },
        ["Sigillo 2 (¿querías decir Sigilo?)"],
    ),
    "stat_block.txt": (
        """strength=4 dexterity=3 stamina=5 charisma=2 manipulation=1 appearance=2 perception=4 intelligence=2 wits=4
        alertness=3 brawl=4 sea_lore=2 survival=4 animal_ken=3 archery=2 protean=4 fortitude=2 flight=1 allies=1
        conviction=2 instinct=3 courage=4 humanity=5 willpower=7""",
        {"generation": 8, "blood": 15, "specialties": {"perception": ["keen nose"]}},
        [],
    ),
    "hoja.csv": (
        "strength=3 dexterity=4 stamina=2 perception=4 wits=3 melee=3 empathy=2 celerity=2 humanity=7 willpower=6",
        {"name": "Íñigo Muñoz", "generation": 10},
        [],
    ),
    "across.csv": (
        "strength=3 dexterity=2 melee=4 cetreria=2 willpower=6 humanity=5",
        {"name": "Nuño Ordóñez", "generation": 10, "details": {"clan": "Ventrue"}},
        ["Personajes de la crónica"],
    ),
    "down.csv": (
        "strength=4 perception=2 brawl=3 potence=2 valeren=1 forja=2 humanity=7",
        {"generation": 8, "blood": 7.5, "specialties": {"strength": ["brazos de herrera"]}},
        [],
    ),
    "web.json": (
        """strength=2 dexterity=4 stamina=2 perception=3 wits=3 melee=2 firearms=1 awareness=2 celerity=2 auspex=1
        herd=2 conscience=4 self_control=3 courage=3 humanity=7 willpower=5""",
        {"name": "Lucía Varela", "generation": 11, "willpower": 3, "lethal": 2, "bashing": 1},
        [],
    ),
    "web_full.json": (
        """strength=1 intelligence=4 animal_ken=1 occult=4 thaumaturgy=3 capilla=2 conviction=3 instinct=2 courage=4
        willpower=6""",
        {"generation": 10, "blood": 13, "willpower": 2, "aggravated": 1, "bashing": 1, "experience": 9},
        ["Auspez 1 (¿querías decir Auspex?)", "disciplina3 2"],
    ),
    "foundry.json": (
        """strength=4 dexterity=3 stamina=4 brawl=4 animal_ken=2 crafts=1 fortitude=2 herd=3 conscience=2
        self_control=3 courage=5 humanity=5 willpower=6""",
        {"name": "Ragnhild", "generation": 10, "blood": 7, "willpower": 4, "lethal": 1},
        [],
    ),
    "foundry_nested.json": (
        """strength=3 wits=4 leadership=3 intuition=2 melee=4 crafts=1 hearth_wisdom=1 ride=2 dominate=3 conviction=3
        self_control=4 courage=3 humanity=6 willpower=7""",
        {"generation": 9, "blood": 11, "boxes": 8, "notes": "Foundry: Owes the prince a life boon & more."},
        [],
    ),
    "foundry_pc.json": (
        """dexterity=4 perception=3 stealth=4 animal_ken=1 poisons=3 drive=0 quietus=2 contacts=2 conscience=3
        instinct=2 courage=4 humanity=7 willpower=6""",
        {"generation": 10, "blood": 9, "details": {"clan": "Assamite", "nature": "Rebel", "sire": "Tariq"}},
        ["Moonlit Step"],
    ),
}


@pytest.mark.parametrize("sample", EXPECTED)
def test_every_sample_is_read_whole(table, sample):
    traits, fields, unread = EXPECTED[sample]
    reply = send(table.seat("ana"), sample)
    character = stored(table, reply)
    assert character.traits == ratings(traits)
    assert {name: getattr(character, name) for name in fields} == fields
    assert [line[2:] for line in reply.text.splitlines() if line.startswith("• ")] == unread


@pytest.mark.parametrize("sample", ["foro.txt", "stat_block.txt", "down.csv", "web.json", "foundry.json"])
def test_a_paste_reads_like_the_file(table, sample):
    pasted = stored(table, table.seat("ana").say(f"/ficha importar {SAMPLES[sample].decode()}"))
    assert pasted.traits == ratings(EXPECTED[sample][0])


def test_a_heading_gives_an_own_trait_its_group():
    groups = {trait.key: trait.group for trait in read_sheet(SAMPLES["forum_bbcode.txt"], "es").draft.ratings}
    assert (groups["herbolaria"], groups["valeren"], groups["biblioteca"]) == ("ability", "discipline", "background")


TEXTS = {name: SAMPLES[name].decode("cp1252" if name == "hoja.csv" else "utf-8") for name in EXPECTED}
SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-be"),
    "windows line ends": lambda text: text.replace("\r", "").replace("\n", "\r\n").encode(),
    "old mac line ends": lambda text: text.replace("\r", "").replace("\n", "\r").encode(),
    "empty lines": lambda text: ("\n\n" + text.replace("\n", "\n\n")).encode(),
    "loose accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "code fence": lambda text: f"```\n{text}\n```".encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_the_way_a_file_was_saved_makes_no_difference(saving):
    for name, text in TEXTS.items():
        clean, saved = read_sheet(SAMPLES[name], "es"), read_sheet(SAVINGS[saving](text), "es")
        assert (saved.draft, saved.unread) == (clean.draft, clean.unread), name


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
def test_excels_older_encodings(encoding):
    for name in ("hoja.csv", "across.csv", "down.csv"):
        assert read_sheet(TEXTS[name].encode(encoding), "es").draft == read_sheet(TEXTS[name], "es").draft


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_capitals_make_no_difference(case):
    for name in ("foro.txt", "stat_block.txt", "hoja.csv", "across.csv", "down.csv"):
        draft = read_sheet(case(TEXTS[name]), "es").draft
        assert {trait.key: dots for trait, dots in draft.ratings.items()} == ratings(EXPECTED[name][0])


ROWS = [["Nombre", "Íñigo"], ["Generación", 10], ["Fuerza", 3], ["Sigilo", None], ["Herbolaria", 2], ["Pelea", 1]]
LAYOUTS = {
    "down the side": ROWS,
    "across the top": list(zip(*ROWS, strict=True)),
    "a title and a margin": [["Ficha de personaje"], [], *([None, *row] for row in ROWS)],
    "across, under a title": [["Ficha"], [], *zip(*ROWS, strict=True)],
    "two bands": [*zip(*ROWS[:3], strict=True), [], *zip(*ROWS[3:], strict=True)],
    "side by side": [[*left, None, *right] for left, right in zip(ROWS[:3], ROWS[3:], strict=True)],
    "merged cells": [[name, None, None, value] for name, value in ROWS],
    "dots first": [["Valor", "Rasgo"], *(row[::-1] for row in ROWS)],
    "decimals": [[name, f"{value},00" if isinstance(value, int) else value] for name, value in ROWS],
    "a dot to a cell": [*ROWS[:2], ["Fuerza", *"●●●○○"], ["Sigilo"], ["Herbolaria", *"xx"], ["Pelea", "●", "○"]],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("separator", [",", ";", "\t", "|", "xlsx"])
def test_spreadsheet_layouts(layout, separator):
    if separator == "xlsx":
        data = workbook(Ficha=LAYOUTS[layout])
    else:
        csv.writer(text := io.StringIO(), delimiter=separator).writerows(LAYOUTS[layout])
        data = text.getvalue().encode()
    found = read_sheet(data, "es")
    assert {trait.key: dots for trait, dots in found.draft.ratings.items()} == ratings(
        "strength=3 herbolaria=2 brawl=1"
    )
    assert (found.draft.name, found.draft.generation, found.unread) == ("Íñigo", 10, [])


def test_a_workbook_lists_other_tabs_and_formulas_with_no_result(table):
    data = workbook(Reglas=[["Coste", 5]], Ficha=[*ROWS, ["Coraje", "=1+2"]], Ventajas=[["Auspex", 2]])
    reply = send(table.seat("ana"), data, name="ficha.xlsx")
    assert stored(table, reply).traits == ratings("strength=3 herbolaria=2 brawl=1 auspex=2")
    assert "• [Reglas] Coste 5" in reply.text
    assert "• Coraje =1+2" in reply.text


def test_a_markdown_table():
    draft = read_sheet("| Rasgo | Valor |\n|---|---|\n| **Fuerza** | *** |\n| Nombre | Ana |", "es").draft
    assert (draft.name, list(draft.ratings.values())) == ("Ana", [3])


@pytest.mark.parametrize(
    ("lines", "generation"),
    [
        ("Trasfondos: Generación 5", 7),
        ("Generación ●●○○○", 10),
        ("Generación 3", 9),
        ("Generación 5", 5),
        ("Generación: 8\nGeneración 4", 8),
        ("Generación: 11ª\nTrasfondos: Generación 3", 11),
        ("Clan Brujah, 7.ª generación", 7),
    ],
)
def test_generation_is_stated_or_follows_from_its_background(lines, generation):
    assert read_sheet(f"Fuerza 2\n{lines}", "es").draft.generation == generation


@pytest.mark.parametrize(
    "line",
    [
        "Pelea 3,5",
        "Pelea -1",
        "Pelea 2+1",
        "Pelea tres",
        "Pelea ooo",
        "Pelea ?????",
        "Pelea ●○●○○",
        "Pelea 2 ●●●○○",
        "●●● Pelea ●● Sigilo",
        "Herido -2 [X]",
        "Senda de la Sangre 3",
        "Nació en una aldea del norte, tuvo 3",
    ],
)
def test_what_is_doubtful_is_listed_and_not_stored(line):
    found = read_sheet(f"Fuerza 2\n{line}", "es")
    assert [trait.key for trait in found.draft.ratings] == ["strength"]
    assert [each.quote for each in found.unread] == [line]


@pytest.mark.parametrize(("variant", "kind", "vitae"), [("general", "mortal", 0), ("ghoul", "ghoul", 2)])
def test_a_foundry_mortal_keeps_its_living_blood(table, variant, kind, vitae):
    actor = json.loads(SAMPLES["foundry.json"]) | {"type": "Mortal"}
    actor["system"]["settings"] = {"variant": variant}
    actor["system"]["advantages"]["bloodpool"]["temporary"] = vitae
    character = stored(table, send(table.seat("ana"), json.dumps(actor)))
    assert (character.kind, character.blood, character.vitae) == (kind, 10, vitae)
