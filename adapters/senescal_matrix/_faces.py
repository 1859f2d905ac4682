"""Pictures of the bot and of speakers, uploaded once each."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from senescal.adapter import BOT_AVATAR, BOT_NAME, Face, Rejected, Span, Unavailable, draw
from senescal_matrix._events import text
from senescal_matrix._homeserver import Homeserver, endpoint
from senescal_matrix._html import name_in
from senescal_matrix._rooms import SavedState
from senescal_matrix._settings import localpart


class Faces:
    def __init__(self, server: Homeserver, saved: SavedState) -> None:
        self._server, self._saved = server, saved

    async def of_speakers(self, spans: Sequence[Span]) -> dict[Face, str]:
        """A face that the server will not take is left out."""
        leads = [list(run) for is_lead, run in groupby(spans, lambda span: "lead" in span.styles) if is_lead]
        faces = {Face.of(name_in(lead)) for lead in leads}
        return {face: address for face in faces if (address := await self.address_of(face))}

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
