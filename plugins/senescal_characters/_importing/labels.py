"""What the words on other people's sheets stand for."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from senescal import fold
from senescal_characters._rules.traits import exact_trait, matching_traits
from senescal_characters._sheets.keywords import NUMBERS, TEXTS

Role = Literal["trait", "number", "text", "aside", "heading", "health"]
LONGEST_LABEL = 60


class Label(NamedTuple):
    """`key` is a trait's key, a draft's field, or the section that a heading opens."""

    role: Role
    key: str = ""

    @property
    def rated(self) -> bool:
        return self.role in ("trait", "number")

    @property
    def worded(self) -> bool:
        return self.role in ("text", "aside")


NOTES = Label("heading", "notes")
NAMES = Label("heading", "names")
RATINGS = Label("heading", "ratings")
SPECIALTIES = Label("heading", "specialties")
HUMANITY = Label("trait", "humanity")
_WORDS = {
    Label("text", "name"): "nombre, name, personaje, character, nombre del personaje, character name",
    Label("text", "kind"): "tipo, especie, kind, type",
    Label("trait", "willpower"): """
        fuerza de voluntad permanente, voluntad permanente, fdv permanente, permanent willpower""",
    Label("number", "willpower"): """
        fuerza de voluntad actual, fuerza de voluntad temporal, voluntad actual, voluntad temporal, fdv actual,
        fdv temporal, current willpower, temporary willpower""",
    Label("number", "blood"): "sangre actual, current blood, blood points",
    Label("number", "boxes"): "niveles de salud, health levels",
    Label("number", "experience"): "experiencia, puntos de experiencia, px, experience, xp",
    Label("number", "bashing"): "contundente, daño contundente, bashing",
    Label("number", "lethal"): "letal, daño letal, lethal",
    Label("number", "aggravated"): "agravado, daño agravado, aggravated",
    Label("aside"): """
        jugador, jugadora, nombre del jugador, crónica, refugio, edad, edad aparente, edad real, sexo, secta, abrazo,
        nacimiento, nacionalidad, altura, peso, ojos, pelo, idiomas, debilidad, debilidad del clan, aura, porte,
        sangre por turno, player, player name, chronicle, haven, age, apparent age, sex, sect, embrace, born,
        nationality, height, weight, eyes, hair, languages, weakness, bearing, blood per turn""",
    Label("heading", "attribute"): """
        atributos, atributo, físicos, físico, sociales, social, mentales, mental, attributes, attribute, physical""",
    Label("heading", "ability"): """
        habilidades, habilidad, talentos, talento, técnicas, técnica, conocimientos, conocimiento, otros rasgos,
        habilidades secundarias, abilities, ability, talents, talent, skills, skill, knowledges, knowledge,
        other traits, secondary abilities""",
    Label("heading", "discipline"): "disciplinas, disciplina, disciplines, discipline",
    Label("heading", "background"): "trasfondos, trasfondo, backgrounds, background",
    Label("heading", "virtue"): "virtudes, virtud, virtues, virtue",
    NAMES: "rasgo, rasgos, campo, trait, traits, field",
    RATINGS: "valor, puntos, nivel, puntuación, value, dots, rating, level",
    Label("heading"): "ventajas, categoría, advantages, category",
    SPECIALTIES: "especialidad, especialidades, specialty, specialties, speciality",
    NOTES: """
        notas, nota, historia, biografía, preludio, descripción, personalidad, equipo, inventario, posesiones, armas,
        méritos, defectos, méritos y defectos, rituales, trastornos, notes, note, history, biography, prelude,
        description, personality, image, roleplaying hints, equipment, gear, possessions, weapons, merits, flaws,
        merits and flaws, merits flaws, rituals, derangements""",
    Label("health"): """
        magullado, lastimado, lesionado, herido, malherido, tullido, incapacitado,
        bruised, hurt, injured, wounded, mauled, crippled, incapacitated""",
}
_ROAD = re.compile(r"(?:camino del?|road of|via) \w.*|(?:senda de la|path of) humani(?:dad|ty)")
_TITLE = re.compile(r"\b(?:ficha|hoja|sheet|vampiro|vampire|v20)\b")


def squeeze(name: str) -> str:
    return re.sub(r"[\W_]+", "", fold(name))


_LABELS = {
    **{squeeze(word): Label("number", field) for word, field in NUMBERS.items()},
    **{squeeze(word): Label("text", field) for word, field in TEXTS.items()},
    **{squeeze(word): label for label, words in _WORDS.items() for word in words.split(",")},
}


def label_of(name: str) -> Label | None:
    return _label_of(name) if len(name) <= LONGEST_LABEL else None


@lru_cache(4096)
def _label_of(name: str) -> Label | None:
    if label := _LABELS.get(squeeze(name)):
        return label
    if trait := exact_trait(name):
        return Label("trait", trait.key)
    if names_a_road(name):
        return HUMANITY
    if "/" in name:
        # "Conciencia/Convicción", left unchosen.
        first = _label_of(name.partition("/")[0])
        return first if first and first.rated else None
    # A stat block's "Dex" and "App".
    attributes = [each for each in matching_traits(name) if each.group == "attribute" and len(squeeze(name)) == 3]
    return Label("trait", attributes[0].key) if len(attributes) == 1 else None


def names_a_road(name: str) -> bool:
    return bool(_ROAD.fullmatch(fold(name))) and not re.search(r"[\d:●•*]", name)


def is_a_title(line: str) -> bool:
    return len(line) <= 2 * LONGEST_LABEL and bool(_TITLE.search(fold(line)))
