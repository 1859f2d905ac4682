"""What a message holds besides its text, and fetching it."""

from http import HTTPStatus

from httpx import AsyncClient, HTTPError, Response
from telegram import Animation, Audio, Bot, Document, Message, PhotoSize, Sticker, Video, VideoNote, Voice

from senescal.adapter import Attachment, FileKind, Rejected, TooLarge, Unavailable
from senescal_telegram._errors import room_errors
from senescal_telegram._login import TIMEOUT_SECONDS

_Media = Animation | Audio | Document | PhotoSize | Sticker | Video | VideoNote | Voice


def attachment_of(message: Message) -> Attachment | None:
    if file := _file_of(message):
        return file.model_copy(update={"spoiler": bool(message.has_media_spoiler)})
    return _description_of(message)


def _file_of(message: Message) -> Attachment | None:
    if message.photo:
        largest = max(message.photo, key=lambda size: size.width * size.height)
        return _file("picture", largest, "photo.jpg", "image/jpeg")
    if message.sticker and not (message.sticker.is_animated or message.sticker.is_video):
        return _file("sticker", message.sticker, "sticker.webp", "image/webp")
    if message.voice:
        return _file("voice", message.voice, "voice.ogg", "audio/ogg")
    if message.audio:
        return _file("audio", message.audio, "audio.mp3", "audio/mpeg")
    # Before documents, since an animation also comes as one.
    if video := message.video or message.video_note or message.animation:
        return _file("video", video, "video.mp4", "video/mp4")
    if message.document:
        return _file("file", message.document, "file", "application/octet-stream")
    return None


def _file(kind: FileKind, media: _Media, usual_name: str, usual_mime: str) -> Attachment:
    return Attachment(
        kind=kind,
        ref=media.file_id,
        name=getattr(media, "file_name", None) or usual_name,
        mime=getattr(media, "mime_type", None) or usual_mime,
        size=media.file_size or 0,
    )


def _description_of(message: Message) -> Attachment | None:
    if message.sticker:
        return Attachment(kind="sticker", name=message.sticker.emoji or "")
    if message.venue:
        return Attachment(kind="location", name=f"{message.venue.title}, {message.venue.address}")
    if message.location:
        return Attachment(kind="location", name=f"{message.location.latitude}, {message.location.longitude}")
    if message.poll:
        return Attachment(kind="poll", name=message.poll.question)
    if contact := message.contact:  # The phone number is not passed on to other rooms.
        return Attachment(kind="contact", name=f"{contact.first_name} {contact.last_name or ''}".strip())
    if message.dice:
        return Attachment(kind="dice", name=f"{message.dice.emoji} {message.dice.value}")
    return None


async def fetch(bot: Bot, attachment: Attachment, limit: int) -> bytes:
    """Streams the file, where the library's own download would read it whole whatever its size."""
    if not attachment.ref:
        raise Rejected("there is no file to fetch")
    _check_size(attachment.size, limit)
    with room_errors():
        file = await bot.get_file(attachment.ref)
    _check_size(file.file_size or 0, limit)
    if not file.file_path or not file.file_path.startswith(bot.base_file_url):
        raise Rejected("the server does not offer this file over HTTP")
    try:
        async with AsyncClient(timeout=TIMEOUT_SECONDS) as client, client.stream("GET", file.file_path) as response:
            return await _read(response, limit)
    except HTTPError as error:  # Its text may hold the URL, and so the token.
        raise Unavailable(f"the download failed: {type(error).__name__}") from None


async def _read(response: Response, limit: int) -> bytes:
    if response.status_code != HTTPStatus.OK:
        temporary = response.is_server_error or response.status_code == HTTPStatus.TOO_MANY_REQUESTS
        raise (Unavailable if temporary else Rejected)(f"the download failed: HTTP {response.status_code}")
    data = bytearray()
    async for chunk in response.aiter_bytes():
        data += chunk
        _check_size(len(data), limit)
    return bytes(data)


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise TooLarge(f"the file is over {limit} bytes")
