"""`/resumen`: where the game stands, for someone who comes back."""

from senescal import Context, Recap, Refusal, Text, bold, command, join, phrase
from senescal._builtin.history import gist
from senescal._builtin.hookspecs import senescal_recap
from senescal._engine.scope import Scope
from senescal._model.journal import label, load_entry
from senescal._store import Store, keys

MOST_NEWS = 6
MOST_LINES = 20
FARTHEST_LOOK = 200


@command("resumen", "recap", examples=["/resumen", "/recap"])
async def recap(ctx: Context) -> Text:
    if ctx.text:
        raise Refusal(phrase("recap-usage"))
    told = Recap(overview=ctx.is_narrator and ctx.private)
    ctx.call_hook(senescal_recap, recap=told)
    news, all_seen = await _news(ctx._store, ctx._scope)
    if not all_seen:
        news.insert(0, phrase("recap-earlier"))
    awaited = _section(phrase("recap-table-awaits" if told.overview else "recap-awaits"), told.awaited)
    sections = [
        _section("", told.setting),
        _section("", told.characters),
        _section(phrase("recap-ongoing"), told.ongoing),
        _section(phrase("recap-news"), news) or phrase("recap-no-news"),
        awaited or phrase("recap-table-awaits-nobody" if told.overview else "recap-nothing-awaits"),
    ]
    return join("\n\n", sections)


def _section(title: Text, lines: list[Text]) -> Text:
    more = phrase("recap-more", count=len(lines) - MOST_LINES) if lines[MOST_LINES:] else ""
    return join("\n", [title, *lines[:MOST_LINES], more]) if lines else ""


async def _news(store: Store, scope: Scope) -> tuple[list[Text], bool]:
    """The results since the person's own last one, oldest first, and whether those are all of them."""
    lines, undone, own = list[Text](), set[str](), set(scope.people.ids(scope.person.id)) - {""}
    latest = await store.entries(keys.journal(scope.table_id), FARTHEST_LOOK, newest_first=True)
    for stored in latest:
        entry = load_entry(scope.table_id, stored)
        undone.add(entry.undoes)
        if entry.undoes or stored.id in undone or not (visible := scope.visible(entry)):
            continue
        if entry.person in own or len(lines) == MOST_NEWS:
            return lines[::-1], entry.person in own
        lines.append([bold(label(stored.id)), " ", gist(visible)])
    return lines[::-1], len(latest) < FARTHEST_LOOK
