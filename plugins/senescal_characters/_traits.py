"""What a trait is, and the names of the built-in ones."""

import re
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from senescal import fold
from senescal.grammar import in_language

Group = Literal["attribute", "ability", "virtue", "rating", "discipline", "background", "resource"]
_USUAL_SECTIONS = {"discipline": "disciplines", "background": "backgrounds", "resource": "ratings"}


@dataclass(frozen=True, slots=True)
class Trait:
    """Something with dots. `names` is Spanish, English and any others."""

    names: tuple[str, ...]
    group: Group
    _: KW_ONLY
    section: str = ""
    """Where a sheet shows it."""
    description: tuple[str, ...] = ()
    key: str = ""
    """What a sheet stores it under. It comes from the English name."""

    def __post_init__(self) -> None:
        if isinstance(self.names, list):  # A trait must be hashable.
            object.__setattr__(self, "names", tuple(self.names))
        object.__setattr__(self, "key", self.key or key_of(self.english))
        object.__setattr__(self, "section", self.section or _USUAL_SECTIONS.get(self.group, "other"))

    def name(self, language: str) -> str:
        """Its name in `es` or `en`."""
        return in_language(self.names, language)

    @property
    def spanish(self) -> str:
        return self.name("es")

    @property
    def english(self) -> str:
        return self.name("en")

    @property
    def aliases(self) -> tuple[str, ...]:
        return self.names[2:]


# Each is Spanish/English, then any other names.
BUILT_IN_NAMES: dict[tuple[Group, str], str] = {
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
SECTIONS = (*(section for _, section in BUILT_IN_NAMES), "other")


def key_of(name: str) -> str:
    return re.sub(r"[\W_]+", "_", fold(name)).strip("_")


def own_trait(name: str, group: Group = "ability") -> Trait:
    return Trait((name,), group)
