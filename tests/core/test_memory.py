"""Notes, search, the recap and deleted channels, where a scenario cannot look."""

import re

from senescal.testing import Table


def file_in(reply):
    return next(each.file.data.decode() for each in reply.messages if each.file)


def test_notes_follow_joined_accounts_and_reach_only_their_authors_export(table):
    marta, ana, anita = table.seat("marta", narrator=True), table.seat("ana"), table.seat("anita")
    marta.say("/nota el abad miente", room="marta")
    ana.say("/nota tengo un zafiro", room="ana")
    anita.say("/nota tengo un rubí", room="anita")
    code = re.search(r"/soy (\w{8,})", ana.say("/soy").text)[1]
    anita.say(f"/soy {code}")
    assert ana.say("/soy aceptar").ok
    assert re.search(r"1 · .*zafiro\n.*2 · .*rubí", anita.say("/notas", room="anita").text)
    export = file_in(marta.say("/mesa exportar", room="marta"))
    assert (export.count("abad miente"), "zafiro" in export, "rubí" in export) == (1, False, False)


def test_notes_have_a_limit_and_a_long_list_comes_as_a_file():
    with Table(limits={"notes": 16}) as table:
        ana = table.seat("ana")
        assert "1.001" in ana.say("/nota " + "x" * 1001, room="ana").text
        for number in range(16):
            assert ana.say(f"/nota pista {number};", room="ana").ok
        assert not ana.say("/nota otra", room="ana").ok
        reply = ana.say("/notas", room="ana")
        assert ("pista 0;" in reply.text, "pista 15;" in reply.text, "pista 0;" in file_in(reply)) == (
            False,
            True,
            True,
        )


def test_a_search_shows_the_match_of_a_long_post(table):
    marta = table.seat("marta", narrator=True)
    marta.say("/cronica si")
    marta.say("Érase una vez. " * 40 + "La LLAVE está en el pozo. " + "Y fin. " * 40)
    assert re.search("….*La LLAVE está en el pozo.*…", marta.say("/buscar pozo llave").text)


def test_a_deleted_channel_stays_in_the_chronicle(table):
    marta = table.seat("marta", narrator=True)
    for line in ("/cronica si", "/canal nuevo Cripta", "Huele a moho.", "/t 3 # abro", "/canal principal"):
        marta.say(line)
    assert marta.say("/canal borrar Cripta").ok
    assert re.search("(?s)>Cripta<.*Huele a moho.*abro", file_in(marta.say("/cronica", room="marta")))
    assert "moho" not in file_in(marta.say("/cronica"))


def test_a_recap_keeps_the_scenes_and_retells_the_latest_results_without_their_working(table):
    marta, ana = table.seat("marta", narrator=True), table.seat("ana")
    ana.say("/ficha nueva Yodok: Fuerza 2, Resistencia 2")
    marta.say("/escena La cripta")
    for _ in range(20):
        marta.say("/t 3")
    marta.say("/escena El patio")
    table.dice(9, 2)
    marta.say("/como Yodok t fuerza # empujo la puerta")
    marta.say("/daño Yodok 4 letal")
    news = ana.say("/resumen todo").text.split("\n\n")[1].split("\n")
    assert (news[1], len(news)) == ("🎬 La cripta", 8)
    assert news[-4:] == [
        "🎬 El patio",
        "🎲 Yodok: 1 éxito",
        "«empujo la puerta»",
        "💥 Yodok: 2 letales → ✕✕□□□□□ Lastimado (−1)",
    ]
    assert len(news) <= 12
