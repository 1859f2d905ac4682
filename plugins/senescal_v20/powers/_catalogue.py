"""The powers that a table knows: find one by name, list them with `/poderes`, and add the table's own."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Annotated, Any, ClassVar

from senescal import (
    Context,
    Limit,
    Prepared,
    Record,
    Refusal,
    Text,
    bold,
    code,
    command,
    fold,
    hookimpl,
    hookspec,
    italic,
    join,
    numbered,
    phrase,
)
from senescal.grammar import (
    DELETE,
    NEW,
    FreeText,
    Named,
    NewName,
    Number,
    Wording,
    Words,
    did_you_mean,
    in_language,
    near_name,
)
from senescal_characters import (
    Character,
    Trait,
    actor,
    choice_for,
    find_actor,
    find_trait,
    is_guarded,
    matching_traits,
    named,
)
from senescal_characters.parameters import OnlyNames, TraitName
from senescal_resources import read_power
from senescal_v20.effects import is_effect_part
from senescal_v20.powers._ratings import MOST_BUTTONS, discipline_name, has_power, name_of, summary
from senescal_v20.powers._rules import BORROWED, CURRENT_WILLPOWER, EASIEST, HARDEST, Power, built_in, key_of, terms

MOST_WORDS = 8
MOST_NAMED = 5
_ARTICLE = re.compile(r"^(?:el|la|los|las|the|a)_")


class OwnPowers(Record):
    """The powers that this table's Narrador has added or replaced, by key."""

    record_name: ClassVar[str] = "v20.powers.OwnPowers"
    powers: dict[str, Power] = {}


class NewPower(Prepared):
    """A power that a Narrador has added, by its key. It moves to `OwnPowers` as soon as it is not hidden."""

    record_name: ClassVar[str] = "v20.powers.NewPower"
    power: Power


@hookimpl
def senescal_finish(ctx: Context) -> None:
    for key, (_, new) in ctx.changes(NewPower).items():
        if new and not new.hidden:
            ctx.state(OwnPowers).powers[key] = new.power
            ctx.delete(NewPower, key)


def show_power(ctx: Context, power: Power) -> None:
    """A power that a room sees used is hidden no longer."""
    if ctx.audience.channel and (new := ctx.find(NewPower, power._key)) and new.power == power:
        new.hidden = False


@hookspec
def senescal_powers(ctx: Context, powers: list[Power]) -> None:
    """Appends powers. One replaces an earlier one that has the same first name."""


def known_powers(ctx: Context, words: Words | None = None) -> dict[str, Power]:
    """By key: the built-in ones, then the plugins', then the table's.
    In a room, a Narrador reaches a hidden one only by `words` that start with its whole name.
    """
    ctx.call_hook(senescal_powers, powers=(powers := list(built_in())))
    new = {
        key: each.power
        for key, each in ctx.states(NewPower).items()
        if ctx.knows(each) or (ctx.is_narrator and words and words.starts(key, *each.power.names))
    }
    return {power._key: power for power in powers} | ctx.state(OwnPowers).powers | new


def powers_of(ctx: Context, trait: Trait) -> list[Power]:
    """Those of a Discipline, in the order in which a bare level finds them."""
    keys = {trait.key, BORROWED.get(trait.key)}
    return [power for power in known_powers(ctx).values() if discipline_key(power) in keys]


def discipline_key(power: Power) -> str:
    known = [trait for trait in matching_traits(power.discipline) if trait.group == "discipline"]
    return known[0].key if known else key_of(power.discipline)


def _bare(name: str) -> str:
    return _ARTICLE.sub("", key_of(name))


def by_name(ctx: Context) -> dict[str, list[Power]]:
    """By each name, with no leading article. A few names belong to two powers."""
    index: dict[str, list[Power]] = {}
    for power in known_powers(ctx).values():
        for name in dict.fromkeys(map(_bare, power.names)):
            index.setdefault(name, []).append(power)
    return index


def called(index: dict[str, list[Power]], name: str) -> list[Power]:
    """Those that have this name. First come those that have it as typed, article and all."""
    return sorted(index.get(_bare(name), []), key=lambda power: key_of(name) not in map(key_of, power.names))


class PowerName(Named[Power]):
    """Any power by its whole name, and the character's own by a start. A few names belong to two: theirs counts."""

    label = phrase("a-power")

    def entries(self, ctx: Context, words: Words) -> list[tuple[Sequence[str], Power]]:
        user = find_actor(ctx, looking=True)
        spelt = [
            ((each.names[0], each.names[:2][-1], *each.names[2:], each._key, *map(_without_article, each.names)), each)
            for each in known_powers(ctx, words).values()
        ]
        named = [(names, each) for names, each in spelt if words.starts(*names)]
        return [*named, *((names, each) for names, each in spelt if user and has_power(user, each))]

    def explain(self, ctx: Context, words: Words) -> Refusal | None:
        names = {name: each for each in known_powers(ctx).values() for name in each.names}
        near = near_name(words, names)
        return did_you_mean(words.text(near.length), name_of(ctx, names[near.names[0]])) if near.names else None

    def likely(self, ctx: Context, words: Words) -> list[str]:
        """A list of an NPC's own would give its level away."""
        return [] if is_guarded(ctx, actor(ctx, looking=True)) else list(super().likely(ctx, Words("")))


def _without_article(name: str) -> str:
    return _bare(name).replace("_", " ")


Discipline = Annotated[
    Trait, TraitName("discipline", only=True, label=phrase("a-discipline"), after=("disciplina", "discipline"))
]
Level = Annotated[int, Number(1, 10, label=phrase("a-level"), after=("nivel", "level"))]
AnyPower = Annotated[Power, PowerName()]


def power_meant(
    ctx: Context, character: Character, discipline: Trait, level: int, power: Power | None, rest: str = ""
) -> Power:
    """`dominación 1`, `dominación orden`, or `dominación` alone. `rest` goes after the power in a button's line."""
    if power and (power not in powers_of(ctx, discipline) or level not in (0, power.level)):
        raise Refusal(
            phrase("powers-is-another", power=name_of(ctx, power), trait=discipline_name(ctx, power), level=power.level)
        )
    return power or (
        _by_number(ctx, character, discipline, level) if level else _only_power(ctx, character, discipline, rest)
    )


def _only_power(ctx: Context, character: Character, trait: Trait, rest: str) -> Power:
    """The one power of a Discipline that the character has. If there are several, they are offered."""
    known = powers_of(ctx, trait)
    own = [power for power in known if has_power(character, power)]
    if own[1:]:
        # A list of an NPC's own would give its level away.
        offered = (known if is_guarded(ctx, character) else own)[:MOST_NAMED]
        choices = [
            choice_for(ctx, character, emoji, in_language(each.names, ctx.language), line_for(each, rest))
            for emoji, each in zip(numbered(len(offered)), offered, strict=True)
        ]
        ctx.ask_to_choose(phrase("powers-which-level", trait=trait.name(ctx.language)), choices, built_in=True)
    return own[0] if own else _by_number(ctx, character, trait, 1)


def line_for(power: Power, rest: str) -> str:
    """The command that a button runs to use this power."""
    return f"/power {power._key} {rest}"


def _by_number(ctx: Context, character: Character, trait: Trait, level: int) -> Power:
    read_power(ctx, character, f"{trait.spanish} {level}")
    if found := next((power for power in powers_of(ctx, trait) if power.level == level), None):
        return found
    if ctx.plugin_for(trait.english) not in (None, "v20.powers"):
        raise Refusal(phrase("powers-own-command", command=code("/" + fold(trait.name(ctx.language)))))
    raise Refusal(phrase("powers-no-entry", trait=trait.name(ctx.language), level=level))


@hookimpl
def senescal_wordings() -> list[Wording]:
    """A Discipline or a built-in power, typed as a command."""
    disciplines = {trait for power in built_in() for trait in matching_traits(power.discipline)}
    names = [name for trait in disciplines for name in (trait.spanish, trait.english)]
    names += [name for power in built_in() for name in power.names]
    return [Wording(_without_article(name), f"/power {name}") for name in sorted(set(names))]


class DisciplineName(Named[str]):
    """A Discipline's key. A table's own need not be on any sheet yet."""

    label = phrase("a-discipline")

    def entries(self, ctx: Context, words: Words) -> list[tuple[Sequence[str], str]]:
        spelt = {key_of(power.discipline): [power.discipline] for power in known_powers(ctx).values()}
        traits = [each for name in (*spelt, words[0]) for each in matching_traits(name) if each.group == "discipline"]
        spelt |= {each.key: [each.spanish, each.english] for each in traits}
        return [(names, BORROWED.get(key, key)) for key, names in spelt.items()]


@command("poderes", "powers", examples=["/poderes", "/poderes dominación", "/powers", "/powers dominate"], shows=True)
def list_powers(
    ctx: Context,
    discipline: Annotated[str, DisciplineName()] = "",
    who: Annotated[list[Character] | None, OnlyNames(looking=True)] = None,
) -> None:
    everything = sorted(known_powers(ctx).values(), key=lambda power: (discipline_name(ctx, power), power.level))
    if discipline and not (everything := [power for power in everything if discipline_key(power) == discipline]):
        raise Refusal(phrase("powers-no-entries", trait=matching_traits(discipline)[0].name(ctx.language)))
    if discipline and not who:
        character = find_actor(ctx, looking=True)
        ctx.reply(_listed(ctx, everything, described=True))
        if character and not is_guarded(ctx, character):
            _offer(ctx, character, everything)
        return
    characters = who or [actor(ctx, looking=True)]
    for character in characters:
        if private := is_guarded(ctx, character):
            ctx.require_narrator()
        powers = [power for power in everything if has_power(character, power)]
        if len(characters) > 1:
            ctx.reply(
                ["✨ ", named(character), ": ", ", ".join(name_of(ctx, each) for each in powers) or "—"],
                private=private,
            )
        elif powers:
            ctx.reply([_listed(ctx, powers, described=False), "\n", italic(phrase("powers-hint"))], private=private)
            _offer(ctx, character, powers)
        else:
            ctx.reply(phrase("powers-none", name=named(character)), private=private)


def _listed(ctx: Context, powers: list[Power], *, described: bool) -> Text:
    lines: list[Text] = []
    for discipline, group in groupby(powers, lambda power: discipline_name(ctx, power)):
        lines.append(["✨ ", bold(discipline)])
        for power in group:
            description = in_language(power.description, ctx.language) if described else ""
            lines += [summary(ctx, power), italic(description) if description else ""]
    return join("\n", lines)


def _offer(ctx: Context, character: Character, powers: list[Power]) -> None:
    """`/poderes Disciplina` reaches those that get no button here."""
    usable = [power for power in powers if has_power(character, power)]
    choices = [
        choice_for(ctx, character, emoji, name_of(ctx, power), f"/power {power._key}")
        for emoji, power in zip(numbered(MOST_BUTTONS), usable, strict=False)
    ]
    ctx.offer(f"v20.powers.list {character.id}", choices, each=True, built_in=True)


OWN_POWERS = Limit("own_powers", 200)
RESIST = ("resistir", "resist")
LONGEST_TEXT = 300
MOST_TERMS = 4
_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ '’-]){1,39}")
_DISCIPLINE = re.compile(rf"(?P<name>{_NAME.pattern}) ?(?P<level>[1-9]|10)")
_WILLPOWER = re.compile(r"(10|\d) ?(?:de )?(?:fdv|wp|willpower|(?:fuerza de )?voluntad)")
_DIFFICULTY = re.compile(r"(?:dificultad|difficulty|diff?|d(?=[ \d]))[.:]? ?(\w.*)")
_RESISTED = re.compile(r"(?:contra|against|vs) (.+)")


def define(
    ctx: Context,
    name: Annotated[str, NewName(40, needs_colon=True)],
    body: Annotated[str, FreeText(phrase("powers-parts"))],
) -> None:
    first, *parts = body.split(",")
    discipline, words = _DISCIPLINE.fullmatch(first.strip()), fold(name).replace("-", " ").split()
    if not (discipline and _NAME.fullmatch(name)) or words[MOST_WORDS:] or words[0] in (*NEW, *DELETE, *RESIST):
        raise Refusal(phrase("powers-new-takes"))
    if max(len(body), len(ctx.comment)) > LONGEST_TEXT:
        raise Refusal(phrase("powers-too-long", limit=LONGEST_TEXT))
    own_traits = list({trait.key: trait for each in ctx.states(Character).values() for trait in each.own}.values())
    fields = _read_parts(ctx, [part for part in map(fold, parts) if part], own_traits)
    power = Power((name,), _discipline(ctx, discipline["name"].strip(), own_traits), int(discipline["level"]), **fields)
    if ctx.comment:
        power = replace(power, description=(ctx.comment,))
    if earlier := called(by_name(ctx), name):
        replaced = max(earlier, key=lambda each: each.discipline == power.discipline)
        power = replace(power, names=replaced.names, description=power.description or replaced.description)
    own = {*ctx.state(OwnPowers).powers, *ctx.keys(NewPower)}
    if power._key not in own and len(own) >= ctx.limit(OWN_POWERS):
        raise Refusal(phrase("powers-too-many", limit=ctx.limit(OWN_POWERS)))
    ctx.prepare(NewPower(name=name_of(ctx, power), power=power), power._key)
    ctx.say(
        ["📜 ", discipline_name(ctx, power), " ", summary(ctx, power), [" · ", power.effect] if power.effect else ""]
    )


def delete(ctx: Context, name: Annotated[str, FreeText(phrase("a-power"))]) -> None:
    own, hidden = ctx.state(OwnPowers).powers, [key for key, each in ctx.states(NewPower).items() if ctx.knows(each)]
    if not (found := next((each for each in called(by_name(ctx), name) if each._key in (*own, *hidden)), None)):
        raise Refusal(phrase("powers-not-own", name=name[:40]))
    if found._key in hidden:
        ctx.delete(NewPower, found._key)
    else:
        del own[found._key]
    ctx.say(phrase("powers-deleted", power=name_of(ctx, found)))


def _discipline(ctx: Context, name: str, own_traits: list[Trait]) -> str:
    """The name to store a Discipline under. One that no sheet has yet is kept as typed."""
    found = matching_traits(name, own_traits)
    if disciplines := [trait for trait in found if trait.group == "discipline"]:
        return _stored(disciplines[0], own_traits)
    if found:
        raise Refusal(phrase("not-a-discipline", trait=found[0].name(ctx.language)))
    return name


def _read_parts(ctx: Context, parts: list[str], own_traits: list[Trait]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    effect = []
    for part in parts:
        if cost := _WILLPOWER.fullmatch(part):
            fields["willpower"] = int(cost[1])
        elif difficulty := _DIFFICULTY.fullmatch(part):
            fields["difficulty"] = _difficulty(ctx, difficulty[1])
        elif resisted := _RESISTED.fullmatch(part):
            fields["resisted"] = _sum(ctx, resisted[1], [])
        elif is_effect_part(ctx, part):
            effect.append(part)
        elif "pool" in fields or re.search(r"\d", part):
            raise Refusal(phrase("powers-unclear", text=part[:40]))
        else:
            fields["pool"] = _sum(ctx, part, own_traits)
    if "pool" not in fields and fields.keys() & {"difficulty", "resisted"}:
        raise Refusal(phrase("powers-needs-pool"))
    rules = ("either", "aimed") if "resisted" in fields else ("either",)
    return fields | {"effect": ", ".join(effect), "target_effect": ", ".join(effect), "rules": rules}


def _difficulty(ctx: Context, text: str) -> str:
    """A number, or a sum of the target's traits, in which Willpower is what they have left."""
    if text.isdecimal() and not EASIEST <= int(text) <= HARDEST:
        raise Refusal(phrase("bad-difficulty"))
    listed = [term if term.isdecimal() else _sum(ctx, term, []) for term in terms(text)]
    return " + ".join(CURRENT_WILLPOWER if term == "willpower" else term for term in listed)


def _sum(ctx: Context, text: str, own_traits: list[Trait]) -> str:
    if not 1 <= len(terms(text)) <= MOST_TERMS:
        raise Refusal(phrase("powers-unclear", text=text[:40]))
    own = {trait.key: trait for trait in own_traits}
    return " + ".join(_stored(own.get(key_of(term)) or find_trait(ctx, term), own_traits) for term in terms(text))


def _stored(trait: Trait, own_traits: list[Trait]) -> str:
    return trait.spanish if trait in own_traits else trait.key
