"""Telegram's updates as the core's arrivals."""

import time
from typing import TypedDict

from telegram import (
    Animation,
    Audio,
    CallbackQuery,
    Chat,
    ChatMember,
    ChatMemberRestricted,
    ChatMemberUpdated,
    Document,
    Message,
    MessageOrigin,
    MessageOriginChannel,
    MessageOriginChat,
    MessageOriginHiddenUser,
    MessageOriginUser,
    PhotoSize,
    Sticker,
    Update,
    User,
    Video,
    VideoNote,
    Voice,
)
from telegram.constants import ChatID, MessageLimit
from telegram.ext import filters

from senescal.adapter import (
    Arrival,
    Attachment,
    FileKind,
    Joined,
    Left,
    Moved,
    Place,
    Pressed,
    Said,
    Sender,
    Span,
    units,
)
from senescal_telegram._posts import id_of, unpack
from senescal_telegram._spans import holds_media, rich_spans, to_spans

_Media = Animation | Audio | Document | PhotoSize | Sticker | Video | VideoNote | Voice

KINDS = (Update.MESSAGE, Update.EDITED_MESSAGE, Update.CALLBACK_QUERY, Update.MY_CHAT_MEMBER, Update.CHAT_MEMBER)

START_PARAMETER = "senescal"
"""A t.me link needs some parameter to show the Start button in a chat that was opened before. Any value will do."""

# Everyone who posts as a group or a channel shares these user ids, so they cannot identify a player.
_PLACEHOLDERS = frozenset({ChatID.ANONYMOUS_ADMIN, ChatID.FAKE_CHANNEL, ChatID.SERVICE_CHAT})
_SERVICE = filters.StatusUpdate.ALL | filters.BOOST_ADDED
# What people send, and the bot cannot read. Anything else with no content is a kind of service message that is new.
_UNREADABLE = ("story", "game", "invoice", "giveaway", "checklist", "paid_media", "live_photo")


# Telegram Desktop cuts a long text at the best break that it finds past half of a message's greatest length.
_SHORTEST_PIECE = MessageLimit.MAX_TEXT_LENGTH // 2


class _Envelope(TypedDict):
    id: str
    place: Place
    at: float
    title: str


def to_arrival(update: Update, me: User) -> Arrival | None:
    """`None` for what the core has no use for."""
    arrival_id = f"{me.id}:{update.update_id}"
    if message := update.message:
        envelope = _envelope(arrival_id, message.chat, message.date.timestamp(), _topic(message))
        if _SERVICE.check_update(update):
            return _service(envelope, message, me)
        return _said(envelope, message, me, edited=False)
    if (message := update.edited_message) and not message.location:  # A live location is edited as it moves.
        at = (message.edit_date or message.date).timestamp()
        return _said(_envelope(arrival_id, message.chat, at, _topic(message)), message, me, edited=True)
    if update.callback_query:
        return _pressed(arrival_id, update.callback_query)
    if update.my_chat_member:
        return _membership(arrival_id, update.my_chat_member)
    if update.chat_member:
        return _departure(arrival_id, update.chat_member)
    return None


def added_by(message: Message, me: User) -> Sender | None:
    """Who added the bot, if this message says so and names a person."""
    added = message.group_chat_created or any(user.id == me.id for user in message.new_chat_members)
    author = _author(message)
    return _person(author) if added and author else None


def _envelope(arrival_id: str, chat: Chat, at: float, topic: str = "") -> _Envelope:
    private = chat.type == Chat.PRIVATE
    place = Place(str(chat.id), "" if private else topic, private)
    return {"id": arrival_id, "place": place, "at": at, "title": chat.title or ""}


def _topic(message: Message) -> str:
    # Outside forums, a chain of replies has a thread id too.
    return str(message.message_thread_id or "") if message.is_topic_message else ""


def _service(envelope: _Envelope, message: Message, me: User) -> Arrival | None:
    if message.migrate_to_chat_id:
        moved = Moved(**envelope, previous=str(message.chat.id))
        return moved.model_copy(update={"place": Place(str(message.migrate_to_chat_id))})
    if message.migrate_from_chat_id:
        return Moved(**envelope, previous=str(message.migrate_from_chat_id))
    # The bot's own leaving comes as `my_chat_member`.
    if message.left_chat_member and message.left_chat_member.id != me.id:
        return Left(**envelope, account=str(message.left_chat_member.id))
    return None


def _said(envelope: _Envelope, message: Message, me: User, *, edited: bool) -> Said | None:
    author = _author(message)
    if author and author.id == me.id:
        return None
    spans, attachment = _content(message)
    if not (spans or attachment):
        return None
    target = _reply_target(message)
    target_author = _author(target) if target else None
    return Said(
        **envelope,
        message_id=id_of(message),
        sender=_sender(author, message.sender_chat or message.chat),
        spans=spans,
        attachment=attachment,
        reply_to=id_of(target) if target else "",
        reply_attachment=attachment_of(target) if target else None,
        reply_sender=_person(target_author) if target_author and not target_author.is_bot else None,
        forwarded_from=_origin_name(message.forward_origin),
        thread=_topic(message) if envelope["place"].private else "",
        edited=edited,
        inert=bool(message.forward_origin or (author and author.is_bot)),
        bot_handle=me.username or "",
        series=message.media_group_id or ("forwarded text" if message.forward_origin else "text") * bool(message.text),
        unfinished=bool(message.media_group_id) or units(message.text or "") >= _SHORTEST_PIECE,
        unseen=not message.message_id,
    )


def _content(message: Message) -> tuple[list[Span], Attachment | None]:
    """What a person sent and the bot cannot read becomes an attachment of no known kind, so that it does not vanish."""
    text = message.text or message.caption or ""
    if text == f"/start {START_PARAMETER}":
        text = "/start"
    rich = message.api_kwargs.get("rich_message")
    spans = rich_spans(rich) or to_spans(text, message.entities or message.caption_entities)
    unread = (rich and not spans) or holds_media(rich) or any(getattr(message, each) for each in _UNREADABLE)
    return spans, attachment_of(message) or (Attachment(kind="other") if unread else None)


def _origin_name(origin: MessageOrigin | None) -> str:
    match origin:
        case None:
            return ""
        case MessageOriginUser():
            return origin.sender_user.full_name
        case MessageOriginHiddenUser():
            return origin.sender_user_name
        case MessageOriginChat():
            return origin.sender_chat.effective_name or "?"
        case MessageOriginChannel():
            return origin.chat.effective_name or "?"
    return "?"


def _reply_target(message: Message) -> Message | None:
    target = message.reply_to_message
    # In a topic, a message that replies to nothing names the topic's root.
    if target and message.is_topic_message and target.message_id == message.message_thread_id:
        return None
    return target


def _pressed(arrival_id: str, query: CallbackQuery) -> Pressed | None:
    message = query.message
    if not message or not query.data:
        return None
    emoji, offer = unpack(query.data)
    topic = _topic(message) if isinstance(message, Message) else ""
    return Pressed(
        **_envelope(arrival_id, message.chat, time.time(), topic),  # A press carries no date.
        message_id=id_of(message),
        sender=_sender(query.from_user, message.chat),
        emoji=emoji,
        offer=offer,
        thread=topic if message.chat.type == Chat.PRIVATE else "",
        receipt=query.id,
    )


def _membership(arrival_id: str, change: ChatMemberUpdated) -> Joined | Left | None:
    was_in, now_in = is_in(change.old_chat_member), is_in(change.new_chat_member)
    # In a private chat this is a block or an unblock, which the next send or `/start` reveals.
    if was_in == now_in or change.chat.type not in (Chat.GROUP, Chat.SUPERGROUP):
        return None
    envelope = _envelope(arrival_id, change.chat, change.date.timestamp())
    return Joined(**envelope, by=_sender(change.from_user, change.chat)) if now_in else Left(**envelope)


def _departure(arrival_id: str, change: ChatMemberUpdated) -> Left | None:
    """Only for supergroups, which may post no service message when someone leaves. A basic group always posts one."""
    if change.chat.type != Chat.SUPERGROUP or is_in(change.new_chat_member):
        return None
    envelope = _envelope(arrival_id, change.chat, change.date.timestamp())
    return Left(**envelope, account=str(change.new_chat_member.user.id))


def is_in(member: ChatMember) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED)


def _author(message: Message) -> User | None:
    user = message.from_user
    return None if message.sender_chat or not user or user.id in _PLACEHOLDERS else user


def _sender(user: User | None, chat: Chat) -> Sender:
    if user is None or user.id in _PLACEHOLDERS:
        return Sender("", chat.effective_name or "")
    return _person(user)


def _person(user: User) -> Sender:
    return Sender(str(user.id), user.full_name, f"@{user.username}" if user.username else "")


# What a message holds besides its text.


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
