"""`/deuda`: who owes what to whom."""

from collections.abc import Collection, Iterator
from typing import Annotated, ClassVar

from senescal import Context, Prepared, Refusal, Text, bold, command, fold, hookimpl, join, phrase, spoilers
from senescal.grammar import DELETE, NEW, Parameter, Reading, Unclear, Words
from senescal_characters import called, find_actor
from senescal_v20.story._entries import ENTRIES, Line, new_line, renames
from senescal_v20.story._parameters import EntryName

_HIDDEN = "S"


class Debt(Prepared):
    """Its name and key are its number. Hidden debts are S1, S2 and so on, so that the known ones have no gaps."""

    record_name: ClassVar[str] = "v20.story.Debt"

    debtor: str
    creditor: str
    reason: Line
    settled: bool = False

    def forget(self, people: Collection[str]) -> bool:
        self.reason.author = "" if self.reason.author in people else self.reason.author
        return True

    @property
    def text(self) -> Text:
        owes = phrase("story-owes", debtor=bold(self.debtor), creditor=bold(self.creditor))
        return [owes, self.reason.text and [": ", spoilers(self.reason.text)]]


def known_debts(ctx: Context) -> list[Debt]:
    debts = [each for each in ctx.states(Debt).values() if ctx.knows(each)]
    return sorted(debts, key=lambda each: (each.hidden, len(each.name), each.name))


def debt_lines(ctx: Context, *names: str) -> list[Text]:
    """The open debts of these people or, with no name, everyone's."""
    wanted = set(map(fold, names))
    return [
        [f"⚖️ {each.name}. ", each.text]
        for each in known_debts(ctx)
        if not each.settled and (not wanted or wanted & {fold(each.debtor), fold(each.creditor)})
    ]


def _file(ctx: Context, debt: Debt) -> None:
    prefix, keys = _HIDDEN * debt.hidden, ctx.keys(Debt)
    numbers = [int(key.removeprefix(prefix)) for key in keys if key.startswith(_HIDDEN) == debt.hidden]
    debt.name = f"{prefix}{max(numbers, default=0) + 1}"
    ctx.put(debt, debt.name)


class Parties(Parameter[tuple[str, str, str]]):
    """`Yodok a Anselmo: le salvó la vida`. With no debtor, it is the sender's character."""

    label, free = phrase("story-a-debt"), True

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[tuple[str, str, str]]]:
        heading, _, reason = words.text().partition(":")
        names = Words(heading)
        for place, word in enumerate(names):
            if word in ("a", "al", "con", "to", "owes") and names[place + 1]:
                before = names.text(place).removesuffix(" debe").removesuffix(" le")
                actor = None if before else find_actor(ctx, looking=True)
                debtor = actor.name if actor else _person(ctx, before)
                if debtor and (creditor := _person(ctx, names.after(place + 1).text())):
                    yield Reading((debtor, creditor, reason.strip()), len(words))
                    return

    def explain(self, ctx: Context, words: Words) -> Refusal | None:
        names = Words(words.text().partition(":")[0])
        split = next((place for place, word in enumerate(names) if word in ("a", "al", "con", "to", "owes")), None)
        sides = [] if split is None else [names.text(split), names.after(split + 1).text()]
        unknown = next((Words(each) for each in sides if each and not _person(ctx, each)), None)
        return EntryName("person").explain(ctx, unknown) if unknown else None


def _person(ctx: Context, typed: str) -> str:
    words = Words(typed)
    for rest in map(words.after, range(min(words.little(), len(words) - 1) + 1) if words else ()):
        for reading in EntryName("person").read(ctx, rest):
            if reading.length == len(rest):
                return reading.value
    return ""


class DebtNumber(Parameter[Debt]):
    label = phrase("a-number")

    def read(self, ctx: Context, words: Words) -> Iterator[Reading[Debt]]:
        if (debt := ctx.find(Debt, words[0].upper())) and ctx.knows(debt):
            yield Reading(debt, 1)
        elif words[0].removeprefix(_HIDDEN.lower()).isdecimal():
            raise Unclear(phrase("story-no-such-debt", number=words.text(1)[:20]), words.text(1))

    def likely(self, ctx: Context, words: Words) -> list[str]:
        return [each.name for each in known_debts(ctx) if not each.settled][:12]


@command(
    "deuda",
    "debt",
    examples=["/deuda Yodok a Arnaut: le salvó la vida", "/debt Yodok to Arnaut: he saved his life"],
    takes="prose",
    menu=False,
    keywords=NEW,
)
def debt(ctx: Context, parties: Annotated[tuple[str, str, str], Parties()]) -> None:
    debtor, creditor, reason = parties
    if debtor == creditor:
        raise Refusal(phrase("not-oneself"))
    if len(ctx.keys(Debt)) >= ctx.limit(ENTRIES):
        raise Refusal(phrase("story-too-many-debts", limit=ctx.limit(ENTRIES)))
    made = Debt(
        name="", hidden=not ctx.audience.channel, debtor=debtor, creditor=creditor, reason=new_line(ctx, reason)
    )
    _file(ctx, made)
    if made.hidden:
        note = phrase("story-debt-is-hidden", number=made.name) if ctx.is_narrator else phrase("story-line-is-secret")
        ctx.say(["⚖️ ", made.text, "\n", note])
    else:
        ctx.say([f"⚖️ {made.name}. ", made.text])


def _require_a_say(ctx: Context, owed: Debt) -> None:
    creditor = called(ctx, owed.creditor)
    if not (ctx.is_narrator or ctx.is_me(owed.reason.author) or (creditor and ctx.is_me(creditor.owner))):
        raise Refusal(phrase("story-not-your-debt"))
    ctx.make_public()


@debt.subcommand("saldar", "settle", "pagar", "pay", "saldada", "pagada", "paid")
def settle(ctx: Context, owed: Annotated[Debt, DebtNumber()]) -> None:
    _require_a_say(ctx, owed)
    if owed.settled:
        raise Refusal(phrase("story-settled-already"))
    owed.settled = True
    ctx.say(phrase("story-debt-settled", debtor=bold(owed.debtor), creditor=bold(owed.creditor)))


@debt.subcommand(*DELETE)
def erase_debt(ctx: Context, owed: Annotated[Debt, DebtNumber()]) -> None:
    _require_a_say(ctx, owed)
    ctx.delete(Debt, owed.name)
    ctx.say(phrase("story-debt-erased", number=owed.name))


@command("deudas", "debts", examples=["/deudas", "/deudas Yodok", "/debts"], shows=True, menu=False)
def debts(ctx: Context, name: Annotated[str, EntryName("person")] = "") -> Text:
    return join("\n", debt_lines(ctx, *filter(None, [name]))) or phrase("story-no-debts")


debt.show()(debts.handler)


@hookimpl
def senescal_finish(ctx: Context) -> None:
    """Debts follow a rename, and one that is revealed takes the next known number."""
    for before, name in renames(ctx):
        for each in ctx.states(Debt).values():
            if each.hidden or not before.hidden:
                each.debtor, each.creditor = (
                    name if fold(party) == fold(before.name) else party for party in (each.debtor, each.creditor)
                )
    for key, (_, now) in ctx.changes(Debt).items():
        if now and not now.hidden and key.startswith(_HIDDEN):
            ctx.delete(Debt, key)
            _file(ctx, now)
            ctx.say([f"⚖️ {now.name}. ", now.text])
