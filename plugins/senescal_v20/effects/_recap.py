"""The effects in a Narrador's `/resumen`. A player's come with their character's status."""

from senescal import Context, Recap, hookimpl, join
from senescal_characters import Character, named
from senescal_v20.effects._keeping import effects_of
from senescal_v20.effects._rules import Effects
from senescal_v20.effects._wording import mark


@hookimpl
def senescal_recap(ctx: Context, recap: Recap) -> None:
    if not recap.overview:
        return
    affected = filter(None, (ctx.find(Character, key) for key in ctx.keys(Effects)))
    for character in sorted(affected, key=lambda each: (not each.owner, each.name)):
        marks = [mark(ctx, character, each) for each in effects_of(ctx, character)]
        recap.ongoing.append(["✨ ", named(character), ": ", join(", ", marks)])
