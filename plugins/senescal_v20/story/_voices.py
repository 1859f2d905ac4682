"""`/di`, `/retrato` and `/llevar`: a character's voice, face and place."""

import asyncio
from base64 import b64encode
from collections.abc import Callable
from typing import Annotated

from senescal import Audience, Context, Limit, Refusal, Text, bold, command, join, phrase
from senescal.grammar import DELETE, FreeText
from senescal_characters import (
    Character,
    CharacterMoved,
    Portrait,
    actor,
    called,
    named,
    require_control,
    speak,
)
from senescal_characters.parameters import ChannelName, ManyCharacters
from senescal_v20.story._entries import entries_called
from senescal_v20.story._parameters import EntryName

PORTRAIT_BYTES = Limit("portrait_bytes", 10 * 2**20)
PORTRAIT_PIXELS = Limit("portrait_pixels", 16_000_000)


@command("di", "say", "decir", "digo", examples=["/di ¡Atrás, perros!", "/say Back, you dogs!"], takes="prose")
def say(ctx: Context, words: Annotated[str, FreeText()]) -> None:
    ctx.say(speak(ctx, actor(ctx), words))


Sitter = Annotated[str, EntryName("person")]


@command("retrato", "portrait", examples=["/retrato borrar", "/portrait delete"], menu=False)
async def portrait(ctx: Context, name: Sitter = "") -> None:
    keep = _keeper(ctx, name := name or actor(ctx, looking=True).name)
    if not (file := await ctx.attachment(ctx.limit(PORTRAIT_BYTES))):
        ctx.ask_for_file(phrase("story-send-a-portrait", name=name))
    from senescal_v20.story._thumbnails import thumbnail

    jpeg = await asyncio.to_thread(thumbnail, file.data, ctx.limit(PORTRAIT_PIXELS))
    keep(Portrait(jpeg=b64encode(jpeg).decode(), sender=ctx.person.id))
    ctx.say(phrase("story-portrait-kept", name=bold(name)))


@portrait.subcommand(*DELETE)
def drop_portrait(ctx: Context, name: Sitter = "") -> None:
    _keeper(ctx, name := name or actor(ctx, looking=True).name)(None)
    ctx.say(phrase("story-portrait-dropped", name=bold(name)))


def _keeper(ctx: Context, name: str) -> Callable[[Portrait | None], None]:
    """How to store that person's portrait: with their sheet, or else in their entry. A portrait is no secret."""
    ctx.make_public()
    if (character := called(ctx, name)) and ctx.knows(character):
        require_control(ctx, character)
        return lambda kept: ctx.put(kept, character.id) if kept else ctx.delete(Portrait, character.id)
    ctx.require_narrator()
    return lambda kept: setattr(entries_called(ctx, "person", name)[0], "portrait", kept)


@command("llevar", "bring", "traer", examples=["/llevar Yodok a Principal", "/bring Yodok"], narrator=True, menu=False)
def bring(
    ctx: Context,
    who: Annotated[list[Character], ManyCharacters(looking=True)],
    to: Annotated[str, ChannelName()] = "",
) -> None:
    to = to or ctx.channel
    for character in (moved := [each for each in who if each.channel != to]):
        if character.in_combat:
            raise Refusal(phrase("fighting-elsewhere", name=named(character)))
        ctx.emit(
            CharacterMoved(character_id=character.id, channel=character.channel, audience=Audience(narrators=True))
        )
        character.channel = to
    news: Text = phrase(
        "story-brought", names=join(", ", map(named, who)), count=len(who), channel=bold(ctx.channels[to])
    )
    if moved:
        ctx.say(news)
    if moved and to != ctx.channel and ctx.audience.channel:
        ctx.say(news, to=Audience(channel=to))
    if not moved:
        ctx.reply(news)
