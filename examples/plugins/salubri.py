"""A bloodline, as data: a clan, its Discipline and three powers."""

from senescal import hookimpl
from senescal_characters import Clan, Lore, Trait
from senescal_v20.powers import Power

VALEREN = Trait(("Valeren", "Valeren"), "discipline", description=("sanar y velar", "healing and keeping watch"))
SALUBRI = Clan(
    ("Salubri", "Salubri"),
    ("auspex", "fortitude", "valeren"),
    description=("sanadores de tres ojos", "three-eyed healers"),
    weakness=("solo bebe de quien consiente", "feeds only on the willing"),
)
POWERS = [
    Power(("Leer el Pulso", "Read the Pulse"), "valeren", 1, pool="perception + empathy", difficulty="7"),
    Power(("Mano Serena", "Calm Hand"), "valeren", 2, pool="willpower", target_effect="+{n} stamina, scene"),
    Power(("Velar", "Vigil"), "valeren", 3, willpower=1, effect="+2 perception, scene"),
]


@hookimpl
def senescal_lore(lore: Lore) -> None:
    lore.traits.append(VALEREN)
    lore.clans.append(SALUBRI)


@hookimpl
def senescal_powers(powers: list[Power]) -> None:
    powers.extend(POWERS)
