"""The characters in `/resumen`."""

from senescal import Context, Recap, Text, hookimpl, join, phrase
from senescal_characters._acting import find_actor
from senescal_characters._roster import player_characters
from senescal_characters._rules.character import Character
from senescal_characters._sheets.showing import status_text
from senescal_characters._wording import health_line, named


@hookimpl
def senescal_recap(ctx: Context, recap: Recap) -> None:
    if recap.overview:
        recap.characters += [_at_a_glance(ctx, each) for each in player_characters(ctx)]
    elif (own := find_actor(ctx, looking=True)) and ctx.is_me(own.owner):
        recap.characters.append([named(own), ": ", status_text(ctx, own)])


def _at_a_glance(ctx: Context, character: Character) -> Text:
    numbers = [
        health_line(ctx, character, boxes=False),
        phrase("status-blood", held=character.blood, pool=character.blood_pool),
        phrase("status-willpower", held=character.willpower, pool=character.dots("willpower")),
    ]
    return [named(character), f" ({ctx.name_of(character.owner)}): ", join(" · ", numbers)]
