"""Every example that help shows is run, in a situation that suits it."""

import re
from random import Random

import pytest

from senescal import fold
from senescal._host.discovery import GAME_ORDER
from senescal.testing import Table, examples

YODOK = (
    "/ficha nueva Yodok: generación 8, Fuerza 3, Destreza 3, Astucia 2, Resistencia 3, Pelea 3, Pelea con Armas 2, "
    "Vicisitud 3, Sangre 10, FdV 5, Humanidad 6"
)
FIGHT = ["/combate Yodok, Guardia, Arnaut", "/iniciativa Yodok 30", "/iniciativa Guardia 20", "/iniciativa Arnaut 0"]
ATTACKED = [*FIGHT, "/retrasar 1", "/como Guardia atacar Yodok"]
SITUATIONS = {
    "atacar cargar acciones accion correr huir pasar mover preparar seguir retrasar": FIGHT,
    "retirar orden siguiente combate": FIGHT,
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
    "revelar": ["hidden"],
    "px ritual": ["/px Yodok +9", "/ficha Taumaturgia 2"],
    "diablerie": ["/torpor Arnaut"],
    "desvincular retractar": ["link"],
}
PLUGINS = ("core", *GAME_ORDER)


EXAMPLES = [each for plugin in PLUGINS for each in examples(plugin)]
ALL_FREE_TEXT = ("/ayuda", "/help", "/nota", "/note", "/notas", "/notes", "/buscar", "/search", "/di", "/say")
STRAY_WORDS = ("zanahoria", "Zurbarán", "umbrella", "ñandú", "4817", "73", "9")
IN_ENGLISH = {"Guardia": "Guard", "Traidor": "Traitor", "Códice": "Codex", "norte": "north"}


def named_as_in(example, text):
    """An English example has English names."""
    for spanish, english in IN_ENGLISH.items():
        text = text.replace(spanish, english) if re.search(rf"\b{english}\b", example) else text
    return text


def prepare(table, example):
    """It returns who is to type the example."""
    marta, ana = table.seat("marta", narrator=True), table.seat("ana")
    ana.say("/ficha nueva Arnaut: Humanidad 7")
    marta.say(YODOK)
    marta.say(named_as_in(example, "/pnj Guardia: mortal, Destreza 2"))
    table.dice(*[6] * 60)
    name = table._local._engine.host.commands.at()[fold(example.split()[0][1:])].names[0]
    situation = next((lines for names, lines in SITUATIONS.items() if name in names.split()), [])
    if name == "combate" and "," in example:
        situation = []
    for line in ["/torpor Arnaut"] if example == "/torpor Arnaut fin" else situation:
        if line == "link":
            marta.say(
                f"/vincular {marta.say('/vincular').event('link_code')['code']}", room=named_as_in(example, "norte")
            )
            line = "/vincular aceptar"
        room, line = ("marta", "/pnj Traidor: mortal") if line == "hidden" else ("main", line)
        assert marta.say(named_as_in(example, line), room=room).ok, line
    return marta


@pytest.mark.parametrize("example", EXAMPLES)
def test_example_is_accepted(table, example):
    marta, copy = prepare(table, example), None
    if example.startswith("/retract"):
        copy = marta.say("me he equivocado de sala", room="norte").messages[0]
    reply = marta.say(example, reply_to=copy)
    assert reply.ok, reply.text
    assert reply.text


@pytest.mark.parametrize("example", [each for each in EXAMPLES if each.split()[0] not in ALL_FREE_TEXT])
def test_a_stray_word_is_refused_or_shown(table, example):
    """Refusals change nothing, so each place is tried until one line runs."""
    marta, chance = prepare(table, example), Random(example)
    name, *words = example.split(" ")
    tries = [(place, stray) for place in range(len(words) + 1) for stray in chance.sample(STRAY_WORDS, 3)]
    for place, stray in chance.sample(tries, len(tries)):
        line = " ".join([name, *words[:place], stray, *words[place:]])
        reply = marta.say(line)
        assert reply.text, line
        if reply.ok:
            assert has_an_effect(stray, reply, example, marta), f"{line}\n{reply.text}"
            break


def has_an_effect(stray, reply, example, marta):
    """A word must be shown, if only on an NPC's sheet. A number may also have been read, which changes the result."""
    sheets = [
        marta.say(f"/ficha {each['character']}", room="marta") for each in reply.events if each["type"] == "sheet"
    ]
    if any(fold(stray) in fold(each.text) for each in (reply, *sheets)):
        return True
    with Table() as other:
        return stray.isdecimal() and prepare(other, example).say(example).text != reply.text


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
