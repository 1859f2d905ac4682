"""`/soy`: two accounts are one person. Anyone in the room can read the code, so its maker confirms too."""

from typing import ClassVar

from senescal import Choice, Context, PeopleJoined, Record, Refusal, command, mention, phrase
from senescal._builtin.arguments import ACCEPT, CONFIRM_SECONDS, DECLINE, Code, new_code, read_code, require_account
from senescal._engine.context import run_of, scope_of
from senescal._model.tables import Member


class Claim(Record):
    """Keyed by the person who asked for the code."""

    record_name: ClassVar[str] = "core.Claim"
    code: str
    expires: float
    channel: str
    other: str = ""
    other_narrated: bool = False
    """Whether the other account had the role when it answered, and so agreed to share it."""


@command("soy", "iam", examples=["/soy", "/iam"], menu=False)
def i_am(ctx: Context, code: Code = "") -> None:
    require_account(ctx)
    if code:
        _answer(ctx, read_code(code))
        return
    claim = Claim(code=new_code(), expires=ctx.now + CONFIRM_SECONDS, channel=ctx.channel)
    ctx.put(claim, ctx.person.id)
    ctx.reply(phrase("iam-code", code=claim.code))


@i_am.subcommand(*ACCEPT)
def accept_account(ctx: Context) -> None:
    claim = _pending(ctx)
    narrates = scope_of(ctx).people.ids(claim.other)[0] in ctx.narrators
    if narrates and not (claim.other_narrated or ctx.is_narrator):
        raise Refusal(phrase("iam-role-changed"))
    _join(ctx, claim.other)


@i_am.subcommand(*DECLINE)
def decline_account(ctx: Context) -> None:
    _pending(ctx)
    ctx.reply(phrase("iam-declined"))


def _answer(ctx: Context, code: str) -> None:
    claims = ctx.states(Claim).items()
    found = [(key, each) for key, each in claims if each.code == code and each.expires > ctx.now and not each.other]
    if not found:
        raise Refusal(phrase("bad-iam-code"))
    asker, claim = found[0]
    if ctx.is_me(asker):
        raise Refusal(phrase("iam-same-account"))
    claim.other, claim.expires = ctx.person.id, ctx.now + CONFIRM_SECONDS
    claim.other_narrated = ctx.is_narrator
    if ctx.channel != claim.channel or not ctx.audience.channel:
        ctx.reply(phrase("iam-confirm-there"))
    with ctx.in_channel(claim.channel):
        member = ctx.state(Member, scope_of(ctx).account_id)
        # A display name proves nothing, so the account is shown too.
        network = f"{member.network.capitalize()} ({member.handle or member.account})"
        ctx.say(phrase("iam-question", asker=mention(asker), name=ctx.person.name, network=network))
        yes = Choice("✅", phrase("accept"), "/soy aceptar", [asker])
        ctx.offer(f"core.iam {asker}", [yes, Choice("❌", phrase("decline"), "/soy rechazar", [asker])], built_in=True)


def _pending(ctx: Context) -> Claim:
    claim = ctx.find(Claim, ctx.person.id)
    if not claim or not claim.other or claim.expires <= ctx.now:
        raise Refusal(phrase("no-iam-waiting"))
    ctx.delete(Claim, ctx.person.id)
    return claim


def _join(ctx: Context, other: str) -> None:
    scope, kept = scope_of(ctx), ctx.person.id
    merged = scope.people.ids(other)[0]
    if merged == kept:
        raise Refusal(phrase("iam-same-account"))
    accounts = [*scope.people.ids(kept), *scope.people.ids(merged)]
    for account in accounts:
        ctx.state(Member, account).same_person = accounts
    scope.table.narrators = list(dict.fromkeys(kept if each == merged else each for each in scope.table.narrators))
    run_of(ctx).output.permanent = True
    ctx.emit(PeopleJoined(kept=kept, merged=merged))
    ctx.say(phrase("iam-joined", name=ctx.person.name, other=ctx.name_of(merged)))
