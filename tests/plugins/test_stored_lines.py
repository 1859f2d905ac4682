"""The lines that earlier releases stored in buttons and timers still run. Never edit one to pass."""

import pytest

from senescal.testing import Table
from tests.support.dropins import drop_in

KEEPER = """
@command("guardar", takes="prose")
def keep(ctx):
    ctx.offer("old", [Choice("🕰", "Old", ctx.text)], built_in=True)
    return "Kept."
"""
YODOK = (
    "/ficha nueva Yodok: Fuerza 3, Destreza 3, Percepción 2, Alerta 1, Pelea 2, Manipulación 3, Intimidación 2, "
    "Dominación 3, Autocontrol 3, Coraje 3, FdV 5, Humanidad 6"
)
FIGHT = ["/combate Yodok, Fray Anselmo", "/iniciativa Yodok 30", "/iniciativa Fray Anselmo 10"]
ATTACKED = [*FIGHT, "/retrasar 1", "/como Fray Anselmo atacar Yodok"]
FORMAT_1 = [
    ([], "/as_character {id} /tirar +percepción + alerta d7 # un ruido", "Alerta 1 = 3 dados, dif. 7"),
    ([], "/as_character {id} /tirar +Autocontrol", "Autocontrol 3"),
    (FIGHT, "/as_character {id} /attack Fray Anselmo", "ataca a Fray Anselmo"),
    (FIGHT, "/as_character {id} /pass", "Yodok pasa"),
    (FIGHT, "/combate fin", "El combate termina"),
    (ATTACKED, "/as_character {id} /dodge", "Yodok esquiva"),
    (ATTACKED, "/as_character {id} /take", "no se ha defendido"),
    ([*FIGHT, "/aviso 1h"], "/fight_reminder", "Yodok"),
]
FORMAT_2 = [
    ([], "/as_character {id} /tirar +fuerza dif 8 # ", "3 dados, dif. 8"),
    ([], "/as_character {id} /frenzy  wp", "FdV 4/5"),
    ([], "/as_character {id} /frenzy loved one d9", "dif. 9"),
    ([], "/as_character {id} /frenzy por humillacion wp", "dif. 8"),
    ([], "/as_character {id} /rotschreck inferno", "dif. 9"),
    ([], "/as_character {id} /power orden fray anselmo", "usa Orden sobre Fray Anselmo"),
    ([], "/as_character {id} /power la_mente_olvidadiza sobre fray anselmo", "Mente Olvidadiza sobre Fray Anselmo"),
    ([], "/asked_command id:{id} /frenesi dif 6 # ", "contra el frenesí"),
    (["/efecto Yodok frenesí"], "/calmar id:{id}", "recobra la calma"),
    (["/tarea nueva espiar a Urraca: 10, fuerza"], "/tarea espiar a Urraca", "Fuerza 3"),
    (['/tarea nueva "Fin del muro": 10, fuerza'], "/tarea Fin del muro", "Fuerza 3"),
    (['/tarea nueva "Lista de nombres": 10, fuerza'], "/tarea Lista de nombres", "Fuerza 3"),
    (["/sangre -1"], "/deshacer ", "deshace"),
    ([], "/help Make a character", "/create"),
]


@pytest.mark.parametrize(("before", "line", "result"), FORMAT_1 + FORMAT_2)
def test_a_stored_line_runs(tmp_path, before, line, result):
    with Table(plugin_dir=drop_in(tmp_path, keeper=KEEPER)) as table:
        marta = table.seat("marta", narrator=True)
        yodok = marta.say(YODOK).event("sheet")["character_id"]
        marta.say("/pnj Fray Anselmo: mortal, Destreza 2")
        kept = marta.say(f"/guardar {line.format(id=yodok)}").messages[0]
        table.dice(*[8] * 40)
        assert all(marta.say(each).ok for each in before)
        reply = marta.press("Old", on=kept)
        assert reply.ok, reply.text
        assert result in reply.text
