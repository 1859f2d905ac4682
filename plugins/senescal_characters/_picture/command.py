"""`/ficha imagen`."""

import asyncio

from senescal import Context, File, phrase
from senescal_characters._acting import actor
from senescal_characters._announcing import emit_sheet
from senescal_characters._finding import find_character
from senescal_characters._picture.content import Content, content_of
from senescal_characters._sheets.showing import file_name, kind_text, withheld_text
from senescal_characters._wording import is_guarded, named

TALLEST_PHOTO = 2560
"""Telegram shrinks a photo to this, so a taller sheet goes as a file."""


async def send_picture(ctx: Context, name: str) -> None:
    character = find_character(ctx, name, looking=True) if name else actor(ctx, looking=True)
    guarded = is_guarded(ctx, character)
    if guarded and not ctx.is_narrator:
        ctx.reply(withheld_text(ctx, character))
        return
    png, height = await asyncio.to_thread(_draw, content_of(ctx, character))
    file = File(file_name(character, "png"), png, "image/png", "picture" if height <= TALLEST_PHOTO else "file")
    ctx.reply(["📜 ", named(character), " · ", kind_text(character)], private=guarded, file=file)
    if guarded and not ctx.private:
        ctx.reply(phrase("sent-in-private"))
    emit_sheet(ctx, character)


def _draw(content: Content) -> tuple[bytes, int]:
    from senescal_characters._picture.layout import draw_sheet

    return draw_sheet(content)
