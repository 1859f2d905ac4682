"""Pictures of the bot and of speakers, uploaded once each."""

import asyncio
from base64 import b64decode
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from cachetools import LRUCache

from senescal.adapter import BOT_AVATAR, BOT_NAME, Face, File, Rejected, Span, Speaker, Unavailable, draw
from senescal_matrix._events import Json, text
from senescal_matrix._homeserver import Homeserver, endpoint
from senescal_matrix._html import name_in
from senescal_matrix._media import upload
from senescal_matrix._rooms import SavedState
from senescal_matrix._settings import localpart


class Faces:
    def __init__(self, server: Homeserver, saved: SavedState) -> None:
        self._server, self._saved = server, saved
        self._portraits: LRUCache[tuple[int, bool], Json] = LRUCache(500)

    async def of_speakers(self, spans: Sequence[Span]) -> dict[Face, str]:
        """A face that the server will not take is left out."""
        leads = [list(run) for is_lead, run in groupby(spans, lambda span: "lead" in span.styles) if is_lead]
        faces = {Face.of(name_in(lead)) for lead in leads}
        return {face: address for face in faces if (address := await self.address_of(face))}

    async def avatar_of(self, speaker: Speaker, *, encrypted: bool) -> Json:
        """A profile's field for their portrait, which is as secret as the room, or else for their face."""
        if speaker.portrait and (key := (hash(speaker.portrait), encrypted)) not in self._portraits:
            with suppress(Rejected, Unavailable):
                file = File("portrait.jpg", b64decode(speaker.portrait), "image/jpeg")
                fields = await upload(self._server, file, encrypted=encrypted)
                self._portraits[key] = {f"avatar_{name}": fields[name] for name in ("url", "file") if name in fields}
        if portrait := self._portraits.get((hash(speaker.portrait), encrypted)):
            return portrait
        return {"avatar_url": address} if (address := await self.address_of(Face.of(speaker.name))) else {}

    async def address_of(self, face: Face) -> str:
        if (key := "".join(face)) not in self._saved.faces:
            with suppress(Rejected, Unavailable):
                self._saved.faces[key] = await self._upload(await asyncio.to_thread(draw, face), "image/png")
        return self._saved.faces.get(key, "")

    async def dress(self, account: str) -> None:
        """Give the bot's account a name and an avatar, if it lacks them. The next start tries again after a failure."""
        with suppress(Rejected, Unavailable):
            profile = await self._server.get(endpoint("profile", account))
            if text(profile, "displayname") in ("", localpart(account)):  # Servers start with the login's name.
                await self._server.put(endpoint("profile", account, "displayname"), {"displayname": BOT_NAME})
            if not text(profile, "avatar_url"):
                address = await self._upload(await asyncio.to_thread(BOT_AVATAR.read_bytes), "image/jpeg")
                await self._server.put(endpoint("profile", account, "avatar_url"), {"avatar_url": address})

    async def _upload(self, data: bytes, mime: str) -> str:
        return text(await self._server.call("POST", endpoint("upload", api="media/v3"), data, mime=mime), "content_uri")
