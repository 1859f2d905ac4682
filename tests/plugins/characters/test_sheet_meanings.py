"""A line means what its place makes it mean, in either language and in any layout."""

import json
import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from senescal import fold
from senescal.testing import Table
from senescal_characters._import.formats.shapes import read_sheet
from senescal_characters._lore import TRAITS
from tests.plugins.characters.sheet_files import send, stored


def understood(found):
    """All that was stored, as `key=value`, with a `?` before each thing that was listed."""
    draft = found.draft
    facts = {trait.key: dots for trait, dots in draft.ratings.items() if trait.key != "wits"}
    facts |= {name: getattr(draft, name) for name in ("name", "kind", "generation", "blood")} | draft.details
    for field, entries in (draft.lists | {"gear": draft.gear or {}}).items():
        facts |= {f"{field}.{name}": points for name, points in entries.items()}
    told = [f"{key}={value:g}" if key == "blood" else f"{key}={value}" for key, value in facts.items() if value]
    return {*told, *(f"?{each.quote}" for each in found.unread), *(f"~{each}" for each in draft.assumed)}


TEXTS = {
    "Thaumaturgy 3\n  - Blood 3\n  - Flames 1\nBlood 9": "thaumaturgy=3|paths.Blood=3|paths.Flames=1|blood=9",
    "Nigromancia ●●\n\tSenda del Sepulcro ●●\nAuspex 1": "necromancy=2|paths.Senda del Sepulcro=2|auspex=1",
    "Disciplines: Auspex 1, Thaumaturgy 3\n- Path of Blood 3": "auspex=1|thaumaturgy=3|paths.Path of Blood=3",
    "Taumaturgia 3 (Sangre 3, Llamas 1)": "thaumaturgy=3|paths.Sangre=3|paths.Llamas=1",
    "Taumaturgia 3\nSendas: Sangre 3, Llamas 1\nFdV 5": "thaumaturgy=3|paths.Sangre=3|paths.Llamas=1|willpower=5",
    "Thaumaturgy 3\nPath: Blood 3": "thaumaturgy=3|paths.Blood=3",
    "Thaumaturgy 3\n  Path: Blood 3\nPath: Night 5": "thaumaturgy=3|paths.Blood=3|humanity=5|road=Night",
    "Taumaturgia 3\nSangre 3": "thaumaturgy=3|?Sangre 3",
    "Disciplinas\nAuspex 2\nSenda de la Noche 6": "auspex=2|humanity=6|road=Senda de la Noche",
    "Disciplines\nAuspex 2\n  Heightened Senses 1\nValeren 1": "auspex=2|valeren=1",
    "Auspex 1: Sentidos agudizados\nAuspex 2: Percepción del aura": "auspex=2",
    "Ofuscación 2\nPoderes:\nOfuscación 1 - Capa de sombras\nCeleridad 3": "obfuscate=2|?Celeridad 3",
    "Rituals\nLevel 1: Blood Walk\nWard 2\nWillpower 5": "willpower=5|rituals.Blood Walk=1|rituals.Ward=2",
    "Merits: Luck (1 pt), Iron Will 3\nFlaws: Clan Enmity -4": "merits.Luck=1|merits.Iron Will=3|flaws.Clan Enmity=4",
    "Merits & Flaws\nAcute Sense (1pt Merit)\nLame (3 pt Flaw)\nOdd 1": "merits.Acute Sense=1|flaws.Lame=3",
    "Méritos\nAmbidiestra (1): usa las dos manos, fuerza 3\nCoraje 2": "merits.Ambidiestra=1|courage=2",
    "Méritos       Defectos\nVoz 2         Cojera 3": "merits.Voz=2|flaws.Cojera=3",
    "Gear: 2 stakes, Torches x4, rope": "gear.Stakes=2|gear.Torches=4|gear.Rope=1",
    "Equipo\nSangre 2\nMedicina 3": "gear.Sangre=2|?Medicina 3",
    "Disciplines\nAuspex 2\n\nKarma: 8\nPage 1 of 2": "auspex=2|?Karma 8|?Page 1 of 2",
    "Pelea 2\nForja 1\nSigilo 3\nCapítulo 2": "brawl=2|forja=1|stealth=3|?Capítulo 2",
    "| Talent | Dots | Why |\n| Brawl | 2 | War |\nAuspex 1, Herd 2": "brawl=2|auspex=1|herd=2|?Why|?War",
    "Disciplines\nAuspex 2\nAura Perception 2\nAwe 1": "auspex=2|?Aura Perception 2|?Awe 1",
    "Trasfondos\nAliados 2\n  - Fray Tomás 1": "allies=2",
    "Dice pools\nBrawl 7\n\nStealth 2": "stealth=2|?Brawl 7",
    "Freebies: Brawl 1": "?Brawl 1",
    "Willpower 6/10": "?Willpower 6/10",
    "Road: Kings\nRating: 7": "humanity=7|road=Kings",
    "Conscience/Conviction 3 (Conviction), Valor 4": "conviction=3|?Valor 4",
    "Gear: none\nname: 'Tom', \"brawl\": '2'": "name=Tom|brawl=2",
    "Presence 1\nAwe 1\nAuspex 1": "presence=1|auspex=1|?Awe 1",
    "Karma 0": "?Karma 0",
    "Potence 2, Valeren 1": "potence=2|valeren=1",
    "Conscience/\nConviction 3\nSelf-Control or Instinct 2": "conscience=3|self_control=2|~conscience|~self_control",
    "Moralidad: Camino de los Reyes 6": "humanity=6|road=Camino de los Reyes",
    "Morality: Humanity 6": "humanity=6",
    "Humanity 6 (normal)": "humanity=6|?Humanidad (normal)",
    "Name: Ann Lee. Clan: Brujah. Brawl 2. Road: Kings 6.": "name=Ann Lee|clan=Brujah|brawl=2|humanity=6|road=Kings",
    "Fuerza (3), Generación: (10)": "strength=3|generation=10",
    "Brawl 1 or 2, Stealth 2 to 3, Melee 2 → 3": "?Brawl 1 or 2|?Stealth 2 to 3|?Melee 2 → 3",
    "Talentos: Alerta, Pelea 2": "brawl=2|?Alerta",
    "Intimi-\ndación 3, AUTO-\nCONTROL 2": "intimidation=3|self_control=2",
    "[[poderes/auspex|Auspex]] 2, [Celeridad](http://wiki.example/c) 1": "auspex=2|celerity=1",
    "Type: Ghoul": "kind=ghoul",
    "Regnant: Lady Anne\nBlood Pool: 2": "kind=ghoul|~kind|?Blood Pool 2",
    "Concepto: ghoul redimido\nGeneración 12": "concept=ghoul redimido|generation=12|?ghoul",
    "Enemigos: Tremere, Ventrue": "?Enemigos: Tremere, Ventrue",
    "Brujah de 9ª generación": "clan=Brujah|generation=9",
    "Trasfondos: Generación 2": "generation=10|~generation",
    "Sangre: 9\nReserva de Sangre: 13": "blood=9",
    "disciplina 1: Valeren\ndisciplina 1 nivel: 2\nmerit1_name: Luck\nmerit1_value: 3": "valeren=2|merits.Luck=3",
    "Gear: old  map , a  Moorish  lamp,  rope": "gear.Old map=1|gear.A Moorish lamp=1|gear.Rope=1",
    "Equipo: daga  Fuerza 3, FdV 2": "gear.Daga=1|strength=3|willpower=2",
    "Brawl 2 (or more), Sigilo 3 (o menos)": "brawl=2|stealth=3|?Pelea (or more)|?Sigilo (o menos)",
    'road[name="Kings" dots=5]': '?road (name="Kings" dots=5)',
    "- discipline: auspex\n  value: 2\n- skill: ride\n  dots: 1": "auspex=2|ride=1",
    "max_blood_pool: 13\ncurrent_blood_pool: 4": "blood=4",
    "blood: 12\nbloodCurrent: 0\nSangre máxima 12": "",
    "bloodMax: 13\nblood_pool: 7\nwillpower_max: 6": "blood=7|willpower=6",
    "willpower_max: 10": "?willpower_max 10",
    "Generation:\n\n9th.": "generation=9",
    "Reserva de Sangre, 8\nPelea 1, Sigilo 2": "blood=8|brawl=1|stealth=2",
    "animalKen: 2\nself_control_instinct: 3": "animal_ken=2|self_control=3|~self_control",
    "Merits\n- Old Friend: 0\n- Luck: 3": "merits.Luck=3",
    "Fuerza\nDestreza\n3\n4": "?Fuerza|?Destreza|?3|?4",
    "Forja\nPelea\n●●●\n●": "?Forja|?Pelea|?●●●",
    "3\nFuerza\n4\nDestreza": "?Fuerza|?Destreza|?3|?4",
    "Fuerza\n3\nDestreza\n4": "strength=3|dexterity=4",
    "Nombre\nClan\nInés\nBrujah": "clan=Brujah|?Inés",
    "sire:\n  name: Odo\n  clan: Ventrue\nname: Ann": "sire=Odo|name=Ann|?sire_clan: Ventrue",
}
GRIDS = {
    "Taumaturgia;3\n- Sangre;3\n;Llamas;1\nFdV;5": "thaumaturgy=3|paths.Sangre=3|paths.Llamas=1|willpower=5",
    "Thaumaturgy;3\nPaths\nBlood;3\nHumanity;6": "thaumaturgy=3|paths.Blood=3|humanity=6",
    "Taumaturgia;3\nSenda;Llamas;2\nHumanidad;7": "thaumaturgy=3|paths.Llamas=2|humanity=7",
    "Merits;;;Gear\nLuck;3;;Stakes;2": "merits.Luck=3|gear.Stakes=2",
    "Méritos;Suerte 3\nDefecto;Cojera;3": "merits.Suerte=3|flaws.Cojera=3",
    "Obfuscate;2\nPowers\nObfuscate;1;Cloak of Shadows": "obfuscate=2",
    "Strength;[3]\nBrawl;2.": "strength=3|brawl=2",
    "Morality;Road of Kings;6": "humanity=6|road=Road of Kings",
    "Fuerza;2\nPelea;2-3\nAuspex;": "strength=2|?Pelea 2-3|?Auspex",
    "Auspex;2\nKarma;8": "auspex=2|?Karma 8",
    "Clan;none (ghoul)": "kind=ghoul|~kind",
    "Conscience/Conviction;3": "conscience=3|~conscience",
    "Clan;Ventrue.": "clan=Ventrue",
    "Blood Pool;13\nBlood;9": "blood=9",
    "discipline1_name;Dominate\ndiscipline1_value;3\nroad_name;Kings\nroad_value;6": "dominate=3|humanity=6|road=Kings",
}


@pytest.mark.parametrize("text", TEXTS)
def test_text(text):
    assert understood(read_sheet(f"Wits 2\n{text}", "es")) == set(TEXTS[text].split("|")) - {""}


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("separator", ";\t")
def test_cells(grid, separator):
    found = read_sheet(f"Wits;2\nAstucia;2\n{grid}".replace(";", separator), "es")
    assert understood(found) == set(GRIDS[grid].split("|"))


def test_json_of_no_known_program_is_read_by_its_keys():
    sheet = {
        "domitor": {"name": "Odo", "clan": "Ventrue", "generation": 8},
        "horse": {"name": "Ash", "strength": 5},
        "characterName": "Ann",
        "attributes": {"physical": {"strength": 2}},
        "disciplines": [{"name": "Potence", "level": 1}, {"name": "Auspex"}],
        "skills": {"animal_ken": {"value": 3}, "Falconry": 2},
        "willpower": {"current": 2, "max": 4},
        "merits": [{"name": "Luck", "points": 3}],
        "gear": [{"name": "Rope"}],
        "freebies": {"attributes": {"stamina": 1}},
    }
    found = read_sheet(json.dumps(sheet), "en")
    read = "name=Ann|kind=ghoul|~kind|strength=2|potence=1|animal_ken=3|falconry=2|willpower=4"
    read += "|merits.Luck=3|gear.Rope=1"
    listed = "?domitor clan: Ventrue|?domitor generation: 8|?horse name: Ash|?horse strength: 5|?Auspex"
    listed += "|?freebies: {…}"
    assert understood(found) == set(f"{read}|{listed}".split("|"))
    assert found.draft.willpower == 2


@pytest.mark.parametrize("top", ["# Inés Roa", "Inés Roa", "Perfil del personaje\nNombre completo: Inés Roa"])
def test_the_name_may_be_a_heading_and_a_title_is_none(table, top):
    reply = send(table.seat("ana"), f"{top}\nFuerza 3")
    assert stored(table, reply).name == "Inés Roa"
    assert "• " not in reply.text


@pytest.mark.parametrize("text", [each for each in TEXTS if "paths." in TEXTS[each]])
def test_typing_gives_what_importing_does(table, text):
    typed = stored(table, table.seat("ana").say(f"/ficha nueva Ana: {text}"))
    imported = stored(table, table.seat("beto").say(f"/ficha importar Beto\n{text}"))
    assert typed.paths
    assert (typed.traits, typed.paths) == (imported.traits, imported.paths)


@pytest.mark.parametrize("entry", ["Pelea 2-3", "Auspex", "Pelea ooo", "Jugador: Ana", "FdV 7/5", "Historia: nada"])
def test_typing_refuses_a_doubt(table, entry):
    assert not table.seat("ana").say(f"/ficha nueva Ana: Fuerza 2, {entry}").ok


def test_typing_cannot_give_experience_or_wounds(table):
    character = stored(table, table.seat("ana").say("/ficha nueva Ana: Experiencia 9, Letal 2"))
    assert (character.experience, character.lethal) == (0, 0)


LINES = """
    {w} {n}|{w}: {w} {w}|{w}|{t} {n}|{t}|{t} {n} ({w})|{t} {n} {w}|{t} {n}: {w}|{t} ({w})|{t}: {w}|  - {w} {n}|{n} {w}
    Habilidades|Disciplinas|Méritos|Equipo|Sendas|Poderes|Historia|Virtudes ({w})|Disciplinas: {w} {n}, {w}|Clan: {w}
    Sire {w}|Jugador: {w}|Ficha de {w}|Senda: {w} {n}|Senda de {w} {n}|Camino del {w}|Humanidad 5 ({w})|Arma {w}
    Sangre 7 ({w})|Defectos: {w} ({n}): {w}|Herido {w}|Tremere {w}|Taumaturgia 3|Mérito {w} {n}|{w} ({w}) {n}|Notas {w}
    Sociales: {w} {w} a 0|Talentos: {w} y todas {n}|Voluntad 5 ({w})|Trasfondo: {w} {w}|Conocimientos: {w} ({w}) 0
    Coraje 2 ({w})|{t} {n} ({w}) ({w})|Físicos: {w} 0|Conocimientos: Saber ({w}) 1, Saber ({w}) 2|Rituales|Sangre: 5 {w}
    Equipo ({w})|Historia ({w})|Generación {w}|{w}/{w} {n}|Coraje/{w} 2|Experiencia: {w}|{w}: -|Tipo: {w}
""".strip().replace("\n    ", "|").split("|")  # fmt: skip


@settings(max_examples=300, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from(LINES), st.integers(1, 5)), max_size=5), st.booleans())
def test_every_word_is_read_noted_or_listed(lines, as_cells):
    made_up = (f"zq{first}{second}" for first in "bcdfg" for second in "aeiu")
    unused = (
        trait.spanish for trait in TRAITS.values() if trait.spanish in ("Pelea", "Auspex", "Mentor", "Carisma", "Leyes")
    )
    words = []
    lines = [each for each in lines if not (as_cells and each[0] == "{t}")]  # a form leaves cells blank

    def fill(slot):
        words.append(next(made_up if slot[1] == "w" else unused))
        return words[-1]

    text = "\n".join(re.sub(r"{([wt])}", fill, line).format(n=number) for line, number in lines)
    text = f"Astucia 2\nFuerza 2\nDestreza 2\n{text}"
    if text.count("Senda") + text.count("Humanidad") > 1:
        text = re.sub(r"(Senda.* )\d", r"\g<1>5", text)  # two ratings for the Road are refused
    # What counts is what the player can read, and not what the reader held on the way.
    with Table() as table:
        ana = table.seat("ana")
        reply = send(ana, re.sub(r":? (?=\d)|: ", ";", text) if as_cells else text, "/ficha importar Ana", room="ana")
        account = fold(reply.text + ana.say("/ficha texto", room="ana").text + ana.say("/inventario", room="ana").text)
    assume(reply.ok)
    assert [word for word in words if fold(word) not in account] == []
