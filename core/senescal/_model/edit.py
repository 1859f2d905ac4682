"""One transaction over documents, which commits only if none that it read has changed."""

from collections.abc import Callable, Collection

from senescal._model.records import Draft, Record
from senescal._store import Store, Transaction
from senescal._store.documents import VERSION, Documents


class Edit:
    def __init__(self, store: Store, documents: Documents, record_name: Callable[[type[Record]], str]) -> None:
        self.store = store
        self.transaction = Transaction()
        self.read: dict[str, str | None] = {}
        """The version of each document, as it was first read."""
        self._documents = documents
        self._record_name = record_name
        self._drafts: dict[str, Draft] = {}
        self._changes: dict[str, dict[str, str | None]] = {}
        self.wiped: set[str] = set()

    async def draft(self, key: str) -> Draft:
        if key not in self._drafts:
            self._drafts[key] = Draft(await self._documents.get(key), self._record_name)
            self.read.setdefault(key, self._drafts[key].version)
        return self._drafts[key]

    async def wipe(self, key: str) -> None:
        await self.draft(key)
        self.wiped.add(key)

    def seal(self, draft: Draft) -> dict[str, str | None]:
        """The draft's changes, worked out once. Whatever else must be written is added to this mapping."""
        key = draft.document.key
        if key not in self._changes:
            self._changes[key] = draft.changes()
        return self._changes[key]

    def close(self, refreshed: Collection[str] = ()) -> None:
        """Add the documents' expectations and changes to the transaction."""
        # A command that writes nothing is rerun only once. Otherwise a slow one would never finish at a busy table.
        read_only = not (self.wiped or any(map(self.seal, self._drafts.values())))
        for key, version in self.read.items():
            if not (read_only and key in refreshed):
                self.transaction.expect_field(key, VERSION, version)
        for key, draft in self._drafts.items():
            if key in self.wiped:
                self.transaction.delete(key)
                self._changes[key] = dict.fromkeys(draft.document.fields)
            elif changes := self.seal(draft):
                self._changes[key] = draft.document.stamp(changes)
                for name, value in self._changes[key].items():
                    self.transaction.set_field(key, name, value)

    def committed(self) -> None:
        for key, changes in self._changes.items():
            if (draft := self._drafts[key]).document.version == draft.version:
                draft.document.apply(changes)

    def release(self) -> None:
        """A command's objects refer to one another, so its parsed records would wait for the garbage collector."""
        for draft in self._drafts.values():
            draft.release()
