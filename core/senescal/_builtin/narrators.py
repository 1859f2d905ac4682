"""`/narrador`: who runs the game."""

from typing import ClassVar

from senescal import (
    Audience,
    Choice,
    Context,
    Person,
    Record,
    Refusal,
    Text,
    code,
    command,
    join,
    mention,
    numbered,
    phrase,
)
from senescal._builtin.arguments import DECLINE, EVERYWHERE, require_account
from senescal._builtin.switches import option_name
from senescal._engine.context import run_of, scope_of
from senescal._model.prompts import Offer
from senescal._store import keys
from senescal._text.typed import fold
from senescal.grammar import DELETE

WAIT_DAYS = 7


class Candidacy(Record):
    """An admin has asked for the role while someone has it. Keyed by person."""

    record_name: ClassVar[str] = "core.Candidacy"
    due: float


@command("narrador", "storyteller", "narradora", examples=["/narrador", "/narrador ana", "/storyteller ana"])
async def narrator(ctx: Context, person: Person | None = None) -> Text | None:
    require_account(ctx)
    if person := person or (ctx.find_person("") if ctx.is_narrator else None):
        ctx.require_narrator()
        _appoint(ctx, person, scope_of(ctx).secrets_from)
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
    asked = ctx.find(Candidacy, ctx.person.id)
    if (asked and asked.due <= ctx.now) or not [each for each in ctx.narrators if await scope.channels_of(each)]:
        await _take_unopposed(ctx)
    elif asked:
        raise Refusal(phrase("narrator-asked-already", names=narrator_names(ctx)))
    else:
        _ask_for_the_role(ctx)
    if first:
        _recommend(ctx)


async def _take_unopposed(ctx: Context) -> None:
    scope = scope_of(ctx)
    if not ctx.narrators and ctx.is_me(scope.table.last_narrator):
        _appoint(ctx, ctx.person, scope.secrets_from)
        return
    has_secrets = bool(ctx.narrators or scope.table.last_narrator)
    _appoint(ctx, ctx.person, ctx.now * has_secrets)
    if has_secrets:
        ctx.say(phrase("narrator-reads-from-now"))


def _ask_for_the_role(ctx: Context) -> None:
    ctx.put(Candidacy(due=ctx.now + WAIT_DAYS * keys.DAY), ctx.person.id)
    ctx.set_timer(_name(ctx.person.id), WAIT_DAYS * keys.DAY, "/candidacy_due", built_in=True)
    run_of(ctx).output.permanent = True
    asked = phrase(
        "narrator-asked", name=ctx.person.name, names=join(", ", map(mention, ctx.narrators)), days=WAIT_DAYS
    )
    ctx.say(asked)
    choices = [
        Choice(emoji, phrase(word), f"/candidacy_answer {word} {ctx.person.id}", ctx.narrators)
        for emoji, word in (("✅", "accept"), ("❌", "decline"))
    ]
    ctx.offer(_name(ctx.person.id), choices, built_in=True)
    # They may not read this room.
    ctx.say(asked, to=Audience(narrators=True))


def _name(person: str) -> str:
    return f"core.candidacy {person}"


@command("candidacy_answer", hidden=True, narrator=True)
def answer_candidacy(ctx: Context) -> None:
    word, person = ctx.text.split()
    if not ctx.find(Candidacy, person):
        raise Refusal(phrase("no-candidacy"))
    if word == "accept":
        _appoint(ctx, Person(scope_of(ctx).people.ids(person)[0], ctx.name_of(person)), scope_of(ctx).secrets_from)
    else:
        decline(ctx)


@narrator.subcommand(*DECLINE, narrator=True)
def decline(ctx: Context) -> None:
    if not (people := ctx.keys(Candidacy)):
        raise Refusal(phrase("no-candidacy"))
    for person in people:
        ctx.delete(Candidacy, person)
    ctx.say(phrase("narrator-declined", names=", ".join(map(ctx.name_of, people))), to=EVERYWHERE)


@command("candidacy_due", hidden=True)
async def candidacy_due(ctx: Context) -> None:
    for person in scope_of(ctx).people.ids(ctx.person.id):
        if (asked := ctx.find(Candidacy, person)) and asked.due <= ctx.now:
            ctx.delete(Candidacy, person)
            if not ctx.is_narrator and await scope_of(ctx).channels_of(person):
                await _take_unopposed(ctx)


def _appoint(ctx: Context, person: Person, secrets_from: float) -> None:
    if person.id in ctx.narrators:
        raise Refusal(phrase("already-narrator", name=person.name))
    table = scope_of(ctx).table
    table.narrators.append(person.id)
    for each in scope_of(ctx).people.ids(person.id):
        ctx.delete(Candidacy, each)
        table.secrets_from.pop(each, None)
    if secrets_from:
        table.secrets_from[person.id] = secrets_from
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
    scope_of(ctx).table.last_narrator = person.id
    ctx.say(phrase("narrator-left", name=person.name), to=EVERYWHERE)


def _recommend(ctx: Context) -> None:
    english, options = ctx.language == "en", scope_of(ctx).attempt.host.options.at(scope_of(ctx).plugins_off)
    advice = {}
    if not scope_of(ctx).table.keeps_chat:
        advice["/chronicle yes" if english else "/cronica si"] = phrase("recommend-chronicle")
    for option in dict.fromkeys(options.values()):
        label = scope_of(ctx).attempt.host.message(
            scope_of(ctx).attempt.host.options.owner(option), f"recommend-{fold(option.name)}"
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
