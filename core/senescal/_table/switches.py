"""What a Narrador turns on and off: options, language, relay and plugins."""

from senescal._engine.context import Context
from senescal._engine.events import Refusal
from senescal._engine.seating import Rules
from senescal._host.declarations import Option, command
from senescal._table.asking import EVERYWHERE, switch
from senescal._words.text import Text, bold, join, phrase
from senescal._words.typed import fold, suggest, yes_or_no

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
    ctx.state(Rules).options[option.name] = _value(ctx, option, "_".join(words[cut:]))
    ctx.say(["⚙️ ", _describe(ctx, option)], to=None if ctx.private else EVERYWHERE)
    return None


def changed_options(ctx: Context) -> list[str]:
    changed = [each for each in dict.fromkeys(_options(ctx).values()) if ctx.option(each) != next(iter(each.values))]
    return [f"{_name(ctx, each)} {_spelt(ctx, each, ctx.option(each))}" for each in changed]


def _options(ctx: Context) -> dict[str, Option]:
    host, off = ctx._stage.work.engine.host, ctx._stage.table.plugins_off
    return {name: option for name, option in host.options.items() if host.owners[option].name not in off}


def _name(ctx: Context, option: Option) -> str:
    return option.english if ctx.language == "en" else option.name


def _spelt(ctx: Context, option: Option, value: str) -> str:
    return option.values[value] if ctx.language == "en" else value


def _value(ctx: Context, option: Option, word: str) -> str:
    for value, english in option.values.items():
        if word in (fold(value), fold(english)) or (
            yes_or_no(word) is not None and yes_or_no(word) == yes_or_no(value)
        ):
            return value
    values = ", ".join(_spelt(ctx, option, each) for each in option.values)
    raise Refusal(phrase("no-such-value", name=_name(ctx, option), values=values))


def _describe(ctx: Context, option: Option) -> Text:
    current, key = ctx.option(option), f"option-{option.name}"
    others = ", ".join(_spelt(ctx, option, each) for each in option.values if each != current)
    about = [". ", phrase(key)] if key in ctx._stage.work.engine.host.catalogues else ""
    return [_name(ctx, option), ": ", bold(_spelt(ctx, option, current)), f" ({others})", about]


@command("idioma", "language", examples=["/idioma en", "/language es"])
def language(ctx: Context) -> Text | None:
    if not ctx.text:
        return phrase("language-now")
    if ctx.narrators:
        ctx.require_narrator()
    chosen = next((key for key, names in LANGUAGES.items() if fold(ctx.text) in names), None)
    if not chosen:
        raise Refusal(phrase("no-such-language"))
    ctx.state(Rules).language = chosen
    ctx.say(phrase("language-now"), to=EVERYWHERE)
    return None


@command("puente", "relay", examples=["/puente no", "/puente si", "/relay off"])
def relay(ctx: Context) -> Text | None:
    table = ctx._stage.table
    if not ctx.text:
        return phrase("relay-on" if table.relay else "relay-off")
    ctx.require_narrator()
    table.relay = switch(ctx.text, relay.name(ctx.language))
    ctx.say(phrase("relay-on" if table.relay else "relay-off"), to=EVERYWHERE)
    return None


@command("plugins", examples=["/plugins"])
def plugins(ctx: Context) -> Text | None:
    stage = ctx._stage
    active = stage.work.engine.host.active
    added = {fold(plugin.name): plugin.name for plugin in active if not plugin.built_in}
    if not ctx.text:
        built_in = ", ".join(plugin.name for plugin in active if plugin.built_in and plugin.commands)
        lines = [_state(ctx, name) for name in added.values()]
        return join("\n", [phrase("plugins-built-in", names=built_in), *(lines or [phrase("no-added-plugins")])])
    ctx.require_narrator()
    typed, _, word = fold(ctx.text).rpartition(" ")
    if (typed or word) not in added:
        raise Refusal(phrase("no-such-plugin", name=(typed or word)[:40]))
    name = added[typed or word]
    others = [each for each in stage.table.plugins_off if each != name]
    stage.table.plugins_off = others if switch(word, f"plugins {name}") else sorted([*others, name])
    ctx.say(_state(ctx, name), to=EVERYWHERE)
    return None


def _state(ctx: Context, name: str) -> Text:
    return phrase("switched-off" if name in ctx._stage.table.plugins_off else "switched-on", name=name)
