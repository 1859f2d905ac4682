"""Turn a store URL into a redis-py client: one server, a Cluster or a Sentinel group."""

from typing import Any
from urllib.parse import unquote, urlsplit

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.cluster import ClusterNode, RedisCluster
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import Sentinel
from redis.backoff import NoBackoff

from senescal._delivery.protocol import SetupError

CONNECTIONS = 32


def connect(url: str) -> Redis | RedisCluster:
    # A retry inside the library could apply a commit twice. Our callers check, then retry.
    options: dict[str, Any] = {"decode_responses": True, "retry": Retry(NoBackoff(), 0)}
    scheme, _, topology = url.partition("://")[0].partition("+")
    try:
        if not topology:
            return Redis.from_pool(BlockingConnectionPool.from_url(url, max_connections=CONNECTIONS, **options))
        parts = urlsplit(url)
        hosts = parts.netloc.rpartition("@")[2].split(",")
        options |= {
            "username": unquote(parts.username or "") or None,
            "password": unquote(parts.password or "") or None,
            "ssl": scheme == "rediss",
        }
        if topology == "cluster":
            nodes = [ClusterNode(*_address(host, 6379)) for host in hosts]
            return RedisCluster(startup_nodes=nodes, require_full_coverage=False, **options)
        service, _, database = parts.path.strip("/").partition("/")
        if topology != "sentinel" or not service:
            raise ValueError("use redis+cluster://HOST:PORT,… or redis+sentinel://HOST:PORT,…/SERVICE")
        return _through_sentinels([_address(host, 26379) for host in hosts], service, int(database or 0), options)
    except ValueError as error:
        raise SetupError(f"SENESCAL_STORE is not a valid Redis URL: {error}") from None


def _address(host: str, default_port: int) -> tuple[str, int]:
    parts = urlsplit(f"//{host}")
    return parts.hostname or "localhost", parts.port or default_port


def _through_sentinels(sentinels: list[tuple[str, int]], service: str, db: int, options: dict[str, Any]) -> Redis:
    # Sentinels without a password of their own would refuse the servers' one.
    own = {"ssl": options["ssl"], "retry": options["retry"], "socket_timeout": 2, "socket_connect_timeout": 2}
    master: Redis = Sentinel(sentinels, sentinel_kwargs=own, db=db, **options).master_for(service)
    return master
