"""What Telegram demands of a bot's text, entities, buttons, files and menu."""

import re
from itertools import combinations
from urllib.parse import urlsplit

from tests.support.servers.botapi.model import ApiError, bad_request, units

MAX_DOWNLOAD = 20_000_000
MAX_UPLOAD = 50_000_000
MAX_PHOTO = 10_000_000

_EMPHASIS = {"bold", "italic", "underline", "strikethrough", "spoiler"}
_CODE = {"code", "pre"}
_QUOTES = {"blockquote", "expandable_blockquote"}
_KINDS = _EMPHASIS | _CODE | _QUOTES | {"text_link", "text_mention"}
_PICTURE_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")


def check_text(text, entities, known_users, *, caption=False):
    if not caption and not text.strip():
        raise bad_request("message text is empty")
    if units(text) > (1024 if caption else 4096):
        raise bad_request("message caption is too long" if caption else "message is too long")
    if len(entities) > 100:
        raise bad_request("ENTITIES_TOO_LONG")
    if not entities:
        return
    edges = [0]
    for character in text:
        edges.append(edges[-1] + 1 + (ord(character) > 0xFFFF))
    for entity in entities:
        _check_entity(entity, edges, known_users)
    for outer, inner in combinations(sorted(entities, key=lambda e: (e["offset"], -e["length"])), 2):
        if inner["offset"] < _end(outer) and not _nests(outer, inner):
            raise bad_request(f"can't parse entities: {inner['type']} can't overlap {outer['type']}")


def _end(entity):
    return entity["offset"] + entity["length"]


def _check_entity(entity, edges, known_users):
    if entity["type"] not in _KINDS:
        raise bad_request("can't parse MessageEntity: Unsupported type specified")
    if entity["length"] <= 0 or entity["offset"] not in edges or _end(entity) not in edges:
        raise bad_request("entity is out of bounds or in a middle of a UTF-16 symbol")
    if entity["type"] == "text_link":
        url = urlsplit(entity.get("url", ""))
        if url.scheme != "tg" and (url.scheme not in ("http", "https") or "." not in (url.hostname or "")):
            raise bad_request(f"entity URL '{entity.get('url', '')}' is invalid: Wrong HTTP URL")
    if entity["type"] == "text_mention" and entity.get("user", {}).get("id") not in known_users:
        raise bad_request("user not found")


def _nests(outer, inner):
    if _end(inner) > _end(outer) or outer["type"] == inner["type"]:
        return False
    if outer["length"] == inner["length"] and inner["type"] in _QUOTES:
        outer, inner = inner, outer
    kinds = {outer["type"], inner["type"]}
    if outer["type"] in _QUOTES:
        return inner["type"] not in _QUOTES
    return bool(kinds & _EMPHASIS) and not kinds & _CODE


def check_keyboard(rows):
    keys = [key for row in rows for key in row]
    if len(keys) > 100 or any(len(row) > 8 for row in rows):
        raise bad_request("reply markup is too long")
    for key in keys:
        if not key.get("text"):
            raise bad_request("can't parse inline keyboard button: text is empty")
        if not 1 <= len(key.get("callback_data", "").encode()) <= 64:
            raise bad_request("BUTTON_DATA_INVALID")


def check_upload(file):
    if not file.data:
        raise bad_request("file must be non-empty")
    if len(file.data) > MAX_UPLOAD:
        raise ApiError(413, "Request Entity Too Large")
    if file.kind == "photo" and len(file.data) > MAX_PHOTO:
        raise bad_request(f"file of size {len(file.data)} bytes is too big for a photo")
    if file.kind == "photo" and not file.data.startswith(_PICTURE_SIGNATURES):
        raise bad_request("IMAGE_PROCESS_FAILED")


def check_menu(commands):
    # The limit on size is not documented. This is the largest menu that other bots report as accepted.
    if len(commands) > 100 or sum(len(each["command"] + each["description"]) for each in commands) > 5300:
        raise bad_request("BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        if not re.fullmatch(r"[a-z0-9_]{1,32}", command["command"]):
            raise bad_request("BOT_COMMAND_INVALID")
        if not 1 <= len(command["description"].strip()) <= 256:
            raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
