"""`/trama`: open and close plots. Closing one is how the house rules give Willpower back."""

from typing import Annotated

from senescal import Choice, Context, Event, Refusal, Text, bold, command, join, numbered, phrase, spoilers
from senescal.grammar import BECAUSE, DELETE, END, LIST, NEW
from senescal_characters import Character, named, player_characters
from senescal_characters.parameters import OnlyNames
from senescal_v20.story._entries import entries_called, known_entries, visible_lines
from senescal_v20.story._notebook import MARKS, LineNumber, erase, show_card, write
from senescal_v20.story._parameters import EntryName, NewLine, Note

MOST_BUTTONS = 8


class PlotChanged(Event):
    type: str = "plot"
    name: str
    closed: bool


class WholeTable(OnlyNames):
    """A plot is everyone's, so `todos` reaches every channel."""

    def everyone(self, ctx: Context) -> list[Character]:
        return [each for each in player_characters(ctx) if not each.away]


def _all_played(ctx: Context) -> list[Character]:
    return [each for each in ctx.states(Character).values() if each.owner and not each.dead]


Rewarded = Annotated[list[Character] | None, WholeTable()]
Plot = Annotated[str, EntryName("plot")]


@command(
    "trama",
    "plot",
    examples=[
        "/trama nueva La reliquia: Alguien la robó",
        "/trama Yodok, Arnaut",
        "/plot new The relic: It was stolen",
    ],
    narrator=True,
    menu=False,
    reason=BECAUSE,
    takes="lines",
)
def plot(ctx: Context, who: Rewarded = None) -> None:
    if not who and (names := [each.name for each in known_entries(ctx, "plot") if not each.closed][:MOST_BUTTONS]):
        choices = [
            Choice(emoji, name, f"/plot close {name}", ctx.narrators)
            for emoji, name in zip(numbered(len(names)), names, strict=True)
        ]
        choices.append(Choice("🔥", phrase("story-only-willpower"), "/plot all", ctx.narrators))
        ctx.ask_to_choose(phrase("story-which-plot"), choices, built_in=True)
    if not (characters := who or _all_played(ctx)):
        raise Refusal(phrase("no-sheets"))
    _reward(ctx, characters)


def _reward(ctx: Context, characters: list[Character]) -> None:
    for character in characters:
        character.willpower = character.dots("willpower")
    if characters:
        ctx.say(phrase("plot-completed", names=join(", ", map(named, sorted(characters, key=lambda each: each.name)))))


@plot.subcommand(*NEW, "abrir", "open")
def open_plot(ctx: Context, note: Annotated[Note, NewLine("plot", is_new=True)]) -> None:
    write(ctx, "plot", note, opening=[phrase("story-plot-opened"), " "])
    for entry in entries_called(ctx, "plot", note.name) if ctx.audience.channel else ():
        entry.closed = False
    ctx.emit(PlotChanged(name=note.name, closed=False))


@plot.subcommand("cerrar", "close", *END, "resolver", "completar", "complete", reason=BECAUSE)
def close_plot(ctx: Context, name: Plot, who: Rewarded = None) -> None:
    if not (entries := [each for each in entries_called(ctx, "plot", name) if not each.closed]):
        raise Refusal(phrase("story-closed-already", name=name))
    for entry in entries:
        entry.closed = True
    ctx.say(phrase("story-plot-closed", name=bold(name)))
    _reward(ctx, who or _all_played(ctx))
    ctx.emit(PlotChanged(name=name, closed=True))


@plot.subcommand(narrator=False)
def add_line(ctx: Context, note: Annotated[Note, NewLine("plot")]) -> None:
    if not entries_called(ctx, "plot", note.name):
        raise Refusal(phrase("story-unknown-plot", name=note.name))
    write(ctx, "plot", note)


@plot.subcommand(*DELETE, narrator=False)
def erase_plot(ctx: Context, name: Plot, line: LineNumber = None) -> None:
    erase(ctx, "plot", name, line)


@plot.subcommand("ver", "show", narrator=False)
def show_plot(ctx: Context, name: Plot) -> None:
    show_card(ctx, "plot", name)


plot.subcommand(narrator=False)(show_plot)


def open_plots(ctx: Context) -> list[Text]:
    """Each with its first line."""
    return [
        [
            MARKS["plot"],
            " ",
            bold(each.name),
            " 🙈" * each.hidden,
            *([": ", spoilers(line.text)] for line in visible_lines(ctx, each)[:1]),
        ]
        for each in known_entries(ctx, "plot")
        if not each.closed
    ]


@command("tramas", "plots", examples=["/tramas", "/plots"], shows=True, menu=False)
def plots(ctx: Context) -> Text:
    return join("\n", open_plots(ctx)) or phrase("story-no-plots")


@plot.subcommand(*LIST, narrator=False)
def list_plots(ctx: Context) -> Text | None:
    return join("\n", open_plots(ctx)) or phrase("story-no-plots")
