import pytest

from senescal.testing import Table


@pytest.fixture
def marta(table):
    narrator = table.seat("marta", narrator=True)
    narrator.say("/ficha nueva Yodok")
    return narrator


def refuses(player, line, limit, **where):
    reply = player.say(line, **where)
    return not reply.ok and str(limit) in reply.text.replace(".", "")


def test_dice_and_command_length(marta):
    assert marta.say("/t 100").ok
    assert refuses(marta, "/t 101 forzar", 100)
    assert refuses(marta, "/t 3 # " + "a" * 4000, 4000)


def test_characters_combatants_and_actions(marta):
    assert marta.say("/pnj 499 Rata").ok
    assert refuses(marta, "/pnj Otra", 500)
    assert marta.say("/combate Yodok, " + ", ".join(f"Rata {number}" for number in range(1, 100))).ok
    assert refuses(marta, "/combate Rata 100 forzar", 100)
    assert refuses(marta, "/como Yodok acciones 11", 10)


def test_an_operator_changes_a_limit():
    with Table(limits={"pool_dice": 200, "rooms": 2}) as table:
        marta = table.seat("marta", narrator=True)
        assert marta.say("/t 200").ok
        marta.say(f"/vincular {marta.say('/vincular').event('link_code')['code']}", room="norte")
        assert marta.say("/vincular aceptar").ok
        assert refuses(marta, "/vincular", 2)


def test_one_reply_is_never_hundreds_of_messages(table):
    marta = table.seat("marta", narrator=True)
    marta.say(f"/pnj 40 Rata: Fuerza 2, Notas {'ñam ' * 480}", room="marta")
    reply = marta.say("/ficha las ratas", room="marta")
    assert "la corto aquí" in reply.messages[-1].text
    assert len(reply.messages) < 15
