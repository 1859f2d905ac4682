"""The order of a fight at a glance: for people, as an event and in `/resumen`."""

from senescal import Audience, Context, Event, Recap, Text, hookimpl, italic, join, phrase, secret
from senescal_characters import health_line, marks, named
from senescal_combat._encounter import Encounter
from senescal_combat._fight import Fight

MOST_IN_A_LINE = 5


class Order(Event):
    type: str = "order"
    turn: int
    phase: int
    acting: list[str]
    awaiting: list[str]
    initiative: dict[str, int]


def order_event(encounter: Encounter, *, over: bool = False) -> Order:
    fight = encounter.fight
    names = {} if over else {key: encounter.character(key).name for key in fight.present}
    return Order(
        audience=Audience(narrators=True) if any(encounter.character(key).hidden for key in names) else None,
        turn=fight.turn,
        phase=fight.phase,
        acting=[names[key] for key in fight.acting if key in names],
        awaiting=[names[key] for key in fight.awaiting if key in names],
        initiative={name: fight.fighters[key].value for key, name in names.items()},
    )


def order_line(encounter: Encounter) -> Text:
    """The turn and its order, with whoever acts in bold. A long one starts with them."""
    fight = encounter.fight
    order = [key for key in sorted(fight.present, key=lambda key: -fight.fighters[key].value) if encounter.can_act(key)]
    order = [key for key in order if not encounter.is_unseen(key)]
    start = next((place for place, key in enumerate(order) if key in fight.acting), 0) if order[MOST_IN_A_LINE:] else 0
    shown = [*order[start:], *order[:start]][:MOST_IN_A_LINE]
    names = [named(encounter.character(key), strong=key in fight.acting) for key in shown]
    when = phrase("round", turn=fight.turn, phase=fight.phase)
    return italic(join(": ", [when, join(" › ", [*names, "…" if order[MOST_IN_A_LINE:] else ""])]))


def tracker(encounter: Encounter) -> Text:
    fight = encounter.fight
    order = sorted(fight.present, key=lambda key: -fight.fighters[key].value)
    waited = fight.waiting_for
    lines: list[Text] = [phrase("tracker-title", turn=fight.turn, phase=fight.phase)]
    for key in order:
        line = _line(encounter, key, waited)
        lines.append(secret(line) if encounter.is_unseen(key) else line)
    if attack := fight.awaited:
        lines.append(
            phrase("tracker-awaits", name=encounter.names([attack.target]), attacker=encounter.names([attack.by]))
        )
    return join("\n", [*lines, "" if waited else phrase("tracker-paused")])


def _line(encounter: Encounter, key: str, waited: list[str]) -> Text:
    fight, fighter, character = encounter.fight, encounter.fight.fighters[key], encounter.character(key)
    if key in waited:
        mark = "▸"
    elif not encounter.can_act(key):
        mark = "✗"
    else:
        mark = "·" if fight.has_actions(key) else "✓"
    turn, actions = fighter.turn, fighter.turn.declared + fighter.turn.extra
    notes = [
        phrase("tracker-actions", taken=turn.taken, declared=actions) if actions > 1 else "",
        phrase("tracker-delayed") if turn.delayed_to is not None and not turn.interrupted else "",
        phrase("tracker-next-turn") if fighter.first_turn > fight.turn else "",
        phrase("tracker-readied") if fighter.readied else "",
        health_line(encounter.ctx, character, boxes=False) if character.wounds or character.condition != "ok" else "",
    ]
    return join(
        " · ",
        [
            [mark, " ", fighter.value, " ", named(character, strong=key in waited)],
            *notes,
            *marks(encounter.ctx, character),
        ],
    )


@hookimpl
def senescal_recap(ctx: Context, recap: Recap) -> None:
    for channel in ctx.keys(Fight):
        if not (recap.overview or channel == ctx.channel):
            continue
        encounter = Encounter(ctx, fight := ctx.state(Fight, channel))
        key = "recap-fight-defends" if fight.awaiting else "recap-fight-acts"
        line = phrase(key, turn=fight.turn, who=encounter.waited_names())
        is_theirs = recap.overview or any(_plays(ctx, encounter.character(each).owner) for each in fight.waiting_for)
        (recap.awaited if is_theirs else recap.ongoing).append(line)


def _plays(ctx: Context, owner: str) -> bool:
    return ctx.is_me(owner) if owner else ctx.is_narrator
