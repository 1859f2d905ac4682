"""Tell whoever a fight waits for, give them buttons, and remind them with `/aviso`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from typing import Annotated, ClassVar

from senescal import Audience, Choice, Context, Record, Refusal, Text, command, fold, join, mention, numbered, phrase
from senescal.grammar import Parameter, Reading, Words
from senescal_characters import Character, choice_for, named, reference
from senescal_combat._defence import EMOJI, defence_pool, standing_defence
from senescal_combat._encounter import Encounter
from senescal_combat._fight import Attack, Fight
from senescal_combat._hooks import Moves, senescal_moves
from senescal_combat._tracker import order_line

OFFER = "combat.fight"
HIDDEN_OFFER = "combat.hidden"
TARGET_BUTTONS = numbered(12)


def waiting_on(fight: Fight) -> object:
    """A value that changes whenever the fight starts to wait for something else, or for someone else."""
    steps = [(step.by, step.manner, getattr(step, "serial", 0)) for step in fight.pending]
    # A person can press a button only once, so one who plays several fighters needs new buttons for the next.
    declined = fight.awaited.declined if fight.awaited else []
    acting = [(key, fight.fighters[key].turn.taken) for key in fight.acting]
    return fight.turn, fight.phase, steps, declined, acting, fight.offered


def moves_now(encounter: Encounter) -> list[Moves]:
    """What each fighter who has the floor is offered."""
    characters = [encounter.character(key) for key in encounter.fight.acting if not encounter.fight.awaited]
    offered = [Moves(each, _likely_targets(encounter, each)) for each in characters]
    for moves in offered:
        encounter.ctx.call_hook(senescal_moves, moves=moves)
    return offered


def names_with_mentions(encounter: Encounter, keys: Iterable[str]) -> Text:
    """The characters, each with a mention of whoever plays them."""
    characters = [encounter.character(key) for key in keys]
    players: list[Text] = [[named(each), " (", mention(each.owner), ")"] for each in characters if each.owner]
    npcs = [named(each) for each in characters if not each.owner]
    narrators = list(map(mention, encounter.ctx.narrators))
    played_by = [" (", join(", ", narrators), ")"] if narrators else ""
    return join(", ", [*players, [join(", ", npcs), played_by] if npcs else ""])


def prompt_next(encounter: Encounter, moves: list[Moves]) -> None:
    """A room is prompted for the fighters that it knows, and the Narradores in private for the hidden ones."""
    ctx, fight = encounter.ctx, encounter.fight
    hidden = {key for key in fight.present if encounter.character(key).hidden}
    order = order_line(encounter)
    lines, choices = _prompt(encounter, moves, {*fight.present} - hidden)
    if not fight.waiting_for:
        lines, choices = [phrase("fight-paused")], [Choice("🏁", phrase("button-end"), "/combate fin", ctx.narrators)]
    elif hidden.issuperset(fight.waiting_for) and ctx.audience.channel:
        lines.insert(0, phrase("narrator-has-the-floor"))
    ctx.say(join("\n", [order if fight.waiting_for else "", *lines]), place="last")
    ctx.offer(OFFER, choices, each=True, built_in=True)

    lines, choices = _prompt(encounter, moves, hidden)
    if ctx.audience.channel:  # The room is waiting for this move, so it sees it.
        choices = [replace(each, command=f"/in_public {each.command}") for each in choices]
    with ctx.speaking_to(Audience(narrators=True)) if ctx.audience.channel else nullcontext():
        if lines:
            ctx.say(join("\n", [order if ctx.audience.narrators else "", *lines]), place="last")
        ctx.offer(HIDDEN_OFFER, choices, each=True, built_in=True)


@command("in_public", hidden=True, takes="prose")
async def in_public(ctx: Context) -> None:
    ctx.audience = Audience(channel=ctx.channel)
    await ctx.run(ctx.text)


def _prompt(encounter: Encounter, moves: list[Moves], among: set[str]) -> tuple[list[Text], list[Choice]]:
    if attack := encounter.fight.awaited:
        return _defence_prompt(encounter, attack, among)
    return _action_prompt(encounter, moves, among) if encounter.fight.acting else ([], [])


def _defence_prompt(encounter: Encounter, attack: Attack, among: set[str]) -> tuple[list[Text], list[Choice]]:
    ctx, defender = encounter.ctx, encounter.character(attack.target)
    lines: list[Text] = []
    choices = []
    if defender.id in among:
        for defence in attack.legal_defences:
            if (size := defence_pool(ctx, defender, defence).size) > 0:
                label: Text = [phrase(f"button-{defence}"), f" ({size})" if defender.owner else ""]
                choices.append(choice_for(ctx, defender, EMOJI[defence], label, f"/{defence}"))
        choices.append(choice_for(ctx, defender, "🩸", phrase("button-take"), "/take"))
        if more := len(encounter.fight.orders_against(defender.id)):
            label = phrase("button-dodge-all", count=more + 1)
            choices.append(choice_for(ctx, defender, "🌀", label, "/dodge all"))
    interrupters = [key for key in encounter.may_interrupt() if key in among]
    shooters = [key for key in encounter.may_fire() if key in among]
    is_on_hold = bool(interrupters or shooters) and standing_defence(ctx, defender) != "none"
    for keys, emoji, name in ((interrupters, "✋", "interrupt"), (shooters, "🏹", "react")):
        lines += _may_step_in(encounter, keys, name, again=is_on_hold)
        choices += _buttons(encounter, keys, emoji, phrase(f"button-{name}"), f"/{name}")
    if is_on_hold:
        lines.append(phrase("defence-on-hold"))
        choices += _buttons(encounter, interrupters + shooters, "👌", phrase("button-let-pass"), "/react no")
    if defender.id in among:
        lines.append(phrase("must-defend", who=names_with_mentions(encounter, [defender.id])))
    return lines, choices


def _action_prompt(encounter: Encounter, moves: list[Moves], among: set[str]) -> tuple[list[Text], list[Choice]]:
    ctx, fight = encounter.ctx, encounter.fight
    acting, moves = (
        [key for key in fight.acting if key in among],
        [each for each in moves if each.character.id in among],
    )
    lines: list[Text] = []
    if any(each.character.condition != "ok" for each in moves):
        lines.append(phrase("fallen-in-a-tie"))
    # One button for each target. Whoever plays several of those who act presses it for the first of them.
    attacks = [(each.character, target) for each in moves if each.may_attack for target in each.targets]
    emoji_of = dict(zip(dict.fromkeys(target.id for _, target in attacks), TARGET_BUTTONS, strict=False))
    choices = [
        choice_for(
            ctx, by, emoji_of[target.id], phrase("button-attack", name=target.name), f"/attack {reference(target)}"
        )
        for by, target in attacks
        if target.id in emoji_of
    ]
    choices += [choice for each in moves for choice in each.choices]
    choices += _buttons(encounter, acting, "⏭️", phrase("button-pass"), "/pass")
    interrupters = [key for key in encounter.may_interrupt() if key not in fight.acting]
    for eligible, emoji, name in ((encounter.may_counter(), "↪️", "counter"), (interrupters, "✋", "interrupt")):
        keys = [key for key in eligible if key in among]
        lines += _may_step_in(encounter, keys, name, again=name == "counter")
        choices += _buttons(encounter, keys, emoji, phrase(f"button-{name}"), f"/{name}")
    if acting:
        lines.append(phrase("has-the-floor", who=names_with_mentions(encounter, acting), count=len(acting)))
    return lines, choices


def _may_step_in(encounter: Encounter, keys: list[str], move: str, *, again: bool) -> list[Text]:
    """Each hears of it once a turn, unless `again`. After that the button is enough."""
    turns = {key: encounter.fight.fighters[key].turn for key in keys}
    keys = [key for key in keys if again or move not in turns[key].told]
    for key in keys:
        turns[key].told = sorted({*turns[key].told, move})
    return [phrase(f"may-{move}", who=names_with_mentions(encounter, keys), count=len(keys))] if keys else []


def _buttons(encounter: Encounter, keys: list[str], emoji: str, label: Text, line: str) -> list[Choice]:
    return [choice_for(encounter.ctx, encounter.character(key), emoji, label, line) for key in keys]


def _likely_targets(encounter: Encounter, attacker: Character) -> list[Character]:
    return [each for each in encounter.enemies_of(attacker) if not each.hidden]


TIMER = "combat.fight"


class Reminders(Record):
    record_name: ClassVar[str] = "combat.Reminders"
    minutes: int = 0


def reminder_minutes(ctx: Context) -> int:
    """How long something may await a person before they are reminded, or 0."""
    return ctx.state(Reminders).minutes


def reset_reminder(encounter: Encounter, *, over: bool = False) -> None:
    ctx, fight = encounter.ctx, encounter.fight
    minutes = 0 if over or not fight.waiting_for else ctx.state(Reminders).minutes
    ctx.set_timer(TIMER, minutes * 60 or None, "/fight_reminder", built_in=True)


MINUTES_IN = {"m": 1, "h": 60, "d": 24 * 60}
LONGEST = 30 * MINUTES_IN["d"]


_UNITS = {
    "m": ("min", "minuto", "minutos", "minute", "minutes", "mins"),
    "h": ("hora", "horas", "hour", "hours", "hr", "hrs"),
    "d": ("dia", "dias", "day", "days"),
}
_MINUTES = {name: MINUTES_IN[unit] for unit, names in _UNITS.items() for name in (unit, *names)}


class Span(Parameter[int]):
    """Minutes, from `12h`, `1 hora y 30 min` or `no`."""

    label, after = phrase("a-span"), ("cada", "every", "tras", "after")

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[int]]:
        if words.starts("no", "off"):
            yield Reading(0, 1)
        spans = re.match(r"(?:\d{1,5}(?:[.,]\d{1,2})? ?[a-z]+(?: y | and | )?)+", fold(words.text()))
        parts = re.findall(r"([\d.,]+) ?([a-z]+)", spans[0]) if spans else []
        if spans and all(unit in _MINUTES for _, unit in parts):
            if (
                not 0
                < (minutes := round(sum(float(count.replace(",", ".")) * _MINUTES[unit] for count, unit in parts)))
                <= LONGEST
            ):
                raise Refusal(phrase("remind-hint"))
            yield Reading(minutes, len(Words(spans[0])))


@command("aviso", "remind", examples=["/aviso 12h", "/aviso no", "/remind 12h"], narrator=True, menu=False)
def remind(ctx: Context, minutes: Annotated[int, Span()]) -> Text | None:
    reminders = ctx.state(Reminders)
    if minutes == reminders.minutes:
        return _setting(minutes)
    reminders.minutes = minutes
    for channel, fight in ctx.states(Fight).items():
        with ctx.in_channel(channel):
            reset_reminder(Encounter(ctx, fight))
    ctx.say(_setting(minutes))
    return None


@remind.show()
def show_reminder(ctx: Context) -> Text:
    return [_setting(ctx.state(Reminders).minutes), " ", phrase("remind-hint")]


@command("fight_reminder", hidden=True)
def fight_reminder(ctx: Context) -> None:
    if fight := ctx.find(Fight, ctx.channel):
        # A Narrador may have moved the fight on in private, and it is the room that must be reminded.
        ctx.audience = Audience(channel=ctx.channel)
        encounter = Encounter(ctx, fight)
        awaited = [each for each in map(encounter.character, fight.waiting_for) if not each.away]
        for is_hidden, to in ((False, ctx.audience), (True, Audience(narrators=True))):
            if keys := [each.id for each in awaited if each.hidden == is_hidden]:
                ctx.say(phrase("reminder", who=names_with_mentions(encounter, keys)), to=to)


def _setting(minutes: int) -> Text:
    hours, rest = divmod(minutes, 60)
    span = " ".join(filter(None, [f"{hours} h" * bool(hours), f"{rest} min" * bool(rest)]))
    return phrase("remind-on", span=span) if minutes else phrase("remind-off")
