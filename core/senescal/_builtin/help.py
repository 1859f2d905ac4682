"""`/ayuda`, made from what the plugins declare."""

from typing import Annotated

from senescal import Choice, Context, Refusal, Text, bold, code, command, fold, italic, join, phrase
from senescal._engine.commands.lines import misspelt_command
from senescal._engine.context import run_of, scope_of
from senescal._engine.rooms.membership import first_steps
from senescal._grammar.commands import Command
from senescal._grammar.parameters import FreeText
from senescal._grammar.usage import usages
from senescal._grammar.words import LITTLE, Words
from senescal._host.discovery import Plugin
from senescal._host.help import description, examples, name_in, topics
from senescal._text.catalogue import LANGUAGES
from senescal._text.render import Renderer
from senescal._text.spans import plain

_EVERYTHING = ("todo", "todos", "ordenes", "comandos", "all", "commands")
_ASKING = (
    "como",
    "que",
    "cual",
    "donde",
    "cuando",
    "para",
    "hago",
    "hace",
    "puedo",
    "quiero",
    "how",
    "what",
    "where",
    "can",
    "make",
)
MOST_SEARCHED = 12
STEM_LENGTH = 5


@command("ayuda", "help", examples=["/ayuda", "/ayuda deshacer", "/ayuda todo", "/help undo"], shows=True)
def show_help(ctx: Context, about: Annotated[str, FreeText(phrase("a-topic"))] = "") -> Text:
    return _Help(ctx, _language_asked_in(ctx)).about(fold(about).strip("/!¿? "))


@command("start", menu=False)
def start(ctx: Context) -> Text:
    return phrase("greeting-private") if ctx.private else _Help(ctx, ctx.language).about("")


def _language_asked_in(ctx: Context) -> str:
    """Whoever types `/help` at a Spanish table may read no Spanish."""
    if run_of(ctx).called_as == name_in(scope_of(ctx).commands(), show_help, ctx.language):
        return ctx.language
    return next((each for each in LANGUAGES if show_help.name(each) == run_of(ctx).called_as), ctx.language)


class _Help:
    def __init__(self, ctx: Context, language: str) -> None:
        scope = scope_of(ctx)
        self._ctx, self._host, self._table, self._language = ctx, scope.attempt.host, scope.table, language
        self._commands, self._vocabulary = scope.commands(), scope.vocabulary()
        self._render = Renderer(self._host.catalogues, language).render
        self._topics = topics(self._host, language, scope.plugins_off)

    def about(self, wanted: str) -> Text:
        page = self._page(wanted) if wanted else self._contents()
        foreign = self._language != self._ctx.language
        return self._render(join("\n", [page, phrase("help-other-language") if foreign else ""]))

    def _page(self, wanted: str) -> Text:
        if topic := next((each for each in self._topics if fold(each.title) == wanted), None):
            return topic.page
        word, _, rest = wanted.partition(" ")
        if rest and word in _ASKING:  # "cómo" is not "/como" here.
            return self._search(wanted)
        if word in ("forzar", "force"):
            return phrase("about-forcing")
        pages = [self._plugin(each) for each in self._host.active if self._listed(each) and word in self._names(each)]
        if word in self._commands and not self._commands[word].hidden:
            pages.append(self._command(self._commands[word]))
        if not pages and word in _EVERYTHING:
            return [self._index(self._host.active), "\n\n", phrase("help-topics")]
        return join("\n\n", pages) or self._search(wanted)

    def _search(self, wanted: str) -> Text:
        """The page that has most to do with these words. A title or a command's name counts more than its text."""
        words = [word for word in Words(wanted) if len(word) > 2 and word not in (*LITTLE, *_ASKING)][:MOST_SEARCHED]
        meant = [
            each.command
            for word in words
            for each in self._vocabulary.meanings(word, "")[:1]
            if not each.command.hidden
        ]
        stems = {word[:STEM_LENGTH] for word in words}

        def shared(text: Text) -> int:
            return len(stems & {word[:STEM_LENGTH] for word in Words(plain(self._render(text)))})

        scores = [(3 * shared(each.title) + shared(each.page), each.page) for each in self._topics if not each.line]
        for each in dict.fromkeys(each for each in self._commands.values() if not each.hidden):
            if score := 3 * meant.count(each) + shared(description(self._host, each)):
                scores.append((score, self._command(each)))
        score, page = max(scores, key=lambda each: each[0], default=(0, ""))
        if not score or (len(words) == 1 and score < 3 and misspelt_command(words[0], self._commands)):
            raise self._unknown(words[0] if words else wanted)
        return page

    def _unknown(self, word: str) -> Refusal:
        near = misspelt_command(word, self._commands)
        if not near:
            return Refusal(self._render(phrase("unknown-command", name=word[:40])))
        name = name_in(self._commands, self._commands[near], self._language)
        return Refusal(self._render(phrase("help-near", name=word[:40], near=name)))

    def _contents(self) -> Text:
        ask = f"/{show_help.name(self._language)}"
        choices = [Choice(each.emoji, each.title, each.line or f"{ask} {each.title}") for each in self._topics]
        choices.append(Choice("📖", self._render(phrase("help-everything")), f"{ask} {_EVERYTHING[0]}"))
        self._ctx.offer(f"core.help {self._language}", choices, each=True, built_in=True)
        opening = join("\n", [phrase("greeting"), first_steps(self._host, self._table)])
        added = self._index([each for each in self._host.active if not each.built_in])
        return join("\n\n", [opening, added, phrase("help-more")])

    def _index(self, plugins: list[Plugin]) -> Text:
        names = {plugin: ", ".join(sorted(self._listed(plugin), key=fold)) for plugin in plugins}
        return join("\n", [[bold(self._title(plugin)), ": ", listed] for plugin, listed in names.items() if listed])

    def _listed(self, plugin: Plugin) -> dict[str, Command]:
        """By the name to type at this table."""
        named = {name_in(self._commands, each, self._language): each for each in plugin.commands}
        return {name: each for name, each in named.items() if name and not each.hidden and each is not start}

    def _title(self, plugin: Plugin) -> Text:
        return self._host.message(plugin, f"plugin-{plugin.name}") or plugin.name

    def _names(self, plugin: Plugin) -> list[str]:
        """`La Bestia` is asked for as `bestia`."""
        titles = [fold(plain(Renderer(self._host.catalogues, each).render(self._title(plugin)))) for each in LANGUAGES]
        return [fold(plugin.name), *(title.rpartition(" ")[2] for title in titles)]

    def _plugin(self, plugin: Plugin) -> Text:
        lines: list[Text] = [bold(self._title(plugin))]
        host, listed = self._host, self._listed(plugin)
        for name in sorted(listed, key=lambda name: host.catalogues.position(f"help-{fold(listed[name].names[0])}")):
            summary = plain(self._render(description(host, listed[name]))).partition("\n")[0]
            lines.append([code(f"/{name}"), " ", summary])
        return join("\n", lines)

    def _command(self, shown: Command) -> Text:
        commands, language = self._commands, self._language
        name = name_in(commands, shown, language)
        others = ", ".join(each for each in shown.names if each != name and commands[fold(each)] is shown)
        role = italic(phrase("for-narrators")) if shown.narrator else ""
        heading = join(" ", [code(f"/{name}"), others and f"({others})", role])
        lines = [
            heading,
            description(self._host, shown),
            *(each for each in usages(name, shown, language) if shown.forms[0].slots or shown.forms[2:]),
        ]
        return join(
            "\n", [*lines, shown.examples and phrase("help-examples"), *map(code, examples(commands, shown, language))]
        )
