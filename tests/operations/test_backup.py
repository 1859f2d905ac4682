import gzip
import json
from hashlib import sha256
from pathlib import Path
from subprocess import PIPE, Popen

import pytest

from senescal._operations import backup as backups
from senescal._store.connection import FORMAT
from senescal._store.contract import StoreDown
from tests.operations.installation import Installation
from tests.operations.terminal import on_a_terminal
from tests.support.servers.bot import PROGRAM, environment, matrix_settings
from tests.support.servers.waiting import wait_until

EVENING = ("ana> /narrador", "ana> /cronica si", "bo> ¿Quién va? 🧛", "bo> /antorcha", "ana> /vela 600")


@pytest.fixture
def backup(tmp_path):
    source = Installation(tmp_path / "source")
    source.play(*EVENING)
    source.run("backup", path := tmp_path / "played.backup")
    return path


def repacked(data, change, *, checksum=False):
    *lines, last = change(gzip.decompress(data)).splitlines(keepends=True)
    if checksum:
        last = json.dumps({"sha256": sha256(b"".join(lines)).hexdigest()}).encode()
    return gzip.compress(b"".join([*lines, last]))


def test_an_installation_moves_to_redis_and_back_whole(here, there, tmp_path):
    here.play(*EVENING, "bo> /nota el abad miente")
    assert here.run("backup", "first") == "Saved 1 table to first.\n"
    there.run("restore", "first")
    assert there.contents() == here.contents()
    assert there.play("bo@bo> /antorcha")["bo"].count("Antorchas: 2.")

    there.run("backup", "second")
    home = Installation(tmp_path / "home")
    home.run("restore", "second")
    assert home.contents() == there.contents()
    assert home.play("ana> /deshacer", ":wait 600")["main"].endswith("Antorchas: 2.")
    assert "el abad miente" in home.play("bo@bo> /notas")["bo"]


def test_mail_that_waits_is_delivered_after_a_move(here, there, api, telegram):
    group = api.group("Mesa", ana := api.user("Ana"))
    with here.bot(telegram):
        api.ask(group, ana, "/antorcha", "Antorchas: 1")
        api.fail_next(502, 1000)
        api.say(group, ana, "/antorcha")
        api.wait_for(lambda: api.refused)
        here.run("backup", "live")
    api.heal()
    there.run("restore", "live")
    with there.bot(telegram):
        api.ask(group, ana, "/antorcha", "Antorchas: 3")
    assert "\n".join(api.texts(group)).count("Antorchas: 2") == 1


def test_a_backup_taken_during_play_is_of_one_moment(either):
    options = {"env": environment(either.folder, either.settings), "stdin": PIPE, "stdout": PIPE, "bufsize": 0}
    with Popen([PROGRAM, "console", "--json"], **options) as player:
        for _ in range(5):
            player.stdin.write(b"ana> /antorcha\n" * 30)
            player.stdout.readline()
            either.run("backup", "live")
            rows = [json.loads(line) for line in gzip.decompress(Path("live").read_bytes()).splitlines()[1:-1]]
            records = dict(pair for row in rows if row[1].startswith("table:") for pair in row[2])
            entries = sum(len(row[2]) for row in rows if row[1].startswith("journal:"))
            assert json.loads(records["torches.Torches:"][2:]) == {"lit": entries}
            assert all(json.loads(player.stdout.readline())["ok"] for _ in range(29))


def test_a_backup_is_private_and_replaces_only_a_backup(here):
    here.play("ana> /antorcha")
    here.run("backup", "nightly")
    here.run("backup", "nightly")
    assert Path("nightly").stat().st_mode & 0o777 == 0o600
    assert "is not a backup" in here.refuses("backup", here.database)
    assert "is not a backup" in here.refuses("backup", here.folder)
    assert "Cannot write" in here.refuses("backup", "no/such/folder")


def test_a_backup_that_fails_leaves_the_last_one(here, backup, monkeypatch):
    async def snapshot(self):
        raise StoreDown("disk I/O error")
        yield

    here.play("ana> /antorcha")
    before, neighbours = backup.read_bytes(), set(backup.parent.iterdir())
    monkeypatch.setattr("senescal._store.sqlite.SqliteStore.snapshot", snapshot)
    assert "disk I/O error" in here.refuses("backup", backup)
    assert (backup.read_bytes(), set(backup.parent.iterdir())) == (before, neighbours)


def test_a_store_that_was_never_used_is_not_backed_up_over_a_good_file(either, backup):
    before = backup.read_bytes()
    assert "There is no Senescal store" in either.refuses("backup", backup)
    assert backup.read_bytes() == before
    assert not either.database.exists()


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda data: b"", "not a file from"),
        (gzip.decompress, "not a file from"),
        (lambda data: data[:-4], "damaged"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:-50] + bytes([data[-50] ^ 1]) + data[-49:], "damaged"),
        (lambda data: data + data, "damaged"),
        (lambda data: repacked(data, lambda text: text.replace(b"Antorchas: 1", b"Antorchas: 7")), "damaged"),
        (lambda data: repacked(data, lambda text: text.rsplit(b"\n", 2)[0] + b"\n"), "damaged"),
        (lambda data: repacked(data, lambda text: text.replace(b'["entries"', b'["sets"'), checksum=True), "damaged"),
        (lambda data: repacked(data, lambda text: text.replace(b'"version":1', b'"version":99')), "newer"),
        (lambda data: repacked(data, lambda text: text.replace(b'"store_format":', b'"store_format":9')), "newer"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_before_the_store_is_touched(here, backup, damage, complaint):
    backup.write_bytes(damage(backup.read_bytes()))
    assert complaint in here.refuses("restore", backup)
    assert not here.database.exists()


def test_a_store_with_a_table_is_refused_and_left_as_it_was(either, backup):
    either.play("cris> /antorcha")
    before = either.contents()
    assert "is not empty" in either.refuses("restore", backup)
    assert (either.contents(), either.value("format")) == (before, str(FORMAT))


def test_a_store_that_was_only_started_counts_as_empty(either, backup, synapse, account):
    with either.bot(matrix_settings(synapse, account)) as bot:
        wait_until(lambda: "notes:matrix" in either.contents(), "the cursor")
        assert bot.stop() == 0
    either.run("restore", backup)
    assert "notes:matrix" not in either.contents()
    assert either.play("bo> /antorcha")["main"] == "Antorchas: 2."


@pytest.mark.parametrize(("key", "complaint"), [("lease:telegram", "A bot is running"), ("format", "Upgrade")])
def test_a_store_in_use_or_of_a_newer_format_is_refused(either, backup, key, complaint):
    either.put(key, "99")
    assert complaint in either.refuses("restore", backup)
    assert either.on_store(lambda store: store.keys()) == [key]


def interrupt_restores(monkeypatch, interruption):
    """After the first few commits."""
    in_commits = backups.in_commits

    def interrupted(items):
        for number, commit in enumerate(in_commits(items)):
            if number == 5:
                interruption()
            yield commit

    monkeypatch.setattr(backups, "STEPS_IN_A_COMMIT", 1)
    monkeypatch.setattr(backups, "in_commits", interrupted)


def test_a_restore_that_was_cut_off_is_never_played_and_can_be_run_again(either, backup, monkeypatch, tmp_path):
    def cut_off():
        raise StoreDown("connection lost")

    either.play(":wait 1")
    with monkeypatch.context() as patches:
        interrupt_restores(patches, cut_off)
        assert "connection lost" in either.refuses("restore", backup)
    assert either.contents()
    assert "has not finished" in either.refuses("console", typed="ana> /antorcha")
    assert "has not finished" in either.refuses("backup", "half")

    other = Installation(tmp_path / "other")
    other.play("cris@norte> /antorcha")
    other.run("backup", "other.backup")
    either.run("restore", "other.backup")
    assert either.contents() == other.contents()


def test_a_restore_stops_if_a_bot_steps_in(there, backup, monkeypatch, redis_server):
    holder = f"{{{there.settings['SENESCAL_STORE_TAG']}}}:holder:telegram"
    interrupt_restores(monkeypatch, lambda: redis_server.client.set(holder, "a bot"))
    assert "Another process" in there.refuses("restore", backup)
    assert "has not finished" in there.refuses("table", "list")


def test_progress_shows_only_on_a_terminal(here, backup):
    (logged,) = here.attempt("restore", backup, "--store", "piped.db").stderr.splitlines()
    assert "Created a new, empty SQLite store" in logged
    shown = on_a_terminal(here, "restore", backup)
    assert "Restoring" in shown
    assert "Restored 1 table" in shown
