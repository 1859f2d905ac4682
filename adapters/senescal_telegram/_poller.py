"""Fetch updates, confirm them only once they are stored, and leave the groups where the bot may not be."""

import asyncio
import time
from contextlib import suppress
from typing import Any

import structlog
from telegram import Bot, Update

from senescal.adapter import Arrival, Joined, Left, Moved, Place, Port, Rejected, RoomClosed, RoomMoved
from senescal_telegram._connection import account_errors, room_errors
from senescal_telegram._updates import KINDS, added_by, to_arrival

_SAME_MOVE_SECONDS = 60

_LONG_POLL_SECONDS = 25
_READ_TIMEOUT = _LONG_POLL_SECONDS + 10
# An offset older than a day is not sent. By then Telegram has dropped the updates that it would confirm, and
# after a quiet week the numbering restarts at random, so an old offset could skip new updates.
_OFFSET_LIFETIME = 24 * 60 * 60

log = structlog.get_logger()


class Poller:
    def __init__(self, bot: Bot, port: Port, *, settle_seconds: float) -> None:
        self._bot = bot
        self._port = port
        self._joins = Joins(bot, port)
        self._settle_seconds = settle_seconds
        self._note = f"cursor:{bot.id}"
        self._cursor: str | None = None

    async def poll(self) -> None:
        if self._cursor is None:
            self._cursor = await self._port.recall(self._note) or ""
        updates = await self._fetch(_LONG_POLL_SECONDS)
        parsed, arrivals = self._read(updates)
        if any(isinstance(arrival, Joined) for arrival in arrivals):
            # A new supergroup reports the bot as just added, a moment before it names the group that it replaces.
            await asyncio.sleep(self._settle_seconds)
            updates = _without_repeats([*updates, *await self._fetch(0)])
            parsed, arrivals = self._read(updates)
        left = await self._joins.leave_unwanted(parsed)
        arrivals = [each for each in self._joins.without_moves(arrivals) if each.place.address not in left]
        if updates:
            cursor = f"{max(update['update_id'] for update in updates) + 1} {int(time.time())}"
            await self._port.receive(arrivals, {self._note: cursor})
            self._cursor = cursor

    def _offset(self) -> int | None:
        if not self._cursor:
            return None
        offset, stored_at = map(int, self._cursor.split())
        return offset if time.time() - stored_at < _OFFSET_LIFETIME else None

    async def _fetch(self, wait: int) -> list[dict[str, Any]]:
        # `Bot.get_updates` parses the batch as a whole: one update it cannot read would block the rest.
        with account_errors():
            updates: list[dict[str, Any]] = await self._bot.do_api_request(
                "getUpdates",
                {"offset": self._offset(), "timeout": wait, "allowed_updates": KINDS},
                read_timeout=_READ_TIMEOUT,
            )
        return updates

    def _read(self, updates: list[dict[str, Any]]) -> tuple[list[Update], list[Arrival]]:
        parsed, arrivals = [], []
        for update in updates:
            try:
                parsed.append(Update.de_json(update, self._bot))
                if arrival := to_arrival(parsed[-1], self._bot.bot):
                    arrivals.append(arrival)
            except Exception:
                log.exception("skipped an unreadable Telegram update", update_id=update["update_id"])
        return parsed, arrivals


def _without_repeats(updates: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return list({update["update_id"]: update for update in updates}.values())


class Joins:
    """Tells which groups the bot has really joined, and which it must leave.

    Leaving cannot be undone, so it takes proof. In a group that is in doubt the bot stays, and the core ignores it
    until someone who is allowed speaks there.
    """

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
