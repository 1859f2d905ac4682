"""What an operator's command gets by declaring its parameters."""

import pytest

from senescal._host.host import Host
from senescal.testing import Table
from tests.support.dropins import drop_in

BLESSING = '''
from typing import Literal

from senescal import Context, Text, command
from senescal_characters import Character, named


@command("bendecir", "bless")
def bless(ctx: Context, target: Character, times: int = 1, using: Literal["agua", "aceite"] = "agua") -> Text:
    """Bendice a alguien."""
    return [named(target), f" recibe {times} de {using}."]
'''
RELICS = """
from typing import Annotated
from senescal.grammar import DELETE, NEW, Named, NewName, Wording
from senescal_characters import Character

class Relic(Record):
    name: str

class Halo(Record):
    belongs_to = Character
    rays: int = 0

class RelicName(Named):
    label = "reliquia"
    def entries(self, ctx, words): return [([each.name], key) for key, each in ctx.states(Relic).items()]

@command("reliquia", "relic")
def relic(ctx, key: Annotated[str, RelicName()]): return f"Veneras {ctx.state(Relic, key).name}."

@relic.subcommand(*NEW, narrator=True)
def add(ctx, name: Annotated[str, NewName(20)]):
    ctx.put(Relic(name=name), ctx.new_id())
    return "Guardada."

@relic.subcommand(*DELETE, narrator=True)
def delete(ctx, key: Annotated[str, RelicName()]):
    ctx.delete(Relic, key)
    return "Perdida."

@relic.show()
def show(ctx): return ["Hay: ", join(", ", sorted(each.name for each in ctx.states(Relic).values()))]

@command("halo")
def halo(ctx, who: Character, rays: int = 0):
    ctx.state(Halo, who.id).rays += rays
    return f"{ctx.state(Halo, who.id).rays} rayos, {len(ctx.keys(Halo))} halos"

@command("eco")
def echo(ctx): return f"<{ctx.text}>"

@hookimpl
def senescal_wordings(): return [Wording("consagrar", "/bendecir aceite")]
"""


@pytest.fixture
def table(tmp_path):
    with Table(plugin_dir=drop_in(tmp_path, blessing=BLESSING, relics=RELICS)) as table:
        yield table


@pytest.fixture
def ana(table, marta):
    ana = table.seat("ana")
    ana.say("/ficha nueva Yodok: Fuerza 3")
    marta.say("/pnj 2 Guardia: mortal")
    return ana


def buttons(reply):
    return [label for message in reply.messages for label in message.buttons.values()]


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("/bendecir Yodok", "Yodok recibe 1 de agua."),
        ("/bendecir 2 a Yodok", "Yodok recibe 2 de agua."),
        ("/bendecir a Yodok con aceite, dos", "Yodok recibe 2 de aceite."),
        ("/bless Yodok 3 aceite", "Yodok recibe 3 de aceite."),
        ("/bendecir al guardia 2, por favor", "Guardia 2 recibe 1 de agua."),
        ("/bendecir yod tres veces", "Yodok recibe 3 de agua."),
        ("/consagro a Yodok", "Yodok recibe 1 de aceite."),
    ],
)
def test_a_declared_command_reads_any_order(ana, line, result):
    assert ana.say(line).text == result


def test_what_is_missing_is_asked_for_and_the_rest_is_kept(ana):
    asked = ana.say("/bendecir con aceite")
    assert not asked.ok
    assert buttons(asked) == [f"/bendecir con aceite {name}" for name in ("Yodok", "Guardia 1", "Guardia 2")]
    assert ana.say("/3").text == "Guardia 2 recibe 1 de aceite."


def test_a_stray_word_is_named_with_the_usage(ana):
    refusal = ana.say("/bendecir Yodok Azúl")
    assert not refusal.ok
    assert "«Azúl»" in refusal.text
    assert "/bendecir personaje [número] [agua|aceite]" in refusal.text


def test_help_has_a_usage_line_in_each_language(ana):
    assert "/bendecir personaje [número] [agua|aceite]" in ana.say("/ayuda bendecir").text
    assert "/bless character [number] [agua|aceite]" in ana.say("/help bless").text


@pytest.mark.parametrize(
    ("line", "offered"), [("/bendecir Yodko", ["Yodok"]), ("/bendecir guar", ["Guardia 1", "Guardia 2"])]
)
def test_a_doubtful_name_is_only_offered(ana, line, offered):
    assert buttons(ana.say(line)) == [f"/bendecir {name}" for name in offered]


def test_a_refused_line_reveals_nobody(ana, marta):
    marta.say("/pnj Asesino: mortal", room="marta")
    assert not any("Asesino" in label for label in buttons(marta.say("/bendecir")))
    assert not marta.say("/bendecir Asesino azul").ok
    assert "Asesino" not in ana.say("/fichas").text
    assert marta.say("/bendecir Asesino").ok
    assert "Asesino" in ana.say("/fichas").text


def test_subcommands_share_their_words_with_the_built_in_ones(ana, marta):
    assert [marta.say(line).text for line in ("/reliquia nueva Cáliz 🩷", "/crear reliquia Clavo")] == ["Guardada."] * 2
    assert {ana.say(line).text for line in ("/reliquia", "/reliquia?", "/relic list")} == {"Hay: Clavo, Cáliz 🩷"}
    assert ana.say("/reliquia cal").text == "Veneras Cáliz 🩷."
    assert ana.say("/reliquia eliminar Clavo")._cause == "only-narrator"
    assert marta.say("/quitar la reliquia Clavo").text == "Perdida."


def test_a_command_that_reads_its_own_text_gets_it_as_typed(ana):
    assert ana.say("/eco Ver  la lista, por favor # nota").text == "<Ver  la lista, por favor>"


def test_a_parameter_that_nothing_can_read_is_an_error_at_load(tmp_path):
    host = Host(drop_in(tmp_path, wrong="@command('mal')\ndef wrong(ctx, amount: complex): ..."))
    assert "nothing can read the parameter amount" in next(each.problem for each in host.plugins if each.problem)


def test_a_record_that_belongs_to_a_character_is_copied_and_deleted_with_it(ana, marta):
    marta.say("/pnj Lobo: mortal")
    marta.say("/halo Lobo 3")
    marta.say("/pnj copiar Lobo como Loba")
    assert marta.say("/halo Loba").text == "3 rayos, 2 halos"
    marta.say("/pnj borrar Lobo")
    assert marta.say("/halo Loba").text == "3 rayos, 1 halos"
    marta.say("/deshacer")
    assert marta.say("/halo Lobo").text == "3 rayos, 2 halos"


def test_a_number_answers_only_its_senders_latest_prompt(table, ana):
    assert ana.say("/1")._cause == "nothing-to-choose"
    ana.say("/bendecir")
    ana.say("/bendecir 5")
    assert not table.seat("beto").say("/3").ok
    assert ana.say("/4")._cause == "no-such-choice"
    assert ana.say("!1").text == "Yodok recibe 5 de agua."
    assert ana.say("/1")._cause == "nothing-to-choose"


def test_a_number_does_not_answer_a_refusal_that_was_left_behind(ana):
    ana.say("/bendecir")
    ana.say("/tirar 3")
    assert ana.say("/1")._cause == "nothing-to-choose"


@pytest.mark.parametrize(
    ("line", "shown_by"),
    [
        ("/pnj Lo\u202ebo: mortal", "/fichas"),
        ("/ficha nueva Lo\u202ebo: Fuerza 2", "/fichas"),
        ("/ficha renombrar Guardia 1 a Lo\u202ebo", "/fichas"),
        ("/tarea nueva Lo\u202ebo: 3, fuerza", "/tareas"),
        ("/equipo Yodok +1 Lo\u202ebo", "/equipo Yodok"),
        ("/efecto Yodok Lo\u2067bo: +1 dado", "/efectos"),
        ("/escena Lo\u202ebo", "/escena"),
        ("/canal nuevo Lo\u202ebo", "/mesa"),
        ("/arma Lo\u202ebo: fuerza+1 letal, pelea", "/arma"),
        ("/reliquia nueva Lo\u202ebo", "/reliquia"),
    ],
)
def test_no_name_keeps_a_direction_override(ana, marta, line, shown_by):
    assert marta.say(line).ok
    assert "lobo" in marta.say(shown_by).text.lower()
