"""Every example that help shows is run, in a situation that suits it."""

import pytest

from senescal import fold
from senescal._host.discovery import GAME_ORDER
from senescal.testing import examples

YODOK = (
    "/ficha nueva Yodok: generación 8, Fuerza 3, Destreza 3, Astucia 2, Resistencia 3, Pelea 3, Pelea con Armas 2, "
    "Vicisitud 3, Sangre 10, FdV 5, Humanidad 6"
)
FIGHT = ["/combate Yodok, Guardia, Arnaut", "/iniciativa Yodok 30", "/iniciativa Guardia 20", "/iniciativa Arnaut 0"]
ATTACKED = [*FIGHT, "/retrasar 1", "/como Guardia atacar Yodok"]
SITUATIONS = {
    "atacar cargar acciones accion correr pasar mover preparar seguir retrasar retirar orden siguiente combate": FIGHT,
    "esquivar bloquear parar encajar interrumpir": ATTACKED,
    "agarrar morder derribar desarmar estacar maniobra": FIGHT,
    "soltar": [*FIGHT, "/agarrar Guardia", "/encajar"],
    "zafarse": ["/efecto Yodok inmovilizado"],
    "recoger": ["/efecto Yodok desarmado"],
    "contraatacar": [*ATTACKED, "/bloquear"],
    "reaccionar": [*FIGHT, "/preparar arco"],
    "apresurar": [*FIGHT, "/acciones 2", "/pasar"],
    "iniciativa": ["/combate Arnaut"],
    "curar salud": ["/salud Yodok +2 letal"],
    "reposar": ["/regla agravado reposo", "/salud Yodok +1 agravado"],
    "equipo": ["/equipo +2 antorcha"],
    "abrazar": ["/sangre Guardia -10"],
    "levantarse": ["/efecto Yodok derribado"],
    "calmar": ["/efecto Yodok frenesí"],
    "celeridad potencia": ["/ficha Celeridad 2, Potencia 2", *FIGHT],
    "aguantar": ["/salud Yodok +2 letal"],
    "corregir": ["/tirar 5"],
    "tarea": ["/tarea nueva Códice: 10, fuerza"],
    "px": ["/px Yodok +9"],
    "desvincular": ["link"],
}
PLUGINS = ("core", *GAME_ORDER)


@pytest.mark.parametrize("example", [each for plugin in PLUGINS for each in examples(plugin)])
def test_example_is_accepted(table, example):
    marta, ana = table.seat("marta", narrator=True), table.seat("ana")
    ana.say("/ficha nueva Arnaut: Humanidad 7")
    marta.say(YODOK)
    marta.say("/pnj Guardia: mortal, Destreza 2")
    table.dice(*[6] * 60)
    name = table._local._engine.host.commands.at()[fold(example.split()[0][1:])].names[0]
    situation = next((lines for names, lines in SITUATIONS.items() if name in names.split()), [])
    if name == "combate" and "," in example:
        situation = []
    for line in ["/torpor Arnaut"] if example == "/torpor Arnaut fin" else situation:
        if line == "link":
            marta.say(f"/vincular {marta.say('/vincular').event('link_code')['code']}", room="norte")
            line = "/vincular aceptar"
        assert marta.say(line).ok, line
    reply = marta.say(example)
    assert reply.ok, reply.text
    assert reply.text


@pytest.mark.parametrize("language", ["es", "en"])
def test_every_command_has_help_and_answers_when_bare(table, language):
    marta = table.seat("marta", narrator=True)
    marta.say(YODOK)
    marta.say("/pnj Guardia: mortal")
    marta.say(f"/idioma {language}")
    for command in dict.fromkeys(table._local._engine.host.commands.at().values()):
        if not command.hidden and command.names != ("start",):
            page = marta.say(f"/ayuda {command.names[0]}").text
            assert any(example in page for example in command.examples), page
            marta.say("/combate Yodok, Guardia")
            assert marta.say(f"/{command.name(language)}").text
