"""What a Narrador sets for the table: options, language, time zone, relay and plugins."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated

from senescal import Context, Option, Refusal, Text, bold, command, fold, join, phrase, suggest
from senescal._builtin.arguments import EVERYWHERE
from senescal._engine.context import scope_of
from senescal._engine.scope import Scope
from senescal._grammar.parameters import FreeText
from senescal._host.discovery import Plugin
from senescal._host.names import usable_name
from senescal._model.tables import Rules
from senescal._model.timers import Timer, next_time
from senescal._text.typed import time_zone_named, time_zones
from senescal.grammar import Named, OneOf, Unclear, Words

Language = Annotated[
    str, OneOf({"es": ("es", "es", "español", "castellano", "spanish"), "en": ("en", "en", "inglés", "english")})
]


class OptionName(Named[Option]):
    label = phrase("a-rule")

    def entries(self, ctx: Context, words: Words) -> list[tuple[Sequence[str], Option]]:
        return [
            (_spellings(option_name(ctx, each), option_name(ctx, each), name), each)
            for name, each in _options(ctx).items()
        ]


class OptionValue(Named[str]):
    label, whole = phrase("a-value"), True

    def entries(self, ctx: Context, words: Words) -> list[tuple[Sequence[str], str]]:
        option, also = words.earlier.get("option"), {"si": ("on", "true"), "no": ("off", "false")}
        values = option.values.items() if option else ()
        return [([*_spellings(value, english), *also.get(fold(value), ())], value) for value, english in values]


class AddedPlugin(Named[Plugin]):
    label = phrase("a-plugin")

    def entries(self, ctx: Context, words: Words) -> list[tuple[Sequence[str], Plugin]]:
        return [([each.name], each) for each in scope_of(ctx).attempt.host.active if not each.built_in]

    def explain(self, ctx: Context, words: Words) -> Refusal:
        return super().explain(ctx, words) or Refusal(phrase("no-such-plugin", name=words.text(1)[:40]))


def _spellings(*names: str) -> list[str]:
    return [*names, *(name.replace("_", " ") for name in names)]


@command("regla", "rule", "reglas", "rules", examples=["/regla", "/regla dieces repiten", "/rule tens reroll"])
def rule(ctx: Context, option: Annotated[Option, OptionName()], value: Annotated[str, OptionValue()]) -> None:
    ctx.require_narrator()
    ctx.state(Rules).options[scope_of(ctx).attempt.host.option_key(option)] = value
    ctx.say(["⚙️ ", _describe(ctx, option)], to=None if ctx.private else EVERYWHERE)


@rule.show()
def show_rules(ctx: Context, option: Annotated[Option | None, OptionName()] = None) -> Text:
    if option:
        return _describe(ctx, option)
    return join("\n", [*(_describe(ctx, each) for each in dict.fromkeys(_options(ctx).values())), phrase("rule-hint")])


def changed_options(ctx: Context) -> list[str]:
    changed = [each for each in dict.fromkeys(_options(ctx).values()) if ctx.option(each) != next(iter(each.values))]
    return [f"{option_name(ctx, each)} {_spelt(ctx, each, ctx.option(each))}" for each in changed]


def _options(ctx: Context) -> dict[str, Option]:
    return scope_of(ctx).attempt.host.options.at(scope_of(ctx).plugins_off)


def option_name(ctx: Context, option: Option) -> str:
    spellings = (option.english, option.name) if ctx.language == "en" else (option.name, option.english)
    return usable_name(option, spellings, _options(ctx))


def _spelt(ctx: Context, option: Option, value: str) -> str:
    return option.values[value] if ctx.language == "en" else value


def _describe(ctx: Context, option: Option) -> Text:
    current, about = (
        ctx.option(option),
        scope_of(ctx).attempt.host.message(
            scope_of(ctx).attempt.host.options.owner(option), f"option-{fold(option.name)}"
        ),
    )
    others = ", ".join(_spelt(ctx, option, each) for each in option.values if each != current)
    value = [bold(_spelt(ctx, option, current)), " ", phrase("rule-others", values=others)]
    return [option_name(ctx, option), ": ", value, about and [". ", about]]


@command("idioma", "language", examples=["/idioma en", "/language es"], menu=False)
def language(ctx: Context, chosen: Language) -> None:
    if ctx.narrators:
        ctx.require_narrator()
    ctx.state(Rules).language = chosen
    ctx.say(phrase("language-now"), to=EVERYWHERE)


@language.show()
def show_language(ctx: Context) -> Text:
    return phrase("language-now")


@command("puente", "relay", examples=["/puente no", "/puente si", "/relay off"], menu=False)
def relay(ctx: Context, on: bool) -> None:
    ctx.require_narrator()
    scope_of(ctx).table.relay = on
    ctx.say(show_relay(ctx), to=EVERYWHERE)


@relay.show()
def show_relay(ctx: Context) -> Text:
    return phrase("relay-on" if scope_of(ctx).table.relay else "relay-off")


@command("plugins", examples=["/plugins"], menu=False)
def plugins(ctx: Context, plugin: Annotated[Plugin, AddedPlugin()], on: bool) -> None:
    ctx.require_narrator()
    table = scope_of(ctx).table
    if scope_of(ctx).attempt.host.is_only_a_network(plugin):
        raise Refusal(phrase("plugin-is-a-network", name=plugin.name))
    table.plugins_off = sorted({*table.plugins_off, plugin.name} - ({plugin.name} if on else set()))
    table.plugins_on = sorted({*table.plugins_on, plugin.name} - (set() if on else {plugin.name}))
    ctx.say(_state(scope_of(ctx), plugin), to=EVERYWHERE)


@plugins.show()
def show_plugins(ctx: Context) -> Text:
    host = scope_of(ctx).attempt.host
    active = [each for each in host.active if not host.is_only_a_network(each)]
    built_in = ", ".join(plugin.name for plugin in active if plugin.built_in and plugin.commands)
    lines = [_state(scope_of(ctx), each) for each in active if not each.built_in]
    return join("\n", [phrase("plugins-built-in", names=built_in), *(lines or [phrase("no-added-plugins")])])


def _state(scope: Scope, plugin: Plugin) -> Text:
    if plugin.name in scope.plugins_off:
        return phrase("switched-off", name=plugin.name)
    taken = ", ".join(scope.attempt.host.names_taken(plugin))
    return join(". ", [phrase("switched-on", name=plugin.name), taken and phrase("plugin-takes", names=taken)])


@command("zona", "timezone", examples=["/zona", "/zona Madrid", "/timezone Europe/London"], menu=False)
def time_zone(ctx: Context, city: Annotated[str, FreeText(phrase("a-city"))]) -> None:
    ctx.require_narrator()
    if not (zone := time_zone_named(city)):
        near = time_zones().get(suggest(fold(city[:40]), time_zones()) or "", "Europe/Madrid")
        raise Unclear(phrase("no-such-time-zone", name=city[:40], near=near), city, [near])
    ctx.state(Rules).time_zone = zone
    for timer in ctx.states(Timer).values():
        if timer.repeat:
            timer.due = next_time(timer.repeat, ctx.now, scope_of(ctx).time_zone)
    ctx.say(_current(ctx), to=None if ctx.private else EVERYWHERE)


@time_zone.show()
def show_time_zone(ctx: Context) -> Text:
    return [_current(ctx), " ", phrase("time-zone-hint")]


def _current(ctx: Context) -> Text:
    zone = scope_of(ctx).time_zone
    return phrase("time-zone-now", zone=zone.key, time=f"{datetime.fromtimestamp(ctx.now, zone):%H:%M}")
