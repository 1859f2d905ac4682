"""The store on Redis: one server, a Cluster or a Sentinel group.

Every key shares one hash tag, so one script may touch any of them.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Coroutine, Sequence
from hashlib import sha1
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

from pydantic_core import from_json, to_json
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.cluster import ClusterNode, RedisCluster
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import Sentinel
from redis.backoff import NoBackoff
from redis.exceptions import MovedError, NoScriptError, RedisClusterException, RedisError, ResponseError

from senescal._protocol.adapter import Finding
from senescal._protocol.errors import SetupError
from senescal._store.contract import Conflict, Entry, Item, Queued, Store, StoreDown, Transaction
from senescal._store.keys import PROBE

CONNECTIONS = 32
CONNECT_SECONDS = 5
SENTINEL_SECONDS = 2
URL_FORMS = "redis://HOST:PORT/DB, redis+cluster://HOST:PORT,… or redis+sentinel://HOST:PORT,…/SERVICE"

COMMIT = Path(__file__).with_name("commit.lua").read_text("utf-8")
COMMIT_SHA = sha1(COMMIT.encode(), usedforsecurity=False).hexdigest()
SNAPSHOT = Path(__file__).with_name("snapshot.lua")
EXPIRING = """
local rows = {}
for i, key in ipairs(KEYS) do rows[i] = {redis.call('GET', key), redis.call('PTTL', key)} end
return rows
"""
PAGE = 1000
LOG_PAGES = {"journal": 100, "undo": 2}
"""How many entries are read at a time. An undo step may hold megabytes."""
VALUE_AT = {"put": 2, "append": 2, "set_field": 3, "push": 3}
# Redis 4 has no streams, and until 6.2 it cannot read one from just past an id.
TOO_OLD = re.compile(r"unknown command .xrange|invalid stream id", re.IGNORECASE)


class RedisStore(Store):
    def __init__(self, url: str, tag: str, patience: float) -> None:
        self._redis: Any = connect(url, patience)
        self._prefix = f"{{{tag}}}:"
        # The pools raise when they run out, instead of waiting.
        self._connections = asyncio.Semaphore(CONNECTIONS)

    async def check_version(self) -> None:
        """It tries the newest feature that we need, since hosted Redis may not tell its version."""
        try:
            await self.entries(PROBE + ":version", 1, beyond="0-0")
        except StoreDown as error:
            if TOO_OLD.search(str(error)):
                raise SetupError("This Redis is too old: Senescal needs Redis 6.2 or later. Upgrade it.") from None
            raise

    async def commit(self, transaction: Transaction) -> list[Queued]:
        steps = transaction.expectations + transaction.steps
        touched = {step[1] for step in steps} | {step[2] for step in steps if step[0] in ("push", "remove", "move")}
        # The keys are declared, so that a Cluster that is moving them refuses the script before it starts.
        keys = [self._prefix + key for key in touched] or [self._prefix]
        # Values go as arguments of their own. Redis serves nobody while it parses JSON, and they can be megabytes.
        bare, values = [list(step) for step in transaction.steps], []
        for step in bare:
            if place := VALUE_AT.get(step[0]):
                values.append(step[place])
                step[place] = len(values)
        arguments = (self._prefix, to_json(transaction.expectations), to_json(bare), int(transaction.even_if_full))
        result = from_json(await self._ask(self._evaluate(len(keys), *keys, *arguments, *values)))
        if "conflict" in result:
            raise Conflict(result["conflict"], result["found"] or None)
        return [Queued(*each) for each in result["queued"]]

    async def _evaluate(self, *arguments: Any) -> Any:
        try:
            return await self._redis.evalsha(COMMIT_SHA, *arguments)
        except NoScriptError:
            return await self._redis.eval(COMMIT, *arguments)

    async def _ask(self, call: Coroutine[Any, Any, Any]) -> Any:
        task = asyncio.current_task()
        assert task is not None
        cancellations = task.cancelling()
        try:
            async with self._connections:
                return await call
        except MovedError as error:
            raise StoreDown("it is a Cluster, so its URL starts with redis+cluster://") from error
        except (RedisError, RedisClusterException, OSError) as error:
            raise StoreDown(str(error) or type(error).__name__) from error
        finally:
            call.close()  # it was never awaited if we were cancelled while waiting for a connection
            # On Python 3.11, redis-py loses a cancellation that comes just as a write ends.
            if task.cancelling() > cancellations:
                raise asyncio.CancelledError

    async def values(self, keys: Sequence[str]) -> list[str | None]:
        return list(await self._ask(self._redis.mget([self._prefix + key for key in keys]))) if keys else []

    async def fields(self, key: str, names: Sequence[str] | None = None) -> dict[str, str]:
        if names is None:
            return dict(await self._ask(self._redis.hgetall(self._prefix + key)))
        values = await self._ask(self._redis.hmget(self._prefix + key, names)) if names else []
        return {name: value for name, value in zip(names, values, strict=True) if value is not None}

    async def walk_fields(self, key: str, page: int = 200) -> AsyncIterator[tuple[str, str]]:
        cursor, seen = None, set[str]()  # a scan may repeat a field
        while cursor != 0:
            cursor, found = await self._ask(self._redis.hscan(self._prefix + key, cursor or 0, count=page))
            for name in found.keys() - seen:
                yield name, found[name]
            seen.update(found)

    async def entries(self, key: str, limit: int, *, beyond: str = "", newest_first: bool = False) -> list[Entry]:
        read, start, end = (self._redis.xrevrange, "+", "-") if newest_first else (self._redis.xrange, "-", "+")
        rows = await self._ask(read(self._prefix + key, f"({beyond}" if beyond else start, end, limit))
        return [Entry(entry_id, fields["v"]) for entry_id, fields in rows]

    async def length(self, key: str) -> int:
        return int(await self._ask(self._redis.xlen(self._prefix + key)))

    async def members(self, key: str, up_to: float = float("inf")) -> list[str]:
        return list(await self._ask(self._redis.zrangebyscore(self._prefix + key, "-inf", up_to)))

    async def wait(self, key: str, seconds: float) -> None:
        await self._ask(self._redis.blpop([self._prefix + key], seconds))

    async def keys(self, prefix: str = "") -> list[str]:
        async def scan() -> set[str]:
            return {key async for key in self._redis.scan_iter(f"{self._prefix}{prefix}*", PAGE)}

        return sorted(key.removeprefix(self._prefix) for key in await self._ask(scan()))

    async def snapshot(self) -> AsyncIterator[Item]:
        async for item in self._message_map():
            yield item
        for key in await self.keys("chat:"):  # Like the message map, it is too large to read in one step.
            async for line in self.walk_fields(key):
                yield Item("fields", key, [line])
        script = SNAPSHOT.read_text("utf-8")
        for kind, key, milliseconds, content in await self._ask(self._redis.eval(script, 1, *[self._prefix] * 2)):
            seconds = _seconds_left(milliseconds)
            if kind in LOG_PAGES and content:
                async for item in self._log_up_to(kind, key, content[0][0]):
                    yield item
            elif kind == "string" or (kind == "blob" and (content := await self.value(key))):
                yield Item("value", key, content, seconds)
            elif kind == "stream" and content:
                yield Item("entries", key, [(entry_id, fields[1]) for entry_id, fields in content])
            elif kind == "hash":
                yield Item("fields", key, list(zip(content[::2], content[1::2], strict=True)))
            elif kind == "zset":
                yield Item("members", key, list(zip(content[::2], map(float, content[1::2]), strict=True)))

    async def _message_map(self) -> AsyncIterator[Item]:
        """Read before the snapshot, so that it may miss new messages but never points to an entry that is missing."""
        keys = [*await self.keys("shown:"), *await self.keys("copy:")]
        for start in range(0, len(keys), PAGE):
            page = keys[start : start + PAGE]
            rows = await self._ask(self._redis.eval(EXPIRING, len(page), *[self._prefix + key for key in page]))
            for key, (value, milliseconds) in zip(page, rows, strict=True):
                if value:
                    yield Item("value", key, value, _seconds_left(milliseconds))

    async def _log_up_to(self, family: str, key: str, last: str) -> AsyncIterator[Item]:
        reached = ""
        while reached != last:
            start = f"({reached}" if reached else "-"
            rows = await self._ask(self._redis.xrange(self._prefix + key, start, last, LOG_PAGES[family]))
            if not rows and family == "undo":  # The rest has been undone since.
                return
            if not rows:
                raise StoreDown("a table was deleted while it was being read; try again")
            reached = rows[-1][0]
            yield Item("entries", key, [(entry_id, fields["v"]) for entry_id, fields in rows])

    async def try_writing(self) -> None:
        probe = Transaction()
        probe.put(PROBE, "1")
        probe.delete(PROBE)
        await self.commit(probe)

    async def durability(self) -> list[Finding]:
        where = {}
        if isinstance(self._redis, RedisCluster):
            await self._ask(self._redis.initialize())
            where["target_nodes"] = self._redis.get_node_from_key(self._prefix)
        try:
            info = await self._ask(self._redis.info("default", **where))
        except StoreDown as error:
            if not isinstance(error.__cause__, ResponseError):
                raise
            remedy = "Make sure of `appendonly yes` and `maxmemory-policy noeviction`, or give the user `+info`."
            return [Finding("Redis refuses INFO, so whether it keeps its data cannot be checked.", remedy)]
        aof, evict = Finding("Redis writes an append-only file."), Finding("Redis never evicts keys.")
        if not (enabled := info.get("aof_enabled")):
            aof = _unsafe("has no append-only file, so a restart of it loses play", "appendonly yes", enabled)
        if (policy := info.get("maxmemory_policy")) != "noeviction":
            evict = _unsafe("evicts keys when it is full, which loses games", "maxmemory-policy noeviction", policy)
        return [aof, evict]

    async def close(self) -> None:
        await self._redis.aclose()
        if manager := getattr(getattr(self._redis, "connection_pool", None), "sentinel_manager", None):
            for sentinel in manager.sentinels:
                await sentinel.aclose()


def _unsafe(fault: str, setting: str, reported: object) -> Finding:
    """A hosted Redis may not report the setting at all."""
    if reported is None:
        return Finding(f"Redis does not say whether it {fault}.", f"Make sure of `{setting}`.")
    return Finding(
        f"Redis {fault}.", f"Run `redis-cli config set {setting}` and `redis-cli config rewrite`.", fatal=True
    )


def _seconds_left(milliseconds: int) -> float:
    """Redis says -1 for a key that lasts, and we say 0."""
    return 0 if milliseconds < 0 else max(milliseconds, 1) / 1000


def connect(url: str, patience: float) -> Redis | RedisCluster:
    """`patience` is how many seconds an answer may take."""
    # A retry inside the library could apply a commit twice. Our callers check, then retry.
    options: dict[str, Any] = {"decode_responses": True, "retry": Retry(NoBackoff(), 0)}
    options |= {"socket_timeout": patience, "socket_connect_timeout": CONNECT_SECONDS}
    try:
        parts = urlsplit(url)
        if parts.scheme != "unix" and "@" in parts.path + parts.query + parts.fragment:
            raise ValueError("an unescaped password")
        return _to_several(parts, options) if "+" in parts.scheme else _to_one(url, options)
    except (ValueError, TypeError, RedisError):
        # The library's own reason may quote a piece of the password.
        advice = f"Use {URL_FORMS}, and percent-encode the password."
        raise SetupError(f"SENESCAL_STORE is not a valid Redis URL. {advice}") from None


def _to_one(url: str, options: dict[str, Any]) -> Redis:
    parts = urlsplit(url)
    if parts.scheme != "unix":
        int(parts.path.strip("/") or 0)  # the library would quietly use database 0
    pool = BlockingConnectionPool.from_url(url, max_connections=CONNECTIONS, **options)
    pool.make_connection()  # type: ignore[no-untyped-call]  # opens nothing, but trips on an unknown option
    return Redis.from_pool(pool)


def _to_several(parts: SplitResult, options: dict[str, Any]) -> Redis | RedisCluster:
    scheme, _, topology = parts.scheme.partition("+")
    hosts = parts.netloc.rpartition("@")[2].split(",")
    query = dict(parse_qsl(parts.query))
    sentinel_password = query.pop("sentinel_password", None)
    if not query.keys() <= ({"ssl_ca_certs", "ssl_certfile", "ssl_keyfile"} if scheme == "rediss" else set()):
        raise ValueError("an unknown option")
    tls = {"ssl": scheme == "rediss", **query}
    options |= tls | {"username": unquote(parts.username or "") or None}
    options["password"] = unquote(parts.password or "") or None
    if topology == "cluster":
        nodes = [ClusterNode(*_address(host, 6379)) for host in hosts]
        return RedisCluster(startup_nodes=nodes, require_full_coverage=False, **options)
    service, _, database = parts.path.strip("/").partition("/")
    if topology != "sentinel" or not service:
        raise ValueError("an unknown form")
    # Sentinels without a password of their own would refuse the servers' one.
    own = tls | {"password": sentinel_password, "retry": options["retry"]}
    own |= {"socket_timeout": SENTINEL_SECONDS, "socket_connect_timeout": SENTINEL_SECONDS}
    addresses = [_address(host, 26379) for host in hosts]
    sentinels = Sentinel(addresses, sentinel_kwargs=own, db=int(database or 0), **options)
    master: Redis = sentinels.master_for(service)
    return master


def _address(host: str, default_port: int) -> tuple[str, int]:
    parts = urlsplit(f"//{host}")
    return parts.hostname or "localhost", parts.port or default_port
