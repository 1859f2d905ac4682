"""`/revelar`: make known what a Narrador prepared in private, whichever plugin keeps it."""

from collections.abc import Iterator
from typing import Annotated

from senescal import Audience, Context, Prepared, Refusal, Text, bold, command, fold, join, phrase
from senescal._builtin.arguments import point_to_private_chat
from senescal._engine.context import scope_of
from senescal.grammar import Parameter, Reading, Unclear, Words, match_name


class HiddenThings(Parameter[list[Prepared]]):
    """Whole names, as in `Traidor y los Asesinos`. A plural is a numbered batch."""

    label = phrase("a-name")

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[list[Prepared]]]:
        known, found, end = _by_name(ctx), list[Prepared](), 0
        while True:
            starts = (end + skipped for skipped in range(min(words.after(end).little(), 3) + 1))
            matches = ((start, match_name(words.after(start), known, whole=True)) for start in starts)
            if not (next_one := next((each for each in matches if each[1].names), None)):
                break
            start, match = next_one
            found += [each for name in match.names for each in known[name]]
            end = start + match.length
        if found:
            yield Reading(list({id(each): each for each in found}.values()), end)

    def explain(self, ctx: Context, words: Words) -> Refusal:
        return Unclear(phrase("nothing-hidden-so", name=words.text()[:40]), words.text())

    def likely(self, ctx: Context, words: Words) -> list[str]:
        return [each.name for each in _hidden(ctx) if ctx.knows(each)]


@command("revelar", "reveal", examples=["/revelar Traidor", "/reveal Traitor"], narrator=True, menu=False)
def reveal(ctx: Context, things: Annotated[list[Prepared], HiddenThings()]) -> None:
    for thing in things:
        thing.hidden = False
    ctx.audience = Audience(channel=ctx.channel)
    ctx.say(phrase("revealed", names=join(", ", [bold(each.name) for each in things])))


@reveal.show()
def show_hidden(ctx: Context) -> None:
    names: Text = ", ".join(sorted((each.name for each in _hidden(ctx)), key=fold))
    ctx.reply(phrase("still-hidden", names=names) if names else phrase("nothing-hidden"), private=True)
    point_to_private_chat(ctx)


def _hidden(ctx: Context) -> list[Prepared]:
    kinds = scope_of(ctx).attempt.host.prepared_kinds()
    return [each for kind in kinds for each in ctx.states(kind).values() if each.hidden]


def _by_name(ctx: Context) -> dict[str, list[Prepared]]:
    """Empty for a player, whose line must be refused in the same way whatever is hidden."""
    known: dict[str, list[Prepared]] = {}
    for thing in _hidden(ctx) if ctx.is_narrator else ():
        stem, _, number = thing.name.rpartition(" ")
        for name in [thing.name, *((f"{stem}s", f"{stem}es") if number.isdecimal() else ())]:
            known.setdefault(name, []).append(thing)
    return known
