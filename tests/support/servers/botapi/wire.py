"""The model as the Bot API's JSON."""

import re

from tests.support.servers.botapi.model import User, units

COMMAND = re.compile(r"(?<![\w/])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]+)?(?![\w/])")
_MENTION = re.compile(r"(?<!\w)@[A-Za-z0-9_]{3,32}(?!\w)")
_PICTURE = {"width": 512, "height": 512}
_FILE_FIELDS = {
    "animation": {**_PICTURE, "duration": 1},
    "audio": {"duration": 1},
    "document": {},
    "photo": _PICTURE,
    "sticker": {**_PICTURE, "type": "regular", "is_animated": False, "is_video": False, "emoji": "🧛"},
    "video": {**_PICTURE, "duration": 1},
    "video_note": {"length": 240, "duration": 1},
    "voice": {"duration": 1},
}
_ADMIN_RIGHTS = (
    "can_change_info",
    "can_delete_messages",
    "can_delete_stories",
    "can_edit_stories",
    "can_invite_users",
    "can_manage_chat",
    "can_manage_video_chats",
    "can_post_stories",
    "can_promote_members",
    "can_restrict_members",
)


def user_json(user):
    names = _present(first_name=user.name, username=user.username)
    return {"id": user.id, "is_bot": user.is_bot, **names}


def chat_json(chat):
    name = "first_name" if chat.type == "private" else "title"
    return {"id": chat.id, "type": chat.type, name: chat.title, **_present(is_forum=chat.is_forum)}


def member_json(user, status):
    details = {
        "creator": {"is_anonymous": False},
        "administrator": {"is_anonymous": False, "can_be_edited": False} | dict.fromkeys(_ADMIN_RIGHTS, True),
        "kicked": {"until_date": 0},
    }
    return {"user": user_json(user), "status": status, **details.get(status, {})}


def message_json(message, *, nested=False):
    text, entities = ("caption", "caption_entities") if message.file else ("text", "entities")
    data = {
        "message_id": message.id,
        "from": user_json(message.sender),
        "chat": chat_json(message.chat),
        "date": int(message.date),
        **_present(
            **{text: message.text, entities: _entities_json(message)},
            sender_chat=message.sender_chat and chat_json(message.sender_chat),
            edit_date=int(message.edit_date or 0),
            reply_markup=message.keyboard and {"inline_keyboard": message.keyboard},
        ),
    }
    target = message.reply_to
    if message.topic:
        data |= {"is_topic_message": True, "message_thread_id": message.topic.id}
        target = target or message.topic.root
    elif target and message.chat.type == "supergroup":
        data["message_thread_id"] = target.id
    if target and not nested:
        data["reply_to_message"] = message_json(target, nested=True)
    if message.file:
        data |= _media_json(message.file)
    return data | message.extra


def file_json(file):
    size = file.fields.get("file_size", len(file.data))
    return {"file_id": file.id, "file_unique_id": f"unique-{file.id}", **_present(file_size=size)}


def _media_json(file):
    names = _present(file_name=file.name, mime_type=file.mime)
    if file.kind in ("photo", "sticker", "video_note"):
        names = {}
    media = file_json(file) | _FILE_FIELDS[file.kind] | names | file.fields
    if file.kind == "photo":
        thumbnail = {"file_id": "thumbnail", "file_unique_id": "thumbnail", "width": 90, "height": 90}
        return {"photo": [thumbnail, media]}
    if file.kind == "animation":
        return {"animation": media, "document": file_json(file) | names}
    return {file.kind: media}


def _entities_json(message):
    """Those given, and the commands and @usernames that Telegram finds by itself outside code."""
    entities = [
        {key: user_json(value) if isinstance(value, User) else value for key, value in entity.items()}
        for entity in message.entities
    ]
    solid = [entity for entity in entities if entity["type"] in ("code", "pre", "text_link", "text_mention")]
    for kind, pattern in (("bot_command", COMMAND), ("mention", _MENTION)):
        for match in pattern.finditer(message.text):
            offset = units(message.text[: match.start()])
            if not any(0 <= offset - entity["offset"] < entity["length"] for entity in solid):
                entities.append({"type": kind, "offset": offset, "length": len(match[0])})
    return sorted(entities, key=lambda entity: entity["offset"])


def _present(**fields):
    return {name: value for name, value in fields.items() if value}
