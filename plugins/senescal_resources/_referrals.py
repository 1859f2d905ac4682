"""Send a bite, a gift of blood or an Embrace to the Narradores when its result would tell what an NPC is."""

from typing import Literal

from senescal import Audience, Choice, Context, Refusal, command, phrase
from senescal_characters import Character, choice_for, is_guarded, named, reference
from senescal_resources._costs import price, require_blood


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
    in_secret = Audience(narrators=True, people=(vampire.owner or ctx.person.id,))
    ctx.audience = Audience(channel=ctx.channel) if seen == "open" else in_secret
    if line:
        await ctx.run(choice_for(ctx, vampire, "", "", line[0]).command)
    else:
        ctx.say(phrase("referral-denied", name=named(vampire)))
