"""Turn a store URL into a redis-py client: one server, a Cluster or a Sentinel group."""

from typing import Any
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.cluster import ClusterNode, RedisCluster
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import Sentinel
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from senescal._protocol.errors import SetupError

CONNECTIONS = 32
CONNECT_SECONDS = 5
SENTINEL_SECONDS = 2
FORMS = "redis://HOST:PORT/DB, redis+cluster://HOST:PORT,… or redis+sentinel://HOST:PORT,…/SERVICE"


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
        advice = f"Use {FORMS}, and percent-encode the password."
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
