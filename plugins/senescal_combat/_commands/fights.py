"""Start, join, leave, show, advance and end a fight."""

from senescal import Context, Refusal, Text, command, fold, join, not_understood, phrase
from senescal_characters import Character, actor, expand_list, guarded, listed_characters, named, split_character
from senescal_combat._advancing import end_fight
from senescal_combat._defence import defend_unasked, standing_defence
from senescal_combat._encounter import Encounter, encounter_here
from senescal_combat._options import COMBATANTS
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
        end_fight(encounter_here(ctx))
        return
    characters = listed_characters(ctx, ctx.text or "todos")
    fight = ctx.find(Fight, ctx.channel)
    newcomers = [each for each in characters if not (fight and each.id in fight.present)]
    if not newcomers:
        raise Refusal(phrase("all-in-already" if characters else "nobody-to-fight"))
    begins = not fight
    if not fight:
        ctx.put(fight := Fight(), ctx.channel)
        ctx.say(phrase("fight-began"))
    for character in newcomers:
        ctx.say(_enter(Encounter(ctx, fight), character))
    if begins:
        Encounter(ctx, fight).begin_turn()


def _enter(encounter: Encounter, character: Character, value: int | None = None) -> Text:
    ctx, fight = encounter.ctx, encounter.fight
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
    encounter.join(character.id, value)
    character.in_combat, character.channel = True, ctx.channel
    late = [" ", phrase("starts-next-turn")] if fight.fighters[character.id].first_turn > fight.turn else ""
    return [phrase("initiative", name=named(character), value=value), working, late]


@command(
    "iniciativa", "init", "initiative", examples=["/iniciativa", "/iniciativa Yodok 12", "/init Yodok 12"], menu=False
)
def initiative(ctx: Context) -> None:
    if ctx.text:
        ctx.require_narrator()
    for typed in expand_list(ctx, ctx.text):
        _initiative_of(ctx, typed)


def _initiative_of(ctx: Context, typed: str) -> None:
    character, rest = split_character(ctx, typed) if typed[:1].isalpha() else (actor(ctx), typed)
    if rest and not (rest.isdecimal() and int(rest[:9]) <= HIGHEST_INITIATIVE):
        raise not_understood(rest, phrase("initiative-usage", highest=HIGHEST_INITIATIVE))
    encounter = encounter_here(ctx)
    if not rest and character.id in encounter.fight.present:
        raise Refusal(phrase("rolled-already", name=named(character)))
    ctx.say(_enter(encounter, character, int(rest[:9]) if rest else None))


@command("retirar", "remove", examples=["/retirar Guardia", "/remove Guardia"], narrator=True, menu=False)
def remove(ctx: Context) -> None:
    for character in listed_characters(ctx, ctx.text):
        encounter = encounter_here(ctx)
        encounter.fighter(character)
        ctx.say(phrase("left-the-fight", name=named(character)))
        encounter.tell_lapsed(encounter.leave(character.id))
        character.in_combat = False


@command("orden", "order", examples=["/orden", "/order"])
def order(ctx: Context) -> None:
    if ctx.text and ctx.plugin_for("/power") and _names_somebody(ctx):
        raise Refusal(phrase("order-is-a-power", name=ctx.text[:60]))
    encounter = encounter_here(ctx)
    ctx.emit(order_event(encounter))
    ctx.reply(tracker(encounter))


def _names_somebody(ctx: Context) -> bool:
    first, _, rest = ctx.text.partition(" ")
    try:
        split_character(ctx, rest if fold(first) in ("a", "sobre", "on") else ctx.text, looking=True)
    except Refusal:
        return False
    return True


@command("siguiente", "next", examples=["/siguiente", "/next"], narrator=True, menu=False)
def skip(ctx: Context) -> None:
    if ctx.text:
        raise not_understood(ctx.text, phrase("takes-nothing"))
    encounter = encounter_here(ctx)
    if attack := encounter.fight.awaited:
        defend_unasked(encounter, attack, standing_defence(ctx, encounter.character(attack.target)))
    elif acting := encounter.fight.acting:
        ctx.say(join("\n", [phrase("passes", name=encounter.names([key])) for key in acting]))
        for key in acting:
            encounter.act(key)
    else:
        ctx.reply(phrase("fight-paused"))
