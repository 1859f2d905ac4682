"""A city is prepared in two posts and played in, and its chronicle is opened in Chromium."""

import json
import os
import re
import subprocess
from html import escape, unescape

import pytest
from pypdf import PdfReader

from senescal.testing import Table
from tests.plugins.test_story import picture

CAST = {
    "Príncipe Alfonso": "Gobierna Toledo desde el Alcázar, y no perdona",
    "Doña Urraca": "Su chiquilla y senescal",
    "Obispo Odón": "Gobierna la diócesis",
    "Fray Anselmo": "Portero de la abadía",
    "Yusuf ibn Harún": "Traduce en la escuela, y escucha",
    **dict.fromkeys(("Miriam", "Beltrán", "Sancha", "Gonzalo", "Elvira"), "Tiene puesto en el Zocodover"),
    **dict.fromkeys(("Nuño", "Jimena", "Ordoño", "Teresa", "Munio"), "Sirve en la guardia del puente"),
}
FIRST_POST = [
    "/fecha 22 de junio de 1242",
    *(f"/quien {name}: {line}" for name, line in CAST.items()),
    "/quien Obispo Odón secreto: Es un ghoul del príncipe",
]
SECOND_POST = [
    "/cronica si",
    "/lugar Alcázar: La corte se reúne en sus aljibes",
    "/lugar Abadía: Sobre el río",
    "/trama nueva La reliquia: Alguien la robó de la abadía",
    "/deuda Yodok a Fray Anselmo: le escondió del sol",
    "/deuda Obispo Odón a Doña Urraca: la mitra",
    "/pnj Fray Anselmo: plantilla sacerdote",
    "/pnj Nuño: plantilla guardia",
    "/resumen escribir El príncipe os encargó hallar la reliquia antes de San Juan.",
]
MEASURE = """<iframe width="390" height="844" style="border:0" srcdoc="{}" onload="
const page = this.contentDocument, roll = page.querySelector('details.result'), closed = roll.offsetHeight;
const colours = ['color', 'backgroundColor'].map(each => this.contentWindow.getComputedStyle(page.body)[each]);
roll.open = true;
document.title = JSON.stringify({{
  overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
  colours, closed, open: roll.offsetHeight, story: page.querySelector('main').offsetTop,
  portraits: [...page.images].map(each => each.naturalWidth)}})"></iframe>"""


def play(table):
    marta, ana = table.seat("Marta", narrator=True), table.seat("Ana")
    assert ana.say("/ficha nueva Yodok: Clan Tzimisce, Manipulación 3, Subterfugio 2, Humanidad 5").ok
    assert ana.say("/retrato", file=picture()).ok
    for post in (FIRST_POST, SECOND_POST):
        assert (reply := marta.say("\n".join(post))).ok, reply.text
    table.dice(9, 7, 7, 4, 1, 8, 3, 2)
    for player, line in [
        (marta, "/noche La víspera de San Juan"),
        (marta, "/escena La puerta de la abadía"),
        (marta, "La lluvia golpea el portón. Dentro, alguien arrastra los pies."),
        (marta, "/como Anselmo dice: ¿Quién llama a estas horas?"),
        (ana, "/di Dos peregrinos, hermano, con una carta para el abad."),
        (ana, "/tirar manipulación+subterfugio contra Anselmo percepción"),
        (ana, "A" + "a" * 200 + "h."),
        (marta, "/salud Nuño muerto"),
        (marta, "/px todos +3"),
    ]:
        assert (reply := player.say(line)).ok, reply.text
    return ana


@pytest.fixture(scope="module")
def city():
    with Table() as table:
        ana = play(table)
        yield table, ana.say("/cronica").messages[0].file.data.decode()


def chromium(folder, html, *options):
    (page := folder / "page.html").write_text(html, "utf-8")
    quiet = ["gpu", "quic", "background-networking", "component-update", "sync"]
    command = ["chromium", "--headless", "--no-first-run", *(f"--disable-{each}" for each in quiet)]
    command += ["--no-sandbox"] * (os.geteuid() == 0) + [f"--user-data-dir={folder / 'profile'}"]
    command += ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND", *options, page.as_uri()]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=100, check=True).stdout


def test_a_late_player_learns_the_story_from_the_recap_alone(city):
    told = city[0].seat("Cris").say("/resumen").text
    story = (
        "23 de junio de 1242",
        "La puerta de la abadía",
        "os encargó",
        "La reliquia",
        "Nuño ha muerto",
        "peregrinos",
    )
    assert re.search(".*".join(story), told, re.DOTALL), told
    assert not re.search("PX|ghoul|Nuevo PNJ", told)


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_the_book_fits_a_phone(city, tmp_path, scheme):
    setting = f"--blink-settings=preferredColorScheme={int(scheme == 'light')}"
    shown = chromium(tmp_path, '<meta charset="utf-8">' + MEASURE.format(escape(city[1])), setting, "--dump-dom")
    seen = json.loads(unescape(re.search("<title>(.*?)</title>", shown)[1]))
    ink, paper = (int(re.search(r"\d+", each)[0]) for each in seen["colours"])
    assert (paper - ink) * (1 if scheme == "light" else -1) > 150
    assert (seen["overflow"], seen["portraits"]) == (0, [192])
    assert seen["closed"] < 45 < seen["open"]
    assert seen["story"] > 844


def test_the_book_prints_with_a_title_page_and_without_its_bookkeeping(city, tmp_path):
    chromium(tmp_path, city[1], f"--print-to-pdf={tmp_path / 'book.pdf'}", "--no-pdf-header-footer")
    title, *pages = [" ".join(each.extract_text().split()) for each in PdfReader(tmp_path / "book.pdf").pages]
    assert "1242" in title.replace(" ", "")
    assert "Yodok" not in title
    parts = ("Índice", "Personajes", "Portero", "La víspera", "Dos peregrinos", "vence a", "Lugares", "la mitra")
    assert re.search(".*".join(parts), " ".join(pages))
    assert not re.search("PX|ghoul", " ".join(pages))
