"""Which groups the bot has really joined, and which it must leave.

Leaving cannot be undone, so it takes proof. In a group that is in doubt the bot stays, and the core ignores it until
someone who is allowed speaks there.
"""

from contextlib import suppress

import structlog
from telegram import Bot, Update

from senescal.adapter import Arrival, Joined, Left, Moved, Place, Port, Rejected, RoomClosed, RoomMoved
from senescal_telegram._errors import room_errors
from senescal_telegram._updates import added_by

log = structlog.get_logger()

_SAME_MOVE_SECONDS = 60


class Joins:
    def __init__(self, bot: Bot, port: Port) -> None:
        self._bot = bot
        self._port = port
        self._moved_at: dict[str, float] = {}

    def without_moves(self, arrivals: list[Arrival]) -> list[Arrival]:
        """A new supergroup reports the bot as just added, before or after it names the group that it replaces."""
        self._moved_at |= {each.place.address: each.at for each in arrivals if isinstance(each, Moved)}
        kept = []
        for arrival in arrivals:
            address = arrival.place.address
            if isinstance(arrival, Left) and not arrival.account:
                self._moved_at.pop(address, None)
            if not (isinstance(arrival, Joined) and arrival.at < self._moved_at.get(address, 0) + _SAME_MOVE_SECONDS):
                kept.append(arrival)
        return kept

    async def leave_unwanted(self, updates: list[Update]) -> set[str]:
        """Leave the new groups where a message shows who added the bot, and they may not. Returns their addresses."""
        welcome: set[str] = set()
        unwanted: set[str] = set()
        for message in (update.message for update in updates if update.message):
            if adder := added_by(message, self._bot.bot):
                allowed = self._port.allows(adder.account, adder.handle)
                (welcome if allowed else unwanted).add(str(message.chat.id))
        unwanted = {address for address in unwanted - welcome if not await self._port.knows(Place(address))}
        for address in unwanted:
            log.info("leaving a Telegram group: whoever added the bot is not allowed to", address=address)
            try:
                await self._leave(address)
            except RoomMoved as moved:
                await self._leave(moved.address)
        return unwanted

    async def _leave(self, address: str) -> None:
        with suppress(Rejected, RoomClosed), room_errors():
            await self._bot.leave_chat(address)
