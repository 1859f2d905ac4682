"""Rules that other V20 tables use in place of the house's: rolled damage, and ones that cancel nothing."""

from senescal import Context, Option, Text, dice, hookimpl, join, phrase
from senescal_characters import guarded, named, rating
from senescal_combat import Blow, Soak
from senescal_rolling import Pool

__all__: list[str] = []

DAMAGE = Option("daño", "damage", {"fijo": "fixed", "tirado": "rolled"})
ONES = Option("unos", "ones", {"restan": "cancel", "no_restan": "harmless"})
DIFFICULTY = 6


@hookimpl
def senescal_pool(ctx: Context, pool: Pool) -> None:
    if ctx.option(ONES) == "no_restan":
        pool.ones_cancel = False


@hookimpl
def senescal_soak(ctx: Context, soak: Soak) -> None:
    if ctx.option(DAMAGE) == "tirado":
        character, soak.armour_counts = soak.character, True
        if character.kind != "vampire" and soak.kind == "bashing":
            soak.add(rating(ctx, character, "stamina").value, character.trait("stamina").name(ctx.language))


# It goes first, so that an added plugin's hook can change the levels that were rolled.
@hookimpl(tryfirst=True)
def senescal_damage(ctx: Context, blow: Blow) -> None:
    if ctx.option(DAMAGE) != "tirado":
        return
    victim, dealt, lines = blow.soak.character, blow.raw, list[Text]()
    if blow.attacker:
        dealt, faces = _roll(ctx, blow.raw - 1)  # The first success of the margin only makes the attack hit.
        lines.append(guarded(ctx, blow.attacker, phrase("variants-damage", count=dealt, faces=faces)))
    soaked, faces = _roll(ctx, blow.soak.total if dealt else 0)
    is_halved = victim.kind == "vampire" and blow.soak.kind == "bashing"
    blow.levels = max(dealt - soaked, 0) // (2 if is_halved else 1)
    soak = phrase("variants-soak", name=named(victim, strong=False), count=soaked, faces=faces)
    lines.append(guarded(ctx, victim, [soak, phrase("variants-halved") if is_halved else ""]) if dealt else "")
    blow.working = join("\n", lines)


def _roll(ctx: Context, size: int) -> tuple[int, Text]:
    """These dice are no pool, so nothing adds to them, a 1 cancels nothing and they cannot botch."""
    faces = sorted(ctx.dice.roll(size), reverse=True) if size > 0 else []
    hits = sum(face >= DIFFICULTY for face in faces)
    return hits, join(" ", [dice(faces[:hits], "success"), dice(faces[hits:])]) if faces else "—"
