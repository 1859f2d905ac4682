"""Start, join, leave, show, push on and end a fight."""

from senescal import Context, Refusal, Text, command, fold, join, phrase
from senescal_characters import Character, actor, guarded, named, split_character, split_characters
from senescal_combat._arena import Arena, arena_here
from senescal_combat._defence import defend_unasked, standing_defence
from senescal_combat._options import COMBATANTS
from senescal_combat._referee import end_fight
from senescal_combat._rules.fight import Fight
from senescal_combat._tracker import order_event, tracker
from senescal_rolling import build_pool

HIGHEST_INITIATIVE = 999


@command(
    "combate",
    "combat",
    examples=["/combate todos, Guardia", "/combate fin", "/combat all, Guardia", "/combat end"],
    narrator=True,
    menu=False,
)
def combat(ctx: Context) -> None:
    if fold(ctx.text) in ("fin", "end", "terminar"):
        end_fight(arena_here(ctx))
        return
    cast = _cast(ctx, ctx.text or "todos")
    fight = ctx.find(Fight, ctx.channel)
    newcomers = [each for each in cast if not (fight and each.id in fight.present)]
    if not newcomers:
        raise Refusal(phrase("all-in-already" if cast else "nobody-to-fight"))
    if not fight:
        ctx.put(fight := Fight(), ctx.channel)
        ctx.say(phrase("fight-began"))
    for character in newcomers:
        ctx.say(_enter(Arena(ctx, fight), character))


def _cast(ctx: Context, text: str) -> list[Character]:
    found, text = split_characters(ctx, text)
    while text:
        more, text = split_characters(ctx, text)
        found += more
    return list({each.id: each for each in found}.values())


def _enter(arena: Arena, character: Character, value: int | None = None) -> Text:
    ctx, fight = arena.ctx, arena.fight
    if character.id not in fight.present:
        if character.in_combat:
            raise Refusal(phrase("fighting-elsewhere", name=named(character)))
        if len(fight.present) >= ctx.limit(COMBATANTS):
            raise Refusal(phrase("too-many-combatants", limit=ctx.limit(COMBATANTS)))
    working: Text = ""
    if value is None and character.id in fight.fighters:
        value = fight.fighters[character.id].initiative
    elif value is None:
        pool = build_pool(ctx, character, traits=["dexterity", "wits"], purpose="initiative")
        (die,) = ctx.dice.roll()
        value, working = max(die + pool.size, 0), guarded(ctx, character, [" (🎲 ", die, " + ", pool.working(), ")"])
    arena.join(character.id, value)
    character.in_combat, character.channel = True, ctx.channel
    late = [" ", phrase("starts-next-turn")] if fight.fighters[character.id].first_turn > fight.turn else ""
    return [phrase("initiative", name=named(character), value=value), working, late]


@command(
    "iniciativa", "init", "initiative", examples=["/iniciativa", "/iniciativa Yodok 12", "/init Yodok 12"], menu=False
)
def initiative(ctx: Context) -> None:
    if ctx.text:
        ctx.require_narrator()
    character, rest = split_character(ctx, ctx.text) if ctx.text[:1].isalpha() else (actor(ctx), ctx.text)
    if rest and not (rest.isdecimal() and int(rest[:9]) <= HIGHEST_INITIATIVE):
        raise Refusal(phrase("initiative-usage", highest=HIGHEST_INITIATIVE))
    arena = arena_here(ctx)
    if not rest and character.id in arena.fight.present:
        raise Refusal(phrase("rolled-already", name=named(character)))
    ctx.say(_enter(arena, character, int(rest[:9]) if rest else None))


@command("retirar", "remove", examples=["/retirar Guardia", "/remove Guardia"], narrator=True)
def remove(ctx: Context) -> None:
    for character in _cast(ctx, ctx.text):
        arena = arena_here(ctx)
        arena.fighter(character)
        ctx.say(phrase("left-the-fight", name=named(character)))
        arena.tell_lapsed(arena.leave(character.id))
        character.in_combat = False


@command("orden", "order", examples=["/orden", "/order"])
def order(ctx: Context) -> None:
    arena = arena_here(ctx)
    ctx.emit(order_event(arena))
    ctx.reply(tracker(arena))


@command("siguiente", "next", examples=["/siguiente", "/next"], narrator=True, menu=False)
def push_on(ctx: Context) -> None:
    if ctx.text:
        raise Refusal(phrase("takes-nothing"))
    arena = arena_here(ctx)
    if attack := arena.fight.awaited:
        defend_unasked(arena, attack, standing_defence(ctx, arena.character(attack.target)))
    elif acting := arena.fight.acting:
        ctx.say(join("\n", [phrase("passes", name=arena.names([key])) for key in acting]))
        for key in acting:
            arena.act(key)
    else:
        ctx.reply(phrase("fight-paused"))
