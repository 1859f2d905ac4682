"""Find the command that `/secreta` or `/pedir` was given in place of a pool."""

from senescal import Context, Refusal, phrase


def command_in(ctx: Context, text: str) -> str | None:
    """The line of the game's command that `text` starts with, if any. Run it with `typed=True`."""
    marked = text.startswith(("/", "!"))
    line = "/" + (text[1:].lstrip() if marked else text)
    plugin = ctx.plugin_for(line)
    # The table's own commands act on accounts, roles and links, which nobody expects of a roll's button.
    if plugin == "core" or (marked and not plugin):
        raise Refusal(phrase("not-a-game-command", name=line.split()[0][:40]))
    return line if plugin else None
