"""What a Narrador turns on and off: options, language, relay and plugins."""

from senescal import Context, Option, Refusal, Text, bold, command, fold, join, not_understood, phrase, suggest
from senescal._builtin.arguments import EVERYWHERE, switch
from senescal._host.discovery import Plugin
from senescal._host.names import usable_name
from senescal._model.tables import Rules
from senescal._words.typed import yes_or_no

LANGUAGES = {"es": ("es", "espanol", "castellano", "spanish"), "en": ("en", "ingles", "english")}


@command("regla", "rule", "reglas", "rules", examples=["/regla", "/regla dieces repiten", "/rule tens reroll"])
def rule(ctx: Context) -> Text | None:
    options = _options(ctx)
    words = fold(ctx.text).replace("=", " ").replace(":", " ").split()
    if not words:
        return join("\n", [*(_describe(ctx, each) for each in dict.fromkeys(options.values())), phrase("rule-hint")])
    if "_".join(words) in options:
        return _describe(ctx, options["_".join(words)])
    ctx.require_narrator()
    cuts = [count for count in range(1, min(len(words), 6)) if "_".join(words[:count]) in options]
    cut = cuts[-1] if cuts else max(len(words) - 1, 1)
    name = "_".join(words[:cut])
    if name not in options:
        near = suggest(name, options)
        raise Refusal(phrase("near-option", near=near) if near else phrase("no-such-option", name=name[:40]))
    option = options[name]
    ctx.state(Rules).options[ctx._host.option_key(option)] = _value(ctx, option, "_".join(words[cut:]))
    ctx.say(["⚙️ ", _describe(ctx, option)], to=None if ctx.private else EVERYWHERE)
    return None


def changed_options(ctx: Context) -> list[str]:
    changed = [each for each in dict.fromkeys(_options(ctx).values()) if ctx.option(each) != next(iter(each.values))]
    return [f"{option_name(ctx, each)} {_spelt(ctx, each, ctx.option(each))}" for each in changed]


def _options(ctx: Context) -> dict[str, Option]:
    return ctx._host.options.at(ctx._table.plugins_off)


def option_name(ctx: Context, option: Option) -> str:
    spellings = (option.english, option.name) if ctx.language == "en" else (option.name, option.english)
    return usable_name(option, spellings, _options(ctx))


def _spelt(ctx: Context, option: Option, value: str) -> str:
    return option.values[value] if ctx.language == "en" else value


def _value(ctx: Context, option: Option, word: str) -> str:
    for value, english in option.values.items():
        if word in (fold(value), fold(english)) or (
            yes_or_no(word) is not None and yes_or_no(word) == yes_or_no(value)
        ):
            return value
    values = ", ".join(_spelt(ctx, option, each) for each in option.values)
    raise not_understood(word, phrase("no-such-value", name=option_name(ctx, option), values=values))


def _describe(ctx: Context, option: Option) -> Text:
    current, about = ctx.option(option), ctx._host.message(ctx._host.options.owner(option), f"option-{option.name}")
    others = ", ".join(_spelt(ctx, option, each) for each in option.values if each != current)
    value = [bold(_spelt(ctx, option, current)), " ", phrase("rule-others", values=others)]
    return [option_name(ctx, option), ": ", value, about and [". ", about]]


@command("idioma", "language", examples=["/idioma en", "/language es"], menu=False)
def language(ctx: Context) -> Text | None:
    if not ctx.text:
        return phrase("language-now")
    if ctx.narrators:
        ctx.require_narrator()
    chosen = next((key for key, names in LANGUAGES.items() if fold(ctx.text) in names), None)
    if not chosen:
        raise not_understood(ctx.text, phrase("no-such-language"))
    ctx.state(Rules).language = chosen
    ctx.say(phrase("language-now"), to=EVERYWHERE)
    return None


@command("puente", "relay", examples=["/puente no", "/puente si", "/relay off"], menu=False)
def relay(ctx: Context) -> Text | None:
    table = ctx._scope.table
    if not ctx.text:
        return phrase("relay-on" if table.relay else "relay-off")
    ctx.require_narrator()
    table.relay = switch(ctx.text, relay.name(ctx.language))
    ctx.say(phrase("relay-on" if table.relay else "relay-off"), to=EVERYWHERE)
    return None


@command("plugins", examples=["/plugins"], menu=False)
def plugins(ctx: Context) -> Text | None:
    active = ctx._host.active
    added = {fold(plugin.name): plugin for plugin in active if not plugin.built_in}
    if not ctx.text:
        built_in = ", ".join(plugin.name for plugin in active if plugin.built_in and plugin.commands)
        lines = [_state(ctx, each) for each in added.values()]
        return join("\n", [phrase("plugins-built-in", names=built_in), *(lines or [phrase("no-added-plugins")])])
    ctx.require_narrator()
    typed, _, word = fold(ctx.text).rpartition(" ")
    if (typed or word) not in added:
        raise Refusal(phrase("no-such-plugin", name=(typed or word)[:40]))
    name = added[typed or word].name
    others = [each for each in ctx._table.plugins_off if each != name]
    ctx._table.plugins_off = others if switch(word, f"plugins {name}") else sorted([*others, name])
    ctx.say(_state(ctx, added[typed or word]), to=EVERYWHERE)
    return None


def _state(ctx: Context, plugin: Plugin) -> Text:
    if plugin.name in ctx._table.plugins_off:
        return phrase("switched-off", name=plugin.name)
    taken = ", ".join(ctx._host.names_taken(plugin))
    return join(". ", [phrase("switched-on", name=plugin.name), taken and phrase("plugin-takes", names=taken)])
