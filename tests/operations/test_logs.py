"""No secret reaches the log."""

import json
import subprocess
import sys
from urllib.parse import quote

import pytest

from tests.support.servers.bot import matrix_settings
from tests.support.servers.redis_server import RedisServer

STORE_PASSWORD = "redis/hush@word"
PICKLE_KEY = "pickle\\'ñ\"hush"
CARELESS = """
import logging, os, warnings
import structlog
from senescal import command

@command("cotillear")
def gossip(ctx):
    ours = {name: value for name, value in os.environ.items() if name.startswith("SENESCAL_")}
    logging.getLogger("careless").error("with logging: %s", ours)
    structlog.get_logger().debug("with structlog", text=str(ours), values=ours)
    warnings.warn(f"with a warning: {ours}")
    raise ValueError(f"with an exception: {ours}")
"""


@pytest.mark.parametrize("style", ["text", "json"])
def test_not_at_the_most_talkative_level_in_outages_or_from_a_careless_plugin(
    here, api, telegram, synapse, account, new_player, tmp_path, style
):
    (here.plugins / "careless.py").write_text(CARELESS)
    group, bo = api.group("Mesa", ana := api.user("Ana")), new_player("bo")
    with RedisServer(tmp_path / "redis", "--requirepass", STORE_PASSWORD) as redis:
        settings = telegram | matrix_settings(synapse, account) | {"SENESCAL_MATRIX__PICKLE_KEY": PICKLE_KEY}
        settings["SENESCAL_STORE"] = redis.url.replace("//", f"//:{quote(STORE_PASSWORD, safe='')}@")
        with here.bot(settings | {"SENESCAL_LOG_LEVEL": "debug", "SENESCAL_LOG_FORMAT": style}) as bot:
            room = bo.create_room("Mesa", invite=[account.id], encrypted=True)
            bo.wait_for(room, sender=account.id)
            bo.say(room, "!antorcha # what a player writes")
            bo.wait_for(room, "Antorchas: 1")
            api.fail_next(502)
            api.fail_next("drop")
            api.ask(group, ana, "/cotillear", "⚠️")
            api.stop()
            bot.wait_for_log("The network does not answer")
            redis.kill()
            bot.wait_for_log("The store does not answer")
            assert bot.stop() == 0

    keys = here.folder / "data" / "matrix"
    issued = json.loads((keys / "device.json").read_text())["token"]
    private = [api.token.partition(":")[2], account.password, issued, "hush", "what a player writes"]
    assert [each for each in private if each in bot.log] == []
    assert all(f"with {way}" in bot.log for way in ("logging", "structlog", "a warning", "an exception"))
    if style == "json":
        assert all(json.loads(line)["event"] for line in bot.log.splitlines())


def test_nor_in_a_crash():
    program = "from senescal._logs import *; configure_logs('error', 'text', ['hush']); raise KeyError('hu' + 'sh')"
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8")
    assert result.returncode == 1
    assert "KeyError: '[hidden]'" in result.stderr
