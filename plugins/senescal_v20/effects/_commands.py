"""`/efecto`, `/efectos` and `/levantarse`."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import count
from operator import is_
from typing import Annotated

from senescal import Context, Refusal, Text, command, fold, italic, join, not_understood, phrase, suggest
from senescal.grammar import ADD, DELETE, END, NEW, Parameter, Reading, Unclear, Words, clean_name, in_language
from senescal_characters import Character, actor, find_actor, matching_traits, named, require_able
from senescal_characters.parameters import Actors, OnlyNames, subject_of
from senescal_combat import use_action
from senescal_v20.effects._parts import described, reads_as_parts, shown
from senescal_v20.effects._records import effects_of, end_where, find_effect, known_effect, start
from senescal_v20.effects._rules import PRONE, STATES, Effect, Effects, known_states, name_of

LONGEST_NAME = 40
MOST_WORDS_IN_A_NAME = 8
_SIGNED = re.compile(r"[+\-−–]\s?\d")
_ALL = ("todo", "todos", "all")
_LINKS = ("de", "del", "la", "el", "of", "the")


class EffectText(Parameter[str]):
    """An effect's name and parts. It may stop before the `a` of `cegado a Guardia`."""

    label, free = phrase("an-effect"), True

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[str]]:
        # With nobody named, "Gaurdia cegado" must not become an effect on the sender's character.
        names_nobody = words.starts(*known_states(ctx)) or _SIGNED.match(words[0]) or words[1] == ":"
        if words.earlier or names_nobody or self._is_borne(ctx, words):
            yield Reading(words.text(), len(words))
        for end in range(1, len(words) - 1) if not words.earlier else ():
            if words[end] in ("a", "al", "sobre", "on", "to") and not matching_traits(words[end + 1]):
                yield Reading(words.text(end), end)

    def likely(self, ctx: Context, words: Words) -> list[str]:
        return [in_language(each.names, ctx.language) for each in STATES]

    def _is_borne(self, ctx: Context, words: Words) -> bool:
        own = find_actor(ctx, looking=True)
        return bool(own and (known_effect(ctx, own, words.text()) or words.starts(*_ALL) == len(words)))


class BorneEffect(EffectText):
    def likely(self, ctx: Context, words: Words) -> list[str]:
        bearer = subject_of(ctx, words)
        seen = (
            [ctx.plain(shown(ctx, bearer, each, name_of(ctx, each))) for each in effects_of(ctx, bearer)]
            if bearer
            else []
        )
        return list(filter(None, seen))


@command(
    "efecto",
    "effect",
    examples=[
        "/efecto Yodok Bendición: +2 dados a fuerza, 3 turnos",
        "/efecto Guardia cegado",
        "/effect Yodok Blessing: +2 dice to strength, 3 turns",
        "/effect Guard blinded",
    ],
    keywords=(*NEW, *ADD),
)
def effect(ctx: Context, who: Actors, text: Annotated[str, EffectText()]) -> None:
    name, colon, parts = text.partition(":")
    _set(ctx, who, *((name, parts) if colon else _without_a_colon(ctx, name, who[0])))


def _without_a_colon(ctx: Context, text: str, character: Character) -> tuple[str, str]:
    """The name and the parts. The name is a state, or else the words before the first part."""
    words = text.split()
    name_ends = 1 if fold(words[0]) in known_states(ctx) else _first_part(ctx, words, character)
    name, parts = re.sub(r"(?:,| y| and)$", "", " ".join(words[:name_ends])), " ".join(words[name_ends:])
    if fold(name) not in known_states(ctx) and (near := suggest(name, known_states(ctx))):
        raise Unclear(phrase("effect-near-state", near=near, name=name[:LONGEST_NAME]), name, [near, f"{name}:"])
    # In "Nadie cegado" the state was meant, and it would do nothing as part of a name.
    if name_ends > 1 and any(fold(word) in known_states(ctx) for word in words[1:name_ends]):
        raise not_understood(words[0], phrase("effect-needs-colon"))
    return name, re.sub(r"^(?:y|and) ", "", parts)


def _first_part(ctx: Context, words: list[str], character: Character) -> int:
    for place, word in enumerate(words[: MOST_WORDS_IN_A_NAME + 1]):
        rest = " ".join(words[place:])
        # A signed number is never left in a name, where it would do nothing. "Marca de la noche" is all name.
        continues_name = place and fold(words[place - 1]) in _LINKS
        if _SIGNED.search(word) or _SIGNED.match(rest) or (not continues_name and reads_as_parts(ctx, rest, character)):
            return place
    if _SIGNED.search(" ".join(words)):
        raise Refusal(phrase("effect-needs-colon"))
    return len(words)


def _plain_name(ctx: Context, characters: list[Character]) -> str:
    """A name for an unnamed effect. None of these characters has it, so the effect replaces nothing."""
    word = ctx.plain(phrase("effect-unnamed")).capitalize()
    names = (f"{word} {number}" if number > 1 else word for number in count(1))
    return next(name for name in names if not any(known_effect(ctx, each, name) for each in characters))


def _set(ctx: Context, characters: list[Character], name: str, parts: str) -> None:
    name = clean_name(name) or _plain_name(ctx, characters)
    if len(name) > LONGEST_NAME:
        raise Refusal(phrase("effect-name-too-long", limit=LONGEST_NAME))
    started = []
    for character in characters:
        _require_own(ctx, known_effect(ctx, character, name))
        started.append(start(ctx, character, name, parts))
        started[-1].set_by = "" if ctx.is_narrator else ctx.person.id
    told = [shown(ctx, each, made, named(each)) for each, made in zip(characters, started, strict=True)]
    place = next((number for number, each in enumerate(characters) if each.owner), 0)
    line = ["✨ ", join(", ", told), ": ", described(ctx, characters[place], started[place])]
    ctx.say(shown(ctx, characters[place], started[place], line, italic(phrase("effect-noted"))))


@effect.subcommand(*DELETE, *END)
def remove_effect(ctx: Context, who: Actors, typed: Annotated[str, BorneEffect()]) -> None:
    characters, name = who, clean_name(typed)
    if fold(name) in _ALL:
        ended = [end_where(ctx, each, lambda held: _may_end(ctx, held)) for each in characters]
    else:
        for character in characters:
            _require_own(ctx, known_effect(ctx, character, name))
        ended = [end_where(ctx, each, partial(is_, known_effect(ctx, each, name))) for each in characters]
    if not any(ended):
        raise Refusal(phrase("effect-not-there", name=name[:LONGEST_NAME]))
    if not any(each.owner for each in characters):
        ctx.reply(italic(phrase("effect-noted")))


def _may_end(ctx: Context, held: Effect) -> bool:
    return ctx.is_narrator or ctx.is_me(held.set_by)


def _require_own(ctx: Context, held: Effect | None) -> None:
    if held and not _may_end(ctx, held):
        raise Refusal(phrase("effect-not-yours"))


@command("efectos", "effects", examples=["/efectos", "/efectos Yodok", "/effects"], menu=False, shows=True)
def list_effects(ctx: Context, characters: Annotated[list[Character] | None, OnlyNames(looking=True)] = None) -> Text:
    if not characters:
        everyone = filter(None, (ctx.find(Character, key) for key in ctx.keys(Effects)))
        characters = sorted((each for each in everyone if each.channel == ctx.channel), key=lambda each: each.name)
    lines = [
        shown(ctx, character, each, [named(character), ": ", described(ctx, character, each)], as_reply=True)
        for character in characters
        for each in effects_of(ctx, character)
    ]
    anything = lines and (ctx.plain(lines) or (ctx.is_narrator and ctx.private))
    return join("\n", lines) if anything else phrase("effect-none")


effect.show()(list_effects.handler)


@command("levantarse", "stand", examples=["/levantarse", "/stand"], menu=False, takes="nothing")
def stand(ctx: Context) -> None:
    character = actor(ctx)
    if not find_effect(ctx, character, PRONE):
        raise Refusal(phrase("effect-not-prone", name=named(character)))
    require_able(ctx, character)
    use_action(ctx, character, "stand")
    end_where(ctx, character, lambda each: each.is_state and each.name == PRONE, quietly=True)
    ctx.say(phrase("effect-stands", name=named(character)))
