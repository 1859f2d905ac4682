"""Fetch a file, over HTTP or from the disk of a self-hosted Bot API server, and check that this can be done."""

import asyncio
from http import HTTPStatus
from pathlib import Path

from httpx import AsyncClient, HTTPError, Response
from telegram import Bot

from senescal.adapter import Attachment, Finding, Rejected, TooLarge, Unavailable
from senescal_telegram._connection import TIMEOUT_SECONDS, room_errors

_REMEDY = (
    "A self-hosted server offers no downloads, so no sheet or picture would arrive. "
    "Run it with --local, and let the bot read its --dir at the same path."
)


async def fetch(bot: Bot, attachment: Attachment, limit: int) -> bytes:
    """Streams the file, where the library's own download would read it whole whatever its size."""
    if not attachment.ref:
        raise Rejected("there is no file to fetch")
    _check_size(attachment.size, limit)
    with room_errors():
        file = await bot.get_file(attachment.ref)
    _check_size(file.file_size or 0, limit)
    if not file.file_path:
        raise Rejected("the server does not offer this file")
    # A server run with --local gives a path on its disk. The library adds the URL unless it finds the file there.
    if Path(path := file.file_path.removeprefix(f"{bot.base_file_url}/")).is_absolute():
        return await asyncio.to_thread(_read_from_disk, bot, Path(path), limit)
    try:
        async with AsyncClient(timeout=TIMEOUT_SECONDS) as client, client.stream("GET", file.file_path) as response:
            return await _read(response, limit)
    except HTTPError as error:  # Its text may hold the URL, and so the token.
        raise Unavailable(f"the download failed: {type(error).__name__}") from None


def _read_from_disk(bot: Bot, path: Path, limit: int) -> bytes:
    """Only from the server's folder for this bot, which is named after the token."""
    try:
        if not any(bot.token.partition(":")[2] in part for part in path.resolve().parts):
            raise Rejected("the server names a file outside its own folder")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:  # Its text holds the path, and so the token.
        raise Rejected(f"the file is on the server's disk, and cannot be read here: {error.strerror}") from None
    _check_size(len(data), limit)
    return data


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


async def diagnose_downloads(bot: Bot) -> Finding:
    """The bot's own picture is the one file that can be asked for without anyone sending it."""
    try:
        with room_errors():
            photos = (await bot.get_user_profile_photos(bot.id, limit=1)).photos
        if not photos:
            return Finding("Downloads cannot be tried, because the bot has no picture.", _REMEDY)
        await fetch(bot, Attachment(kind="picture", ref=photos[0][0].file_id), 2**20)
    except Rejected as error:
        return Finding(f"Files cannot be fetched ({error}).", _REMEDY, fatal=True)
    return Finding("Files can be fetched from this server.")
