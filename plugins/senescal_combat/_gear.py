"""Weapons and armour."""

from dataclasses import dataclass

from senescal_characters import DamageKind


@dataclass(frozen=True)
class Weapon:
    """`names` is Spanish, then English, then any others. The attack is Dexterity + `ability` + `dice`.

    The damage is `attribute` + `bonus`. Traits are given by key.
    """

    names: tuple[str, ...]
    ability: str
    bonus: int
    kind: DamageKind
    attribute: str = "strength"
    ranged: bool = False
    difficulty: int = 6
    dice: int = 0


@dataclass(frozen=True)
class Armour:
    """`names` is as for a `Weapon`. `penalty` comes off Dexterity pools."""

    names: tuple[str, ...]
    rating: int
    penalty: int = 0


PUNCH = Weapon(("puñetazo", "punch", "puño", "puños", "fist"), "brawl", 0, "bashing")
WEAPONS = (
    PUNCH,
    Weapon(("patada", "kick"), "brawl", 1, "bashing", difficulty=7),
    Weapon(("mordisco", "bite", "colmillos", "fangs"), "brawl", 1, "aggravated", dice=1),
    Weapon(("garras", "claws"), "brawl", 1, "aggravated"),
    Weapon(("garras de hueso", "bone claws"), "brawl", 1, "lethal"),
    Weapon(("dentellada", "maul"), "brawl", 1, "lethal"),
    Weapon(("cuchillo", "knife"), "melee", 0, "lethal"),
    Weapon(("daga", "dagger"), "melee", 1, "lethal"),
    Weapon(("espada", "sword"), "melee", 2, "lethal"),
    Weapon(("lanza", "spear"), "melee", 2, "lethal"),
    Weapon(("espada bendita", "blessed sword"), "melee", 2, "aggravated"),
    Weapon(("hacha", "axe"), "melee", 2, "lethal"),
    Weapon(("mandoble", "greatsword"), "melee", 4, "lethal"),
    Weapon(("garrote", "club"), "melee", 2, "bashing"),
    Weapon(("maza", "mace"), "melee", 3, "bashing"),
    Weapon(("martillo", "hammer"), "melee", 4, "bashing"),
    Weapon(("jabalina", "javelin"), "athletics", 2, "lethal", ranged=True),
    Weapon(("arco", "bow"), "archery", 2, "lethal", "dexterity", ranged=True),
    Weapon(("ballesta", "crossbow"), "archery", 3, "lethal", "dexterity", ranged=True),
    Weapon(("arco largo", "longbow"), "archery", 4, "lethal", "dexterity", ranged=True),
)
ARMOURS = (
    Armour(("ropa gruesa", "heavy clothing"), 1),
    Armour(("acolchada", "padded"), 2, 1),
    Armour(("brunia", "byrnie", "brunia de malla ligera", "malla ligera", "de malla ligera", "light mail"), 2, 1),
    Armour(("compuesta", "composite"), 3, 1),
    Armour(("pesada", "heavy"), 4, 2),
    Armour(("de caballero", "knight's", "caballero", "knight"), 5, 3),
)
COMMON_NAMES = {
    "puñetazo": ("puñetazos", "fists"),
    "patada": ("patadas",),
    "mordisco": ("mordiscos",),
    "cuchillo": ("navaja",),
    "daga": ("puñal", "estilete", "dirk", "poniard", "stiletto"),
    "espada": (
        *("espada larga", "espada corta", "espada ancha", "sable", "cimitarra"),
        *("longsword", "long sword", "shortsword", "short sword", "broadsword", "sabre", "saber", "scimitar"),
    ),
    "lanza": ("pica", "lance", "pike"),
    "hacha": ("hacha de guerra", "hacha de batalla", "ax", "battleaxe", "battle axe", "hatchet"),
    "mandoble": ("espadón", "montante", "espada a dos manos", "great sword", "two-handed sword", "claymore"),
    "garrote": ("porra", "palo", "bastón", "cudgel", "staff", "quarterstaff"),
    "maza": ("mangual", "lucero del alba", "flail", "morningstar", "morning star"),
    "martillo": ("martillo de guerra", "warhammer", "war hammer"),
    "jabalina": ("venablo",),
    "arco": ("arco corto", "shortbow", "short bow"),
    "arco largo": ("long bow",),
    "ropa gruesa": ("pieles", "furs"),
    "acolchada": ("cuero", "ligera", "gambesón", "leather", "light", "gambeson"),
    "brunia": (
        "cota de malla",
        "cota de mallas",
        "cota",
        "malla",
        "mallas",
        "chain mail",
        "chainmail",
        "chain",
        "mail",
    ),
    "compuesta": ("cuero tachonado", "escamas", "brigantina", "studded leather", "scale", "scale mail", "brigandine"),
    "pesada": ("malla pesada", "malla completa", "heavy mail", "full mail"),
    "de caballero": ("placas", "completa", "arnés", "plate", "plate mail", "full plate"),
}
"""What else people call each item. They are not among its `names`, so a table can give one to an item of its own."""
