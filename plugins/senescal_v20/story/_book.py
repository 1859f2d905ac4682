"""The chronicle's cast, and the world as its appendices."""

from senescal import Book, Card, Context, Text, fold, hookimpl, italic, join, phrase
from senescal_characters import Character
from senescal_resources import date_text, today
from senescal_v20.story._debts import known_debts
from senescal_v20.story._entries import ENTRIES, Kind, entries_called, known_names
from senescal_v20.story._notebook import line_text, lines_of, portrait_for
from senescal_v20.story._parameters import spelling
from senescal_v20.story._recap import TOLD, summaries


@hookimpl
def senescal_book(ctx: Context, book: Book) -> None:
    book.told.update(TOLD)
    book.subtitle = date_text(day) if (day := today(ctx)) else ""
    known = sorted((each for each in ctx.states(Character).values() if ctx.knows(each)), key=lambda each: each.created)
    # An NPC is in the cast once someone has given it a line or a face.
    cast = [
        each for each in known if each.owner or entries_called(ctx, "person", each.name) or portrait_for(ctx, each.name)
    ]
    cast.sort(key=lambda each: not each.owner)
    book.cast += [_card(ctx, "person", each.name, _about(ctx, each)) for each in cast]
    in_cast = {fold(each.name) for each in cast}
    others = [spelling(ctx, "person", name) for name in known_names(ctx, "person") if name not in in_cast]
    book.cast += [_card(ctx, "person", name) for name in others]
    debts = [
        [each.text, italic([" · ", phrase("story-is-settled")]) if each.settled else ""] for each in known_debts(ctx)
    ]
    book.appendices += [
        (phrase("story-so-far"), [Card("", each) for each in summaries(ctx, ctx.limit(ENTRIES))]),
        (phrase("story-every-place"), _cards(ctx, "place")),
        (phrase("story-every-plot"), _cards(ctx, "plot")),
        (phrase("story-every-debt"), [Card("", each) for each in debts]),
    ]


def _about(ctx: Context, character: Character) -> Text:
    """An NPC's clan is on its sheet, and as secret."""
    fate = "†" if character.dead and character.owner else ""
    facts = [character.details.get("clan", ""), phrase("story-played-by", name=ctx.name_of(character.owner))]
    return italic(join(" · ", [*facts, fate])) if character.owner else ""


def _cards(ctx: Context, kind: Kind) -> list[Card]:
    return [_card(ctx, kind, spelling(ctx, kind, name)) for name in known_names(ctx, kind)]


def _card(ctx: Context, kind: Kind, name: str, about: Text = "") -> Card:
    entries = entries_called(ctx, kind, name)
    closed = italic(phrase("story-plot-is-closed")) if any(each.closed for each in entries) else ""
    text = join("\n", [about, closed, *(line_text(*each) for each in lines_of(ctx, entries))])
    return Card(name, text, portrait_for(ctx, name) if kind == "person" else b"")
