"""`/ficha imagen`."""

import asyncio

from senescal import Context, File, italic, phrase
from senescal_characters._character import Character
from senescal_characters._picture.content import Content, content_of
from senescal_characters._sheet.views import file_name, kind_text, withheld_text
from senescal_characters._status import emit_sheet, is_guarded, named
from senescal_characters.parameters import Shown, one_file_each

TALLEST_PHOTO = 2560
"""Telegram shrinks a photo to this, so a taller sheet goes as a file."""


async def send_picture(ctx: Context, who: Shown) -> None:
    characters = one_file_each(who)
    for character in characters:
        await _send(ctx, character)
    if ctx.is_narrator and not ctx.private and any(is_guarded(ctx, each) for each in characters):
        ctx.reply(phrase("sent-in-private"))


async def _send(ctx: Context, character: Character) -> None:
    guarded = is_guarded(ctx, character)
    if guarded and not ctx.is_narrator:
        ctx.reply(withheld_text(ctx, character))
        return
    png, height = await asyncio.to_thread(_draw, content_of(ctx, character))
    file = File(file_name(character, "png"), png, "image/png", "picture" if height <= TALLEST_PHOTO else "file")
    ctx.reply(["📜 ", named(character), " · ", kind_text(character)], private=guarded, file=file)
    if character.notes and (guarded or (ctx.private and (ctx.is_narrator or ctx.is_me(character.owner)))):
        ctx.reply([phrase("label-notes"), ": ", italic(character.notes)], private=True)
    emit_sheet(ctx, character)


def _draw(content: Content) -> tuple[bytes, int]:
    from senescal_characters._picture.layout import draw_sheet

    return draw_sheet(content)
