"""One try at handling one arrival: everything that it read, and everything that it will commit."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from senescal._delivery.arrivals import Attachment
from senescal._delivery.letters import MAIL_SECONDS, Enclosure, Letter
from senescal._delivery.protocol import Adapter, File, TooLarge
from senescal._engine.dice import Dice
from senescal._engine.records import Draft
from senescal._host.declarations import Command
from senescal._store import keys
from senescal._store.contract import Transaction

if TYPE_CHECKING:
    from senescal._engine.engine import Engine


@dataclass
class Visit:
    """What stays the same when a conflict makes the work start over."""

    network: str
    adapter: Adapter
    script: Sequence[int] = ()
    command: str = ""
    invoked: list[Command] = field(default_factory=list)
    """That command, and those that it ran."""
    secret: bool = False
    allowance: int | None = None
    """How many more commands its sender may give this minute."""
    refreshed: set[str] = field(default_factory=set)
    """The documents that were read afresh after a conflict."""
    _content: bytes | None = None

    async def download(self, attachment: Attachment, limit: int) -> bytes:
        if attachment.size <= limit and self._content is None:
            self._content = await self.adapter.download(attachment, limit)
        if self._content is None or len(self._content) > limit:
            raise TooLarge(attachment.name)
        return self._content


@dataclass
class Outcome:
    """What came of an arrival, for the terminal, the test kit and the metrics."""

    refused: bool = False
    error: BaseException | None = None
    events: list[dict[str, Any]] = field(default_factory=list)
    dice_rolled: int = 0


class Work:
    def __init__(self, engine: "Engine", visit: Visit, earlier: "Work | None" = None) -> None:
        """The reply to a failed `earlier` try stands only if what that try read still does."""
        self.engine = engine
        self.visit = visit
        self.now = engine.clock()
        self.dice = Dice(visit.script)
        self.outcome = Outcome()
        self.transaction = Transaction()
        self.letters: list[tuple[str, str, Letter]] = []
        """Each with its network and room."""
        self.reopened: list[str] = []
        """Rooms whose waiting mail is worth another try."""
        self._drafts: dict[str, Draft] = {}
        self._changes: dict[str, dict[str, str | None]] = {}
        self._read: dict[str, str | None] = dict(earlier._read) if earlier else {}
        self._wiped: set[str] = set()

    async def draft(self, key: str) -> Draft:
        if key not in self._drafts:
            self._drafts[key] = Draft(await self.engine.documents.get(key), self.engine.host.record_name)
            self._read.setdefault(key, self._drafts[key].version)
        return self._drafts[key]

    def has_read(self, key: str) -> bool:
        return key in self._read

    def seal(self, draft: Draft) -> dict[str, str | None]:
        """The draft's changes, worked out once. Whatever else must be written is added to this mapping."""
        key = draft.document.key
        if key not in self._changes:
            self._changes[key] = draft.changes()
        return self._changes[key]

    def wipe(self, draft: Draft) -> None:
        self._wiped.add(draft.document.key)

    def has_wiped(self, draft: Draft) -> bool:
        return draft.document.key in self._wiped

    def mail(self, network: str, room_id: str, **fields: Any) -> None:
        letter = Letter(id=keys.new_id(), at=self.now, **fields)
        self.letters.append((network, room_id, letter))
        self.transaction.push(keys.outbox(network, room_id), letter.dump(), keys.outboxes(network))

    def enclose(self, file: File) -> Enclosure:
        blob = keys.new_id()
        self.transaction.put(keys.blob(blob), "=" + base64.b64encode(file.data).decode(), MAIL_SECONDS + keys.DAY)
        return Enclosure(blob, file.name, file.mime, file.kind)

    def close(self) -> Transaction:
        transaction = self.transaction
        # What only looks is right as of when it began, or a long look at a busy table would start over for ever.
        only_looks = self.visit.refreshed and not (self._wiped or any(map(self.seal, self._drafts.values())))
        for key, version in self._read.items():
            if not (only_looks and key in self.visit.refreshed):
                self.engine.documents.expect(transaction, key, version)
        for key, draft in self._drafts.items():
            if key in self._wiped:
                transaction.delete(key)
                self._changes[key] = dict.fromkeys(draft.document.fields)
            elif changes := self.seal(draft):
                self._changes[key] = draft.document.stamp(changes)
                for name, value in self._changes[key].items():
                    transaction.set_field(key, name, value)
        for network in {network for network, _, _ in self.letters} - self.engine.couriers.keys():
            transaction.ring(keys.bell(network))
        return transaction

    def committed(self) -> None:
        for key, changes in self._changes.items():
            if (draft := self._drafts[key]).document.version == draft.version:
                draft.document.apply(changes)
