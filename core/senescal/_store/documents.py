"""Versioned groups of fields, cached as text so that a rollback is just dropping the parsed models."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

from cachetools import LRUCache

from senescal._store.contract import Conflict, Store

VERSION = "@version"
TRAIL = "@trail"
TRAIL_LENGTH = 8
CACHED_DOCUMENTS = 1500


@dataclass(slots=True)
class Document:
    key: str
    fields: dict[str, str]
    _by_kind: dict[str, set[str]] | None = field(default=None, init=False, repr=False, compare=False)

    def fields_of(self, kind: str) -> set[str]:
        """The names of the fields that have `kind` before their first colon. Do not change the set."""
        if self._by_kind is None:
            self._by_kind = {}
            for name in self.fields:
                self._by_kind.setdefault(name.partition(":")[0], set()).add(name)
        return self._by_kind.setdefault(kind, set())

    @property
    def version(self) -> str | None:
        return self.fields.get(VERSION)

    def stamp(self, changes: Mapping[str, str | None]) -> dict[str, str | None]:
        """The changes, with a new version and a trail that lets other caches fetch only what changed.

        The trail has a line for each recent commit, newest first: the version it replaced, and its fields.
        """
        latest = "\t".join([self.version or "", *changes])
        earlier = self.fields.get(TRAIL, "").split("\n")[: TRAIL_LENGTH - 1]
        # Versions are random, since after a failover a counter would repeat and a stale cache would pass.
        return {**changes, VERSION: secrets.token_hex(8), TRAIL: "\n".join([latest, *earlier])}

    def apply(self, changes: Mapping[str, str | None]) -> None:
        for name, value in changes.items():
            listed = set() if self._by_kind is None else self.fields_of(name.partition(":")[0])
            if value is None:
                self.fields.pop(name, None)
                listed.discard(name)
            else:
                self.fields[name] = value
                listed.add(name)


class Documents:
    """A cache that may be stale. A commit expects the versions that were read, and a conflict calls for `refresh`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._cache: LRUCache[str, Document] = LRUCache(CACHED_DOCUMENTS)

    async def get(self, key: str) -> Document:
        try:
            return self._cache[key]
        except KeyError:
            return self._cache.setdefault(key, Document(key, await self._store.fields(key)))

    async def refresh(self, conflict: Conflict) -> None:
        document = self._cache.get(conflict.key)
        if document and document.version != conflict.found and not await self._catch_up(document):
            self._cache.pop(document.key, None)

    async def _catch_up(self, document: Document) -> bool:
        version = document.version
        head = await self._store.fields(document.key, [VERSION, TRAIL])
        names: set[str] = set()
        for line in head.get(TRAIL, "").split("\n"):
            replaced, *changed = line.split("\t")
            names.update(changed)
            if replaced == version:
                fresh = await self._store.fields(document.key, [VERSION, *names])
                if fresh.get(VERSION) != head[VERSION] or document.version != version:
                    return False
                document.apply({name: fresh.get(name) for name in names} | head)
                return True
        return False

    def forget(self) -> None:
        self._cache.clear()
