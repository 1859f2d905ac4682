"""`/ficha revisar`: hold a sheet against the starting budget."""

from senescal import Audience, Context, Text, join, phrase
from senescal_characters._acting import actor
from senescal_characters._events import Review
from senescal_characters._finding import find_character
from senescal_characters._rules.budget import FREEBIES, Budget, Share, budget_of
from senescal_characters._rules.character import Character
from senescal_characters._rules.roads import find_road
from senescal_characters._sheets.showing import withheld_text
from senescal_characters._wording import is_guarded, named


def review(ctx: Context, name: str) -> None:
    character = find_character(ctx, name, looking=True) if name else actor(ctx, looking=True)
    secret = is_guarded(ctx, character)
    if secret and not ctx.is_narrator:
        ctx.reply(withheld_text(ctx, character))
        return
    budget = budget_of(character)
    shares = [_share_line(share) for share in budget.shares if share.dots or share.allowed]
    title = phrase("review-title", name=named(character))
    ctx.reply(join("\n", [title, *shares, *_totals(budget), *_remarks(ctx, character)]), private=secret)
    if secret and not ctx.private:
        ctx.reply(phrase("sent-in-private"))
    ctx.emit(
        Review(
            audience=Audience(narrators=True) if secret else None,
            character=character.name,
            character_id=character.id,
            freebies=budget.freebies,
            unspent=budget.unspent,
        )
    )


def _share_line(share: Share) -> Text:
    return [
        phrase(f"section-{share.part}"),
        f": {share.dots}/{share.allowed}" if share.allowed else f": {share.dots}",
        [" → ", phrase("review-costs", count=share.freebies)] if share.freebies else "",
    ]


def _totals(budget: Budget) -> list[Text]:
    left = budget.freebies_left
    lines: list[Text] = [
        [
            phrase("review-freebies", spent=budget.freebies, allowed=FREEBIES),
            [" ", phrase("review-flaws", count=budget.from_flaws)] if budget.from_flaws else "",
        ],
        phrase("review-over", count=-left) if left < 0 else phrase("review-within", count=left),
    ]
    return [*lines, phrase("review-unspent", count=budget.unspent)] if budget.unspent else lines


def _remarks(ctx: Context, character: Character) -> list[Text]:
    remarks: list[Text] = []
    if character.kind != "vampire":
        remarks.append(phrase("review-not-a-vampire"))
    elif "humanity" not in character.traits:
        remarks.append(phrase("humanity-reminder"))
    road = find_road(character.details.get("road", ""))
    if road and any(character.virtue(key) != key for key in road.virtues):
        first, second = (character.trait(key).name(ctx.language) for key in road.virtues)
        remarks.append(phrase("review-road", road=road.name(ctx.language), first=first, second=second))
    return remarks
