"""The parts of an effect in words: read in either language, and written in the table's."""

import re
from collections.abc import Callable
from functools import cache, partial

from senescal import Context, Refusal, Text, bold, check_data, fold, hookimpl, join, phrase, secret
from senescal.grammar import in_language
from senescal_characters import Character, check_trait, find_trait, guarded, matching_traits, read_damage_kind
from senescal_combat import find_weapon
from senescal_v20._common import MOST_POINTS
from senescal_v20.effects._rules import EVERY_POOL, Duration, Effect, Parts, State, name_of, senescal_states, state_of

MOST_PARTS = 20
MOST_WORDS = 40
LONGEST_PART = 9
_DURATIONS: dict[Duration, str] = {
    "roll": r"(?:una|1|la proxima|la siguiente) tirada|(?:one|1|a|next) roll",
    "scene": r"(?:(?:una|la|esta|toda la) )?escena|(?:(?:a|one|the|this) )?scene"
    r"|hasta el fin(?:al)? de la escena|until the end of the scene",
    "night": r"(?:(?:una|la|esta|toda la) )?noche|(?:(?:a|one|the|this|all) )?night"
    r"|hasta (?:el |que )?(?:amanecer|alba|amanezca)|(?:until|till) (?:the )?(?:dawn|sunrise)",
    "always": r"(?:para )?siempre|permanente|always|permanent|forever",
}
_SIGNED = r"(?P<points>[+-] ?\d{1,4})"
_ON = r"(?: (?:a|al|a la|en|para|de|to|on|for) (?P<trait>.+))?"
_EVERYTHING = r"todo|todas(?: las tiradas)?|las tiradas|everything|all(?: rolls)?"
_DIFFICULTY = r"(?:dificultad|dif|difficulty|diff)"
_WHAT = r"(?P<what>[^\W\d][^\d+]*?)"
_BY_FIRE = r"(?P<fire> (?:de|por|by|of) (?:fuego|fire))?"
_EACH_TURN = r"(?:por|cada|al|per|each|a) turno?"
_SOAK, _DAMAGE, _FIRE = ("absorcion", "soak"), ("dano", "damage"), ("fuego", "fire", "sol", "sun")


class _TooLarge(Refusal):
    """It is a part, but its number is over the limit."""


def read_parts(ctx: Context, text: str, character: Character | None, start: Parts | None = None) -> Parts:
    reader = _Reader(ctx, character, start or Parts())
    pieces = [each.strip() for each in re.split(r"[,;\n]| y | and ", fold(text)) if each.strip()]
    if len(pieces) > MOST_PARTS:
        raise Refusal(phrase("effect-too-many-parts", limit=MOST_PARTS))
    for piece in pieces:
        for part in _run_together(ctx, piece, character) or [piece]:
            if not reader.take(part):
                raise Refusal(phrase("effect-unclear", text=part[:40]))
    return reader.parts


def _run_together(ctx: Context, piece: str, character: Character | None) -> list[str] | None:
    """The parts that follow one another with no commas, each as long as it can be. None if it holds anything else."""
    words = piece.split()

    def is_part(text: str) -> bool:
        try:
            return _Reader(ctx, character, Parts()).take(text)
        except Refusal as refusal:
            return isinstance(refusal, _TooLarge)

    @cache
    def parts_from(start: int) -> list[str] | None:
        if start == len(words):
            return []
        for end in range(min(len(words), start + LONGEST_PART), start, -1):
            if is_part(part := " ".join(words[start:end])) and (rest := parts_from(end)) is not None:
                return [part, *rest]
        return None

    return parts_from(0) if len(words) <= MOST_WORDS else None


def is_effect_part(ctx: Context, text: str) -> bool:
    """Whether the text reads as parts of an effect."""
    return reads_as_parts(ctx, text, None)


def reads_as_parts(ctx: Context, text: str, character: Character | None) -> bool:
    try:
        read_parts(ctx, text, character)
    except Refusal:
        return False
    return True


class _Reader:
    def __init__(self, ctx: Context, character: Character | None, parts: Parts) -> None:
        self._ctx, self._character, self.parts = ctx, character, parts

    def take(self, piece: str) -> bool:
        piece = re.sub(r"^(?:durante|por|for|during) ", "", piece)
        forms: dict[str, Callable[[re.Match[str]], object]] = {
            r"(?P<points>\d{1,4}|un|one|a) (?:turnos?|turns?)": self._turns,
            rf"{_SIGNED} ?(?:dados?|dice|die|d){_ON}": self._dice,
            rf"{_SIGNED}(?: (?:a|en|para|to|on|for) (?P<trait>{_EVERYTHING}))?": self._dice,
            rf"{_SIGNED} (?:de |a la |to )?{_DIFFICULTY}{_ON}": self._difficulty,
            rf"{_DIFFICULTY} ?{_SIGNED}{_ON}": self._difficulty,
            rf"(?P<points>\d{{1,4}}) (?:de )?(?:dano )?(?P<what>\w+)(?: damage)?{_BY_FIRE} {_EACH_TURN}": self._harm,
            r"(?:ignora|sin|ignores?|no) (?:las )?(?:heridas|wounds)": lambda _: self._set(ignores_wounds=True),
            r"no actua|no puede actuar|cannot act|can't act|does not act": lambda _: self._set(cannot_act=True),
            r"(?:arma|weapon):? (?P<what>.+)": lambda found: self._set(
                weapon=find_weapon(self._ctx, found["what"]).names[0]
            ),
            rf"{_WHAT} ?{_SIGNED}": self._change,
            rf"{_SIGNED} (?:de |a |al |a la |en |to )?{_WHAT}": self._change,
            rf"{_WHAT}(?: a | to | ?= ?| )(?P<points>\d{{1,4}})": self._fix,
        }
        for duration, pattern in _DURATIONS.items():
            if re.fullmatch(pattern, piece):
                return self._set(lasts=duration, turns=0)
        return any(
            (found := re.fullmatch(pattern, piece)) and read(found) is not False for pattern, read in forms.items()
        )

    def _set(self, **fields: object) -> bool:
        self.parts = self.parts.model_copy(update=fields)
        return True

    def _turns(self, found: re.Match[str]) -> bool:
        turns = int(found["points"]) if found["points"].isdecimal() else 1
        return turns > 0 and self._set(lasts="turns", turns=turns)

    def _dice(self, found: re.Match[str]) -> None:
        self.parts.dice[self._key(found["trait"])] = _points(found)

    def _difficulty(self, found: re.Match[str]) -> None:
        self.parts.difficulty[self._key(found["trait"])] = _points(found)

    def _harm(self, found: re.Match[str]) -> bool:
        burns = found["what"] in _FIRE
        kind = "aggravated" if burns else read_damage_kind(found["what"])
        return kind is not None and self._set(harm=_points(found), harm_kind=kind, fire=burns or bool(found["fire"]))

    def _change(self, found: re.Match[str]) -> None:
        if re.fullmatch(_EVERYTHING, found["what"]):
            self.parts.dice[EVERY_POOL] = _points(found)
        elif found["what"] in (*_SOAK, *_DAMAGE):
            self._set(**{"soak" if found["what"] in _SOAK else "damage": _points(found)})
        else:
            self.parts.raises[self._key(found["what"])] = _points(found)

    def _fix(self, found: re.Match[str]) -> bool:
        if not matching_traits(found["what"], self._character.own if self._character else ()):
            return False
        self.parts.sets[self._key(found["what"])] = _points(found)
        return True

    def _key(self, name: str | None) -> str:
        if not name or re.fullmatch(_EVERYTHING, name):
            return EVERY_POOL
        return find_trait(self._ctx, name, self._character).key


def _points(found: re.Match[str]) -> int:
    if abs(points := int(found["points"].replace(" ", ""))) > MOST_POINTS:
        raise _TooLarge(phrase("effect-too-large", text=found[0][:40], limit=MOST_POINTS))
    return points


def shown(
    ctx: Context, character: Character, effect: Effect, text: Text, otherwise: Text = "", *, as_reply: bool = False
) -> Text:
    """`text`, for whoever may know of the effect. A reply is read only where it was asked for."""
    if effect.known_to is not None:
        alone = ctx.private if as_reply else not ctx.audience.channel and ctx.audience.people == (ctx.person.id,)
        if not (alone and any(map(ctx.is_me, effect.known_to))):
            return secret(text, otherwise)
    return text if state_of(ctx, effect).public and not character.hidden else guarded(ctx, character, text, otherwise)


def label(ctx: Context, character: Character, effect: Effect) -> Text:
    """The name that the working of a roll shows for it. A secret effect is just called an effect."""
    return shown(ctx, character, effect, name_of(ctx, effect), phrase("effect-unnamed"))


def mark(ctx: Context, character: Character, effect: Effect) -> Text:
    turns = f" ({effect.parts.turns})" if effect.parts.lasts == "turns" else ""
    return shown(ctx, character, effect, [name_of(ctx, effect), turns])


def described(ctx: Context, character: Character, effect: Effect) -> Text:
    parts, state = effect.parts, state_of(ctx, effect)
    rules = [
        *(phrase(f"effect-forbids-{kind}") for kind in state.forbids if kind in ("attack", "run", "ranged")),
        phrase("effect-only-escapes") if "escape" in state.allows_only else "",
        phrase("effect-loses-actions") if state.loses_actions else "",
        phrase("effect-attackers", count=state.attackers) if state.attackers else "",
        phrase(f"effect-no-defence-{state.no_defence}") if state.no_defence else "",
    ]
    lasts = phrase(f"effect-lasts-{parts.lasts}", count=parts.turns)
    does = [*_changes(ctx, character, parts), *rules]
    return [bold(name_of(ctx, effect)), " (", join(", ", [*does, lasts]), ")"]


def _changes(ctx: Context, character: Character, parts: Parts) -> list[Text]:
    def trait(key: str) -> str:
        return next((each.name(ctx.language) for each in matching_traits(key, character.own)), key)

    def on(key: str) -> Text:
        return key and [" ", phrase("effect-on", name=trait(key))]

    weapon = find_weapon(ctx, parts.weapon).names if is_known_weapon(ctx, parts.weapon) else ()
    harm = phrase(f"effect-harm-{'fire' if parts.fire else parts.harm_kind}", count=parts.harm)
    return [
        *([phrase("effect-dice", points=_signed(dice), count=abs(dice)), on(key)] for key, dice in parts.dice.items()),
        *([phrase("effect-difficulty", points=_signed(steps)), on(key)] for key, steps in parts.difficulty.items()),
        *(f"{trait(key)} {_signed(points)}" for key, points in parts.raises.items()),
        *(f"{trait(key)} {points}" for key, points in parts.sets.items()),
        phrase("effect-soak", points=_signed(parts.soak)) if parts.soak else "",
        phrase("effect-damage", points=_signed(parts.damage)) if parts.damage else "",
        phrase("effect-ignores-wounds") if parts.ignores_wounds else "",
        phrase("effect-cannot-act") if parts.cannot_act else "",
        phrase("effect-weapon", name=in_language(weapon, ctx.language)) if weapon else "",
        harm if parts.harm else "",
    ]


def is_known_weapon(ctx: Context, name: str) -> bool:
    """A table may delete its own weapon while an effect still names it."""
    try:
        return bool(name and find_weapon(ctx, name))
    except Refusal:
        return False


def _signed(points: int) -> str:
    return f"{points:+}".replace("-", "−")


def check_parts(ctx: Context, text: str) -> None:
    """For `check_data`. It refuses a text that does not read as parts of an effect."""
    read_parts(ctx, text, None)


@hookimpl
def senescal_check(ctx: Context) -> None:
    ctx.call_hook(senescal_states, states=(states := list[State]()))
    for state in states:
        check_data(ctx, state, parts=partial(check_parts, ctx), spent_by=lambda keys: list(map(check_trait, keys)))
