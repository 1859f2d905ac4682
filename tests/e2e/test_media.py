"""Pictures and files, to and from an encrypted room."""

import json

import pytest

from tests.support.servers.botapi import Upload

PICTURE = b"\x89PNG" + bytes(range(256))
OVER_THE_CAP = bytes(2**20 + 1)
VOICE = "org.matrix.msc3245.voice"


@pytest.mark.parametrize(
    ("kind", "msgtype"),
    [("photo", "m.image"), ("document", "m.file"), ("voice", "m.audio"), ("video", "m.video"), ("sticker", "m.image")],
)
def test_from_telegram(site, table, kind, msgtype):
    caption = "" if kind == "sticker" else "el mapa"
    table.marta.say(caption, file=Upload(kind, PICTURE, "mapa.png"))
    copy = table.beto.sees(lambda message: message.msgtype == msgtype)
    assert copy.body == f"Marta: {caption}"
    assert table.beto.player.download(copy) == PICTURE
    assert copy.encrypted
    assert "url" not in copy.content
    assert (VOICE in copy.content) == (kind == "voice")
    assert site.api.token.partition(":")[2] not in json.dumps(copy.content)


@pytest.mark.parametrize(
    ("event", "fields", "kind"),
    [
        ("m.room.message", {"msgtype": "m.image"}, "photo"),
        ("m.room.message", {"msgtype": "m.file"}, "document"),
        ("m.room.message", {"msgtype": "m.audio", VOICE: {}}, "voice"),
        ("m.sticker", {}, "photo"),
    ],
    ids=["picture", "file", "voice", "sticker"],
)
def test_from_matrix(table, event, fields, kind):
    player, room = table.beto.player, table.beto.room
    player.send(room, player.upload(room, "sello.png", PICTURE, caption="el sello") | fields, event)
    copy = table.marta.sees("el sello")
    assert (copy.text, copy.file.kind, copy.file.data) == ("💬 Beto: el sello", kind, PICTURE)
    assert [mark["type"] for mark in copy.entities] == ["bold"]


def test_a_spoiler_picture_crosses_covered_and_a_forward_names_its_origin(table):
    table.marta.say("el traidor", file=Upload("photo", PICTURE), has_media_spoiler=True, forwarded=True)
    copy = table.beto.sees("el traidor")
    assert (copy.msgtype, copy.content["filename"]) == ("m.file", "spoiler-photo.jpg")
    assert copy.body == "Marta: [reenviado de Someone]\n┊ el traidor"
    assert table.beto.player.download(copy) == PICTURE

    player, room = table.beto.player, table.beto.room
    covered = {"msgtype": "m.image", "page.codeberg.everypizza.msc4193.spoiler": True}
    player.send(room, player.upload(room, "cara.png", PICTURE, caption="su cara") | covered)
    assert table.marta.sees("su cara").covered


def test_a_caption_follows_its_edit_and_keeps_the_file(table):
    original = table.marta.say("el maap", file=Upload("photo", PICTURE))
    table.beto.sees("el maap")
    table.marta.edit(original, "el mapa")
    assert table.beto.player.download(table.beto.sees("el mapa")) == PICTURE


def test_a_caption_too_long_for_telegram_follows_the_file(table):
    caption = "tinta " * 300 + "fin"
    table.beto.player.send_file(table.beto.room, "carta.pdf", b"%PDF", caption=caption)
    table.marta.sees("fin")
    file, text = table.marta.shown()
    assert (file.file.name, text.text) == ("carta.pdf", f"💬 Beto: {caption}")


def test_a_file_over_the_cap_becomes_a_line(table):
    table.marta.say("pesa", file=Upload("document", OVER_THE_CAP, "atlas.pdf"))
    assert table.beto.sees("pesa").body == "Marta: [archivo: atlas.pdf, pasa de 1 MB] pesa"

    player, room = table.beto.player, table.beto.room
    understated = player.upload(room, "tomo.pdf", OVER_THE_CAP) | {"msgtype": "m.file", "info": {"size": 5}}
    player.send(room, understated)
    copy = table.marta.sees("tomo.pdf")
    assert (copy.text, copy.file) == ("💬 Beto: [archivo: tomo.pdf, pasa de 1 MB]", None)


def test_what_cannot_cross_is_described(table):
    marta = table.marta
    marta.say(file=Upload("sticker", b"tgs", fields={"emoji": "🦇", "is_animated": True}))
    marta.say(dice={"emoji": "🎲", "value": 4})
    marta.say(location={"latitude": 39.86, "longitude": -4.03})
    marta.say(contact={"phone_number": "600000000", "first_name": "Lucita"})
    table.settle()
    described = ["sticker: 🦇", "dado animado: 🎲 4", "ubicación: 39.86, -4.03", "contacto: Lucita"]
    assert table.beto.lines() == [f"Marta: [{each}]" for each in described]


def test_a_download_that_fails_at_first_is_tried_again_and_keeps_its_place(table):
    table.marta.api.fail_next(502, 2, method="download")
    table.marta.say("primero", file=Upload("photo", PICTURE))
    table.marta.say("segundo")
    table.beto.sees("segundo")
    assert table.beto.lines() == ["Marta: primero", "Marta: segundo"]
    assert table.beto.player.download(table.beto.sees("primero")) == PICTURE


def test_a_group_that_takes_no_files_gets_the_words_with_their_spoiler(table, monkeypatch):
    monkeypatch.setattr(table.marta.where, "bot_may_send_files", False)
    player, room = table.beto.player, table.beto.room
    html = {"format": "org.matrix.custom.html", "formatted_body": "es <span data-mx-spoiler>Lucita</span>"}
    player.send(room, player.upload(room, "cara.png", PICTURE, caption="es…") | html | {"msgtype": "m.image"})
    copy = table.marta.sees("Lucita")
    assert (copy.text, copy.marked("spoiler")) == ("💬 Beto: es Lucita [cara.png]", ["Lucita"])


def test_a_file_with_an_endless_type_or_name_crosses(site):
    table = site.table(encrypted=False)  # an encrypted upload does not state its type
    player, room = table.beto.player, table.beto.room
    table.marta.say("raro", file=Upload("document", b"%PDF", "b.pdf", "a/" + "b" * 30_000))
    assert player.download(table.beto.sees("raro")) == b"%PDF"
    named = {"msgtype": "m.file", "filename": "n" * 25_000 + ".pdf"}
    player.send(room, player.upload(room, "a.pdf", b"%PDF", caption="largo") | named)
    file = table.marta.sees("largo").file
    assert (file.data, file.name[-5:]) == (b"%PDF", "n.pdf")
