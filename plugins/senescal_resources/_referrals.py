"""Send a bite, a gift of blood or an Embrace to the Narradores when its result would tell what an NPC is."""

from typing import ClassVar, Literal

from senescal import Audience, ChannelRemoved, Choice, Context, Event, Record, Refusal, command, hookimpl, phrase
from senescal_characters import Character, Wait, choice_for, is_guarded, named, reference
from senescal_resources._costs import price, require_blood
from senescal_resources._hooks import SceneEnded


class Referred(Record):
    """The Narradores have yet to answer what this vampire tried. Keyed by character."""

    record_name: ClassVar[str] = "resources.Referred"
    belongs_to, copied = Character, False

    channel: str


@hookimpl
def senescal_waits(ctx: Context) -> list[Wait]:
    return [
        Wait(
            f"referral {key}", each.channel, ctx.narrators, phrase("referral-waits", name=named(vampire)), private=True
        )
        for key, each in ctx.states(Referred).items()
        if (vampire := ctx.find(Character, key))
    ]


@hookimpl
def senescal_event(ctx: Context, event: Event) -> None:
    if isinstance(event, SceneEnded | ChannelRemoved):
        for key, each in ctx.states(Referred).items():
            if each.channel == event.channel:
                ctx.delete(Referred, key)


def refer(
    ctx: Context, vampire: Character, npc: Character, deed: Literal["drink", "feed", "embrace"], amount: float
) -> bool:
    """Whether it was sent. The player then reads the same, whatever the NPC's kind and blood."""
    if ctx.is_narrator or not (npc.was_hidden and is_guarded(ctx, npc)):
        return False
    if deed != "drink":
        require_blood(ctx, price(ctx, vampire, amount, deed))
    ctx.say(phrase(f"referred-{deed}", name=named(vampire), other=named(npc)))
    who = f"{'open' if ctx.audience.channel else 'secret'} {vampire.id}"
    line = f"/{deed} {reference(npc)} {f'{amount:g}' if amount else ''} # {ctx.comment}"
    choices = [
        Choice("✅", phrase("referral-allow"), f"/referral {who} {line}", ctx.narrators),
        Choice("❌", phrase("referral-deny"), f"/referral {who}", ctx.narrators),
    ]
    ctx.put(Referred(channel=ctx.channel), vampire.id)
    with ctx.speaking_to(Audience(narrators=True)):
        ctx.say(phrase(f"referral-{deed}", name=named(vampire), other=named(npc)))
        ctx.offer(f"resources.referral {vampire.id} {deed} {npc.id}", choices, built_in=True)
    return True


@command("referral", hidden=True, narrator=True, takes="prose")
async def referral(ctx: Context) -> None:
    """Whoever saw the attempt sees what comes of it."""
    seen, key, *line = ctx.text.split(" ", 2)
    if not (vampire := ctx.find(Character, key)):
        raise Refusal(phrase("referral-gone"))
    ctx.delete(Referred, key)
    in_secret = Audience(narrators=True, people=(vampire.owner or ctx.person.id,))
    ctx.audience = Audience(channel=ctx.channel) if seen == "open" else in_secret
    if line:
        await ctx.run(choice_for(ctx, vampire, "", "", line[0]).command)
    else:
        ctx.say(phrase("referral-denied", name=named(vampire)))
