"""`/resistir`: answer a contest."""

from senescal import Context, Refusal, command, fold, phrase
from senescal_characters import Character, actor, named
from senescal_rolling._contests import (
    AlwaysResists,
    awaiting,
    keep_only,
    prompt,
    resist,
    resist_unasked,
    resisting_pool,
    settle,
)

_ALWAYS = ("siempre", "always")
_ASK = ("preguntar", "pregunta", "ask")


@command(
    "resistir",
    "resist",
    examples=["/resistir siempre", "/resistir preguntar", "/resist always", "/resist ask"],
    menu=False,
)
def resist_command(ctx: Context) -> None:
    character, word = actor(ctx), fold(ctx.text)
    if word in _ASK:
        ctx.delete(AlwaysResists, character.id)
        ctx.say(phrase("contest-will-ask", name=named(character)))
    elif word in _ALWAYS:
        ctx.put(AlwaysResists(), character.id)
        ctx.say(phrase("contest-always", name=named(character)))
        for _ in range(len(awaiting(ctx, character))):
            _answer_oldest(ctx, character, "")
    else:
        _answer_oldest(ctx, character, word)
        if waiting := awaiting(ctx, character):
            with ctx.in_channel(waiting[0].channel):
                prompt(ctx, character)


def _answer_oldest(ctx: Context, character: Character, answer: str) -> None:
    if not (waiting := awaiting(ctx, character)):
        raise Refusal(phrase("contest-none", name=named(character)))
    oldest = waiting[0]
    keep_only(ctx, character.id, waiting[1:])
    ctx.channel = oldest.channel
    if ctx.channel != oldest.channel:
        ctx.reply(phrase("contest-elsewhere"))
    with ctx.in_channel(oldest.channel):
        if answer == "no":
            ctx.say(phrase("contest-yields", name=named(character)))
            settle(ctx, character, oldest, 0)
        elif answer:
            resist(ctx, character, oldest, resisting_pool(ctx, character, oldest, answer))
        else:
            resist_unasked(ctx, character, oldest)
