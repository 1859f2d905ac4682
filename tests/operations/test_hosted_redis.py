"""The oldest Redis that Senescal supports, and a user with the rights that hosting services give."""

import json

import pytest

from tests.operations.installation import Installation
from tests.operations.test_monitoring import health
from tests.support.servers.redis_server import OldestRedis, RedisServer
from tests.support.servers.waiting import free_port

USER = ("--user", "bot", "on", ">hush-hush", "~{*}:*", "+@all", "-@dangerous")


@pytest.mark.parametrize("server", [OldestRedis, RedisServer])
def test_a_user_without_dangerous_commands_can_do_everything(server, tmp_path, api, telegram):
    group, port = api.group("Mesa", ana := api.user("Ana")), free_port()
    with server(tmp_path / "redis", *USER) as redis:
        store = {"SENESCAL_STORE": redis.url.replace("//", "//bot:hush-hush@")}
        site = Installation(tmp_path / "site", store)
        # Other programs' keys make the backup's scan take several pages.
        redis.client.mset({f"other:{number}": 1 for number in range(25_000)})
        with site.bot(telegram | {"SENESCAL_HTTP_PORT": str(port)}) as bot:
            api.ask(group, ana, "/vela 0.1", "Antorchas: 1")
            assert health(port)[0] == 200
            assert "warn Redis refuses INFO" in site.run("doctor", settings=telegram)
            assert bot.stop() == 0
        assert "Traceback" not in bot.log
        assert site.run("backup", "all") == "Saved 1 table to all.\n"
        copy = Installation(tmp_path / "copy", store | {"SENESCAL_STORE_TAG": "copy"})
        copy.run("restore", "all")
        stored = {key.removeprefix("{senescal}:") for key in redis.client.keys("{senescal}:[tjra]*:*")}
        assert stored <= copy.contents().keys()

        copy.run("table", "export", "Mesa", "mesa.json")
        assert json.loads((tmp_path / "mesa.json").read_text())["journal"]
        copy.run("table", "delete", "Mesa", "--yes")
        copy.run("table", "import", "mesa.json", "--yes")
        copy.run("forget", ana.id, "--yes")
        assert "Mesa" in copy.run("table", "list")
        assert copy.run("aside", "list") == "Nothing is set aside.\n"
        # The client library tries to give its name, and 6.2 counts all of CLIENT as dangerous.
        assert {each["object"] for each in redis.client.acl_log()} - {"client"} == {"info"}


def test_a_redis_that_lacks_what_we_need_is_called_too_old(here, tmp_path):
    with OldestRedis(tmp_path / "redis", "--rename-command", "XRANGE", "") as redis:
        assert "needs Redis 6.2" in here.refuses("console", "--store", redis.url)
        assert "needs Redis 6.2" in here.attempt("doctor", "--store", redis.url).stdout
