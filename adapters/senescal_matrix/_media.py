"""Files, in both directions."""

import asyncio
import json
import re
from contextlib import suppress
from io import BytesIO

from nio import EncryptionError
from nio.crypto import decrypt_attachment, encrypt_attachment
from PIL import Image

from senescal.adapter import Attachment, File, FileKind, Rejected, TooLarge
from senescal_matrix._events import Json, part, text
from senescal_matrix._homeserver import Homeserver, endpoint

TRANSFER_TIMEOUT = 120.0

_VOICE = "org.matrix.msc3245.voice"
_SPOILER = "page.codeberg.everypizza.msc4193.spoiler"
_KINDS: dict[str, FileKind] = {"m.image": "picture", "m.audio": "audio", "m.video": "video", "m.file": "file"}
_MSGTYPES = {kind: msgtype for msgtype, kind in _KINDS.items()} | {"sticker": "m.image", "voice": "m.audio"}
_MXC = re.compile(r"mxc://([\w\[][\w.:\[\]-]*)/([\w-]+)", re.ASCII)
_MIME = re.compile(r"[\w.+-]+/[\w.+-]+", re.ASCII)
_OPAQUE = "application/octet-stream"


def attachment(event_type: str, content: Json) -> Attachment | None:
    kind: FileKind | None = "sticker" if event_type == "m.sticker" else _KINDS.get(text(content, "msgtype"))
    if kind is None:
        return None
    encrypted_file, info = part(content, "file"), part(content, "info")
    ref = {"url": text(encrypted_file or content, "url")}
    if encrypted_file:
        ref["key"] = text(part(encrypted_file, "key"), "k")
        ref["hash"] = text(part(encrypted_file, "hashes"), "sha256")
        ref["iv"] = text(encrypted_file, "iv")
    size = info.get("size")
    return Attachment(
        kind="voice" if kind == "audio" and _VOICE in content else kind,
        ref=json.dumps(ref) if _MXC.fullmatch(ref["url"]) else "",
        name=text(content, "filename") or text(content, "body"),
        mime=text(info, "mimetype"),
        size=size if isinstance(size, int) and 0 < size < 2**53 else 0,
        spoiler=any(content.get(key) is True for key in (_SPOILER, "m.spoiler")),
    )


def has_caption(content: Json) -> bool:
    """Whether a file's `body` is a caption. It is not if it only repeats the file's name."""
    return text(content, "filename") not in ("", text(content, "body"))


def file_fields(content: Json) -> Json:
    """What an edit must repeat for a message to keep its file."""
    return {key: content[key] for key in ("msgtype", "filename", "info", "url", "file", _VOICE) if key in content}


async def download(server: Homeserver, wanted: Attachment, limit: int) -> bytes:
    ref = json.loads(wanted.ref or "{}")
    if not (address := _MXC.fullmatch(text(ref, "url"))):
        raise Rejected("there is no file to fetch")
    data = bytearray()
    path = endpoint("media", "download", *address.groups(), api="client/v1")
    async with server.request("GET", path, time_limit=TRANSFER_TIMEOUT) as response:
        async for chunk in response.content.iter_any():
            data += chunk
            if len(data) > limit:
                raise TooLarge(f"the file is over {limit} bytes")
    if "key" not in ref:
        return bytes(data)
    try:
        keys = ref["key"], ref["hash"], ref["iv"]
        return bytes(await asyncio.to_thread(decrypt_attachment, bytes(data), *keys))
    except (EncryptionError, ValueError):
        raise Rejected("the file cannot be decrypted") from None


async def upload(server: Homeserver, file: File, *, encrypted: bool) -> Json:
    """The fields of a message that holds this file."""
    mime = file.mime if _MIME.fullmatch(file.mime) else _OPAQUE
    data, keys = await asyncio.to_thread(encrypt_attachment, file.data) if encrypted else (file.data, {})
    path = endpoint("upload", api="media/v3")
    answer = await server.call("POST", path, data, mime=_OPAQUE if encrypted else mime, time_limit=TRANSFER_TIMEOUT)
    location = {"url": text(answer, "content_uri")}
    return {
        "msgtype": _MSGTYPES[file.kind],
        "filename": file.name[-255:],
        "info": {"mimetype": mime, "size": len(file.data), **await asyncio.to_thread(_dimensions, file)},
        **({"file": keys | location} if encrypted else location),
        **({_VOICE: {}} if file.kind == "voice" else {}),
        # Many clients ignore the spoiler flag, so a spoiler goes as a plain file, which stays closed until opened.
        **({"msgtype": "m.file", "filename": f"spoiler-{file.name[-247:]}"} if file.spoiler else {}),
    }


def _dimensions(file: File) -> Json:
    """With these, a client keeps the picture's place while it loads. Only the header is read."""
    if file.kind in ("picture", "sticker"):
        with suppress(OSError, ValueError, Image.DecompressionBombError):
            width, height = Image.open(BytesIO(file.data), formats=("PNG", "JPEG", "GIF")).size
            return {"w": width, "h": height}
    return {}
