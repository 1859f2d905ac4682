"""Tell whoever a fight now waits for, and give them buttons."""

from collections.abc import Iterable

from senescal import Choice, Text, join, mention, phrase
from senescal_characters import Character, choice_for, named, reference
from senescal_combat._arena import Arena
from senescal_combat._defence import EMOJI, defence_pool, legal_defences, standing_defence
from senescal_combat._rules.fight import Attack, Fight

OFFER = "combat.fight"
TARGET_BUTTONS = [f"{digit}\ufe0f\u20e3" for digit in "123"]


def waiting_on(fight: Fight) -> object:
    """Equal for two states that wait for the same thing from the same people."""
    steps = [(step.by, step.manner, getattr(step, "serial", 0)) for step in fight.pending]
    # A person can press a button only once, so one who plays several fighters needs new buttons for the next.
    declined = fight.awaited.declined if fight.awaited else []
    return fight.turn, fight.phase, steps, declined, [(key, fight.fighters[key].turn.taken) for key in fight.acting]


def summons(arena: Arena, keys: Iterable[str]) -> Text:
    """The characters, each with a mention of whoever plays them."""
    cast = [arena.character(key) for key in keys]
    players: list[Text] = [[named(each), " (", mention(each.owner), ")"] for each in cast if each.owner]
    npcs, narrators = [named(each) for each in cast if not each.owner], list(map(mention, arena.ctx.narrators))
    return join(", ", [*players, npcs and [join(", ", npcs), [" (", join(", ", narrators), ")"] if narrators else ""]])


def hand_over(arena: Arena, *, new_round: bool) -> None:
    ctx, fight = arena.ctx, arena.fight
    if attack := fight.awaited:
        lines, choices = _answers(arena, attack)
    elif fight.acting:
        lines, choices = _actions(arena, new_round=new_round)
    else:
        lines, choices = [phrase("fight-paused")], [Choice("🏁", phrase("button-end"), "/combate fin", ctx.narrators)]
    ctx.say(join("\n", lines))
    ctx.offer(OFFER, choices, each=True)


def _answers(arena: Arena, attack: Attack) -> tuple[list[Text], list[Choice]]:
    ctx, defender = arena.ctx, arena.character(attack.target)
    choices = []
    label: Text
    for defence in legal_defences(attack):
        if (size := defence_pool(ctx, defender, defence).size) > 0:
            label = [phrase(f"button-{defence}"), f" ({size})" if defender.owner else ""]
            choices.append(choice_for(ctx, defender, EMOJI[defence], label, f"/{defence}"))
    choices.append(choice_for(ctx, defender, "🩸", phrase("button-take"), "/take"))
    lines = [phrase("must-dodge" if attack.weapon.ranged else "must-defend", who=summons(arena, [defender.id]))]
    interrupters, shooters = arena.may_interrupt(), arena.may_fire()
    for keys, emoji, name in ((interrupters, "✋", "interrupt"), (shooters, "🏹", "react")):
        lines += [phrase(f"may-{name}", who=summons(arena, keys), count=len(keys))] if keys else []
        choices += [choice_for(ctx, arena.character(key), emoji, phrase(f"button-{name}"), f"/{name}") for key in keys]
    if (interrupters or shooters) and standing_defence(ctx, defender) != "none":
        lines.append(phrase("defence-on-hold"))
        label = phrase("button-let-pass")
        choices += [choice_for(ctx, arena.character(key), "👌", label, "/react no") for key in interrupters + shooters]
    return lines, choices


def _actions(arena: Arena, *, new_round: bool) -> tuple[list[Text], list[Choice]]:
    ctx, fight = arena.ctx, arena.fight
    cast = [arena.character(key) for key in fight.acting]
    when = [phrase("round", turn=fight.turn, phase=fight.phase), " "] if new_round else ""
    lines: list[Text] = [["▶️ ", when, phrase("has-the-floor", who=summons(arena, fight.acting), count=len(cast))]]
    targets = _likely_targets(arena, cast[0]) if len(cast) == 1 else []
    choices = [
        choice_for(ctx, cast[0], emoji, phrase("button-attack", name=each.name), f"/attack {reference(each)}")
        for emoji, each in zip(TARGET_BUTTONS, targets, strict=False)
    ]
    choices += [choice_for(ctx, each, "⏭️", phrase("button-pass"), "/pass") for each in cast]
    interrupters = [key for key in arena.may_interrupt() if key not in fight.acting]
    for keys, emoji, name in ((arena.may_counter(), "↪️", "counter"), (interrupters, "✋", "interrupt")):
        lines += [phrase(f"may-{name}", who=summons(arena, keys), count=len(keys))] if keys else []
        choices += [choice_for(ctx, arena.character(key), emoji, phrase(f"button-{name}"), f"/{name}") for key in keys]
    return lines, choices


def _likely_targets(arena: Arena, attacker: Character) -> list[Character]:
    """Players face NPCs if there are any. With more than a few, typing the name is quicker."""
    others = [
        arena.character(key) for key in arena.fight.present if key != attacker.id and not arena.character(key).hidden
    ]
    foes = [each for each in others if bool(each.owner) != bool(attacker.owner)] or others
    standing = [each for each in foes if arena.can_act(each.id)]
    return standing if len(standing) <= len(TARGET_BUTTONS) else []
