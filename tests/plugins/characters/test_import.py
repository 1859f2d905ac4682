import io
import zipfile

import pytest

from senescal.testing import Table
from tests.plugins.characters.sheet_files import SAMPLES, send, sent_file, stored, workbook

YODOK = "Nombre: Yodok\nFuerza 3\nFdV 5\nHumanidad 6"


def test_the_reply_says_what_was_read(ana):
    reply = send(ana, "forum_bbcode.txt")
    assert ana.say("/ficha").text.partition("\n")[2] in reply.text
    assert "Rasgos propios: Herbolaria, Valeren, Biblioteca" in reply.text
    assert "solo se ven en privado: Jugadora, Historia" in reply.text
    assert ana.say("/tirar medicina+herbolaria").event("roll")["pool"] == 7


def test_in_english(marta, ana):
    marta.say("/idioma en")
    reply = ana.say("/sheet import\nName: Tom\nStrength 3\nStelth 2")
    assert "Physical: Strength 3, Dexterity 1" in reply.text
    assert "Stelth 2 (did you mean Stealth?)" in reply.text
    assert "`" not in marta.say("/npc import").text
    assert "/npc import" in marta.say("/npc import").text


def test_an_unknown_weapon_is_listed_and_a_known_armour_is_kept(table, ana):
    reply = send(ana, f"{YODOK}\nArma: bazuca\nArmadura: Brunia")
    assert (stored(table, reply).weapon, stored(table, reply).armour) == ("", "brunia")
    assert "• Arma: bazuca" in reply.text


def test_more_blood_than_the_pool_is_reported(table, ana):
    reply = send(ana, f"{YODOK}\nSangre 15")
    assert stored(table, reply).blood == 11
    assert "la ficha dice 15, pero su máximo es 11" in reply.text


def test_long_lists_and_notes_are_cut_and_it_says_so(table, ana):
    junk = "\n".join(f"{number} cosas" for number in range(100, 140))
    reply = send(ana, f"{YODOK}\n{junk}\nHistoria: {'bla ' * 2000}")
    assert "…y 15 más" in reply.text
    assert sent_file(reply)[1].data.decode().splitlines() == [f"• {line}" for line in junk.splitlines()]
    assert "guardo solo el principio" in reply.text
    assert len(stored(table, reply).notes) == 4000


def test_an_import_can_be_undone(ana):
    send(ana, YODOK)
    assert ana.say("/deshacer").ok
    assert "Yodok" not in ana.say("/fichas").text


@pytest.mark.parametrize(
    ("command", "data", "name"),
    [
        ("/ficha importar Yodok el Viejo\nFuerza 3", None, "Yodok el Viejo"),
        ("/ficha importar Yodok: Fuerza 3, Pelea 2", None, "Yodok"),
        ('/ficha importar Yodok {"fuerza-value": "3"}', None, "Yodok"),
        ("/ficha importar Crónica de Aragón\nNombre: Ana\nFuerza 3", None, "Ana"),
        ("/ficha importar Herbolaria: 2\nNombre: Ana\nFuerza 3", None, "Ana"),
        ("/ficha importar Yodok", "Fuerza 3", "Yodok"),
        ("/ficha importar Otro", YODOK, "Otro"),
        ("/ficha importar", "Nombre: Aldric, el Penitente\nFuerza 3", "Aldric el Penitente"),
        ("/ficha importar", '{"nombre": "1234", "fuerza-value": "3"}', "Conde Orlok"),
    ],
)
def test_names(table, ana, command, data, name):
    reply = send(ana, data, command, name="conde_orlok (2).json") if data else ana.say(command)
    assert (stored(table, reply).name, stored(table, reply).traits["strength"]) == (name, 3)


def test_importing_again_updates_ratings_and_keeps_what_play_changed(table, marta, ana):
    send(ana, f"{YODOK}\nPelea 2")
    marta.say("/ficha Yodok Sangre 4, FdV 2/5, Notas: debe un favor")
    marta.say("/salud Yodok +2 letal")
    reply = send(ana, "Nombre: YODOK\nFuerza 4\nFdV 6/6\nHumanidad 8\nSangre 11\nLetal 0\nPX 90\nMéritos: rico")
    now = stored(table, reply)
    assert now.traits == {"strength": 4, "willpower": 6, "humanity": 6, "brawl": 2}
    assert (now.blood, now.willpower, now.lethal, now.experience) == (4, 2, 2, 0)
    assert now.notes == "debe un favor\nMéritos: rico"
    for told in ("Fuerza 3 → 4", "Sangre 4 (la ficha dice 11)", "Humanidad 6 (la ficha dice 8)", "daño letal 2"):
        assert told in reply.text


def test_the_same_sheet_twice_changes_nothing(table, ana):
    first = stored(table, send(ana, "forum_bbcode.txt"))
    again = send(ana, "forum_bbcode.txt")
    assert stored(table, again) == first
    assert "ya decía eso" in again.text


def test_nobody_imports_over_anothers_character(table, marta, ana):
    send(ana, YODOK)
    stronger = YODOK.replace("3", "5")
    for reply in send(table.seat("beto"), stronger), send(marta, stronger, "/pnj importar", room="marta"):
        assert not reply.ok
        assert "no está libre" in reply.text
    assert ana.say("/ficha").event("sheet")["traits"]["strength"] == 3


def test_only_a_narrator_imports_npcs(ana):
    assert not send(ana, YODOK, "/pnj importar").ok


def test_an_npcs_sheet_stays_out_of_the_room(table, marta, ana):
    reply = send(marta, "forum_bbcode.txt", "/pnj importar")
    assert stored(table, reply).owner == ""
    assert reply.text_in("main") == "👤 Nuevo PNJ: Sancha de Ayerbe\nTe envío los detalles en privado."
    assert "Herbolaria" in reply.text_in("marta")
    assert "Sigillo" in reply.text_in("marta")
    update = send(marta, "Nombre: Sancha de Ayerbe\nFuerza 5\nHumanidad 2", "/pnj importar")
    assert "Fuerza 2 → 5" in update.text_in("marta")
    seen = update.text_in("main") + ana.say("/historial").text
    assert not any(word in seen for word in ("Fuerza", "Humanidad", "Herbolaria", "Sigillo", "generación"))


def test_the_cause_of_refusing_an_npc_is_told_only_in_private(marta):
    twice = f"{YODOK}\nFuerza 4"
    assert "Fuerza" not in send(marta, twice, "/pnj importar").text
    assert "Fuerza aparece con 3 y con 4" in send(marta, twice, "/pnj importar", room="marta").text
    assert "no parece una ficha" in send(marta, "hola", "/pnj importar").text


def test_an_npc_imported_in_private_is_unknown(marta, ana):
    reply = send(marta, YODOK, "/pnj importar", room="marta")
    assert (reply.ok, reply.text_in("main")) == (True, "")
    assert "Yodok" not in ana.say("/fichas").text


def test_open_npcs_are_announced_in_full(marta):
    marta.say("/regla pnj abiertos")
    assert "Humanidad 6" in send(marta, YODOK, "/pnj importar").text_in("main")


def test_a_private_import_is_announced_without_notes_or_leftovers(ana):
    reply = send(ana, "forum_bbcode.txt", room="ana")
    assert "Sigillo" in reply.text_in("ana")
    public = reply.text_in("main") + ana.say("/historial").text + ana.say("/ficha").text
    assert "Sancha de Ayerbe" in reply.text_in("main")
    assert not any(word in public for word in ("Sigillo", "obispo", "Historia:"))
    assert "Envenenó al obispo" in ana.say("/ficha", room="ana").text


HOOK = "https://discord.example/api/webhooks/1/not-for-the-room"


@pytest.mark.parametrize(
    "data",
    [
        "web.json",
        f"{YODOK}\n{HOOK}\nSire: {HOOK}\nNotas: ver {HOOK}",
        f"Nombre;Ana\nFuerza;3\nDiscord;{HOOK.removeprefix('https://')}",
        '{"nombre": "Ana", "fuerza-value": "3", "sire": "HOOK"}'.replace("HOOK", HOOK.replace("/", "\\u002f")),
        workbook(Ficha=[["Nombre", "Ana"], ["Fuerza", 3], ["Notas", HOOK]], Discord=[[HOOK]]),
    ],
    ids=["web", "text", "csv", "escaped", "xlsx"],
)
def test_a_webhook_is_never_shown_or_stored(ana, data):
    reply = send(ana, data)
    assert "webhook. No la guardo" in reply.text
    assert "not-for" not in reply.text + sent_file(ana.say("/ficha exportar"))[1].data.decode()


def repacked(change, part="xl/worksheets/sheet1.xml", book=None):
    result = io.BytesIO()
    source = zipfile.ZipFile(io.BytesIO(book or workbook(Ficha=[["Nombre", "Ana"], ["Fuerza", 3]])))
    with zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            archive.writestr(name, change(source.read(name)) if name == part else source.read(name))
    return result.getvalue()


def with_rows(rows):
    return repacked(lambda xml: xml.replace(b"</sheetData>", rows + b"</sheetData>"))


def understated(archive):
    """Its directory declares a few bytes for the largest part."""
    largest = max(each.file_size for each in zipfile.ZipFile(io.BytesIO(archive)).infolist())
    return archive.replace(largest.to_bytes(4, "little"), (100).to_bytes(4, "little"))


def other_archive():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("ficha.txt", "Fuerza 3")
    return data.getvalue()


REFUSED = {
    "empty": (b" \n", "está vacía"),
    "prose": ("Fui al gimnasio, fuerza 3 series de diez y a casa", "no parece una ficha"),
    "a shopping list": ("Pan;2\nLeche;3", "no parece una ficha"),
    "no name": ("Fuerza 3", "/ficha importar Yodok"),
    "two ratings": (f"{YODOK}\nStrength ●●", "Fuerza aparece con 3 y con 2"),
    "two columns of ratings": ("Nombre;Ana\nFuerza;2;3", "Fuerza aparece con 2 y con 3"),
    "two generations": (f"{YODOK}\nGeneración 8\nGeneración 9", "Generación aparece con 8 y con 9"),
    "two characters": ("Nombre,Fuerza\nAna,3\nBeto,3", "dos nombres"),
    "two actors": ('[{"name": "a"}, {"name": "b"}]', "varios personajes"),
    "a key twice": ('{"fuerza-value": "2", "fuerza-value": "3"}', "«fuerza-value» aparece dos veces"),
    "too many dots": ("Nombre: Ana\nFuerza 11", "Fuerza va de 0 a 10"),
    "too old": (f"{YODOK}\nGeneración: 3ª", "Generación va de 4 a 15"),
    "an open quote": ('Nombre;Ana\nFuerza;3\nSire;"Odón\nPelea;2', "comillas"),
    "cut JSON": (SAMPLES["foundry.json"][:200], "dañado o cortado (línea"),
    "other JSON": ('{"name": "Ana"}', "Ese JSON no es"),
    "a werewolf": (SAMPLES["foundry.json"].replace(b"Vampire", b"Werewolf"), "«werewolf»"),
    "deep JSON": ('{"a":' * 40 + "1" + "}" * 40, "30 niveles"),
    "very deep JSON": ("[" * 50_000, "30 niveles"),
    "a PDF": (b"%PDF-1.7 Fuerza 3", "PDF está dañado"),
    "binary": (bytes(range(256)) * 4, "tipo de archivo"),
    "another archive": (other_archive(), "sácala y envíala sola"),
    "an old Word file": (b"\xd0\xcf\x11\xe0" + bytes(600), "(.doc, .xls)"),
    "a cut workbook": (with_rows(b"")[:900], "documento está dañado"),
    "a zip bomb": (with_rows(b" " * 2**25), "límite de 16 MB"),
    "a bomb that lies about its size": (understated(with_rows(b" " * 2**23)), "documento está dañado"),
    "too many tabs": (workbook(**{f"T{number}": [["Fuerza", 3]] for number in range(31)}), "demasiado contenido"),
    "XML entities": (repacked(lambda xml: b'<!DOCTYPE a [<!ENTITY a "a">]>' + xml), "documento está dañado"),
    "an endless tab": (with_rows(b'<row r="999999"><c r="XFD999999"><v>1</v></c></row>'), "100 MB de memoria"),
    "an endless row": (with_rows(b"<row>" + b"<c/>" * 750_000 + b"</row>"), "100 MB de memoria"),
    "a novel": (YODOK + "\nbla bla" * 30_000, "demasiado contenido"),
    "over a megabyte": (b" " * (2**20 + 1), "límite de 1"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_the_cause_and_creates_nothing(ana, case):
    data, cause = REFUSED[case]
    reply = send(ana, data)
    assert not reply.ok
    assert cause in reply.text
    assert "Aún no hay personajes" in ana.say("/fichas").text


def test_a_hidden_tab_is_listed_and_not_read(table, ana):
    book = workbook(Vieja=[["Fuerza", 1]], Ficha=[["Nombre", "Ana"], ["Fuerza", 3]])
    reply = send(
        ana, repacked(lambda xml: xml.replace(b'state="visible"', b'state="hidden"', 1), "xl/workbook.xml", book)
    )
    assert stored(table, reply).traits == {"strength": 3}
    assert "• [Vieja]" in reply.text


def test_it_takes_a_file_or_a_paste_but_not_both_or_neither(ana):
    assert "no las dos cosas" in send(ana, YODOK, "/ficha importar\nPelea 2\nSigilo 1").text
    assert "Envía ahora el archivo" in ana.say("/ficha importar", room="ana").text


def test_an_operator_sets_the_size_limit():
    with Table(limits={"sheet_bytes": len(YODOK)}) as table:
        assert not send(table.seat("ana"), YODOK + "\n").ok
        assert send(table.seat("ana"), YODOK).ok
