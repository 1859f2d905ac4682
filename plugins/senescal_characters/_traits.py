"""Every trait that the game knows, and the names that people call it by."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from senescal import fold, suggest
from senescal_characters._lineage import ROADS

Group = Literal["attribute", "ability", "virtue", "rating", "discipline", "background"]
SHORTEST_PREFIX = 3


@dataclass(frozen=True, slots=True)
class Trait:
    """Something with dots. `key` is what a sheet stores, and `section` is where a sheet shows it."""

    key: str
    group: Group
    section: str
    spanish: str
    english: str
    aliases: tuple[str, ...] = ()

    def name(self, language: str) -> str:
        """Its name in `es` or `en`."""
        return self.english if language == "en" else self.spanish


# Each is Spanish/English, then any other names.
_SECTIONS: dict[tuple[Group, str], str] = {
    ("attribute", "physical"): "Fuerza/Strength/Fue/Str, Destreza/Dexterity/Des, Resistencia/Stamina/Res/Sta",
    ("attribute", "social"): "Carisma/Charisma/Car, Manipulación/Manipulation/Man, Apariencia/Appearance/Apa",
    ("attribute", "mental"): "Percepción/Perception/Per, Inteligencia/Intelligence/Int, Astucia/Wits/Ast",
    ("ability", "talents"): """
        Alerta/Alertness, Atletismo/Athletics, Callejeo/Streetwise, Consciencia/Awareness, Empatía/Empathy,
        Esquivar/Dodge, Expresión/Expression, Intimidación/Intimidation, Liderazgo/Leadership, Pelea/Brawl,
        Prestidigitación/Legerdemain, Subterfugio/Subterfuge""",
    ("ability", "skills"): """
        Armas de Fuego/Firearms, Artesanía/Crafts/Pericias, Comercio/Commerce, Conducir/Drive,
        Equitación/Ride/Montar, Etiqueta/Etiquette, Interpretación/Performance, Latrocinio/Larceny/Seguridad,
        Pelea con Armas/Melee/Armas C.C./Armas CaC/Armas Cuerpo a Cuerpo, Sigilo/Stealth, Supervivencia/Survival,
        Tiro con Arco/Archery/Arquería, Trato con Animales/Animal Ken/T.c. Animales/Trato c. Animales""",
    ("ability", "knowledges"): """
        Academicismo/Academics, Ciencias/Science, Enigmas/Enigmas, Finanzas/Finance, Informática/Computer,
        Investigación/Investigation, Leyes/Law, Medicina/Medicine, Ocultismo/Occult, Política/Politics,
        Sabiduría Popular/Hearth Wisdom, Senescal/Seneschal, Tecnología/Technology, Teología/Theology""",
    ("discipline", "disciplines"): """
        Animalismo/Animalism, Auspex/Auspex, Celeridad/Celerity, Dementación/Dementation, Dominación/Dominate,
        Extinción/Quietus, Fortaleza/Fortitude, Mortis/Mortis, Nigromancia/Necromancy, Obtenebración/Obtenebration,
        Ofuscación/Obfuscate, Potencia/Potence, Presencia/Presence, Protean/Protean, Quimerismo/Chimerstry,
        Serpentis/Serpentis, Taumaturgia/Thaumaturgy, Vicisitud/Vicissitude""",
    ("background", "backgrounds"): """
        Aliados/Allies, Contactos/Contacts, Criados/Retainers, Dominio/Domain, Estatus/Status/Posición, Fama/Fame,
        Influencia/Influence, Mentor/Mentor, Rebaño/Herd, Recursos/Resources""",
    ("virtue", "virtues"): """
        Conciencia/Conscience, Convicción/Conviction, Autocontrol/Self-Control, Instinto/Instinct, Coraje/Courage""",
    ("rating", "ratings"): "Fuerza de Voluntad/Willpower/FdV/Voluntad/WP, Humanidad/Humanity/Camino/Senda/Road/Path",
}
SECTIONS = (*(section for _, section in _SECTIONS), "other")
_OWN_SECTIONS = {"discipline": "disciplines", "background": "backgrounds"}


def key_of(name: str) -> str:
    return re.sub(r"[\W_]+", "_", fold(name)).strip("_")


@lru_cache(4096)
def _squeezed(name: str) -> str:
    return re.sub(r"[\W_]+", "", fold(name))


def _known() -> Iterable[Trait]:
    for (group, section), listed in _SECTIONS.items():
        for entry in listed.split(","):
            spanish, english, *aliases = entry.strip().split("/")
            yield Trait(key_of(english), group, section, spanish, english, tuple(aliases))


TRAITS = {trait.key: trait for trait in _known()}
_NAMES = {name: trait for trait in TRAITS.values() for name in (trait.spanish, trait.english, *trait.aliases)}
_BY_NAME = {_squeezed(name): trait for name, trait in _NAMES.items()}
_ROAD_NAMES = {_squeezed(name) for road in ROADS for name in (road.spanish, road.english)}


def own_trait(name: str, group: Group = "ability") -> Trait:
    return Trait(key_of(name), group, _OWN_SECTIONS.get(group, "other"), name, name)


def exact_trait(name: str, own: Iterable[Trait] = ()) -> Trait | None:
    wanted = _squeezed(name)
    return next((trait for trait in own if _squeezed(trait.spanish) == wanted), None) or _BY_NAME.get(wanted)


def matching_traits(name: str, own: Iterable[Trait] = ()) -> list[Trait]:
    """The trait with this very name or, failing that, all whose names start so. `own` adds a sheet's own traits."""
    own, wanted = list(own), _squeezed(name)
    if exact := exact_trait(name, own):
        return [exact]
    if wanted in _ROAD_NAMES:
        return [TRAITS["humanity"]]
    if len(wanted) < SHORTEST_PREFIX:
        return []
    named = [*_BY_NAME.items(), *((_squeezed(trait.spanish), trait) for trait in own)]
    return list(dict.fromkeys(trait for known, trait in named if known.startswith(wanted)))


def near_trait(name: str, own: Iterable[Trait] = ()) -> Trait | None:
    """The trait that this is probably a misspelling of."""
    names = {known: trait for known, trait in _NAMES.items() if len(known) > SHORTEST_PREFIX}
    names |= {trait.spanish: trait for trait in own}
    return names.get(suggest(name, names) or "")
