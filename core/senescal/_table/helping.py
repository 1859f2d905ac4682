"""`/ayuda`, made from what the plugins declare."""

from senescal._engine.comings_and_goings import first_steps
from senescal._engine.context import Context
from senescal._engine.events import Refusal
from senescal._engine.running import commands_at, unknown
from senescal._host.declarations import Command, command
from senescal._host.discovery import Plugin
from senescal._host.help import description, examples
from senescal._words.text import Text, bold, code, italic, join, phrase
from senescal._words.typed import fold, suggest


@command("ayuda", "help", examples=["/ayuda", "/ayuda deshacer", "/help undo"])
def show_help(ctx: Context) -> Text:
    wanted = fold(ctx.text).lstrip("/!").partition(" ")[0]
    if not wanted:
        return _contents(ctx)
    if wanted in ("forzar", "force"):
        return phrase("about-forcing")
    listed = {name: each for name, each in commands_at(ctx._stage).items() if not each.hidden}
    topics = [plugin for plugin in _plugins(ctx) if wanted in (fold(plugin.name), fold(ctx.plain(_title(ctx, plugin))))]
    pages = [_topic(ctx, plugin) for plugin in topics] + ([_page(ctx, listed[wanted])] if wanted in listed else [])
    if not pages:
        near = suggest(wanted, listed)
        raise Refusal(phrase("help-near", near=near)) if near else unknown(ctx._stage, wanted, None)
    return join("\n\n", pages)


@command("start", menu=False)
def start(ctx: Context) -> Text:
    return phrase("greeting-private") if ctx.private else _contents(ctx)


def _plugins(ctx: Context) -> list[Plugin]:
    stage = ctx._stage
    return [
        each for each in stage.work.engine.host.active if _listed(each) and each.name not in stage.table.plugins_off
    ]


def _listed(plugin: Plugin) -> list[Command]:
    return [each for each in plugin.commands if not each.hidden and each is not start]


def _title(ctx: Context, plugin: Plugin) -> Text:
    key = f"plugin-{plugin.name}"
    return phrase(key) if key in ctx._stage.work.engine.host.catalogues else plugin.name


def _contents(ctx: Context) -> Text:
    topics = [
        [
            bold(_title(ctx, plugin)),
            ": ",
            ", ".join(sorted((each.name(ctx.language) for each in _listed(plugin)), key=fold)),
        ]
        for plugin in _plugins(ctx)
    ]
    return join(
        "\n\n", [join("\n", [phrase("greeting"), first_steps(ctx._stage)]), join("\n", topics), phrase("help-more")]
    )


def _topic(ctx: Context, plugin: Plugin) -> Text:
    lines: list[Text] = [bold(_title(ctx, plugin))]
    host = ctx._stage.work.engine.host
    for each in sorted(_listed(plugin), key=lambda each: host.catalogues.position(f"help-{fold(each.names[0])}")):
        summary = ctx.plain(description(host, each)).partition("\n")[0]
        lines.append([code(f"/{each.name(ctx.language)}"), " ", summary])
    return join("\n", lines)


def _page(ctx: Context, shown: Command) -> Text:
    name = shown.name(ctx.language)
    others = ", ".join(each for each in shown.names if each != name)
    heading = [
        code(f"/{name}"),
        others and f" ({others})",
        [" ", italic(phrase("for-narrators"))] if shown.narrator else "",
    ]
    about = description(ctx._stage.work.engine.host, shown)
    return join("\n", [heading, about, *map(code, examples(shown, ctx.language))])
