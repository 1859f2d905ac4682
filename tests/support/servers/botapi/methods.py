"""The Bot API's methods. Each takes the world and the call's form fields."""

import json
import time
from functools import partial

from tests.support.servers.botapi import checks
from tests.support.servers.botapi.model import ApiError, Message, Upload, bad_request, units
from tests.support.servers.botapi.wire import file_json, member_json, message_json, user_json

_DELETABLE_SECONDS = 48 * 60 * 60
_ANSWERABLE_SECONDS = 15
_FILE_KINDS = ("animation", "audio", "document", "photo", "video", "voice")


def nested(form, name, default=None):
    return json.loads(form[name]) if name in form else default


def get_me(world, form):
    return user_json(world.bot) | {"can_join_groups": True, "can_read_all_group_messages": not world.privacy}


def get_webhook_info(world, form):
    waiting = len(world.updates.pending)
    return {"url": world.updates.webhook, "has_custom_certificate": False, "pending_update_count": waiting}


def delete_webhook(world, form):
    world.updates.webhook = ""
    return True


def set_my_commands(world, form):
    commands = nested(form, "commands", [])
    checks.check_menu(commands)
    scope = nested(form, "scope", {"type": "default"})["type"]
    menus = {"default": world.menus, "all_chat_administrators": world.admin_menus}[scope]
    menus[form.get("language_code", "")] = {item["command"]: item["description"] for item in commands}
    world.ephemeral |= {item["command"] for item in commands if item.get("is_ephemeral")}
    return True


def send(kind, world, form):
    chat = _chat(world, form)
    if not chat.bot_may_write:
        raise bad_request("not enough rights to send text messages to the chat")
    file = _upload(kind, chat, form) if kind else None
    text, entities, keyboard = _content(world, form, caption=bool(file))
    message = Message(chat, world.bot, text, entities, _topic(chat, form), _reply_target(chat, form), file)
    message.keyboard = keyboard
    message.covered = kind in ("photo", "video", "animation") and nested(form, "has_spoiler", False)
    message.link_preview = not (file or nested(form, "link_preview_options", {}).get("is_disabled"))
    world.limits.admit(chat)
    return message_json(world.store(message))


def edit(world, form, *, caption):
    chat = _chat(world, form)
    message = chat.find(int(form["message_id"]))
    if message is None:
        raise bad_request("message to edit not found")
    if message.sender != world.bot:
        raise bad_request("message can't be edited")
    if caption != bool(message.file):
        raise bad_request(f"there is no {'caption' if caption else 'text'} in the message to edit")
    content = _content(world, form, caption=caption)
    if content == (message.text, message.entities, message.keyboard):
        raise bad_request("message is not modified: specified new message content is exactly the same")
    world.limits.admit(chat)
    message.text, message.entities, message.keyboard = content
    message.edits += 1
    message.edit_date = time.time()
    return message_json(message)


def edit_reply_markup(world, form):
    chat = _chat(world, form)
    message = chat.find(int(form["message_id"]))
    if message is None or message.sender != world.bot:
        raise bad_request("message to edit not found")
    checks.check_keyboard(keyboard := nested(form, "reply_markup", {}).get("inline_keyboard", []))
    if keyboard == message.keyboard:
        raise bad_request("message is not modified: specified new message content is exactly the same")
    world.limits.admit(chat)
    message.keyboard = keyboard
    return message_json(message)


def pin(world, form, *, pinned):
    chat = _chat(world, form)
    if chat.type != "private" and not chat.is_admin(world.bot):
        raise bad_request("not enough rights to manage pinned messages in the chat")
    if (message := chat.find(int(form["message_id"]))) is None:
        raise bad_request("message to pin not found")
    world.limits.admit(chat)
    message.pinned = pinned
    return True


def delete_message(world, form):
    chat = _chat(world, form)
    message = chat.find(int(form["message_id"]))
    if message is None:
        raise bad_request("message to delete not found")
    has_the_right = chat.is_admin(world.bot) and (chat.type == "group" or chat.bot_may_delete)
    entitled = message.sender == world.bot or chat.type == "private" or has_the_right
    if not entitled or time.time() - message.date > _DELETABLE_SECONDS:
        raise bad_request("message can't be deleted")
    message.deleted = True
    return True


def answer_callback_query(world, form):
    press = world.presses.get(form["callback_query_id"])
    if press is None or press.answer is not None or time.time() - press.at > _ANSWERABLE_SECONDS:
        raise bad_request("query is too old and response timeout expired or query ID is invalid")
    if units(form.get("text", "")) > 200:
        raise bad_request("MESSAGE_TOO_LONG")
    press.answer = form.get("text", "")
    return True


def get_chat_member(world, form):
    chat, user = _chat(world, form), world.users.get(int(form["user_id"]))
    if user is None:
        raise bad_request("PARTICIPANT_ID_INVALID")
    if chat.hides_members and user != world.bot and not chat.is_admin(world.bot):
        raise bad_request("CHAT_ADMIN_REQUIRED")
    return member_json(user, chat.status(user))


def get_chat_administrators(world, form):
    chat = _chat(world, form)
    admins = [user for user in world.users.values() if chat.is_admin(user) and (user == world.bot or not user.is_bot)]
    return [member_json(user, chat.status(user)) for user in admins]


def leave_chat(world, form):
    world.set_status(_chat(world, form), world.bot, "left", by=world.bot)
    return True


def get_file(world, form):
    file = world.files.get(form["file_id"])
    if file is None:
        raise bad_request("invalid file_id")
    if len(file.data) > checks.MAX_DOWNLOAD:
        raise bad_request("file is too big")
    if not world.local_dir:
        return file_json(file) | {"file_path": f"files/{file.id}"}
    path = world.local_dir / world.token / "documents" / file.id
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(file.data)
    return file_json(file) | {"file_path": str(path)}


def get_user_profile_photos(world, form):
    if int(form["user_id"]) == world.bot.id and not world.avatar:
        return {"total_count": 0, "photos": []}
    photo = world.files.setdefault("avatar", Upload("photo", b"avatar", id="avatar"))
    return {"total_count": 1, "photos": [[file_json(photo) | {"width": 160, "height": 160}]]}


def set_my_profile_photo(world, form):
    file = form.get(nested(form, "photo")["photo"].removeprefix("attach://"))
    if not (isinstance(file, Upload) and file.data.startswith(b"\xff\xd8")):
        raise bad_request("PHOTO_INVALID")
    world.avatar = file.data
    return True


def set_my_settings(world, form):
    world.privacy = not nested(form, "can_read_all_group_messages", not world.privacy)
    return True


def _chat(world, form):
    chat_id = int(form["chat_id"])
    chat = world.chats.get(chat_id)
    if chat_id in world.users and not (chat and chat.holds(world.bot)):
        blocked = chat and chat.status(world.bot) == "kicked"
        reason = "was blocked by the user" if blocked else "can't initiate conversation with a user"
        raise ApiError(403, f"Forbidden: bot {reason}")
    if chat is None:
        raise bad_request("chat not found")
    if chat.migrated_to:
        description = "group chat was upgraded to a supergroup chat"
        raise bad_request(description, migrate_to_chat_id=chat.migrated_to.id)
    if not chat.holds(world.bot):
        reason = "was kicked from" if chat.status(world.bot) == "kicked" else "is not a member of"
        raise ApiError(403, f"Forbidden: bot {reason} the {chat.type} chat")
    return chat


def _topic(chat, form):
    if "message_thread_id" not in form:
        return None
    topic = chat.topics.get(int(form["message_thread_id"]))
    if topic is None or topic.deleted:
        raise bad_request("message thread not found")
    if topic.closed:
        raise bad_request("TOPIC_CLOSED")
    return topic


def _reply_target(chat, form):
    reply = nested(form, "reply_parameters")
    target = chat.find(reply["message_id"]) if reply else None
    if reply and target is None and not reply.get("allow_sending_without_reply"):
        raise bad_request("message to be replied not found")
    return target


def _upload(kind, chat, form):
    if not chat.bot_may_send_files:
        raise bad_request(f"not enough rights to send {kind}s to the chat")
    if not isinstance(file := form.get(kind), Upload):
        raise bad_request(f"there is no {kind} in the request")
    checks.check_upload(file)
    if kind == "document" and not nested(form, "disable_content_type_detection"):
        file.kind = {"webp": "sticker", "gif": "animation", "mp4": "video"}.get(file.name.rpartition(".")[2], kind)
    return file


def _content(world, form, *, caption):
    if "parse_mode" in form:
        raise bad_request("this server takes entities, not a parse_mode")
    text = form.get("caption" if caption else "text", "")
    entities = nested(form, "caption_entities" if caption else "entities", [])
    keyboard = nested(form, "reply_markup", {}).get("inline_keyboard", [])
    checks.check_text(text, entities, world.users, caption=caption)
    checks.check_keyboard(keyboard)
    return text, entities, keyboard


METHODS = {
    "answercallbackquery": answer_callback_query,
    "deletemessage": delete_message,
    "deletewebhook": delete_webhook,
    "editmessagecaption": partial(edit, caption=True),
    "editmessagetext": partial(edit, caption=False),
    "editmessagereplymarkup": edit_reply_markup,
    "pinchatmessage": partial(pin, pinned=True),
    "unpinchatmessage": partial(pin, pinned=False),
    "setmyprofilephoto": set_my_profile_photo,
    "getchatadministrators": get_chat_administrators,
    "getchatmember": get_chat_member,
    "getfile": get_file,
    "getme": get_me,
    "getuserprofilephotos": get_user_profile_photos,
    "setmysettings": set_my_settings,
    "getwebhookinfo": get_webhook_info,
    "leavechat": leave_chat,
    "sendmessage": partial(send, None),
    "setmycommands": set_my_commands,
    **{f"send{kind}": partial(send, kind) for kind in _FILE_KINDS},
}
