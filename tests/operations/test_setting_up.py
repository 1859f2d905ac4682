"""`senescal init`, `doctor` and `plugin list`, and a `run` that cannot start."""

import tomllib
from pathlib import Path

import pytest

from tests.operations.terminal import on_a_terminal
from tests.support.servers.bot import matrix_settings, senescal
from tests.support.servers.redis_server import RedisServer

TOML = Path("senescal.toml")
WRONG_TOKEN = "424242:not-the-token"


@pytest.fixture
def local_api(api):
    return {"SENESCAL_TELEGRAM__API_URL": api.url}


def saved():
    return tomllib.loads(TOML.read_text())


def test_init_hides_what_is_secret_and_writes_settings_that_work(here, api, local_api, synapse, account):
    matrix = {"homeserver": synapse.url, "user": account.id, "password": account.password}
    answers = [("Matrix?", "y"), *((f"  {name}: ", value) for name, value in matrix.items())]
    answers += [("Telegram?", "y"), ("  token: ", api.token)]
    answers += [("on Matrix: ", "@ana:example.org"), ("on Telegram: ", "@ana")]
    allow = ["matrix:@ana:example.org", "telegram:@ana"]
    shown = on_a_terminal(here, "init", answers=answers, settings=local_api)
    assert "Logged in as @SenescalBot" in shown
    assert account.password not in shown
    assert api.token not in shown
    assert saved() == {"allow": allow, "matrix": matrix, "telegram": {"token": api.token}}
    assert TOML.stat().st_mode & 0o777 == 0o600

    report = here.run("doctor", settings=local_api)
    assert f"Matrix accepts {account.id}" in report
    assert "warn" not in report
    assert not here.database.exists()


def test_init_asks_again_after_a_wrong_token_and_saves_nothing_unless_told(here, api, local_api):
    here.run("init", typed=f"n\ny\n{WRONG_TOKEN}\nn\nn\n", settings=local_api)
    assert not TOML.exists()
    shown = here.run("init", typed=f"n\ny\n{WRONG_TOKEN}\nn\ny\n{api.token}\n*\n", settings=local_api)
    assert "FAIL Cannot log in." in shown
    assert saved() == {"allow": ["telegram:*"], "telegram": {"token": api.token}}


def test_init_repeats_a_question_after_a_bad_answer_and_takes_an_access_token(here, synapse, account):
    token = synapse.log_in(account)
    shown = here.run("init", typed=f"y\nno-url\n{synapse.url}\n \n{account.id}\n\n{token}\nn\nexample.org\n")
    assert "homeserver: must be a plain URL" in shown
    assert "Try again?" not in shown
    assert saved()["matrix"] == {"homeserver": synapse.url, "user": account.id, "access_token": token}


def test_init_only_adds_to_a_file_that_exists(here, api, local_api):
    TOML.write_text(mine := '# Mine\nlanguage = "en"\n')
    here.run("init", typed=f"n\ny\n{api.token}\n@ana\n", settings=local_api)
    assert mine in (written := TOML.read_text())
    assert "already has [telegram]" in here.run("init", typed=f"n\ny\n{WRONG_TOKEN}\n", settings=local_api)
    assert TOML.read_text() == written


def test_doctor_says_how_to_mend_each_problem(here, api, telegram, synapse, account, tmp_path):
    api.privacy = True
    api.set_webhook(f"{api.url}/hook")
    (here.plugins / "broken.py").write_text("import nothing_of_the_kind")
    Path(".env").write_text(f"SENESCAL_TELEGRAM__TOKEN={api.token}\nSENESCAL_BLOCK=torchs")
    Path(".env").chmod(0o644)
    matrix = matrix_settings(synapse, account._replace(password="mistaken"))
    with RedisServer(tmp_path / "redis", "--appendonly", "no", "--maxmemory-policy", "allkeys-lru") as careless:
        result = here.attempt("doctor", "--store", careless.url, settings=telegram | matrix)
        assert careless.client.keys() == []
    assert result.exit_code == 1
    remedies = ["chmod 600 .env", "appendonly yes", "noeviction", "matrix.password", "/setprivacy", "deleteWebhook"]
    remedies += ["broken.py", "names torchs"]
    assert [remedy for remedy in remedies if remedy not in result.stdout] == []
    assert api.token not in result.output


def test_doctor_goes_on_past_a_store_that_is_down(here, telegram, closed_port):
    result = here.attempt("doctor", "--store", f"redis://127.0.0.1:{closed_port}", settings=telegram)
    assert result.exit_code == 1
    assert "FAIL The store cannot be used" in result.stdout
    assert "Logged in" in result.stdout


def test_the_plugin_list_shows_what_each_brings_or_why_it_is_left_out(here):
    (here.plugins / "broken.py").write_text("\n1 / 0")
    (here.plugins / "banned.py").write_text("")
    (here.plugins / "spy.py").write_text("from senescal import hookimpl\n@hookimpl\ndef senescal_event(ctx): ...")
    listing = " ".join(here.run("plugin", "list", settings={"SENESCAL_BLOCK": "banned"}).split())
    assert "core (built in) commands: /ayuda" in listing
    assert f"torches ({here.plugins / 'torches.py'}) commands: /antorcha /vela" in listing
    assert "spy.py) hooks: senescal_event" in listing
    assert "banned.py) left out: blocked by SENESCAL_BLOCK" in listing
    assert "left out: it does not import: ZeroDivisionError: division by zero (broken.py, line 2)" in listing


def test_run_with_a_wrong_token_ends_with_one_line_and_no_lease(there, telegram):
    result = senescal(
        there.folder, "run", settings=there.settings | telegram | {"SENESCAL_TELEGRAM__TOKEN": WRONG_TOKEN}
    )
    assert result.returncode == 78
    assert [line[:6] for line in result.stderr.splitlines() if "[info" not in line] == ["Error:"]
    assert there.value("lease:telegram") is None


def test_run_names_a_store_a_port_or_a_network_that_it_cannot_have(here, api, telegram, closed_port):
    store = f"redis://127.0.0.1:{closed_port}"
    assert "Cannot use the store" in here.refuses("run", "--store", store, settings=telegram)
    here.play("ana> /antorcha")
    taken = {"SENESCAL_HTTP_PORT": api.url.rpartition(":")[2]}
    assert "SENESCAL_HTTP_PORT" in here.refuses("run", settings=telegram | taken)
    assert "senescal init" in here.refuses("run", "--only", "matrix", settings=telegram)
