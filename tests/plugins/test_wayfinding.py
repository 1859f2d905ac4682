"""Help, suggestions and refusals, as someone who has read no manual meets them."""

import pytest

from senescal import fold
from senescal._host.host import VERBS, Host
from senescal._text.render import Renderer
from senescal._text.spans import plain
from senescal_v20.phrasings import senescal_wordings


@pytest.fixture
def ana(table):
    ana = table.seat("ana", narrator=True)
    ana.say("/ficha nueva Yodok: Destreza 3, Sangre 2, FdV 5, Humanidad 7")
    return ana


@pytest.mark.parametrize(("line", "example"), [("/ayuda", "/atacar"), ("/help", "/attack")])
def test_help_fits_a_phone_and_each_button_opens_a_short_page(ana, line, example):
    contents = ana.say(line)
    assert len(contents.text) < 500
    assert ("/language en" in contents.text) == (line == "/help")
    creation, *pages, everything = [ana.press(label).text for label in contents.messages[0].buttons.values()]
    assert "(1/10)" in creation
    assert len(set(pages)) == 6
    assert all(len(page) < 650 for page in pages)
    assert any(example in page for page in pages)
    assert example[1:] in everything


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("/ayuda cómo hago un personaje", "/crear"),
        ("/help how do I make a character?", "/create"),
        ("/ayuda cómo me curo", "/curar"),
    ],
)
def test_a_question_finds_its_command(ana, line, found):
    assert found in ana.say(line).text


def test_every_verb_leads_to_its_own_command_and_is_not_one():
    host = Host()
    vocabulary = host.vocabulary("person")
    for message in host.catalogues.starting(VERBS):
        listed = [plain(Renderer(host.catalogues, language).render(message)) for language in ("es", "en")]
        for verb, *rest in map(str.split, fold(", ".join(listed)).split(",")):
            meant = vocabulary.meanings(verb, " ".join(["", *rest]))
            assert rest or verb not in vocabulary.commands
            assert message.key in [VERBS + fold(each.command.names[0]) for each in meant], verb


def test_every_wording_is_for_a_command():
    commands = Host().commands.at()
    lines = [each.line for each in senescal_wordings()]
    assert len(lines) > 100
    assert [line for line in lines if fold(line.split()[0][1:]) not in commands] == []


@pytest.mark.parametrize("line", ["/chupar 2", "/bebo 2", "/suck 2"])
def test_a_verb_runs_its_command(ana, line):
    assert "bebe de un humano" in ana.say(line).text


def test_a_slip_is_refused_with_a_button_that_does_it(ana):
    assert not ana.say("/bebre 2").ok
    assert "bebe de un humano" in ana.press("/beber 2").text
    assert "4/11" in ana.say("/sangre").text


def test_a_correction_reaches_no_hidden_command_and_stores_no_secret(ana):
    ana.say("/comoo Yodok as_character x sangre")
    assert "No conozco" in ana.say("/1").text
    assert not any(each.buttons for each in ana.say("/susurar Yodok huye").messages)


@pytest.mark.parametrize("line", ["/poll lunch", "/weather", "/golpear@otro_bot Yodok", "/kick ana"])
def test_another_bots_command_gets_silence(ana, line):
    assert not ana.say(line).messages


@pytest.mark.parametrize("line", ["/beber 3", "/beber de un campesino", "/drink 3 from a peasant", "/beber 3 puntos"])
def test_a_drink_is_from_a_human_unless_it_says_otherwise(ana, line):
    assert "de un humano" in ana.say(line).text
    assert "5/11" in ana.say("/sangre").text


@pytest.mark.parametrize("text", ["3d10 t7 f1 b1", "3 t7", "mi destreza d7", "la destreza b1 d7"])
def test_rolls_in_other_spellings(ana, text):
    assert "3 dados, dif. 7" in ana.say(f"/tirar {text}").text


@pytest.mark.parametrize("flag", ["ie10", "e10", "f2", "k3", "!"])
def test_a_flag_that_would_change_the_rules_is_refused_by_name(ana, flag):
    refusal = ana.say(f"/tirar 5d10 t6 {flag}")
    assert not refusal.ok
    assert f"«{flag}»" in refusal.text


def test_a_refusal_quotes_the_word_that_it_did_not_understand(ana):
    commands = ["historial", "mesa", "idioma", "puente", "regla dieces", "curar 2", "dados", "aviso", "despertar"]
    commands += ["mascarada", "poder", "tarea", "maniobra", "tirar 3", "ayuda", "daño Yodok 3", "salud Yodok +1"]
    for command in [*commands, "defensa", "sangre Yodok", "fdv Yodok", "torpor Yodok", "humanidad Yodok"]:
        refusal = ana.say(f"/{command} zanahoria")
        assert not refusal.ok
        assert "«zanahoria»" in refusal.text, command


def test_an_article_may_come_before_a_name(ana):
    ana.say("/pnj Guardia: mortal")
    for line in ["/estado el guardia", "/daño al guardia 1 letal", "/beber 1 del guardia", "/como el guardia tirar 3"]:
        assert "Guardia" in (reply := ana.say(line)).text
        assert reply.ok
