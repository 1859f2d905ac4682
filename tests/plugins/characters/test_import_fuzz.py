import io
import json
import os
import re
import sys
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from senescal import Refusal
from senescal.testing import Table
from senescal_characters._import.formats.shapes import read_sheet
from senescal_characters._lore import TRAITS
from tests.plugins.characters import office_files, pdf_files
from tests.plugins.characters.sheet_files import SAMPLES, send, sent_file, stored, workbook

quick = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", "40")))
WORDS = """
    Nombre Clan Sire Fuerza Pelea FdV Humanidad Camino Generación Sangre Vitae Salud Letal Arma Armadura Notas Historia
    Disciplinas Trasfondos Virtudes Rasgo Valor Especialidad Herbolaria Sigillo Herido ghoul mortal de y PX Despertar
    0 1 3 7 10 11 99 3/5 0/0 1/4 2,5 11ª ½ ² ٣ -1 ●●○ *** ooo x ( ) (garras) [ ] [b] : = / - . " ' # … &#0; ﾞ 龍 🦇
""".split()  # noqa: SIM905
GAPS = [" ", " ", " ", "", ", ", ";", ";", ": ", "\n", "\n", "\t", "   ", "|"]
soup = st.lists(st.tuples(st.sampled_from(WORDS) | st.text(max_size=3), st.sampled_from(GAPS)), max_size=25).map(
    lambda pairs: "".join(word + gap for word, gap in pairs)
)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from([*WORDS, "\ud800", "a" * 200])
anything = scalars | st.lists(scalars, max_size=2) | st.dictionaries(st.sampled_from(WORDS), scalars, max_size=2)


def survives(act):
    """The table raises any fault. A refusal leaves nobody behind, and whatever gets in can be shown and read back."""
    with Table() as table:
        ana = table.seat("ana")
        reply = act(ana)
        if not reply.ok:
            assert "Aún no hay personajes" in ana.say("/fichas").text
            return
        assert ana.say("/ficha").ok
        character = stored(table, reply)
        again = stored(table, send(ana, sent_file(ana.say("/ficha exportar"))[1].data))
        assert (again.id, again.traits, again.blood) == (character.id, character.traits, character.blood)


@quick
@given(st.sampled_from(["", "Fuerza 3\n", "Fuerza;3\nPelea;2\nSigilo;1\n"]), soup)
def test_no_text_crashes_the_import(opening, text):
    survives(lambda ana: send(ana, opening + text + " ", "/ficha importar Ana"))


@quick
@given(soup)
def test_no_paste_crashes_the_import(text):
    survives(lambda ana: ana.say(f"/ficha importar {text}\nNombre: Ana\nAstucia 2"))


@quick
@given(soup)
def test_no_text_crashes_the_typed_sheet(text):
    survives(lambda ana: ana.say(f"/ficha nueva Ana: {text}"))


@quick
@given(soup)
def test_no_edit_crashes_or_changes_a_sheet_that_it_refuses(text):
    with Table() as table:
        ana = table.seat("ana", narrator=True)
        before = stored(table, ana.say("/ficha nueva Ana: Herbolaria 2 (setas), FdV 3/5"))
        reply = ana.say(f"/ficha Ana {text}")
        assert reply.ok or stored(table, ana.say("/ficha")) == before


@quick
@given(st.sampled_from(sorted(SAMPLES)), st.integers(0, 999), st.integers(0, 40), st.binary(max_size=8))
def test_no_damaged_file_crashes_the_import(sample, thousandths, lost, inserted):
    data = SAMPLES[sample]
    cut = len(data) * thousandths // 1000
    survives(lambda ana: send(ana, data[:cut] + inserted + data[cut + lost :]))


def places(document):
    for key in document if isinstance(document, dict) else range(len(document)):
        yield document, key
        if isinstance(document[key], dict | list):
            yield from places(document[key])


@quick
@given(st.sampled_from([name for name in SAMPLES if name.endswith(".json")]), st.data())
def test_no_json_value_crashes_the_import(sample, data):
    document = json.loads(SAMPLES[sample])
    every = list(places(document))
    for place, value in data.draw(
        st.dictionaries(st.integers(0, len(every) - 1), anything, min_size=1, max_size=4)
    ).items():
        parent, key = every[place]
        parent[key] = value
    survives(lambda ana: send(ana, json.dumps(document)))


ARCHIVES = [workbook(Ficha=[["Nombre", "Ana"], ["Fuerza", 3], ["Pelea", "=1+1"]]), *office_files.SHEETS.values()]


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(quick, max_examples=2 * quick.max_examples)
@given(st.sampled_from(ARCHIVES), st.data(), st.sampled_from([b"", b"9", b"<", b'"', b"-", b"z", b"9" * 12]))
def test_no_damaged_office_file_crashes_the_import(archive, data, inserted):
    with zipfile.ZipFile(io.BytesIO(archive)) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    xml = parts[name := data.draw(st.sampled_from(sorted(parts)))]
    # Damage to a value or a text leaves the XML well formed, so it gets past the parser.
    values = [match.end() for match in re.finditer(rb'="|>(?!<)', xml)]
    cut = data.draw(st.sampled_from(values or [0]) | st.integers(0, len(xml)))
    parts[name] = xml[:cut] + inserted + xml[cut + 1 :]
    survives(lambda ana: send(ana, office_files.archive(parts)))


PDFS = [pdf_files.form(pdf_files.ANA), pdf_files.pdf(*pdf_files.COLUMNS)]
FIELDS = "name gen Clan attrib1 abilities31 back1 virtue1 pathofenlight health1 misctitle misc1 dot2 dot361 check11"


@quick
@given(st.sampled_from(PDFS), st.integers(0, 999), st.integers(0, 8), st.binary(max_size=8))
def test_no_damaged_pdf_crashes_the_import(data, thousandths, lost, inserted):
    cut = len(data) * thousandths // 1000
    survives(lambda ana: send(ana, data[:cut] + inserted + data[cut + lost :]))


@quick
@given(st.dictionaries(st.sampled_from(FIELDS.split()), st.booleans() | st.sampled_from(WORDS) | soup, max_size=6))
def test_no_field_of_a_pdf_crashes_the_import(filled):
    survives(lambda ana: send(ana, pdf_files.form(pdf_files.ANA | filled)))


lines = st.lists(st.sampled_from(WORDS), max_size=3).map(" ".join)
blocks = st.recursive(lines, lambda inner: st.lists(st.lists(st.lists(inner, max_size=3), max_size=3), max_size=3))


@quick
@given(st.sampled_from([office_files.docx, office_files.odt]), st.lists(blocks, max_size=4))
def test_no_layout_of_paragraphs_and_tables_crashes_the_import(document, content):
    survives(lambda ana: send(ana, document("Nombre: Ana", "Astucia 2", *content)))


@quick
@given(
    st.dictionaries(st.sampled_from(sorted(TRAITS)), st.integers(1, 10), min_size=1, max_size=12),
    st.sampled_from(["es", "en"]),
    st.sampled_from([" ", ": ", " = ", ".... ", "\t", ";", " - "]),
    st.sampled_from(["\n", ", ", "; ", "    ", " | "]),
    st.sampled_from([str, "●".__mul__, "*".__mul__, lambda dots: ("•" * dots).ljust(10, "o")]),
)
def test_any_ratings_read_back_however_they_are_written(ratings, language, inside, between, draw):
    between = "\n" if inside in ";\t" else between
    text = between.join(TRAITS[key].name(language) + inside + draw(dots) for key, dots in ratings.items())
    found = read_sheet(text, "es")
    assert ({trait.key: dots for trait, dots in found.draft.ratings.items()}, found.unread) == (ratings, [])


def calls_made(act):
    """A measure of work that the machine's load cannot change."""
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    act()
    sys.setprofile(count)
    try:
        act()
    finally:
        sys.setprofile(None)
    return calls


UNITS = ["a ", "a,\n", "(", "●", "Fuerza 3, ", "Fuerza;3\n", "Fuerza;", "Clan: a ", "Disciplinas;", "Pelea 2 (a)\n"]
UNITS += ["mortal ", "Méritos: a 1, ", "a 1\n"]


@pytest.mark.parametrize("unit", UNITS)
def test_the_importers_work_grows_in_step_with_size(unit):
    def read(times):
        with suppress(Refusal):
            read_sheet(f"Astucia 2\n{unit * times}", "es")

    assert calls_made(lambda: read(400)) <= 4.5 * calls_made(lambda: read(100))


@pytest.mark.parametrize("unit", UNITS)
def test_the_typed_parsers_work_grows_in_step_with_size(table, unit):
    ana = table.seat("ana")
    ana.say("/ficha nueva Ana")
    few, many = (calls_made(lambda times=times: ana.say(f"/ficha Astucia 2, {unit * times}")) for times in (70, 280))
    assert many <= 4.5 * few
