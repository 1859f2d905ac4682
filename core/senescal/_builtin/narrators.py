"""`/narrador`: who runs the game."""

from senescal import Choice, Context, Person, Refusal, Text, code, command, join, numbered, phrase
from senescal._builtin.arguments import EVERYWHERE, require_account
from senescal._builtin.switches import option_name
from senescal._engine.context import scope_of
from senescal._model.prompts import Offer
from senescal.grammar import DELETE


@command("narrador", "storyteller", "narradora", examples=["/narrador", "/narrador ana", "/storyteller ana"])
async def narrator(ctx: Context, person: Person | None = None) -> Text | None:
    require_account(ctx)
    if person := person or (ctx.find_person("") if ctx.is_narrator else None):
        ctx.require_narrator()
        _appoint(ctx, person)
    elif ctx.is_narrator:
        return show_narrators(ctx)
    else:
        await _take(ctx)
    return None


@narrator.show()
def show_narrators(ctx: Context) -> Text:
    count = len(ctx.narrators)
    return phrase("narrators-are", names=narrator_names(ctx), count=count) if count else phrase("no-narrator-yet")


@narrator.subcommand("renunciar", "resign", "renuncio")
def resign(ctx: Context) -> None:
    dismiss(ctx, ctx.person)


def narrator_names(ctx: Context) -> str:
    return ", ".join(map(ctx.name_of, ctx.narrators))


async def _take(ctx: Context) -> None:
    scope, first = scope_of(ctx), not ctx.narrators
    if not ((first or scope.group_id == scope.table.first_room) and await scope.is_admin()):
        raise Refusal(phrase("only-admin-narrates") if first else phrase("narrator-taken", names=narrator_names(ctx)))
    _appoint(ctx, ctx.person)
    if first:
        _recommend(ctx)


def _appoint(ctx: Context, person: Person) -> None:
    if person.id in ctx.narrators:
        raise Refusal(phrase("already-narrator", name=person.name))
    scope_of(ctx).table.narrators.append(person.id)
    ctx.audience = EVERYWHERE
    ctx.say(phrase("narrator-named", name=person.name))


@narrator.subcommand(*DELETE)
def dismiss(ctx: Context, person: Person | None = None) -> None:
    ctx.require_narrator()
    if not (person := person or ctx.find_person("")):
        ctx.ask_for("person")
    if person.id not in ctx.narrators:
        raise Refusal(phrase("not-a-narrator", name=person.name))
    for offer in ctx.states(Offer).values():  # while the old list can still tell which buttons are theirs
        offer.follow_role(scope_of(ctx).table.narrators, scope_of(ctx).people)
    scope_of(ctx).table.narrators.remove(person.id)
    ctx.say(phrase("narrator-left", name=person.name), to=EVERYWHERE)


def _recommend(ctx: Context) -> None:
    english, options = ctx.language == "en", scope_of(ctx).attempt.host.options.at(scope_of(ctx).table.plugins_off)
    advice = {}
    if not scope_of(ctx).table.keeps_chat:
        advice["/chronicle yes" if english else "/cronica si"] = phrase("recommend-chronicle")
    for option in dict.fromkeys(options.values()):
        label = scope_of(ctx).attempt.host.message(
            scope_of(ctx).attempt.host.options.owner(option), f"recommend-{option.name}"
        )
        if label and (wanted := option.recommended) and ctx.option(option) != wanted:
            name = option_name(ctx, option)
            advice[f"/rule {name} {option.values[wanted]}" if english else f"/regla {name} {wanted}"] = label
    choices = [
        Choice(emoji, advice[line], line, ctx.narrators)
        for emoji, line in zip(numbered(len(advice)), advice, strict=True)
    ]
    if choices:
        lines = [[each.label, ": ", code(each.command)] for each in choices]
        ctx.say(join("\n", [phrase("recommended"), *lines]))
        ctx.offer("core.recommended", choices, each=True, built_in=True)
