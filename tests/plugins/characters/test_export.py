import json

import pytest

from senescal.testing import Table
from senescal_characters import Character
from tests.plugins.characters.sheet_files import SAMPLES, send, sent_file, stored

OF_THE_TABLE = {"was_hidden", "concealed", "id", "owner", "hidden", "channel", "in_combat", "created", "away"}
OPTIONAL = {"shield": False, "merits": {}, "flaws": {}, "paths": {}, "rituals": {}, "gear": {}}
VERSION_1 = json.loads(SAMPLES["exported_v1.json"])
VERSION_1["status"]["spent"] = {}


def exported(player, name=""):
    return sent_file(player.say(f"/ficha exportar {name}"))[1].data


def test_version_1_is_read_whole(table):
    reply = send(table.seat("ana"), "exported_v1.json")
    written = {key: value for key, value in VERSION_1.items() if key not in ("format", "version", "status")}
    assert stored(table, reply).model_dump(exclude=OF_THE_TABLE) == written | VERSION_1["status"] | OPTIONAL
    assert "No he entendido" not in reply.text


def test_version_1_is_what_is_written(table):
    ana = table.seat("ana")
    send(ana, "exported_v1.json")
    assert json.loads(exported(ana)) == VERSION_1 | OPTIONAL


def test_the_format_holds_every_field_of_a_character():
    assert set(Character.model_fields) - OF_THE_TABLE <= {*VERSION_1, *VERSION_1["status"], *OPTIONAL}


@pytest.mark.parametrize(
    "commands",
    [
        ["/pnj Ana"],
        ["/pnj Ana: ghoul, Vitae 2,25, Sangre 6, Coraje 4, Armadura brunia, Escudo"],
        ["/pnj Ana: mortal excepcional, Salud 9", "/salud Ana +12 letal"],
        ["/pnj Ана 龍: generación 4, Fuerza 10, Sigilo (sombras), Rasgo Sigillo 2", "/como Ана aumentar destreza 2"],
    ],
)
def test_a_character_reads_back_the_same_at_another_table(table, commands):
    marta = table.seat("marta", narrator=True)
    replies = [marta.say(command) for command in commands]
    assert all(reply.ok for reply in replies)
    original = stored(table, replies[0])
    with Table() as other:
        reply = send(other.seat("eva", narrator=True), exported(marta, original.name), "/pnj importar")
        assert stored(other, reply).model_dump(exclude=OF_THE_TABLE) == original.model_dump(exclude=OF_THE_TABLE)


def test_merits_flaws_paths_and_gear_read_back(table):
    ana = table.seat("ana")
    added = {"merits": {"Sentido agudo (oído)": 1}, "flaws": {"Cojo": 3}, "paths": {"Llamas": 2}, "gear": {"vela": 3}}
    send(ana, json.dumps(VERSION_1 | added).encode())
    assert json.loads(exported(ana)) == VERSION_1 | OPTIONAL | added
    # Importing again replaces the sheet, but what they carry has changed in play.
    assert "soga 0 (la ficha dice 1)" in send(ana, json.dumps(VERSION_1 | {"gear": {"soga": 1}}).encode()).text
    assert json.loads(exported(ana)) == VERSION_1 | OPTIONAL | {"gear": {"vela": 3}}


def test_it_goes_in_private_and_only_to_the_player_or_a_narrator(table):
    marta, ana, beto = table.seat("marta", narrator=True), table.seat("ana"), table.seat("beto")
    send(ana, "exported_v1.json")
    marta.say("/pnj Guardia: mortal")
    for person in ana, marta:
        room, file = sent_file(person.say("/ficha exportar Íñigo"))
        assert (room, file.name) == (person.name, "inigo-el-viejo.json")
    for name in "Íñigo", "Guardia":
        reply = beto.say(f"/ficha exportar {name}")
        assert not reply.ok
        assert not any(message.file for message in reply.messages)


def test_an_old_export_restores_the_sheet_but_undoes_no_play(table):
    marta, ana = table.seat("marta", narrator=True), table.seat("ana")
    ana.say("/ficha nueva Yodok: Fuerza 3, FdV 5, Humanidad 6")
    before = exported(ana)
    ana.say("/ficha Fuerza 4 (cargar), Pelea 2, Herbolaria 1, Clan Brujah")
    marta.say("/salud Yodok +9 agravado")
    reply = send(ana, before)
    now = stored(table, reply)
    assert now.traits == {"strength": 3, "willpower": 5, "humanity": 6}
    assert (now.own_traits, now.specialties, now.details) == ({}, {}, {})
    assert (now.dead, now.aggravated) == (True, 7)
    assert "si ha muerto" in reply.text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2, "traits": "new"}, "versión 2 del formato, y este bot solo lee hasta la 1"),
        ({"version": 0}, "«version»"),
        ({"kind": "werewolf"}, "«kind»"),
        ({"status": {"blood": 0.3}}, "«status.blood»"),
        ({"status": {"lethal": 9}}, "Heridas va de 0 a 8"),
        ({"traits": {"strength": 11}}, "Fuerza va de 0 a 10"),
    ],
)
def test_a_newer_or_damaged_file_is_refused(table, change, cause):
    reply = send(table.seat("ana"), json.dumps(VERSION_1 | change))
    assert not reply.ok
    assert cause in reply.text


def test_unknown_fields_are_listed(table):
    reply = send(table.seat("ana"), json.dumps(VERSION_1 | {"luck": 3, "traits": VERSION_1["traits"] | {"fly": 2}}))
    assert "fly" not in stored(table, reply).traits
    assert "• fly 2\n• luck 3" in reply.text
