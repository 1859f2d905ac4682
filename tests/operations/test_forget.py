import re

from PIL import Image

from tests.operations.installation import Installation


def test_a_person_leaves_no_trace_and_the_game_goes_on(either):
    either.play("Zoraida@Zoraida> /antorcha", "ana> /antorcha")
    either.play(
        "ana> /narrador", "ana> /cronica si", "Zoraida> Vivo en Zamora", "ana> Buenas", "ana> /narrador Zoraida"
    )
    either.play("Zoraida> /antorcha", "Zoraida@Zoraida> /susurrar ana tengo un zafiro", "Zoraida@sur> /antorcha")
    either.play("Zoraida> /nota escondo un zircón", "ana> /nota compro azafrán")
    assert "escondo un zirc" in str(either.contents())
    assert re.search("Zoraida.*Zamora|Zamora.*Zoraida", str(either.contents()))

    told = either.run("forget", "@zoraida", typed="y\n")
    assert "Zoraida (console:Zoraida) is at 3 tables." in told
    left = str(either.contents())
    assert [word for word in ("Zoraida", "Zamora", "zafiro", "zirc") if word in left] == []
    assert "Buenas" in left
    assert "compro azafr" in left
    history = either.play("ana> /antorcha", "ana> /historial")["main"]
    assert "? narra" in history
    assert "Antorchas: 2." in history
    assert "Antorchas: 3." in history
    assert not either.answers("ana> hola", "Zoraida> /cronica no")[-1]["ok"]
    assert either.play("Zoraida@Zoraida> /antorcha")["Zoraida"].count("Antorchas: 4.")


def test_accounts_joined_into_one_person_go_together(here):
    code = re.search(r"/soy (\w{8,})", here.play("Zoraida> /soy")["main"])[1]
    here.play(f"Zorita> /soy {code}", "Zoraida> /soy aceptar", "Zorita@sur> /antorcha")
    here.run("forget", "console:Zoraida", "--yes")
    assert "Zor" not in str(here.contents())


def test_nothing_goes_without_a_yes_or_for_a_name_in_doubt(here):
    here.play("ana> /antorcha", "Bo> /antorcha", "bo> /antorcha")
    before = here.contents()
    assert here.attempt("forget", "ana", typed="\n").exit_code == 1
    assert "Nobody here" in here.refuses("forget", "cris", "--yes")
    assert "Several people" in here.refuses("forget", "bo", "--yes")
    assert here.contents() == before


def test_an_open_question_outlasts_a_restart_and_goes_with_its_person(here):
    here.play("Zoraida> /crear")
    assert "Zulema · Clan" in here.play("Zoraida@Zoraida> Zulema")["Zoraida"]
    assert "Zulema" in str(here.contents())
    here.run("forget", "@zoraida", "--yes")
    assert "Zulema" not in str(here.contents())


def test_the_story_is_in_a_backup_and_keeps_no_secret_or_portrait_of_a_person_who_is_forgotten(here, tmp_path):
    Image.new("RGB", (50, 50), "red").save(tmp_path / "cara.png")
    here.play("marta> /narrador", "ana> /ficha nueva Yodok", f":attach {tmp_path / 'cara.png'}", "ana> /retrato")
    here.play("ana> /quien Abad: Cojea", "ana@ana> /quien Abad: Le he robado", "ana> /deuda a Abad: pan")
    here.run("backup", tmp_path / "copy")
    restored = Installation(tmp_path / "restored")
    restored.run("restore", tmp_path / "copy")
    assert "Le he robado" in restored.play("marta@marta> /quien Abad")["marta"]
    assert "/9j/" in str(restored.contents())

    restored.run("forget", "ana", "--yes")
    assert [each for each in ("/9j/", "Le he robado") if each in str(restored.contents())] == []
    assert restored.play("marta> /quien Abad")["main"].count("Cojea") == 1
