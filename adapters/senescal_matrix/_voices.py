"""The application service's users: one for each person elsewhere, and for each character, who speaks in a room."""

from contextlib import suppress
from pathlib import Path

import structlog
from cachetools import LRUCache, TTLCache

from senescal.adapter import Finding, Rejected, SetupError, Speaker, Unavailable
from senescal_matrix._events import SENT_BY, Json, part, text
from senescal_matrix._faces import Faces
from senescal_matrix._homeserver import Homeserver, LoggedOut, Refused, endpoint
from senescal_matrix._registration import Registration, read_registration
from senescal_matrix._rooms import Room

CLOSED_SECONDS = 600
"""How long the bot speaks for them in a room that would not let one in."""
_NOT_REGISTERED = "The homeserver does not know the application service, so the bot speaks for everyone."

log = structlog.get_logger()


class Voices:
    def __init__(self, bot: Homeserver, me: str, faces: Faces, registration: Registration | None) -> None:
        self._bot, self._faces, self._registration = bot, faces, registration
        self._domain = me.partition(":")[2]
        self._service = Homeserver(bot.url)
        self._service.token = registration.token if registration else ""
        self._prefix = ""
        """Empty unless the server has accepted the service. Until then anybody could take such a name."""
        self._entered: LRUCache[tuple[str, str], int] = LRUCache(2000)
        self._closed: TTLCache[str, bool] = TTLCache(2000, CLOSED_SECONDS)

    async def open(self) -> None:
        if self._registration and await _is_accepted(self._service):
            self._prefix = f"@{self._registration.prefix}"
        elif self._registration:
            log.warning(_NOT_REGISTERED)

    async def close(self) -> None:
        await self._service.close()

    def owns(self, account: str) -> bool:
        return bool(self._prefix) and account.startswith(self._prefix) and account.partition(":")[2] == self._domain

    def speak_in(self, room: Room) -> bool:
        """They have no devices, so in an encrypted room clients would mark every line of theirs as unsafe."""
        return bool(self._prefix) and not room.encrypted and room.id not in self._closed

    async def send(self, room: Room, speaker: Speaker, transaction: str, content: Json) -> str | None:
        """The event's id, or None if the room will not have them."""
        account = f"{self._prefix}{speaker.id}:{self._domain}"
        try:
            if self._entered.get((room.id, speaker.id)) != hash(speaker):
                await self._enter(room, account, speaker)
            return await self.put(account, ("rooms", room.id, "send", "m.room.message", transaction), content)
        except (Refused, LoggedOut) as error:
            if isinstance(error, Refused) and error.status != 403 and (room.id, speaker.id) in self._entered:
                raise
            log.info("A speaker's own user is refused, so the bot speaks for them", room=room.id, reason=str(error))
            self._entered.pop((room.id, speaker.id), None)
            self._closed[room.id] = True
            return None

    async def put(self, account: str, path: tuple[str, ...], content: Json) -> str:
        content = content | ({SENT_BY: account} if "send" in path else {})
        return text(await self._service.put(endpoint(*path, user_id=account), content), "event_id")

    async def _enter(self, room: Room, account: str, speaker: Speaker) -> None:
        request = {"type": "m.login.application_service", "username": account[1:].partition(":")[0]}
        try:
            await self._service.post(endpoint("register"), request | {"inhibit_login": True})
        except Refused as error:
            if error.code != "M_USER_IN_USE":
                raise
        # The network's name tells a person from the bot, from a character and from someone in this room.
        name = f"{speaker.name} ({speaker.network.capitalize()})" if speaker.network else speaker.name
        wanted = {"displayname": name, **await self._faces.avatar_of(speaker, encrypted=False)}
        profile = await self._service.get(endpoint("profile", account))
        for key, value in wanted.items():
            if value and text(profile, key) != value:
                await self.put(account, ("profile", account, key), {key: value})
        if account not in part(await self._bot.get(endpoint("rooms", room.id, "joined_members")), "joined"):
            with suppress(Refused):  # A public room needs no invitation.
                await self._bot.post(endpoint("rooms", room.id, "invite"), {"user_id": account})
            await self._service.post(endpoint("join", room.id, user_id=account), {})
        self._entered[room.id, speaker.id] = hash(speaker)


async def _is_accepted(service: Homeserver) -> bool:
    try:
        await service.get(endpoint("account", "whoami"))
    except (LoggedOut, Rejected):
        return False
    return True


async def diagnose(url: str, file: Path) -> Finding:
    service = Homeserver(url)
    try:
        service.token = read_registration(file).token
        if await _is_accepted(service):
            return Finding("The homeserver accepts the application service.")
    except SetupError as error:
        return Finding("The application service cannot be used.", str(error), fatal=True)
    except Unavailable as error:
        return Finding(f"The application service could not be checked: {error}.", "Try again.")
    finally:
        await service.close()
    return Finding(_NOT_REGISTERED, "Add the file of matrix.appservice to the homeserver's settings, and restart it.")
