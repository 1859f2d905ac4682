"""Portraits, the notebook's limits, the journal's reader and what is built on it."""

import asyncio
import re
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

from senescal import File
from senescal._engine.waits import within
from senescal._slicing import Hold
from senescal.adapter import Span
from senescal.testing import Table
from senescal_characters import Portrait
from tests.core.test_membership import write


def picture(size=(600, 900), kind="JPEG", mode="RGB", **options):
    Image.new(mode, size, "red" if mode == "RGB" else 0).save(data := BytesIO(), kind, **options)
    return File(f"cara.{kind.lower()}", data.getvalue(), f"image/{kind.lower()}", "picture")


@pytest.fixture
def marta(table):
    return table.seat("marta", narrator=True)


@pytest.fixture
def ana(table, marta):
    ana = table.seat("ana")
    ana.id = ana.say("/ficha nueva Yodok: Fuerza 3, FdV 5").event("sheet")["character_id"]
    return ana


def book(reply):
    return reply.messages[0].file.data.decode()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_portrait_is_kept_small_and_without_metadata_and_shows_everywhere(table, ana, kind):
    (exif := Image.Exif())[0x010F] = "Cámara de Ana"
    assert ana.say("/retrato", file=picture(kind=kind, exif=exif)).ok
    kept = table.find(Portrait, ana.id).jpeg
    assert len(kept) < 20_000
    assert ana.say("/di Hola").messages[0]._post.speaker.portrait == kept
    assert kept in book(ana.say("/cronica"))
    sheet = Image.open(BytesIO(ana.say("/ficha imagen").messages[0].file.data))
    red, green, _ = sheet.getpixel((540, 136))
    assert (red > 240, green < 20) == (True, True)
    with Image.open(BytesIO(b64decode(kept))) as stored:
        assert (stored.size, dict(stored.getexif())) == ((192, 192), {})


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (lambda: picture((5000, 5000), "PNG", "1"), "story-portrait-too-large"),
        (lambda: File("cara.jpg", b"no soy una imagen"), "story-not-a-picture"),
        (lambda: File("cara.jpg", picture().data[:700]), "story-not-a-picture"),
        (lambda: File("cara.jpg", bytes(11 * 2**20)), "file-too-large"),
    ],
)
def test_a_bad_portrait_is_refused_by_its_cause(table, ana, file, cause):
    assert ana.say("/retrato", file=file())._cause == cause
    assert not table.find(Portrait, ana.id)


def test_only_its_player_or_a_narrator_gives_a_portrait_and_a_hidden_npc_shows_none(table, marta, ana):
    marta.say("/quien Abad: Reza")
    assert not table.seat("beto").say("/retrato Yodok", file=picture()).ok
    assert not ana.say("/retrato Abad", file=picture()).ok
    assert marta.say("/retrato Abad", file=picture()).ok
    assert "data:image/jpeg" in book(ana.say("/cronica"))
    marta.say("/retrato borrar Abad")
    marta.say("/pnj Traidor: mortal", room="marta")
    assert marta.say("/retrato Traidor", room="marta", file=picture()).ok
    assert "data:image/jpeg" not in book(ana.say("/cronica"))


def test_a_spoiler_stays_covered_in_speech_and_in_the_notebook(table, ana):
    for command in ("/di ", "/quien Abad: "):
        reply = write(table, "ana", "main", Span(f"{command}Es "), Span("un ghoul", ("spoiler",)))
        assert [each.text for each in reply.messages[0]._post.spans if "spoiler" in each.styles] == ["un ghoul"]
    assert Span("un ghoul", ("spoiler",)) in ana.say("/quien Abad").messages[0]._post.spans
    assert "ghoul" not in ana.say("/buscar abad").text + ana.say("/resumen").text


def test_the_notebook_refuses_past_its_limits():
    with Table(limits={"entries": 2, "entry_lines": 2}) as table:
        ana = table.seat("ana")
        lines = ["/quien Abad: a", "/quien Abad: b", "/quien Abad: c", "/lugar Río: a", "/lugar Vado: a"]
        lines += ["/lugar Río: " + "a" * 4001, "/lugar Río: " + "a" * 4000]
        causes = ["", "", "story-too-many-lines", "", "story-too-many-entries", "story-line-too-long", ""]
        assert [ana.say(line)._cause for line in lines] == causes


def test_statistics_count_an_amended_roll_once_and_leave_out_what_is_undone_or_unseen(table, marta, ana):
    table.dice(9, 6, 2, 1, 3, 4, 9, 9, 9, 9, 9, 9)
    ana.say("/t fuerza")
    marta.say("/corregir d7")
    assert marta.say("/corregir d8").event("roll")["amends"]
    ana.say("/t fuerza")
    ana.say("/t fuerza")
    marta.say("/deshacer")
    marta.say("/oculta Yodok fuerza", room="marta")
    assert ana.say("/estadisticas").text.splitlines() == [
        "🎲 Yodok: 2 tiradas, 1 con éxito y 1 pifia",
        "Dados que llegaron a la dificultad: 1. Lo esperable eran 2,4.",
    ]
    assert "3 tiradas" in marta.say("/estadisticas Yodok", room="marta").text


def test_the_whole_recap_covers_ten_nights_however_much_was_rolled(marta, ana, monkeypatch):
    monkeypatch.setattr("senescal_v20.story._recap.FARTHEST_LOOK", 5)
    for night in range(1, 13):
        marta.say(f"/noche Víspera {night}.\n/pnj Monje {night}: mortal\n/salud Monje {night} muerto")
    told = ana.say("/resumen todo").text
    assert re.findall(r"Monje (\d+) ha muerto", told) == [str(night) for night in range(3, 13)]
    assert "Monje 3 " not in ana.say("/resumen").text


def test_a_chronicle_too_long_for_one_file_goes_on_in_volumes_and_loses_no_line():
    with Table(limits={"export_bytes": 2000}) as table:
        marta = table.seat("marta", narrator=True)
        marta.say("/cronica si")
        for number in range(40):
            marta.say(f"línea-{number}-\n/t 1 # línea-{number}-")
            table.wait(0.7)
        line, volumes = ["/cronica"], []
        while line:
            volumes.append(book(reply := marta.say(line[0])))
            line = re.findall("/cronica desde .*", reply.text)
    assert len(volumes) > 3
    assert re.findall(r"línea-(\d+)-", "".join(volumes)) == [str(number // 2) for number in range(80)]


async def test_work_that_keeps_reading_gets_more_time_and_work_that_is_stuck_does_not(monkeypatch):
    hold, steps = Hold(), asyncio.Queue()

    async def runs_out_after_one_step(tasks, **_):
        steps.put_nowait(None)
        for _ in range(10):
            await asyncio.sleep(0)

    async def work(*, reads):
        for _ in range(20):
            await steps.get()
            hold.read += reads
        return "done"

    monkeypatch.setattr(asyncio, "wait", runs_out_after_one_step)
    assert await within(1, work(reads=1), hold, bool) == "done"
    with pytest.raises(TimeoutError):
        await within(1, work(reads=0), hold, bool)
