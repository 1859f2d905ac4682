import io
import subprocess
import sys
from itertools import product

import pytest
from PIL import Image, ImageChops

from senescal_characters._picture.page import Lettering
from tests.plugins.characters.sheet_files import send, sent_file


@pytest.fixture
def ana(table, marta):
    player = table.seat("ana")
    player.say("/ficha nueva Yodok: Fuerza 3, Pelea 2, FdV 5, Humanidad 6")
    return player


def picture(player, name=""):
    return Image.open(io.BytesIO(sent_file(player.say(f"/ficha imagen {name}"))[1].data)).convert("RGB")


def pixels(image, wanted):
    return sum(count for count, colour in image.getcolors() if wanted(*colour))


def red(image):
    return pixels(image, lambda r, g, b: r > 130 and g < 60)


def black(image):
    return pixels(image, lambda r, g, b: max(r, g, b) < 45)


def test_anyone_gets_a_players_sheet_as_a_picture(table, ana):
    room, file = sent_file(table.seat("beto").say("/sheet image Yodok"))
    image = Image.open(io.BytesIO(file.data))
    assert (room, file.name, file.kind, file.mime) == ("main", "yodok.png", "picture", "image/png")
    assert (image.format, image.width) == ("PNG", 1080)


def test_each_dot_adds_the_same_ink(ana):
    inks = []
    for dots in (1, 2, 5):
        ana.say(f"/ficha Fuerza {dots}")
        inks.append(black(picture(ana)))
    assert inks[1] - inks[0] > 150
    assert inks[2] - inks[1] == pytest.approx(3 * (inks[1] - inks[0]), rel=0.1)


def test_blood_willpower_and_wounds_show(marta, ana):
    full = picture(ana)
    marta.say("/ficha Yodok Sangre 3, FdV 1/5")
    spent = picture(ana)
    assert red(spent) < red(full) - 8 * 300
    assert black(spent) < black(full) - 4 * 300
    marta.say("/salud Yodok +3 letal")
    assert red(picture(ana)) > red(spent) + 3 * 50


def test_it_is_in_the_tables_language_and_never_holds_the_notes(marta, ana):
    before = picture(ana)
    ana.say("/ficha Notas: mató a su sire")
    assert picture(ana) == before
    marta.say("/idioma en")
    assert ImageChops.difference(picture(ana), before).getbbox()


def test_an_npcs_picture_goes_only_to_a_narrator_in_private(marta, ana):
    marta.say("/pnj Guardia: Fuerza 4")
    marta.say("/pnj Espía: Fuerza 4", room="marta")
    for name in "Guardia", "Espía":
        assert not any(message.file for message in ana.say(f"/ficha imagen {name}").messages)
        reply = marta.say(f"/ficha imagen {name}")
        assert sent_file(reply)[0] == "marta"
        assert reply.text_in("main") == "Te lo envío en privado."
    marta.say("/regla pnj abiertos")
    assert sent_file(ana.say("/ficha imagen Guardia"))[0] == "main"


def test_the_largest_sheet_stays_inside_its_frame_and_goes_as_a_file(ana):
    own = "\n".join(f"Rasgo {'W' * 28}{a}{b} 10 ({'larga ' * 19})" for a, b in product("abcdefghij", repeat=2))
    lines = f"Nombre: {'W' * 60}\nGeneración: 4ª\nSalud 50\nLetal 44\nClan: {'W' * 120}\nSire: {'W' * 120}\nFuerza 10"
    assert send(ana, f"{lines}\n{own}").ok
    file = sent_file(ana.say("/ficha imagen"))[1]
    image = Image.open(io.BytesIO(file.data)).convert("RGB")
    assert file.kind == "file"
    for left in (22, image.width - 38):
        # The banner, its edge and the paper.
        assert len(image.crop((left, 24, left + 16, image.height - 24)).getcolors()) == 3
    assert len(image.crop((24, image.height - 40, image.width - 24, image.height - 24)).getcolors()) == 1


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("Íñigo Łódź Ярослав Ζωή", "Íñigo Łódź Ярослав Ζωή"),
        ("Vlad 🦇", "Vlad"),
        ("𝔇𝔯𝔞𝔠", "Drac"),
        ("Li 龍 שם", "Li ? ??"),
    ],
)
def test_letters_that_the_font_lacks(text, drawn):
    assert Lettering().drawable(text) == drawn


def test_text_shrinks_then_wraps_then_is_cut():
    lettering, sizes = Lettering(), range(32, 27, -1)
    assert lettering.fit("Pelea", 190, sizes) == (["Pelea"], 32)
    assert lettering.fit("Trato con Animales", 190, sizes) == (["Trato con", "Animales"], 28)
    lines, size = lettering.fit("W" * 100, 190, sizes)
    assert lines[-1].endswith("…")
    assert max(lettering.width(line, size) for line in lines) <= 190


def test_the_slow_libraries_wait_until_they_are_needed():
    check = (
        "import sys, senescal_characters; print(sorted({'PIL', 'openpyxl', 'pypdf', 'pdfplumber'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "[]"
