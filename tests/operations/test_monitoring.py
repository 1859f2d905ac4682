import json
import resource
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from importlib.metadata import version

from prometheus_client.parser import text_string_to_metric_families

from tests.support.servers.bot import environment, senescal
from tests.support.servers.redis_server import RedisServer
from tests.support.servers.waiting import free_port, wait_until

FAULTY = """
from senescal import command

@command("romper")
def broken(ctx):
    raise ValueError
"""
NO_PIGEONS = """
from pydantic import BaseModel
from senescal import hookimpl
from senescal.adapter import Network, SetupError

class Loft(BaseModel):
    loft: str

def build(settings):
    raise SetupError("No pigeons")

@hookimpl
def senescal_networks():
    return [Network("pigeon", Loft, build)]
"""


def get(port, path):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.read().decode()


def metric(port, name, **labels):
    samples = [each for family in text_string_to_metric_families(get(port, "/metrics")[1]) for each in family.samples]
    return sum(each.value for each in samples if each.name == name and labels.items() <= each.labels.items())


def health(port):
    status, body = get(port, "/health")
    return status, json.loads(body)


def test_metrics_count_commands_and_show_mail_that_waits(here, api, telegram):
    (here.plugins / "faulty.py").write_text(FAULTY)
    group, port = api.group("Mesa", ana := api.user("Ana")), free_port()
    with here.bot(telegram | {"SENESCAL_HTTP_PORT": str(port)}) as bot:
        api.say(group, ana, "Chat is no command")
        api.ask(group, ana, "/antorcha", "Antorchas")
        api.ask(group, ana, "/table nonsense", "⛔")
        api.ask(group, ana, "/romper", "⚠️")
        for command, outcome in (("antorcha", "ok"), ("mesa", "refused"), ("romper", "error")):
            assert metric(port, "senescal_commands_total", network="telegram", command=command, outcome=outcome) == 1
        assert metric(port, "senescal_command_seconds_count") == 3
        wait_until(lambda: metric(port, "senescal_queue_depth") == 0, "the queues to empty")

        api.fail_next(502, 1000)
        api.say(group, ana, "/antorcha")
        wait_until(lambda: metric(port, "senescal_send_failures_total", reason="Unavailable"), "a failed send")
        assert metric(port, "senescal_queue_depth", queue="outbox") == 1
        assert 0 < metric(port, "senescal_queue_age_seconds", queue="outbox") < 3600
        api.heal()
        wait_until(lambda: metric(port, "senescal_queue_age_seconds") == 0, "the mail to go")
        bot.wait_for_log("A queue moves again")
        assert get(port, "/other")[0] == 404
        assert bot.stop() == 0


def test_health_follows_the_store_and_the_network(here, api, telegram, tmp_path):
    port, spare_port = free_port(), free_port()
    with RedisServer(tmp_path / "redis") as redis:
        settings = telegram | {"SENESCAL_STORE": redis.url, "SENESCAL_LEASE_SECONDS": "3600"}
        with here.bot(settings | {"SENESCAL_HTTP_PORT": str(port)}) as bot:
            assert f"version={version('senescal')}" in bot.log
            assert "Created a new, empty store in Redis" in bot.log
            assert health(port) == (200, {"ok": True, "store": "up", "networks": {"telegram": "active"}})
            with here.standby(settings | {"SENESCAL_HTTP_PORT": str(spare_port)}):
                assert health(spare_port) == (200, {"ok": True, "store": "up", "networks": {"telegram": "standby"}})

            redis.client.config_set("maxmemory", 1)
            assert health(port) == (503, {"ok": False, "store": "unwritable", "networks": {"telegram": "active"}})
            assert (metric(port, "senescal_store_up"), metric(port, "senescal_store_writable")) == (1, 0)
            redis.client.config_set("maxmemory", 0)
            assert (health(port)[0], metric(port, "senescal_store_writable")) == (200, 1)

            redis.stop()
            assert health(port) == (503, {"ok": False, "store": "down", "networks": {"telegram": "active"}})
            assert "senescal_store_up 0.0" in get(port, "/metrics")[1]
            bot.wait_for_log("The store does not answer")
            redis.start()
            bot.wait_for_log("The store works again")
            wait_until(lambda: health(port)[0] == 200, "the store")

            api.stop()
            wait_until(lambda: health(port)[0] == 503, "the outage to show")
            assert metric(port, "senescal_network_state", state="unreachable") == 1
            assert "answers again" not in bot.log
            api.start()
            api.ask(api.group("Mesa", ana := api.user("Ana")), ana, "/antorcha", "Antorchas")
            bot.wait_for_log("The network answers again")
            assert health(port)[0] == 200


def test_a_disk_with_no_room_shows_in_health_and_loses_nothing(here, api, telegram):
    group, port = api.group("Mesa", ana := api.user("Ana")), free_port()
    with here.bot(telegram | {"SENESCAL_HTTP_PORT": str(port)}) as bot:
        api.ask(group, ana, "/antorcha", "Antorchas: 1")
        # A limit on the size of the bot's files stands in for a full disk.
        usual = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (20_000, usual[1]))
        api.say(group, ana, "/antorcha")
        bot.wait_for_log("is full")
        assert health(port) == (503, {"ok": False, "store": "unwritable", "networks": {"telegram": "active"}})
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, usual)
        assert health(port)[0] == 200
        api.ask(group, ana, "/antorcha", "Antorchas: 3")


def test_a_network_that_fails_leaves_the_others_up(here, api, telegram, synapse, account):
    (here.plugins / "pigeons.py").write_text(NO_PIGEONS)
    group, port = api.group("Mesa", ana := api.user("Ana")), free_port()
    settings = telegram | {
        "SENESCAL_HTTP_PORT": str(port),
        "SENESCAL_PIGEON__LOFT": "Toledo",
        "SENESCAL_MATRIX__HOMESERVER": synapse.url,
        "SENESCAL_MATRIX__USER": account.id,
    }
    wrong = {"SENESCAL_MATRIX__PASSWORD": "wrong-password"}
    token = synapse.log_in(account)
    states = {"telegram": "active", "matrix": "failed", "pigeon": "failed"}
    for login, reason in ((wrong, "matrix.password"), ({"SENESCAL_MATRIX__ACCESS_TOKEN": token}, "access_token")):
        bot = here.bot(settings | login)
        bot.launch()
        try:
            bot.wait_for_log("Connected")
            if login is not wrong:
                wait_until(lambda: health(port)[1]["networks"]["matrix"] == "active", "Matrix")
                synapse.call("POST", "logout", {}, token)
                synapse.call("PUT", f"user/{account.id}/account_data/wake", {}, synapse.log_in(account))
            wait_until(lambda: health(port) == (503, {"ok": False, "store": "up", "networks": states}), "the failure")
            api.ask(group, ana, "/antorcha", "Antorchas")
            assert metric(port, "senescal_network_state", state="failed") == 2
            assert bot.stop() == 0
            assert reason in bot.log
            assert "No pigeons" in bot.log
        finally:
            bot.kill()

    bot = here.bot(settings | wrong | {"SENESCAL_MATRIX__HOMESERVER": "no url"})
    bot.launch()
    try:
        bot.wait_for_log("Connected")
        assert health(port) == (503, {"ok": False, "store": "up", "networks": states})
        assert "SENESCAL_MATRIX__HOMESERVER: must be a plain URL" in bot.log
    finally:
        bot.kill()

    result = senescal(
        here.folder, "run", settings=here.settings | settings | wrong | {"SENESCAL_TELEGRAM__TOKEN": "7:wrong"}
    )
    assert result.returncode == 78
    assert all(reason in result.stderr for reason in ("No pigeons", "matrix.password", "@BotFather"))


def test_the_terminal_table_loads_no_library_that_it_does_not_use(here):
    program = "import sys; from senescal._cli.main import main; main(standalone_mode=False); print(*sys.modules)"
    options = {"env": environment(here.folder), "input": "ana> /mesa", "encoding": "utf-8", "capture_output": True}
    answer, modules = subprocess.run(
        [sys.executable, "-c", program, "console", "--json"], **options
    ).stdout.splitlines()
    assert json.loads(answer)["ok"]
    heavy = {"aiohttp", "httpx", "nio", "openpyxl", "PIL", "prometheus_client", "prompt_toolkit", "redis", "telegram"}
    assert not heavy & set(modules.split())
