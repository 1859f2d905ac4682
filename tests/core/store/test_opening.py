import socket

import pytest

from senescal._delivery.protocol import SetupError
from senescal._store.contract import StoreDown, Transaction
from senescal._store.opening import FORMAT, open_store
from tests.servers.redis_server import RedisServer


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
            assert await store.keys() == ["format", f"of-{tag}"]
    assert [len(node.client.keys("{?}:of-?")) for node in redis_cluster.nodes] == [1, 1, 1]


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
            assert await store.keys() == ["after", "before", "format"]
