"""A post in an inbox: gather its pieces, such as an album's pictures, and keep count of its commands that ran."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from pydantic import ValidationError

from senescal._model.moves import Move
from senescal._model.records import Row
from senescal._protocol.arrivals import Arrival, Said, bounded
from senescal._store import keys
from senescal._store.contract import Entry, Store, Transaction
from senescal._text.spans import plain

WAIT_SECONDS = 1.5
MOST_SECONDS_APART = 3
"""By the network's clock, so that a backlog is read as it would have been at the time."""
MOST_PIECES = 64
MOVE_SECONDS = 8 * keys.DAY


async def further_pieces(
    store: Store, inbox: str, first: Entry, said: Said, listening_since: Callable[[], float]
) -> list[tuple[Entry, Said]]:
    """They stay in the inbox. The wait for the next one counts only while the network is being heard."""
    found: list[tuple[Entry, Said]] = []
    beyond, heard = first.id, time.monotonic()
    while said.unfinished and not said.edited and len(found) < MOST_PIECES:
        if not (entries := await store.entries(inbox, 1, beyond=beyond)):
            if time.monotonic() - max(heard, listening_since()) > WAIT_SECONDS:
                break
            await asyncio.sleep(WAIT_SECONDS / 15)
            continue
        beyond, other = entries[0].id, _said_in(entries[0])
        if not other or other.edited or (other.place, other.sender) != (said.place, said.sender):
            continue
        if other.series != said.series or other.at - said.at > MOST_SECONDS_APART:
            break
        found.append((entries[0], other))
        said, heard = other, time.monotonic()
    return found


def _said_in(entry: Entry) -> Said | None:
    with suppress(ValidationError):
        return bounded(Said.model_validate_json(entry.value))
    return None


class Progress:
    """An inbox's entry stays until its last command commits. Each earlier commit stores what is left of its post."""

    def __init__(self, network: str, inbox: str, entry: Entry, arrival: Arrival) -> None:
        self.move: Move | None = None
        self._network, self._inbox, self._entry = network, inbox, entry
        self._key, self._stored = keys.move(network, arrival.id), ""
        self._may_be_several = isinstance(arrival, Said) and (
            arrival.unfinished or len(plain(arrival.spans).splitlines()) > 1
        )

    async def read(self, store: Store) -> None:
        if self._may_be_several and (stored := await store.value(self._key)):
            self.move, self._stored = Move.load(stored, Row("value", self._key)), stored

    def write(self, transaction: Transaction, left: Move | None, pieces: list[Entry]) -> None:
        transaction.expect_entry(self._inbox, self._entry.id)
        if self._may_be_several:
            transaction.expect_value(self._key, self._stored)
        if left:
            transaction.put(self._key, left.dump(), MOVE_SECONDS)
            # The crashes so far were not this post's doing, since it has got further.
            transaction.delete(keys.crashes(self._inbox, self._entry.id))
        elif self.move:
            transaction.delete(self._key)
        if done := pieces if left else [self._entry, *pieces]:
            transaction.remove(self._inbox, [each.id for each in done], keys.inboxes(self._network))

    def advance(self, left: Move) -> None:
        self.move, self._stored = left, left.dump()
