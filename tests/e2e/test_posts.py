"""Posts with several commands, posts that come in pieces, and secrets that are typed in a room."""

import pytest

from tests.support.servers.botapi import Upload
from tests.support.servers.waiting import wait_until

PICTURES = [Upload("photo", b"\x89PNG" + bytes([number]) * 99) for number in range(3)]
FILLER = "\n".join(["la noche es larga y el camino también"] * 150)


@pytest.fixture
def ana(table):
    """A player in Marta's group, whose whispers reach Marta's private chat."""
    table.marta.in_private().ask("/start", "nadie nos oye")
    seat = table.marta.neighbour("Ana")
    seat.say("buenas")
    seat.in_private().ask("/start", "nadie nos oye")
    table.forget()
    return seat


def pictures_in(seat, since):
    return [each.file.data for each in seat.api.sent(seat.where, after=since) if each.file]


def test_the_results_of_a_post_are_one_message_after_its_prose(table):
    table.beto.say("Escupe.\n!t 3 # uno\nY grita.\n!t 4 # dos\n!t 5 # tres")
    text = table.marta.sees("«tres»").text
    assert [
        word
        for word in text.replace("«", " ").replace("»", " ").split()
        if word in ("Escupe.", "grita.", "uno", "dos", "tres")
    ] == ["Escupe.", "grita.", "uno", "dos", "tres"]
    assert "«uno»" in table.beto.sees("«tres»").body


def test_an_edit_mends_the_refused_line_and_runs_the_rest(table):
    post = table.marta.say("/t 3 # uno\n/t zzz\n/t 5 # tres")
    table.marta.sees("• /t 5 # tres")
    table.marta.edit(post, "/t 9 # uno\n/t 4 # dos\n/t 5 # tres")
    table.marta.sees("No ejecuto nada de esta edición")
    table.marta.edit(post, "/t 3 # uno\n/t 4 # dos\n/t 5 # tres")
    table.beto.sees("«tres»")
    table.marta.edit(post, "/t 3 # uno\n/t 4 # dos\n/t 6 # tres")
    table.settle()
    assert [line for line in table.beto.lines() if "«" in line] == ["«uno»", "«dos»", "«tres»"]


@pytest.mark.parametrize("captioned", [0, 2])
def test_a_whispers_album_goes_whole_to_its_reader_and_to_no_room(site, table, ana, captioned):
    reader = table.marta.in_private()
    since = reader.shown()[-1]
    list(site.api.album(ana.where, ana.user, PICTURES, "/susurrar los planos", captioned=captioned))
    reader.until(lambda: len(pictures_in(reader, since)) == len(PICTURES))
    table.settle()
    assert pictures_in(reader, since) == [each.data for each in PICTURES]
    assert table.beto.lines() == []


def test_an_ordinary_album_crosses_whole(site, table):
    list(site.api.album(table.marta.where, table.marta.user, PICTURES, "el mapa\n/t 3 # uno\n/t 4 # dos"))
    table.settle()
    shown = table.beto.shown()
    assert "el mapa" in shown[0].body
    assert [table.beto.player.download(each) for each in shown if each.msgtype == "m.image"] == [
        each.data for each in PICTURES
    ]


def test_an_album_waits_for_its_caption_through_a_crash(site, table, ana):
    reader = table.marta.in_private()
    since, pieces = (
        reader.shown()[-1],
        site.api.album(ana.where, ana.user, PICTURES, "/susurrar los planos", captioned=2),
    )
    site.wait_until_idle()
    next(pieces)
    wait_until(lambda: site.redis.client.exists(site.key("inboxes:telegram")), "the first piece in the store")
    site.bot.kill()
    list(pieces)
    site.bot.start()
    reader.until(lambda: len(pictures_in(reader, since)) == len(PICTURES))
    table.settle()
    assert table.beto.lines() == []


def test_a_piece_that_comes_after_the_wait_is_withheld_too(site, table, ana):
    pieces = site.api.album(ana.where, ana.user, PICTURES[:2], "/susurrar un plano tardío")
    next(pieces)
    table.marta.in_private().sees("un plano tardío")
    next(pieces)
    ana.sees("tu archivo no pasa a otras salas")
    table.settle()
    assert table.beto.lines() == []


def test_a_whisper_that_the_client_cut_is_read_whole_and_its_tail_stays_secret(site, table, ana):
    *_, tail = site.api.write(ana.where, ana.user, f"Me acerco.\n/susurrar {FILLER}\nel abad miente")
    table.marta.in_private().sees("el abad miente")
    ana.edit(tail, "el abad miente mucho")
    table.settle()
    assert table.beto.lines() == ["Ana: Me acerco."]


def test_prose_that_the_client_cut_crosses_whole_and_its_command_runs_once(site, table):
    list(site.api.write(table.marta.where, table.marta.user, f"{FILLER}\n/t 3 # al final"))
    table.settle()
    text = "\n".join(table.beto.lines())
    assert (text.count("la noche es larga"), text.count("«al final»")) == (150, 1)


def test_an_ephemeral_command_is_answered_in_private_and_leaves_no_trace_in_the_room(table, ana):
    for words in ("el primer secreto", "el segundo secreto"):
        assert ana.say(f"/susurrar {words}", from_menu=True).id == 0
        table.marta.in_private().sees(words)
    ana.say("/secreta zzz", from_menu=True)
    ana.in_private().sees("⛔")
    table.settle()
    assert table.marta.lines() == table.beto.lines() == []


def test_a_secret_that_cannot_be_deleted_is_pointed_out_to_its_author(table, ana):
    secret = ana.say("/susurrar a la vista")
    assert ana.sees("no he podido borrar").reply_to is secret


def test_a_copy_is_taken_back_by_its_author_or_a_narrador_and_by_nobody_else(table, ana):
    line = ana.say("no debí decirlo")
    copy = table.beto.sees("no debí decirlo")
    table.beto.ask("!retractar", "Solo puede retirarlo", reply_to=copy.id)
    ana.ask("/retractar", "He retirado", reply_to=line)
    table.beto.until(lambda: not table.beto.now(copy))

    table.beto.say("yo tampoco")
    copy = table.marta.sees("yo tampoco")
    table.marta.ask("/retractar", "He retirado", reply_to=copy)
    table.marta.until(lambda: copy.deleted)


def test_a_file_that_a_command_takes_afterwards_is_taken_back(site):
    table = site.table()
    table.marta.in_private().ask("/start", "nadie nos oye")
    table.marta.say(file=Upload("document", b"Nombre: Abad\nFuerza 4\nDestreza 2\nAstucia 3", "abad.txt"))
    copy = table.beto.sees(lambda message: message.msgtype == "m.file")
    table.marta.ask("/pnj importar", "Abad")
    table.beto.until(lambda: not table.beto.now(copy))
