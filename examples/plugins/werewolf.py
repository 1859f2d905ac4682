"""Whoever has Rage is a werewolf: they spend it to hit harder, and soak aggravated damage."""

from senescal import Context, Refusal, Text, command, hookimpl
from senescal_characters import Lore, Trait, named, rating
from senescal_characters.parameters import Actor
from senescal_combat import Soak
from senescal_v20.effects import set_effect

OFF_BY_DEFAULT = True


@hookimpl
def senescal_lore(lore: Lore) -> None:
    lore.traits.append(Trait(("Rabia", "Rage"), "resource"))


@command("rabia", "rage")
def rage(ctx: Context, who: Actor) -> None:
    """Gasta un punto de Rabia: +2 de Fuerza durante la escena."""
    if not who.points("rage"):
        raise Refusal(["A ", named(who), " no le queda Rabia."])
    who.set_points("rage", who.points("rage") - 1)
    set_effect(ctx, who, "Furia", "+2 strength, scene", voluntary=True)


@command("aullar", "howl")
def howl(ctx: Context, who: Actor) -> Text:
    """Recupera toda la Rabia."""
    who.set_points("rage", who.dots("rage"))
    return [named(who), " aúlla a la luna."]


@hookimpl
def senescal_soak(ctx: Context, soak: Soak) -> None:
    if soak.kind == "aggravated" and soak.character.dots("rage"):
        soak.add(rating(ctx, soak.character, "stamina").value, "piel de lobo")
