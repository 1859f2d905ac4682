import json
import re
from pathlib import Path

import pytest

from senescal._operations import table_imports

CODE = re.compile(r"/vincular ([A-Z0-9]{8,})")


def link(installation, room, admin="bo"):
    code = CODE.search(installation.play("ana> /vincular")["main"])[1]
    installation.play(f"{admin}@{room}> /vincular {code}", "ana> /vincular aceptar")


def table_id(installation, room):
    return next(line.split()[0] for line in installation.run("table", "list").splitlines() if f" {room} (" in line)


@pytest.fixture
def exported(here):
    here.play("ana> /narrador", "ana> /cronica si")
    link(here, "norte")
    here.play("bo@norte> Llueve 🌧", "bo@norte> /antorcha", "ana> /vela 600")
    here.run("table", "export", "main", "mesa.json")
    return Path("mesa.json")


def test_the_list_shows_each_table_with_its_rooms(here, exported):
    heading, played, left = here.run("table", "list").splitlines()
    assert heading.split() == ["ID", "PLAYED", "PEOPLE", "ROOMS"]
    assert re.fullmatch(r"\w{20}  \d{4}-\d\d-\d\d +2  main \(console\), norte \(console\)", played)
    assert left.endswith("norte is linked to another table")


def test_an_imported_table_is_reached_by_its_rooms_private_chats_and_timers(there, exported):
    there.run("table", "import", exported, "--yes")
    there.run("table", "export", "main", "again.json")
    assert json.loads(Path("again.json").read_bytes()) == json.loads(exported.read_bytes())
    assert Path("again.json").stat().st_mode & 0o777 == 0o600

    fired = there.play(":wait 600")
    assert [fired[room][-13:] for room in ("main", "norte")] == ["Antorchas: 2."] * 2
    assert there.play("bo@bo> /antorcha")["bo"].count("Antorchas: 3.")
    assert there.play("bo@norte> /antorcha")["main"].endswith("Antorchas: 4.")
    assert "Antorchas: 1." in there.play("ana> /historial")["main"]


def test_the_file_from_the_chat_moves_a_group_that_became_a_supergroup(here, there, api, telegram):
    group = api.group("Mesa", ana := api.user("Ana"), kind="group")
    with here.bot(telegram):
        api.ask(group, ana, "/narrador", "narra en esta mesa")
        group = api.migrate(group)
        api.ask(group, ana, "/antorcha", "Antorchas: 1")
        api.say(ana, ana, "/mesa exportar")
        Path("mesa.json").write_bytes(api.wait_for(lambda: [each.file.data for each in api.sent(ana) if each.file])[0])
        api.wait_until_polled()
    with there.bot(telegram):
        there.run("table", "import", "mesa.json", "--yes")
        api.ask(group, ana, "/antorcha", "Antorchas: 2")
        api.ask(ana, ana, "/antorcha", "Antorchas: 3")
        there.run("table", "delete", "mesa", "--yes")
        api.ask(group, ana, "/antorcha", "Antorchas: 1")


def test_a_guest_room_keeps_the_table_it_had_in_the_new_installation(there, exported):
    there.play(*["bo@norte> /antorcha"] * 5)
    there.run("table", "import", exported, "--yes")
    assert there.play("bo@norte> /antorcha")["norte"] == "Antorchas: 2."
    assert there.play("bo@norte> /desvincular", "bo@norte> /antorcha")["norte"] == "Antorchas: 6."


def test_an_import_replaces_no_table_until_it_is_deleted(there, exported):
    there.play("cris> /antorcha")
    before = there.contents()
    advice = re.search("`senescal (.*)`", there.refuses("table", "import", exported, "--yes"))[1]
    assert there.contents() == before
    there.run(*advice.split(), typed="y\n")
    there.run("table", "import", exported, "--yes")
    assert "Narra" in there.play("cris> /mesa")["main"]


def test_an_import_takes_no_room_from_another_table(there, exported):
    code = CODE.search(there.play("cris@sur> /narrador", "cris@sur> /vincular")["sur"])[1]
    there.play(f"cris@norte> /vincular {code}", "cris@sur> /vincular aceptar")
    before = there.contents()
    assert table_id(there, "sur") in there.refuses("table", "import", exported, "--yes")
    assert there.contents() == before


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"format": "sheet"}, "is not a table"),
        ({"version": 99}, "newer Senescal"),
        ({"table": "a:b"}, "cannot be imported"),
        ({"places": {}}, "no address"),
        ({"records": {}}, "own record is missing"),
        ({"records": {"core.Table:": '1:{"rooms": 5}'}}, "cannot be imported"),
        ({"records": {"torches.Torches:": "1:{"}}, "the record torches.Torches: is damaged"),
        ({"journal": {"1-0": {}}}, "cannot be imported"),
        ({"journal": {"99-0": {"at": 1, "channel": "", "person": "", "name": "", "command": ""}}}, "outside"),
        ({"chat": {"a": {"at": "\ud83d"}}}, "cannot be imported"),
    ],
)
def test_a_bad_file_is_refused_before_the_store_is_touched(there, exported, change, complaint):
    exported.write_text(json.dumps(json.loads(exported.read_bytes()) | change))
    assert complaint in there.refuses("table", "import", exported, "--yes")
    assert there.on_store(lambda store: store.keys()) == []


def test_other_files_are_named_for_what_they_are(here, exported):
    here.run("backup", "whole")
    assert "senescal restore" in here.refuses("table", "import", "whole", "--yes")
    assert "Cannot read" in here.refuses("table", "import", "absent", "--yes")
    assert "is not replaced" in here.refuses("table", "export", "main", "whole")
    exported.write_bytes(exported.read_bytes()[:-20])
    assert "damaged" in here.refuses("table", "import", exported, "--yes")


def test_deleting_asks_first_and_leaves_nothing_of_the_table(either):
    either.play(
        "ana> /narrador", "ana> /cronica si", "ana> hola", "ana> /antorcha", "ana> /vela 9", "ana@sur> /antorcha"
    )
    doomed, before = table_id(either, "main"), either.contents()
    assert either.attempt("table", "delete", doomed[:6], typed="n\n").exit_code == 1
    assert "There is no table" in either.refuses("table", "delete", "", "--yes")
    assert either.contents() == before
    either.run("table", "delete", doomed[:6], typed="y\n")
    assert [key for key in either.contents() if doomed in key or key.startswith("timers")] == []
    assert either.play("ana@sur> /antorcha")["sur"] == "Antorchas: 2."


def test_an_export_holds_notes_only_when_asked_to_and_they_come_back(here, tmp_path):
    here.play("ana> /antorcha", "ana> /nota tengo un zafiro")
    table_id, file = here.run("table", "list").splitlines()[1].split()[0], tmp_path / "mesa.json"
    assert "--notes" in here.run("table", "export", table_id, str(file))
    assert "zafiro" not in file.read_text("utf-8")
    here.run("table", "export", table_id, str(file), "--notes")
    here.run("table", "delete", table_id, "--yes")
    here.run("table", "import", str(file), "--yes")
    assert "zafiro" in here.play("ana> /notas")["ana"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_sorted_and_saved_comes_back_the_same(here, exported, encoding):
    here.play(*["ana@norte> /antorcha"] * 12)
    here.run("table", "export", found := table_id(here, "norte"), exported)
    before = json.loads(exported.read_bytes())
    exported.write_text(json.dumps(json.loads(exported.read_bytes()), sort_keys=True, indent=2), encoding)
    here.run("table", "delete", found, "--yes")
    here.run("table", "import", exported, "--yes")
    here.run("table", "export", found, "again.json")
    after = json.loads(Path("again.json").read_bytes())
    assert (after, list(after["journal"])) == (before, list(before["journal"]))


def test_an_import_that_is_cut_off_leaves_no_table_and_can_be_run_again(either, exported, monkeypatch):
    if either.settings.get("SENESCAL_STORE") is None:
        either.run("table", "delete", table_id(either, "norte"), "--yes")

    async def cut_off(store, job):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(table_imports, "atomically", cut_off)
        assert either.attempt("table", "import", exported, "--yes").exit_code == 1
    stored = json.loads(exported.read_bytes())
    assert [
        key
        for key in either.on_store(lambda store: store.keys())
        if (key.endswith(stored["table"]) and key.startswith(("table", "journal"))) or "importing" in key
    ] == []
    either.run("table", "import", exported, "--yes")
    assert either.contents()[f"journal:{stored['table']}"].keys() == stored["journal"].keys()


def test_an_import_from_the_standard_input_cannot_ask(there, exported):
    assert "Add --yes" in there.refuses("table", "import", "-", typed=exported.read_bytes())
    assert "Imported" in there.run("table", "import", "-", "--yes", typed=exported.read_bytes())
