import asyncio
import socket

import pytest
import trustme

from senescal._protocol.errors import SetupError
from senescal._store.connection import FORMAT, open_store
from senescal._store.contract import StoreDown, Transaction
from tests.support.servers.redis_server import RedisServer
from tests.support.servers.waiting import free_port


async def put(store, key, value):
    transaction = Transaction()
    transaction.put(key, value)
    await store.commit(transaction)


async def refusal(*location):
    with pytest.raises(SetupError) as error:
        async with open_store(*location):
            pass
    assert "\n" not in str(error.value)
    return str(error.value)


async def test_a_new_store_is_stamped(store):
    assert await store.value("format") == str(FORMAT)


@pytest.mark.parametrize("stamp", [str(FORMAT + 1), "1.5"])
async def test_a_newer_format_is_refused_and_left_alone(store, location, stamp):
    await put(store, "format", stamp)
    assert "Upgrade Senescal" in await refusal(*location)
    assert await store.value("format") == stamp


async def test_installations_land_on_every_node_of_a_cluster_and_stay_apart(redis_cluster):
    for tag in "abc":  # their slots are in different thirds
        async with open_store(redis_cluster.url, tag) as store:
            await put(store, f"of-{tag}", "1")
            assert await store.keys() == ["format", "identity", f"of-{tag}"]
    assert [len(node.client.keys("{?}:of-?")) for node in redis_cluster.nodes] == [1, 1, 1]


async def test_a_commit_writes_nothing_while_its_cluster_slot_is_moving(redis_cluster):
    target, _, source = (node.client for node in redis_cluster.nodes)
    slot = source.cluster("keyslot", "{moving}")
    async with open_store(redis_cluster.url, "moving") as store:
        await put(store, "old", "1")
        assert source.get("{moving}:old") == "1"
        target.cluster("setslot", slot, "importing", source.cluster("myid"))
        source.cluster("setslot", slot, "migrating", target.cluster("myid"))
        transaction = Transaction()
        transaction.put("old", "2")
        transaction.put("new", "2")
        with pytest.raises(StoreDown):
            await store.commit(transaction)
        for node in (source, target):
            node.cluster("setslot", slot, "stable")
        assert await store.values(["old", "new"]) == ["1", None]
        assert not target.keys("{moving}:*")


async def test_more_reads_at_once_than_there_are_connections(store):
    assert await asyncio.gather(*(store.value("format") for _ in range(300))) == [str(FORMAT)] * 300


async def test_reads_wait_for_a_pool_that_the_url_makes_small(redis_server):
    async with open_store(f"{redis_server.url}?max_connections=2", "small") as store:
        assert all(await asyncio.gather(*(store.value("format") for _ in range(30))))


async def test_tls_takes_an_authority_and_a_client_certificate(tmp_path):
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(ca := tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(own := tmp_path / "own.pem")
    files = ("--tls-ca-cert-file", ca, "--tls-cert-file", own, "--tls-key-file", own)
    with RedisServer(tmp_path, "--tls-port", str(port), *files):
        url = f"rediss://127.0.0.1:{port}?ssl_certfile={own}&ssl_keyfile={own}"
        assert "certificate verify failed" in await refusal(url)
        async with open_store(f"{url}&ssl_ca_certs={ca}") as store:
            await put(store, "secret", "1")
            assert await store.keys() == ["format", "identity", "secret"]


async def test_a_cluster_taken_for_one_server_is_named(redis_cluster):
    assert "redis+cluster://" in await refusal(redis_cluster.nodes[0].url, "a")


@pytest.mark.parametrize("form", ["redis://:hush@{}", "redis+cluster://:hush@{}", "redis+sentinel://:hush@{}/main"])
async def test_a_redis_that_is_down_gets_one_line_without_its_password(form):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        message = await refusal(form.format(f"127.0.0.1:{silent.getsockname()[1]}"))
    assert "Cannot use the store" in message
    assert "hush" not in message


@pytest.mark.parametrize(
    "form",
    [
        "redis://:hush/hush@{}",
        "redis://:hush#hush@{}",
        "redis://{}/hush",
        "redis://{}?hush=1",
        "redis+sentinel://:hush@{}",
        "redis+clutser://{}",
        "redis+cluster://{}?hush=1",
        "postgres://me:hush@{}",
        "redis:/:hush@{}",
        "{}",
    ],
)
async def test_a_mistyped_url_is_refused_and_makes_no_file(form, redis_server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    message = await refusal(form.format(f"127.0.0.1:{redis_server.port}"))
    assert message.startswith("SENESCAL_STORE")
    assert "hush" not in message
    assert not list(tmp_path.iterdir())


async def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("The prince is lying.\n" * 20)
    assert "not a database" in await refusal(str(notes))
    assert notes.read_text() == "The prince is lying.\n" * 20


async def test_a_redis_that_is_killed_comes_back_with_what_it_acknowledged(tmp_path):
    with RedisServer(tmp_path, "--requirepass", "hush", "--appendfsync", "always") as server:
        assert "hush" not in await refusal(f"redis://:not-hush@127.0.0.1:{server.port}")
        async with open_store(f"redis://:hush@127.0.0.1:{server.port}") as store:
            await put(store, "before", "1")
            server.kill()
            with pytest.raises(StoreDown):
                await put(store, "during", "1")
            server.start()
            await put(store, "after", "1")
            assert await store.keys() == ["after", "before", "format", "identity"]
