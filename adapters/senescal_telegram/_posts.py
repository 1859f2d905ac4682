"""Posts as Telegram messages, with the ids and button data by which an update points back at them."""

import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from telegram import (
    Bot,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InputFile,
    LinkPreviewOptions,
    MaybeInaccessibleMessage,
    Message,
    MessageEntity,
    ReplyParameters,
)
from telegram.constants import FileSizeLimit

from senescal.adapter import Button, File, Place, Post, Rejected, RoomClosed, TooLarge
from senescal_telegram._connection import room_errors
from senescal_telegram._spans import to_entities

_Result = TypeVar("_Result")

_BUTTONS_PER_ROW = 3
_LETTERS_PER_ROW = 40
_SEPARATOR = "|"
_Method = Callable[..., Awaitable[Message]]

_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_BAD_TARGET = re.compile(r"entit|url|user not found", re.IGNORECASE)
# httpx would escape these, and people would see the escapes in the file's name.
_UNSAFE_IN_A_NAME = re.compile(r'[\x00-\x1f\x7f"\\]')
# Telegram answers an upload only once it has processed the file.
_UPLOAD_READ_TIMEOUT = 120.0


async def send(bot: Bot, place: Place, post: Post) -> str:
    """A private chat's topic is a thread of that one room. If it is gone, the post goes to the chat itself."""
    if place.private and post.thread:
        with suppress(RoomClosed):
            return await _send(bot, place, post, post.thread)
    return await _send(bot, place, post, place.topic)


async def _send(bot: Bot, place: Place, post: Post, topic: str) -> str:
    target = number_in(place, post.reply_to)
    thread = int(topic) if topic else None
    reply = ReplyParameters(target, allow_sending_without_reply=True) if target else None
    keyboard = keyboard_of(post.buttons, post.offer)

    async def as_text(text: str, entities: list[MessageEntity]) -> Message:
        return await bot.send_message(
            place.address,
            text,
            entities=entities or None,
            link_preview_options=_NO_PREVIEW,
            message_thread_id=thread,
            reply_parameters=reply,
            reply_markup=keyboard,
        )

    async def as_file(method: _Method, file: File, text: str, entities: list[MessageEntity]) -> Message:
        return await method(
            place.address,
            InputFile(file.data, _UNSAFE_IN_A_NAME.sub("_", file.name) or "file"),
            caption=text or None,
            caption_entities=entities or None,
            message_thread_id=thread,
            reply_parameters=reply,
            reply_markup=keyboard,
            read_timeout=_UPLOAD_READ_TIMEOUT,
        )

    if post.file is None:
        return id_of(await _formatted(post, as_text))
    if len(post.file.data) > FileSizeLimit.FILESIZE_UPLOAD:
        raise TooLarge("the file is over what a bot may send")
    method = _media_method(bot, post.file)
    if post.file.spoiler and post.file.kind in ("picture", "sticker", "video"):
        if method is None:  # As a document it would show a thumbnail.
            raise TooLarge("the picture is too large to be sent covered")
        return id_of(await _formatted(post, partial(as_file, partial(method, has_spoiler=True), post.file)))
    if method:
        with suppress(Rejected):  # Telegram refuses some media, but takes any file as a document.
            return id_of(await _formatted(post, partial(as_file, method, post.file)))
    # Left to guess, Telegram turns some documents into stickers or videos.
    as_document = partial(bot.send_document, disable_content_type_detection=True)
    return id_of(await _formatted(post, partial(as_file, as_document, post.file)))


async def edit(bot: Bot, place: Place, message_id: str, post: Post, *, caption: bool) -> None:
    number = _number(place, message_id)
    keyboard = keyboard_of(post.buttons, post.offer)

    async def replace(text: str, entities: list[MessageEntity]) -> None:
        if caption:
            await bot.edit_message_caption(
                place.address, number, caption=text, caption_entities=entities, reply_markup=keyboard
            )
        else:
            await bot.edit_message_text(
                text,
                place.address,
                number,
                entities=entities,
                link_preview_options=_NO_PREVIEW,
                reply_markup=keyboard,
            )

    await _formatted(post, replace)


async def set_buttons(bot: Bot, place: Place, message_id: str, buttons: Sequence[Button], offer: str) -> None:
    with room_errors():
        await bot.edit_message_reply_markup(
            place.address, _number(place, message_id), reply_markup=keyboard_of(buttons, offer)
        )


async def pin(bot: Bot, place: Place, message_id: str, *, pinned: bool) -> None:
    with room_errors():
        if pinned:
            await bot.pin_chat_message(place.address, _number(place, message_id), disable_notification=True)
        else:
            await bot.unpin_chat_message(place.address, _number(place, message_id))


async def delete(bot: Bot, place: Place, message_id: str) -> None:
    with room_errors():
        await bot.delete_message(place.address, _number(place, message_id))


def _number(place: Place, message_id: str) -> int:
    if number := number_in(place, message_id):
        return number
    raise Rejected("the message is from before the group became a supergroup")


def _media_method(bot: Bot, file: File) -> _Method | None:
    if file.mime == "image/gif" and file.kind != "file":
        return bot.send_animation
    if file.kind in ("picture", "sticker"):  # A real sticker cannot hold the caption that says who sent it.
        return bot.send_photo if len(file.data) <= FileSizeLimit.PHOTOSIZE_UPLOAD else None
    methods: dict[str, _Method] = {"voice": bot.send_voice, "audio": bot.send_audio, "video": bot.send_video}
    return methods.get(file.kind)


async def _formatted(post: Post, call: Callable[[str, list[MessageEntity]], Awaitable[_Result]]) -> _Result:
    """Telegram refuses a whole message for one bad link or mention, so it is then sent again without any."""
    text, entities = to_entities(post.spans)
    try:
        with room_errors():
            return await call(text, entities)
    except Rejected as error:
        styles = [entity for entity in entities if not (entity.url or entity.user)]
        if len(styles) == len(entities) or not _BAD_TARGET.search(str(error)):
            raise
        with room_errors():
            return await call(text, styles)


def id_of(message: MaybeInaccessibleMessage) -> str:
    """The id that the core keeps. It names the chat, because a group that becomes a supergroup numbers afresh.

    A bare number from before the move would point at somebody else's message.
    """
    if not message.message_id and isinstance(message, Message) and message.from_user:
        # An ephemeral message has a number of another kind, which no other call of ours can use.
        return f"{message.chat.id}:{message.from_user.id}/{message.api_kwargs.get('ephemeral_message_id', 0)}"
    return f"{message.chat.id}/{message.message_id}"


def number_in(place: Place, message_id: str) -> int | None:
    """Telegram's number for a message, unless it belongs to another chat."""
    address, _, number = message_id.partition("/")
    return int(number) if address == place.address else None


def keyboard_of(buttons: Sequence[Button], offer: str) -> InlineKeyboardMarkup | None:
    """A row holds as many as a phone can show with their labels whole."""
    rows: list[list[InlineKeyboardButton]] = []
    for button in buttons:
        key = InlineKeyboardButton(f"{button.emoji} {button.label}".strip(), callback_data=_pack(button.emoji, offer))
        row = [*rows[-1], key] if rows else []
        if row and len(row) <= _BUTTONS_PER_ROW and len(row) * max(len(each.text) for each in row) <= _LETTERS_PER_ROW:
            rows[-1] = row
        else:
            rows.append([key])
    return InlineKeyboardMarkup(rows) if rows else None


def unpack(data: str) -> tuple[str, str]:
    """The emoji and the offer."""
    emoji, _, offer = data.partition(_SEPARATOR)
    return emoji, offer


def _pack(emoji: str, offer: str) -> str:
    data = f"{emoji}{_SEPARATOR}{offer}"
    # The longest emoji leave no room for the offer. The core then finds the offer by the message's id.
    return data if len(data.encode()) <= InlineKeyboardButton.MAX_CALLBACK_DATA else emoji
