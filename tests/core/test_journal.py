import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from senescal._model.journal import UndoStep


@pytest.fixture
def ana(table, marta):
    player = table.seat("ana")
    player.say("/ficha nueva Yodok: generación 4, Destreza 3, Humanidad 5")
    return player


def chronicle(player, **where):
    return player.say("/cronica", **where).messages[0].file.data.decode()


def test_a_narrator_undoes_a_result_by_replying_to_it(marta, ana):
    spent = ana.say("/sangre -2").messages[0]
    ana.say("/t 3")
    assert marta.say("/deshacer", reply_to=spent).ok
    assert "50/50" in ana.say("/sangre").text
    assert not marta.say("/deshacer", reply_to=ana.say("/ayuda").messages[0]).ok


def test_undo_goes_fifty_deep(marta, ana):
    for _ in range(60):
        ana.say("/sangre -1/4")
    assert [marta.say("/deshacer").ok for _ in range(51)] == [True] * 50 + [False]
    assert "47,5/50" in ana.say("/sangre").text


def test_undo_brings_back_the_buttons_and_the_tracker(table, marta, ana):
    marta.say("/pnj Lobo: mortal")
    table.dice(9, 1)
    opening = marta.say("/combate Yodok, Lobo").messages[0]
    ana.press("Pasar", on=opening)
    assert not ana.press("Pasar", on=opening).ok
    assert "▸ 13 Yodok" in marta.say("/deshacer").text
    assert ana.press("Pasar", on=opening).event("order")["acting"] == ["Lobo"]


def test_private_entries_leave_no_gap_in_the_numbers(marta, ana):
    marta.say("/oculta Yodok destreza", room="marta")
    ana.say("/t 1")
    assert [line.split()[0] for line in ana.say("/historial").text.splitlines()] == ["1", "2", "3"]
    assert "\n2.1 " in marta.say("/historial", room="marta").text


def test_the_chronicle_tells_the_story_in_order_by_night_and_scene(marta, ana):
    ana.say("antes de guardar")
    marta.say("/cronica si")
    marta.say("/noche La feria")
    ana.say("Salto el muro.\n/t 3 # el salto")
    ana.say("/t 2 # un error")
    marta.say("/deshacer")
    marta.say("/escena fin")
    ana.say("/humanidad 4 # lo dejó caer")
    story = chronicle(ana).partition("<main>")[2]
    places = [
        story.index(text) for text in ("Noche 1: La feria</h2>", "Salto el muro", "el salto", "</h3>", "dejó caer")
    ]
    assert places == sorted(places)
    assert "antes de guardar" not in story
    assert "un error" not in story


def test_text_in_the_chronicle_stays_text(marta, ana):
    marta.say("/cronica si")
    marta.say("/noche <script>alert(1)</script>")
    ana.say('<img src="x"> &amp;')
    page = chronicle(ana)
    assert "<script" not in page
    assert "&lt;img src=&quot;x&quot;&gt; &amp;amp;" in page


def test_a_private_chronicle_adds_that_persons_secrets(marta, ana):
    marta.say("/susurrar Yodok hueles a humo", room="marta")
    assert "hueles a humo" not in chronicle(marta)
    assert "hueles a humo" in chronicle(ana, room="ana")


def test_a_table_is_exported_only_to_a_narrator_in_private(marta, ana):
    assert not ana.say("/mesa exportar").ok
    (sent,) = [each for each in marta.say("/mesa exportar").messages if each.file]
    archive = json.loads(sent.file.data)
    assert sent.room == "marta"
    assert list(archive["journal"]) == ["1-0", "2-0"]
    assert any("Yodok" in text for text in archive["records"].values())


@given(st.none() | st.text("ab🦇", max_size=6), st.none() | st.text("ab🦇", max_size=6))
def test_an_undo_step_gives_back_the_very_text_that_was_there(old, new):
    step = UndoStep(entry="1-0", person="", room="")
    step.keep("a", old, new)
    assert UndoStep.model_validate_json(step.dump()).restored({"a": new}.get) == {"a": old}
