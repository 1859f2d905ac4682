"""`/retractar`: take back a message's copies, for a network that does not tell bots of deletions."""

from senescal import Choice, Context, Refusal, Text, command, phrase
from senescal._builtin.history import excerpt
from senescal._engine.context import run_of, scope_of
from senescal._engine.rooms.relay import may_retract, on_deleted
from senescal._model.letters import Shown
from senescal._model.prompts import numbered
from senescal._store import keys


@command("retractar", "retract", examples=["/retractar", "/retract"], takes="nothing", menu=False)
async def retract(ctx: Context) -> Text:
    said = run_of(ctx).said
    replied = await scope_of(ctx).shown(said.reply_to) if said and said.reply_to else None
    pieces = {each.message: each for each in replied.pieces if await _original(ctx, each.message)} if replied else {}
    if not pieces:
        raise Refusal(phrase("retract-what"))
    # One message of ours may hold the copies of several.
    own = [each for each in pieces.values() if await _may_retract(ctx, each.message)]
    if own[1:]:
        choices = [
            Choice(emoji, excerpt(each.spans), f"/retract_message {each.message}", [ctx.person.id])
            for emoji, each in zip(numbered(len(own)), own, strict=True)
        ]
        ctx.ask_to_choose(phrase("retract-which"), choices, built_in=True)
    return await _take_back(ctx, (own or [*pieces.values()])[0].message)


@command("retract_message", hidden=True)
async def retract_message(ctx: Context) -> Text:
    return await _take_back(ctx, ctx.text)


async def _take_back(ctx: Context, message: str) -> Text:
    if not (original := await _original(ctx, message)):
        raise Refusal(phrase("retract-what"))
    if not may_retract(scope_of(ctx), original):
        raise Refusal(phrase("retract-not-yours"))
    on_deleted(scope_of(ctx), original, here_too=True)
    return phrase("retracted")


async def _may_retract(ctx: Context, message: str) -> bool:
    original = await _original(ctx, message)
    return bool(original and may_retract(scope_of(ctx), original))


async def _original(ctx: Context, message: str) -> Shown | None:
    """What is known of a person's message that held talk."""
    shown = await Shown.read(scope_of(ctx).attempt.store, keys.shown(message))
    return shown if shown and shown.author and shown.prose else None
