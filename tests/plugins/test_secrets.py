"""Marked secrets are planted among random play. None may reach a room, or a player whom it was not meant for."""

import random

import pytest

PLAYERS = ("ana", "beto")
ROOMS = ("main", "norte")
# Who plants it, and the one player who may know. The mark is typed in private.
PLANTS = [
    ("ana", "/secreta destreza # {mark}", "ana"),
    ("ana", "/susurrar {mark}", "ana"),
    ("ana", "/ficha Notas: {mark}", "ana"),
    ("beto", "/secreta 4 fdv # {mark}", "beto"),
    (
        "beto",
        "/ficha importar\nNombre: Arnaut\nFuerza 2\nDestreza 2\nAstucia 2\nNotas: {mark}\n{mark} sin sentido",
        "beto",
    ),
    ("marta", "/susurrar Arnaut {mark}", "beto"),
    ("marta", "/oculta Yodok astucia # {mark}", ""),
    ("marta", "/t 5 # {mark}", ""),
    ("marta", "/pnj {mark}: mortal, Sangre 3, Fuerza 2", ""),
    ("marta", "/pnj {mark}: Destreza 9, Astucia 9, Pelea 5", ""),
    ("marta", "/ficha Guardia: {mark} 3", ""),
    ("marta", "/ficha Guardia: Notas {mark}", ""),
    ("marta", "/px Yodok +1 # {mark}", ""),
]
WITH_AN_UNKNOWN_NPC = """
    /combate {npc}, Yodok; /como {npc} atacar Yodok; /como {npc} preparar arco; /como {npc} retrasar 1;
    /daño {npc} 9 letal; /como {npc} beber 1 de Yodok; /ficha borrar {npc}; /como {npc} seguir Yodok; /trama {npc}
"""
PRYING = """
    /historial 50; /cronica; /fichas; /mesa; /orden; /deshacer; /deshacer 3.1; /detalle; /mesa exportar; /px Yodok;
    /ficha; /ficha Yodok; /ficha Arnaut; /ficha Guardia; /ficha exportar; /ficha exportar Yodok;
    /ficha exportar Guardia; /estado Guardia; /estado Zq; /estado {near}; /ficha {near}; /atacar {near};
    /beber de Zqx; /t {near}; /susurrar Zq hola; /pasar; /encajar; /iniciativa; /ayuda {near}; /ficha ceder Zq a ana;
    /narrador Zq
"""
NARRATING = """
    /deshacer; /noche; /escena fin; /siguiente; /combate todos, Guardia; /combate fin; /historial 50; /cronica;
    /fichas; /detalle; /estado Zq; /estado {near}; /ficha Guardia; /como Guardia t {near}; /como Guardia t Zqx;
    /orden; /mesa exportar; /trama; /pedir todos fuerza
"""


@pytest.mark.parametrize("seed", range(6))
def test_no_secret_gets_out(table, seed):
    chance, people = random.Random(seed), seat_everyone(table)
    allowed, npcs, seen = {}, [], set()
    for number in range(260):
        table.dice(*(chance.randint(1, 10) for _ in range(100)))
        near = chance.choice(list(allowed) or ["Zqxa"])[:-1] + "0"
        turn = chance.random()
        if turn < 0.2:
            name, line, confidant = chance.choice(PLANTS)
            mark = "Zqx" + "".join(chance.choices("bcdfghjklmnpqrstvw", k=7))
            allowed[mark] = {"marta", confidant}
            npcs += [mark] if line.startswith("/pnj") else []
            reply = people[name].say(line.format(mark=mark), room=name)
            assert reply.ok or "fdv" in line or "destreza" in line or "astucia" in line, reply.text
        elif turn < 0.35:
            line = pick(chance, WITH_AN_UNKNOWN_NPC).format(npc=chance.choice(npcs or ["Nadie"]))
            reply = people["marta"].say(chance.choice([line, line, "/deshacer"]), room="marta")
        elif turn < 0.55:
            reply = people["marta"].say(pick(chance, NARRATING).format(near=near), room=chance.choice(ROOMS))
        else:
            name = chance.choice(PLAYERS)
            reply = people[name].say(pick(chance, PRYING).format(near=near), room=chance.choice([*ROOMS, name]))
        for message in [*reply.messages, *table.wait(700 * (number % 9 == 0)).messages]:
            content = (
                f"{message.text} {message.buttons} {message.file and (message.file.name, message.file.data)}".lower()
            )
            for mark in (each for each in allowed if each.lower() in content):
                assert message.room in allowed[mark], f"{mark} reached {message.room}: {content[:600]}"
                seen.add(mark)
    assert len(seen) > 20, "the marks must be found where they belong, or this looks in the wrong place"


def seat_everyone(table):
    people = {"marta": table.seat("marta", narrator=True)} | {name: table.seat(name) for name in PLAYERS}
    marta = people["marta"]
    marta.say(f"/vincular {marta.say('/vincular').event('link_code')['code']}", room="norte")
    for line in ("/vincular aceptar", "/cronica si", "/aviso 10m", "/pnj Guardia: mortal, Salud 20"):
        assert marta.say(line).ok
    people["ana"].say("/ficha nueva Yodok: Destreza 3, Astucia 3, Salud 30")
    people["beto"].say("/ficha nueva Arnaut: FdV 9")
    return people


def pick(chance, lines):
    return chance.choice(lines.split(";")).strip()
