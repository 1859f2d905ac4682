"""Rate limits, and failures made to order."""

import math
import random
import time
from collections import defaultdict, deque

from tests.support.servers.botapi.model import ApiError

KINDS = (429, 502, "drop")
# A client that paces itself exactly still reaches us with some jitter.
_SLACK_SECONDS = 0.25


def too_many_requests(seconds):
    return ApiError(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


class Faults:
    def __init__(self):
        self._next = defaultdict(deque)
        self._chance = (0.0, KINDS, 1)
        self._random = random.Random(0)

    def add(self, kind, times, method, retry_after):
        assert kind in KINDS, f"no such fault: {kind!r}"
        self._next[method and method.lower()].extend([(kind, retry_after)] * times)

    def set_chance(self, probability, kinds, seed, retry_after):
        self._chance = (probability, tuple(kinds), retry_after)
        self._random = random.Random(seed)

    def clear(self):
        self._next.clear()
        self._chance = (0.0, KINDS, 1)

    def strike(self, method):
        """Raises this call's fault, if it has one. True if its response is to be dropped."""
        kind, retry_after = self._choose(method)
        if kind == 429:
            raise too_many_requests(retry_after)
        if kind == 502:
            raise ApiError(502, "Bad Gateway")
        return kind == "drop"

    def _choose(self, method):
        if self._next[method]:
            return self._next[method].popleft()
        if method.startswith("send"):
            if self._next[None]:
                return self._next[None].popleft()
            probability, kinds, retry_after = self._chance
            if self._random.random() < probability:
                return self._random.choice(kinds), retry_after
        return None, 0


class RateLimits:
    """20 a minute in a group, 1 a second in a chat, 30 a second in all. Edits count as sends."""

    def __init__(self, enabled):
        self.enabled = enabled
        self.clock = time.monotonic
        self.refusals = 0
        self._sent = defaultdict(lambda: deque(maxlen=30))

    def admit(self, chat):
        if not self.enabled:
            return
        now = self.clock()
        limits = [(None, 30, 1), (chat.id, 1, 1)]
        if chat.type != "private":
            limits.append((chat.id, 20, 60))
        wait = max(
            self._sent[key][-count] + seconds - now if len(self._sent[key]) >= count else 0
            for key, count, seconds in limits
        )
        if wait > _SLACK_SECONDS:
            self.refusals += 1
            raise too_many_requests(math.ceil(wait))
        self._sent[None].append(now)
        self._sent[chat.id].append(now)
