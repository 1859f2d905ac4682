"""What the words on other people's sheets stand for."""

import re
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from senescal import fold
from senescal_characters._lineage import VIRTUE_PAIRS
from senescal_characters._lore import TRAITS, Known, exact_trait, find_road, known, matching_traits, squeeze
from senescal_characters._sheet.draft import LISTS, NUMBERS, TEXTS
from senescal_characters._sheet.edits import LONGEST_DETAIL

Role = Literal["trait", "number", "text", "aside", "heading", "health", "hint", "foreign"]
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
        return self.role in ("text", "aside", "foreign")

    @property
    def group(self) -> str:
        return TRAITS[self.key].group if self.role == "trait" else ""


NOTES = Label("heading", "notes")
NAMES = Label("heading", "names")
RATINGS = Label("heading", "ratings")
SPECIALTIES = Label("heading", "specialties")
HUMANITY = Label("trait", "humanity")
SHIELD = Label("text", "shield")
CLAN_HINT = Label("hint", "clan")
KIND_HINT = Label("hint", "kind")
ITEMS = ("paths", "rituals", "powers", "merits", "flaws", "merits or flaws", "gear", "sums")
"""The sections whose entries are no traits. `sums` holds dice pools, and accounts of points spent."""
JUST_NOTES = ("", "notas", "nota", "notes", "note")
_WORDS = {
    Label("text", "name"): """
        nombre, name, personaje, character, nombre del personaje, character name, nombre completo, full name""",
    HUMANITY: """
        moralidad, morality, road rating, path rating, humanity rating, nivel de camino, nivel de senda,
        puntuación de camino, senda de iluminación, path of enlightenment""",
    Label("aside", "domitor"): "domitor, dómitor, regente, regnant",
    Label("foreign"): """
        mensajes, reputación, página, registrado, fecha, última edición, versión, total, gastados, iniciativa,
        absorción, posts, reputation, page, joined, date, last edited, version, likes, tags, spent, initiative, soak""",
    Label("text", "kind"): "tipo, especie, raza, kind, type, species, race",
    Label("number", "blood"): "blood points",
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
    Label("heading", "paths"): """
        sendas, sendas secundarias, otras sendas, sendas de taumaturgia, sendas taumatúrgicas, sendas de nigromancia,
        paths, secondary paths, other paths, thaumaturgy paths, thaumaturgical paths, thaumaturgic paths,
        necromancy paths, necromantic paths""",
    Label("heading", "powers"): """
        poderes, poderes de disciplina, disciplinas combinadas, powers, discipline powers, combination disciplines""",
    Label("heading", "rituals"): """
        rituales, rituales taumatúrgicos, rituales de taumaturgia, rituales de nigromancia, rituals,
        thaumaturgy rituals, thaumaturgical rituals, necromantic rituals, necromancy rituals""",
    Label("heading", "merits"): "méritos, mérito, merits, merit",
    Label("heading", "flaws"): "defectos, defecto, flaws, flaw",
    Label("heading", "merits or flaws"): "méritos y defectos, méritos defectos, merits and flaws, merits flaws",
    Label("heading", "gear"): """
        equipo, equipamiento, inventario, posesiones, pertenencias, objetos,
        equipment, gear, inventory, possessions, belongings, items""",
    Label("heading", "sums"): """
        reservas de dados, tiradas, tiradas habituales, puntos gratuitos, puntos gratuitos gastados, gratuitos,
        experiencia gastada, gastos de experiencia, dice pools, common dice pools, common rolls, freebies,
        freebie points, freebies spent, freebie points spent, xp log, xp spent, experience log, experience spent""",
    Label("heading", "virtue"): "virtudes, virtud, virtues, virtue",
    NAMES: "rasgo, rasgos, campo, trait, traits, field",
    RATINGS: "valor, puntos, nivel, puntuación, value, dots, rating, level",
    Label("heading"): "ventajas, categoría, advantages, category",
    SPECIALTIES: "especialidad, especialidades, specialty, specialties, speciality",
    NOTES: """
        notas, nota, historia, biografía, preludio, descripción, personalidad, armas, trastornos, notes, note,
        history, biography, prelude, description, personality, image, roleplaying hints, weapons, derangements""",
    Label("health"): """
        magullado, lastimado, lesionado, herido, malherido, tullido, incapacitado,
        bruised, hurt, injured, wounded, mauled, crippled, incapacitated""",
}
CURRENT = ("actual", "actuales", "temporal", "current", "temporary", "temp")
MAXIMUM = ("max", "maxima", "maximo", "maximum")
PERMANENT = (*MAXIMUM, "permanente", "permanent")
_BLOOD = [word for word, field in NUMBERS.items() if field in ("blood", "pool")] + ["blood points"]
_WILLPOWER = ("fuerza de voluntad", "voluntad", "fdv", "willpower")
_QUALIFIED = (
    (_BLOOD, CURRENT, Label("number", "blood")),
    (_BLOOD, MAXIMUM, Label("number", "pool")),
    (_WILLPOWER, CURRENT, Label("number", "willpower")),
    (_WILLPOWER, PERMANENT, Label("trait", "willpower")),
)
_ROAD = re.compile(r"(?:camino del?|road of|via) \w.*|(?:senda de la|path of) humani(?:dad|ty)")
_TITLE = re.compile(r"\b(?:ficha|hoja|perfil|sheet|profile|vampiro|vampire|v20)\b")
_ABOUT_THE_GAME = re.compile(
    r"\b(?:de|del|la|the|of|personaje|character|pj|pnj|npc|edad oscura|dark ages|mascarada|masquerade|20th|20|edicion"
    r"|edition|aniversario|anniversary)\b|[\W_]"
)
_EITHER = re.compile("/| or? ", re.IGNORECASE)
_IN_A_PAIR = {"consciencia": "conciencia", "instintos": "instinto", "instincts": "instinct"}
_EITHER_OF = (*VIRTUE_PAIRS, *(pair[::-1] for pair in VIRTUE_PAIRS), ("blood", "vitae"))
_TYPED_NUMBERS = (*NUMBERS.values(), "willpower")
_TYPED_HEADINGS = ("attribute", "ability", "discipline", "background", "virtue", "names", *LISTS)


_LABELS = {
    **{squeeze(word): Label("number", field) for word, field in NUMBERS.items()},
    **{squeeze(word): Label("text", field) for word, field in TEXTS.items()},
    **{squeeze(word): label for label, words in _WORDS.items() for word in words.split(",")},
    **{
        squeeze(either_order): label
        for names, qualifiers, label in _QUALIFIED
        for name, qualifier in product(names, qualifiers)
        for either_order in (name + qualifier, qualifier + name)
    },
}
_GLUED_PAIRS = {
    squeeze(TRAITS[first].name(language) + TRAITS[second].name(language)): Label("trait", first)
    for first, second in VIRTUE_PAIRS
    for language in ("es", "en")
}
"""As in `conscience_conviction` and `selfControlInstinct`."""


def label_of(name: str) -> Label | None:
    return _label_of(name, known()) if len(name) <= LONGEST_LABEL else None


@lru_cache(4096)
def _label_of(name: str, _lore: Known) -> Label | None:
    """The answer depends on the lore in force, so that is part of the cache's key."""
    if label := _LABELS.get(squeeze(name)) or _GLUED_PAIRS.get(squeeze(name)):
        return label
    if trait := exact_trait(name):
        return Label("trait", trait.key)
    if names_a_road(name):
        return HUMANITY
    if len(sides := _EITHER.split(name, maxsplit=1)) > 1:
        # "Conciencia/Convicción", left unchosen, or "Blood Pool/Max per Turn".
        first, second = (label_of(_IN_A_PAIR.get(squeeze(side), side)) for side in sides)
        keys = tuple(each.key if each else "" for each in (first, second))
        return first if first and first.rated and (first == second or keys in _EITHER_OF or keys[0] == "pool") else None
    # A stat block's "Dex" and "App".
    attributes = [each for each in matching_traits(name) if each.group == "attribute" and len(squeeze(name)) == 3]
    return Label("trait", attributes[0].key) if len(attributes) == 1 else None


def typed_label(name: str) -> Label | None:
    """`label_of` for a typed sheet, which knows fewer words: there `Letal 2` is an own trait, and not two wounds."""
    if not (label := label_of(name)):
        return None
    keys = {"number": _TYPED_NUMBERS, "text": tuple(TEXTS.values()), "heading": _TYPED_HEADINGS}.get(label.role, ())
    return label if label.role == "trait" or label.key in keys or squeeze(name) in JUST_NOTES else None


def is_an_open_pair(name: str) -> bool:
    return bool(_EITHER.search(name)) or squeeze(name) in _GLUED_PAIRS


def is_qualified(name: str, qualifiers: tuple[str, ...]) -> bool:
    return squeeze(name).startswith(qualifiers) or squeeze(name).endswith(qualifiers)


def names_a_road(name: str) -> bool:
    return bool(_ROAD.fullmatch(fold(name))) and not re.search(r"[\d:●•*]", name)


def is_a_title(line: str) -> bool:
    """Whether it says only that this is a character sheet, and of which game."""
    return mentions_a_sheet(line) and not _ABOUT_THE_GAME.sub("", _TITLE.sub("", fold(line)))


def mentions_a_sheet(line: str) -> bool:
    return len(line) <= 2 * LONGEST_LABEL and bool(_TITLE.search(fold(line)))


# Names that tell a path of blood magic from a Path of Enlightenment, and a Discipline from one of its powers.

MAGIC = ("thaumaturgy", "necromancy", "mortis")
HIGHEST_PATH = 5
_PATH = re.compile(r"(?:senda|path) \w.*|\w.* path")
_ENLIGHTENMENT = re.compile(
    r"\b(?:cain|cathari|cataros|feral|salvaje|accord|acuerdo|night|noche|paradox|paradoja|typhon|tifon"
    r"|inner voice|voz interior|harmony|armonia|death and the soul|muerte y el alma|revelations|revelaciones)\b"
)
_MAGIC_PATH = re.compile(
    r"\b(?:blood|sangre|flames?|llamas|fire|fuego|movement|movimiento|conjuring|conjuracion|weather|clima|neptunes?"
    r"|neptuno|elemental|corruption|corrupcion|sepulchre|sepulcro|ash|cenizas|bone|osario|destruction|destruccion|mars|marte|rego|creo|perdo)\b"
)
_SORCERY = re.compile(r"sorcery|hechiceria|magi[ac]|thaumaturgy|taumaturgia|ne[cg]roman|nigroman")
_ONE_WORD_POWER = re.compile(
    r"command|mesmerize|conditioning|possession|awe|entrancement|summon|majesty|telepathy|beckoning|passion|orden"
    r"|mesmerismo|condicionamiento|posesion|fascinacion|trance|invocacion|majestad|telepatia|llamada|pasion"
)


def may_be_a_power(name: str) -> bool:
    """Whether a name looks like a power's, such as `Cloak of Shadows`. A Discipline has one word, unless a sorcery."""
    folded = fold(name)
    return bool(_ONE_WORD_POWER.fullmatch(folded)) or (" " in folded and not _SORCERY.search(folded))


def names_a_path(name: str) -> bool:
    return bool(_PATH.fullmatch(fold(name)))


def mentions_a_path(discipline: str) -> bool:
    """Forms with no rows for paths have them among the Disciplines, as in `Taumaturgia: Senda de la Sangre`."""
    return bool(re.search(r"\b(?:senda|path)\b", fold(discipline.partition("(")[0][:LONGEST_DETAIL])))


def is_morality(name: str) -> bool:
    return bool(find_road(name) or _ENLIGHTENMENT.search(fold(name)))


def is_magic(name: str) -> bool:
    return bool(_MAGIC_PATH.search(fold(name)))
