"""What another plugin can rely on: buttons for a character, and a say in who can act."""

import pytest

from senescal.testing import Table

PLUGIN = '''
from senescal import Context, Record, command, hookimpl
from senescal_characters import Fitness, actor, choice_for, find_character


class Stakes(Record):
    staked: list[str] = []


@command("estaca", "stake")
def stake(ctx: Context) -> None:
    """Drives a stake in, or pulls it out."""
    stakes = ctx.state(Stakes)
    stakes.staked = sorted({*stakes.staked} ^ {find_character(ctx, ctx.text, looking=True).id})
    ctx.say("Hecho.")


@hookimpl
def senescal_fitness(ctx: Context, fitness: Fitness) -> None:
    if fitness.character.id in ctx.state(Stakes).staked:
        fitness.can_act = False


@command("boton", "button", takes="prose")
def button(ctx: Context) -> None:
    """Offers a button that runs the rest of the line."""
    ctx.say("Pulsa.")
    ctx.offer("test", [choice_for(ctx, actor(ctx), "🔔", "Pulsa", ctx.text)])


@command("ring", hidden=True)
def ring(ctx: Context) -> None:
    ctx.say(f"{actor(ctx).name} toca la campana.")
'''


@pytest.fixture
def table(tmp_path):
    (tmp_path / "stakes.py").write_text(PLUGIN, "utf-8")
    with Table(plugin_dir=tmp_path) as table:
        yield table


@pytest.fixture
def marta(table):
    narrator = table.seat("marta", narrator=True)
    narrator.say("/pnj 3 Guardia: mortal")
    return narrator


@pytest.fixture
def ana(table):
    player = table.seat("ana")
    player.say("/ficha nueva Yodok: Destreza 3, Pelea 3")
    return player


def acting(narrator):
    return narrator.say("/orden").event("order")["acting"]


def test_a_button_for_a_character_runs_a_hidden_command(ana):
    ana.say("/boton /ring")
    assert "Yodok toca la campana" in ana.press("🔔").text


@pytest.mark.parametrize("line", ["/ring", "/como Yodok ring", "/como Yodok como Yodok /ring"])
def test_typing_never_reaches_a_hidden_command(marta, ana, line):
    assert not marta.say(line).ok


def test_text_that_a_button_holds_never_reaches_a_hidden_command(marta, ana):
    assert not ana.say("/macro fuerza = /ring").ok
    assert not marta.say("/pedir Yodok /ring").ok
    marta.say("/pedir los guardias fuerza # /ring")
    reply = marta.press("🎲")
    assert reply.event("roll")["character"] == "Guardia 3"
    assert "campana" not in reply.text


def test_a_stored_button_that_holds_a_name_still_works(table, marta, ana):
    """The first release stored `/as_character ID /attack Guardia 1`."""
    table.dice(9, 1)
    marta.say("/combate Yodok, Guardia 1")
    ana.say("/boton /attack Guardia 1")
    table.dice(*[8] * 6)
    assert ana.press("🔔").event("order")["awaiting"] == ["Guardia 1"]


def test_an_id_does_not_reveal_a_hidden_npc(marta, ana):
    spy = marta.say("/pnj Espía: mortal", room="marta").event("sheet")["character_id"]
    assert "Espía" in marta.say(f"/estado id:{spy}", room="marta").text
    assert not ana.say(f"/estado id:{spy}").ok


@pytest.mark.parametrize(
    ("dice", "left"), [((9, 5, 1), ["Guardia 2"]), ((9, 9, 1), ["Guardia 2"]), ((9, 9, 9), ["Guardia 2", "Guardia 3"])]
)
def test_a_fighter_whom_a_hook_disables_loses_the_floor(table, marta, dice, left):
    table.dice(*dice)
    marta.say("/combate los guardias")
    assert marta.say("/estaca Guardia 1").event("order")["acting"] == left
    marta.say("/deshacer")
    assert "Guardia 1" in acting(marta)


def test_a_paused_fight_goes_on_when_a_hook_lets_someone_act(marta):
    marta.say("/combate Guardia 1")
    marta.say("/estaca Guardia 1")
    assert acting(marta) == []
    marta.say("/estaca Guardia 1")
    assert acting(marta) == ["Guardia 1"]
