"""`/equipo`: what a character carries."""

import re
from collections.abc import Iterator
from typing import Annotated

from senescal import Choice, Context, Refusal, Text, command, fold, join, not_understood, phrase
from senescal.grammar import ADD, DELETE, Parameter, Reading, Unclear, Words, clean_name
from senescal_characters import Character, actor, find_actor, guarded, is_guarded, named
from senescal_characters.parameters import OneCharacter, OwnCharacter, Shown, subject_of
from senescal_resources._hooks import ITEMS
from senescal_resources._parameters import GIVE

LONGEST_NAME = 60
MOST_OF_ONE = 999_999
_SIGNS = {"+": 1, "-": -1, "−": -1, "–": -1}
_NEXT_CHANGE = re.compile(r"[,;] ?|(?: y| and)? (?=[+−–-][0-9]+ )| (?:y|and) (?=(?:[0-9]+|una?|an?) )")


class Things(Parameter[str]):
    """Things, up to the `a` of `a Arnaut` if need be. With `marked`, they start with a sign or a number."""

    label, free = phrase("a-thing"), True

    def __init__(self, *, marked: bool = False) -> None:
        super().__init__()
        self._marked = marked

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[str]]:
        if not self._marked or words[0][0] in "+-" or words.number() is not None or words.starts("a", "an"):
            ends = [place for place in range(1, len(words)) if words[place] in ("a", "al", "to", "para")]
            yield from (Reading(words.text(end), end) for end in [len(words), *ends[:-4:-1]])

    def explain(self, ctx: Context, words: Words) -> Refusal | None:
        """`/equipo cuerda` may be a thing to add, or a name that is misspelt."""
        typed = words.text()
        return (
            Unclear(phrase("inventory-needs-sign", typed=typed[:LONGEST_NAME]), typed, [f"+1 {typed}"])
            if self._marked
            else None
        )

    def likely(self, ctx: Context, words: Words) -> list[str]:
        carrier = subject_of(ctx, words)
        return list(carrier.open_gear) if carrier and not is_guarded(ctx, carrier) else []


Carrier = Annotated[Character, OwnCharacter(not_after=("de", "del", "con", "of", "from", "with"))]
Thing = Annotated[str, Things()]


@command(
    "equipo",
    "inventory",
    "inventario",
    examples=[
        *("/equipo", "/equipo +3 antorcha", "/equipo -1 antorcha", "/equipo dar Arnaut antorcha"),
        *("/inventory +3 torch", "/inventory Arnaut"),
    ],
    menu=False,
)
def inventory(ctx: Context, who: Carrier, things: Annotated[str, Things(marked=True)]) -> None:
    changes: list[Text] = []
    sign = 1
    for part in filter(None, _NEXT_CHANGE.split(" ".join(things.split()))):
        sign = _SIGNS.get(part[0], sign)
        typed, count = _read_item(part[1:] if part[0] in _SIGNS else part)
        name = _change(ctx, who, typed, sign * count)
        changes.append(["+" if sign > 0 else "−", count, " ", name, " → ", _in_sight(ctx, who).get(name, 0)])
    ctx.say(["🎒 ", named(who), ": ", guarded(ctx, who, join(", ", changes), phrase("sheet-changed"))])


@inventory.subcommand(*ADD, "coger", "take")
def add(ctx: Context, who: Carrier, things: Thing) -> None:
    inventory.handler(ctx, who, things)


@inventory.subcommand(*DELETE, "soltar", "drop")
def remove(ctx: Context, who: Carrier, things: Thing) -> None:
    inventory.handler(ctx, who, f"-{things.lstrip('-')}")


@inventory.subcommand(*GIVE, "entregar")
def give(
    ctx: Context,
    *,
    who: Annotated[Character | None, OwnCharacter(not_after=("a", "al", "to", "de", "del", "of"))] = None,
    taker: Annotated[Character, OneCharacter(not_after=("de", "del", "con", "of", "from", "with"), after=["para"])],
    thing: Thing,
) -> None:
    giver, (typed, count) = who or find_actor(ctx), _read_item(thing)
    if ctx.is_narrator and not (giver and (_carried_as(giver, typed) or _only_one_with(giver, typed))):
        line = f"/{inventory.name(ctx.language)} {taker.name} +{count} {typed}"
        ctx.ask_to_choose(
            phrase("inventory-nobody-carries", item=typed), [Choice("👉", line, line, ctx.narrators)], built_in=True
        )
    if taker is (giver := giver or actor(ctx)):
        raise Refusal(phrase("not-oneself"))
    name = _change(ctx, giver, typed, -count)
    _change(ctx, taker, name, count)
    # A player knows what their character hands over or is handed. Between NPCs it is as secret as their sheets.
    what = _counted(name, count)
    if not (giver.owner or taker.owner):
        what = guarded(ctx, giver, what, phrase("inventory-something"))
    ctx.say(phrase("inventory-given", name=named(giver), other=named(taker), what=what))


@inventory.subcommand("revelar", "reveal", "sacar", "enseñar")
def bring_out(ctx: Context, who: Carrier, thing: Thing) -> None:
    typed, _ = _read_item(thing)
    if not who.concealed.pop(name := _carried_as(who, typed) or _only_one_with(who, typed) or "", 0):
        raise Refusal(phrase("inventory-not-concealed", name=named(who), item=typed))
    ctx.make_public()
    ctx.say(phrase("inventory-brought-out", name=named(who), what=_counted(name, who.gear[name])))


def _in_sight(ctx: Context, character: Character) -> dict[str, int]:
    return character.open_gear if ctx.audience.channel else character.gear


@inventory.show()
def show_inventory(ctx: Context, who: Shown) -> None:
    for character in who:
        shown = (
            character.gear if ctx.private and (ctx.is_narrator or ctx.is_me(character.owner)) else character.open_gear
        )
        things = [
            [_counted(name, count), " 🤫" * (count > character.open_gear.get(name, 0))] for name, count in shown.items()
        ]
        carried = join(", ", things) or phrase("inventory-empty")
        ctx.reply(["🎒 ", named(character), ": ", guarded(ctx, character, carried, phrase("numbers-hidden"))])


def _read_item(text: str) -> tuple[str, int]:
    """`2 antorchas`, `dos antorchas`, `2 x antorcha` or `la antorcha`."""
    words = Words(text)
    count = words.number()
    skipped = (
        words.starts("el", "la", "los", "las", "mi", "a", "an", "the", "my") if count is None else 1 + (words[1] == "x")
    )
    name = clean_name(words.after(skipped).text()).strip(" .")
    if count == 0 or not any(map(str.isalpha, name)):
        raise not_understood(text, phrase("missing", what=phrase("a-thing")))
    if len(name) > LONGEST_NAME:
        raise Refusal(phrase("inventory-name-too-long", limit=LONGEST_NAME))
    return name, count or 1


def _change(ctx: Context, character: Character, typed: str, change: int) -> str:
    """Add or take so many, and return the item's name as the sheet spells it."""
    name = _carried_as(character, typed) or (change < 0 and _only_one_with(character, typed)) or typed
    held = character.gear.get(name, 0)
    if held + change < 0:
        short = phrase("inventory-short", name=named(character), item=name, held=_in_sight(ctx, character).get(name, 0))
        raise Refusal(guarded(ctx, character, short, phrase("inventory-lacks", name=named(character))))
    if held + change > MOST_OF_ONE:
        raise Refusal(phrase("out-of-range", name=name, low=0, high=MOST_OF_ONE))
    if not held and len(character.gear) >= ctx.limit(ITEMS):
        raise Refusal(phrase("inventory-full", name=named(character), limit=ctx.limit(ITEMS)))
    character.gear[name] = held + change
    if not character.gear[name]:
        del character.gear[name]
    # What is got or used in secret stays out of the room's count. In a room, what the room knows of goes first.
    hidden = character.concealed.pop(name, 0) + (change if character.owner and not ctx.audience.channel else 0)
    if (hidden := min(hidden, held + change)) > 0:
        character.concealed[name] = hidden
    return name


def _carried_as(character: Character, typed: str) -> str | None:
    """The carried item that this names, whatever its case, accents and number."""
    same = [name for name in character.gear if _stems(name) == _stems(typed)]
    return next((name for name in same if fold(name) == fold(typed)), same[0] if same else None)


def _only_one_with(character: Character, typed: str) -> str | None:
    """`carta` is the `carta del obispo` of someone who has no other, and `key` their `iron key`."""
    wanted = _stems(typed)
    found = [name for name in character.gear if wanted in (_stems(name)[: len(wanted)], _stems(name)[-len(wanted) :])]
    return found[0] if len(found) == 1 else None


def _stems(name: str) -> list[str]:
    return [word.removesuffix("s").removesuffix("e").replace("z", "c") for word in fold(name).split()]


def _counted(name: str, count: int) -> Text:
    return name if count == 1 else [name, " ×", count]
