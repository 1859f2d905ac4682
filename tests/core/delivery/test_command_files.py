"""A command finds its file in another message, and only a file that no command took is relayed."""

import pytest

from senescal import File
from senescal.adapter import Attachment, Place, Said, Sender, Span
from tests.core.delivery.scripted import ANA

SHEET = File("yodok.txt", b"Nombre: Yodok\nFuerza 3")
MAP = File("mapa.png", b"\x89PNG\x00\x01", "image/png", "picture")
ASKS = "📎 Envía ahora el archivo"


@pytest.fixture
def ana(table):
    table.seat("marta", narrator=True)
    return table.seat("ana")


@pytest.fixture
def rooms(bridge):
    async def download(attachment, limit):
        return SHEET.data

    bridge.adapter.download = download
    return bridge


async def files_in(bridge, room):
    await bridge.settle()
    return [post.file.name for where, post in bridge.adapter.messages.values() if where == room and post.file]


@pytest.mark.parametrize("room", ["main", "ana"])
def test_the_file_just_sent_is_taken_once(ana, room):
    ana.say("", file=SHEET, room=room)
    ana.say("/t 3", room=room)
    assert "Yodok" in ana.say("/ficha importar", room=room).text
    assert ASKS in ana.say("/ficha importar", room=room).text


def test_an_old_file_another_persons_and_another_rooms_are_not_taken(table, ana):
    ana.say("", file=SHEET)
    table.wait(301)
    table.seat("beto").say("", file=SHEET)
    ana.say("", file=SHEET, room="ana")
    assert ASKS in ana.say("/ficha importar").text


def test_the_next_file_is_taken_with_the_commands_arguments(table, ana):
    assert ASKS in ana.say("/ficha importar Sancha").text
    assert not table.seat("beto").say("", file=SHEET).text
    assert not ana.say("", file=File("risa.webp", b"x", kind="sticker")).text
    assert not ana.say("un momento").text
    assert "Sancha" in ana.say("aquí va", file=SHEET).text
    assert not ana.say("", file=SHEET).text


@pytest.mark.parametrize("ending", [lambda table, ana: table.wait(601), lambda table, ana: ana.say("/t 3")])
def test_the_wait_ends(table, ana, ending):
    ana.say("/ficha importar")
    ending(table, ana)
    assert not ana.say("", file=SHEET).text


@pytest.mark.parametrize("pasted", ["\nNombre: Sancha\nFuerza 2", " Sancha: Fuerza 2", " Sancha\nFuerza 2"])
def test_a_pasted_sheet_ignores_an_earlier_file(ana, pasted):
    ana.say("", file=MAP)
    assert "Sancha" in ana.say(f"/ficha importar{pasted}").event("sheet").values()


def test_a_refused_file_serves_another_line_but_not_the_same(ana):
    ana.say("", file=MAP)
    assert "⛔" in ana.say("/ficha importar").text
    assert ASKS in ana.say("/ficha importar").text
    assert not ana.say("", file=File("1.txt", b"Fuerza 3")).ok
    assert "Sancha" in ana.say("/ficha importar Sancha").text


async def test_the_file_replied_to_wins_and_a_redacted_one_is_gone(rooms):
    sent = await rooms.say("a", "", file="yodok.txt", sender=Sender("beto", "Beto"))
    await rooms.redact("a", await rooms.say("a", "", file="error.txt"))
    await rooms.say("a", "/ficha importar")
    await rooms.say("a", "/ficha importar", reply_to=sent)
    await rooms.settle()
    question, result = "\n".join(rooms.adapter.texts("a")).split("📜")
    assert ASKS in question
    assert "Yodok" in result


async def test_the_wait_survives_a_restart_and_its_file_never_crosses(rooms):
    await rooms.say("a", "/ficha importar")
    await rooms.crash()
    await rooms.start()
    sent = await rooms.say("a", "aquí va", file="yodok.txt")
    await rooms.say("a", "aquí está", file="yodok.txt", message_id=sent, edited=True)
    assert await files_in(rooms, "b") == []
    assert rooms.adapter.lines("b")[0] == "💬 Ana: aquí está"
    assert "Yodok" in rooms.adapter.lines("b")[1]


@pytest.mark.parametrize(
    ("caption", "crosses"),
    [
        ("/t 5", True),
        ("/t nada", True),
        ("/weather", True),
        ("/ficha importar", False),
        ("/ficha importar\nPelea 2\nSigilo 1", False),
        ("/secreta 5", False),
        ("Miro el mapa\n/secreta 5", False),
        ("/susurar ana mira", False),
    ],
)
async def test_a_captioned_file_crosses_unless_it_is_used_or_secret(rooms, caption, crosses):
    await rooms.say("a", caption, file="mapa.png")
    assert await files_in(rooms, "b") == ["mapa.png"] * crosses
    assert not any("mapa.png" in text for text in rooms.adapter.texts("b"))


async def test_a_captioned_file_goes_before_the_result(rooms):
    await rooms.say("a", "Miro el mapa\n/t 5", file="mapa.png")
    await rooms.settle()
    chat, result = rooms.adapter.texts("b")
    assert chat == "💬 Ana: Miro el mapa"
    assert "🎲" in result


async def test_the_file_of_a_command_that_came_too_late_stays(rooms):
    fields = {"message_id": "late", "sender": ANA, "spans": [Span("/pnj importar")]}
    sheet = Attachment(kind="file", ref="1", name="villano.txt")
    await rooms.runner.intake.receive([Said(id="late", place=Place("a"), at=0, attachment=sheet, **fields)])
    assert await files_in(rooms, "b") == []
    assert rooms.adapter.texts("a")
