"""What a host gets without reading the manual: no loss, no open door, and nothing left of what was deleted."""

import re
import sqlite3
import subprocess
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from senescal._store import keys
from tests.operations.installation import Installation
from tests.operations.terminal import on_a_terminal
from tests.support.servers.bot import PROGRAM, environment, senescal
from tests.support.servers.redis_server import RedisServer

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("setting", ["appendonly yes", "maxmemory-policy noeviction"])
def test_a_redis_that_would_lose_games_is_refused_until_it_is_mended(tmp_path, telegram, setting):
    fault = ("--appendonly", "no") if "append" in setting else ("--maxmemory-policy", "allkeys-lru")
    with RedisServer(tmp_path / "redis", *fault) as redis:
        site = Installation(tmp_path / "site", {"SENESCAL_STORE": redis.url})
        complaint = site.refuses("run", settings=telegram)
        assert site.attempt("doctor").exit_code == 1
        assert redis.client.keys() == []
        assert site.run("doctor", settings={"SENESCAL_ALLOW_DATA_LOSS": "true"}).count("warn Redis") == 1
        with site.bot(telegram | {"SENESCAL_ALLOW_DATA_LOSS": "true"}) as bot:
            bot.stop()
        commands = re.findall(r"`redis-cli (.*?)`", complaint)
        assert commands == [f"config set {setting}", "config rewrite"]
        for each in commands:
            redis.client.execute_command(*each.split())
        with site.bot(telegram) as bot:
            assert "warning" not in bot.log


@pytest.mark.parametrize("another", [False, True])
def test_a_bot_whose_store_is_emptied_or_replaced_stops_and_says_so(tmp_path, telegram, another):
    with RedisServer(tmp_path / "redis") as redis:
        site = Installation(tmp_path / "site", {"SENESCAL_STORE": redis.url})
        with site.bot(telegram) as bot, site.standby(telegram) as standby:
            site.run("backup", "copy")
            with redis.client.pipeline() as at_once:
                at_once.flushall()
                if another:
                    at_once.set(f"{{senescal}}:{keys.IDENTITY}", "another")
                at_once.execute()
            for each in (bot, standby):
                assert each.process.wait(60) == 78
                assert ("replaced by another" if another else "lost its data") in each.log
                assert "taken over" not in each.log
        assert "was in use, and is now empty" in site.attempt("run", settings=telegram).stderr
        site.run("restore", "copy")
        with site.bot(telegram):
            pass


def readable(site):
    return b"".join(path.read_bytes() for path in site.database.parent.glob("senescal.db*"))


@pytest.mark.parametrize("how", ["forget", "table delete", "/mesa borrar"])
@pytest.mark.parametrize("from_an_earlier_release", [False, True])
def test_sqlite_keeps_nothing_readable_of_what_was_deleted(here, telegram, how, from_an_earlier_release):
    talk = [f"Zoraida> {'secretísimo ' * (1 + number % 7 * 90)}" for number in range(60)]
    here.play(
        "ana> /narrador",
        "ana> /cronica si",
        *talk,
        "Zoraida@Zoraida> /susurrar secretísimo",
        "Zoraida@Zoraida> /nota secretísimo",
    )
    if from_an_earlier_release:
        with closing(sqlite3.connect(here.database, isolation_level=None)) as database:
            database.executescript("PRAGMA secure_delete = OFF; PRAGMA user_version = 0")
            database.execute("INSERT INTO value VALUES ('gone', ?, NULL)", ["secretísimo " * 200_000])
            database.execute("DELETE FROM value WHERE key = 'gone'")
    with here.bot(telegram):  # It holds the file open, so no exit clears the log.
        assert "secretísimo".encode() in readable(here)
        if how == "forget":
            here.run("forget", "Zoraida", "--yes")
        elif how == "table delete":
            here.run("table", "delete", "main", "--yes")
        else:
            here.play("ana> /mesa borrar", "ana> /mesa borrar confirmar")
        assert "secretísimo".encode() not in readable(here)


def test_an_import_lists_the_rooms_that_it_claims_and_asks(here, there):
    here.play("ana> /narrador")
    here.run("table", "export", "main", "mesa.json")
    declined = there.attempt("table", "import", "mesa.json", typed="n\n")
    assert (declined.exit_code, "  console main main\n" in declined.stdout) == (1, True)
    assert there.on_store(lambda store: store.keys(keys.table(""))) == []
    assert "Imported" in there.run("table", "import", "mesa.json", typed="y\n")


def test_init_asks_who_may_invite_and_offers_to_turn_privacy_off(here, api):
    api.privacy, local = True, {"SENESCAL_TELEGRAM__API_URL": api.url}
    assert "Anyone on Telegram may bring" in here.run("doctor", settings=api.env)
    shown = here.run("init", typed=f"n\ny\n{api.token}\ny\nyo mismo\n@ana\n", settings=local)
    assert "an account starts with @" in shown
    assert tomllib.loads(Path("senescal.toml").read_text())["allow"] == ["telegram:@ana"]
    assert not api.privacy
    assert "warn" not in here.run("doctor", settings=local)


def test_the_doctor_offers_to_turn_privacy_off_only_to_someone_at_a_terminal(here, api):
    api.privacy = True
    assert "Privacy mode is on" in here.run("doctor", settings=api.env)
    assert api.privacy
    on_a_terminal(here, "doctor", answers=[("off now?", "y")], settings=api.env)
    assert not api.privacy


def test_config_names_the_settings_from_any_folder_and_a_backup_goes_through_a_pipe(tmp_path):
    (config := tmp_path / "etc" / "senescal.toml").parent.mkdir()
    config.write_text('store = "games.db"\n[telegram]\ntoken_file = "missing"\n[matrix]\nuser = "half"\n')
    (elsewhere := tmp_path / "elsewhere").mkdir()

    def run(*arguments, given=b""):
        options = {"cwd": elsewhere, "env": environment(tmp_path), "capture_output": True, "check": True}
        return subprocess.run([PROGRAM, *arguments, "--config", config], input=given, **options).stdout

    run("console", given=b"ana> /ficha nueva Yodok\n")
    backup = run("backup", "-")
    assert list(elsewhere.iterdir()) == []
    config.with_name("games.db").unlink()
    assert b"Restored 1 table" in run("restore", "-", given=backup)
    assert b"Yodok" in run("table", "export", "main", "-")
    assert "does not exist" in senescal(tmp_path, "doctor", "--config", "nowhere.toml").stderr


def test_the_unit_does_not_restart_after_a_wrong_token(here, api):
    wrong = api.env | {"SENESCAL_TELEGRAM__TOKEN": "424242:not-the-token"}
    unit = (ROOT / "deploy" / "senescal.service").read_text()
    assert f"RestartPreventExitStatus={senescal(here.folder, 'run', settings=wrong).returncode}\n" in unit
