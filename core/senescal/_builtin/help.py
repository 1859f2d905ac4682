"""`/ayuda`, made from what the plugins declare."""

from senescal import Context, Refusal, Text, bold, code, command, fold, italic, join, phrase, suggest
from senescal._engine.membership import first_steps
from senescal._host.discovery import Plugin
from senescal._host.help import description, examples, name_in
from senescal._model.declarations import Command


@command("ayuda", "help", examples=["/ayuda", "/ayuda deshacer", "/help undo"])
def show_help(ctx: Context) -> Text:
    wanted = fold(ctx.text).lstrip("/!").partition(" ")[0]
    if not wanted:
        return _contents(ctx)
    if wanted in ("forzar", "force"):
        return phrase("about-forcing")
    listed = {name: each for name, each in ctx._scope.commands().items() if not each.hidden}
    plugins = [each for each in ctx._host.active if _listed(ctx, each)]
    topics = [each for each in plugins if wanted in (fold(each.name), fold(ctx.plain(_title(ctx, each))))]
    pages = [_topic(ctx, plugin) for plugin in topics] + ([_page(ctx, listed[wanted])] if wanted in listed else [])
    if not pages:
        near = suggest(wanted, listed)
        raise Refusal(phrase("help-near", near=near)) if near else ctx._scope.unknown_command(wanted, None)
    return join("\n\n", pages)


@command("start", menu=False)
def start(ctx: Context) -> Text:
    return phrase("greeting-private") if ctx.private else _contents(ctx)


def _listed(ctx: Context, plugin: Plugin) -> dict[str, Command]:
    """By the name to type at this table."""
    named = {name_in(ctx._scope.commands(), each, ctx.language): each for each in plugin.commands}
    return {name: each for name, each in named.items() if name and not each.hidden and each is not start}


def _title(ctx: Context, plugin: Plugin) -> Text:
    return ctx._host.message(plugin, f"plugin-{plugin.name}") or plugin.name


def _contents(ctx: Context) -> Text:
    names = {plugin: ", ".join(sorted(_listed(ctx, plugin), key=fold)) for plugin in ctx._host.active}
    topics = [[bold(_title(ctx, plugin)), ": ", listed] for plugin, listed in names.items() if listed]
    opening = join("\n", [phrase("greeting"), first_steps(ctx._host, ctx._table)])
    return join("\n\n", [opening, join("\n", topics), phrase("help-more")])


def _topic(ctx: Context, plugin: Plugin) -> Text:
    lines: list[Text] = [bold(_title(ctx, plugin))]
    host, listed = ctx._host, _listed(ctx, plugin)
    for name in sorted(listed, key=lambda name: host.catalogues.position(f"help-{fold(listed[name].names[0])}")):
        lines.append([code(f"/{name}"), " ", ctx.plain(description(host, listed[name])).partition("\n")[0]])
    return join("\n", lines)


def _page(ctx: Context, shown: Command) -> Text:
    commands = ctx._scope.commands()
    name = name_in(commands, shown, ctx.language)
    others = ", ".join(each for each in shown.names if each != name and commands[fold(each)] is shown)
    role = italic(phrase("for-narrators")) if shown.narrator else ""
    heading = join(" ", [code(f"/{name}"), others and f"({others})", role])
    return join("\n", [heading, description(ctx._host, shown), *map(code, examples(commands, shown, ctx.language))])
