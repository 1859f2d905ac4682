"""The same seeded game is played twice, with different hidden facts. The players must read the same bytes in both."""

import os
import secrets
from difflib import unified_diff
from random import Random

import pytest

from senescal import Context
from senescal._host.discovery import GAME_ORDER
from senescal.testing import Table, examples

SEED = int(os.environ.get("TWO_GAMES_SEED", "0"))
SHARES = 6
PLAYERS = ("ana", "beto")
SHEET = "Fuerza 3, Destreza 3, Astucia 2, Pelea 2, Dominación 2, Vicisitud 2, Celeridad 1, FdV 6, Humanidad 6, Salud 30"
# Rolls are open, so what a rule rolls in the room's sight is the same in both games.
ROLLED = "Fuerza 2, Destreza 3, Astucia 2, Resistencia 2, Pelea 2, FdV 4"
FACTS = [
    {
        "npc": "Traidor",
        "sheet": "mortal, Sigilo 1",
        "kind": "mortal",
        "thing": "Matarreyes",
        "batch": "3 Asesino",
        "aside": "/t 1",
    },
    {
        "npc": "Obispo",
        "sheet": "Generación 6, Auspex 5",
        "kind": "Generación 13, Sangre 4",
        "thing": "Rito Oscuro",
        "batch": "2 Lobo",
        "aside": "/nota nada",
    },
]
PREPARATION = """
    /pnj {npc}: {sheet}, {rolled}
    /pnj {batch}: mortal
    /pnj Monja: {kind}, {rolled}
    /revelar Monja
    /arma {thing}: fuerza+5 agravado, pelea con armas
    /armadura {thing}: 5/1
    /poder nuevo {thing}: Dominación 1, manipulación+ocultismo # {npc}
    /tarea nueva {thing}: 5, fuerza
    /efecto Yodok {thing}: +1 a finanzas
    /equipo Isolda +1 {thing}
    /ficha Guardia: Notas {npc}
    /plantilla guardar {npc}
    /nota {npc}
    /quien {npc}: lleva {thing}
    /quien Guardia: sirve a {npc}
    /quien Monja: reza
    /revelar Monja
    /quien Monja: busca {thing}
    /lugar {thing}: refugio de {npc}
    /trama nueva {thing}: la urde {npc}
    /deuda Guardia a {npc}: {thing}
    /susurrar cris {npc} tiene {thing}
    /oculta Yodok astucia # {thing}
"""
# What the Narrador does in private as the game goes on.
PLOTTING = [
    "/iniciativa id:{id} 9",
    "/como id:{id} atacar Yodok en público",
    "/como id:{id} pasar",
    "/como id:{id} retrasar 1",
    "/efecto id:{id} {thing}: +1 a finanzas",
    "/t 3 # {thing}",
    "{aside}",
    "/como id:{id} dice: tengo {thing}",
]
ROUTINE = ["/combate Yodok, Arnaut, Guardia", "/siguiente", "/pasar", "/t 5", "/orden", "/combate fin", "/deshacer"]
GUESSES = [
    "Traidor",
    "Obispo",
    "trai",
    "Traidr",
    "Asesino 2",
    "los lobos",
    "Matarreyes",
    "Matareyes",
    "Rito Oscuro",
    "Rito",
]
PRYING = [
    *(
        "/ficha nueva {}: Fuerza 2",
        "/efecto Yodok quitar {}",
        "/efecto Yodok {}: +1 a fuerza",
        "/atacar Guardia con {}",
    ),
    *("/ficha Arma {}", "/ficha Armadura {}", "/poder dominación {}", "/{} Guardia", "/susurrar {} hola"),
    *("/quien {}: me suena", "/lugar {}: me suena", "/trama {}: me suena", "/deuda a {}", "/quien borrar {}"),
]
BITES = ["/beber de Monja", "/beber 9 de Monja", "/alimentar Monja 3", "/abrazar Monja", "/estado Monja", "/sangre -2"]
# With these a Narrador gives the secrets away, by choice.
NOT_THE_NARRADORS = ("/narrador", "/storyteller", "/regla", "/rule", "/revelar", "/reveal", "/mesa borrar")


class Game:
    def __init__(self, table, facts, monkeypatch):
        self.table, self.facts, self._monkeypatch = table, facts | {"rolled": ROLLED}, monkeypatch
        self.buttons = {name: [] for name in (*PLAYERS, "marta")}
        self._chance(0)
        self.people = {"marta": table.seat("marta", narrator=True)} | {
            each: table.seat(each) for each in (*PLAYERS, "cris")
        }
        opening = [
            ("ana", "main", f"/ficha nueva Yodok: {SHEET}"),
            ("beto", "main", f"/ficha nueva Arnaut: {SHEET}"),
            ("cris", "main", "/ficha nueva Isolda"),
            ("marta", "main", "/pnj Guardia: mortal, Salud 30"),
            ("marta", "main", "/cronica si"),
            *(("marta", "marta", line.strip()) for line in PREPARATION.strip().splitlines()),
            ("cris", "cris", "/susurrar sé que {npc} miente"),
            ("cris", "cris", "/t 3 # busco {thing}"),
            # The random undos must not reach back to all that.
            *[("marta", "main", "/dados 1d6")] * 10,
        ]
        for number, move in enumerate(opening):
            reply = self.play(f"opening {number}", *move)
            assert reply.ok, reply.text
            if move[2].startswith("/pnj {npc}"):  # A player may take its name later.
                self.facts["id"] = reply.event("sheet")["character_id"]

    def play(self, seed, name, room, line):
        self._chance(seed)
        if isinstance(line, str):
            reply = self.people[name].say(line.format_map(self.facts), room=room)
        else:
            message = self.buttons[name][-1 - line[0] % min(len(self.buttons[name]), 3)]
            reply = self.people[name].press([*message.buttons][line[1] % len(message.buttons)], on=message)
        for reader, seen in self.buttons.items():
            seen += [
                each
                for each in reply.messages
                if each.buttons and each.room in ("main", reader) and self._may_press(reader, each)
            ]
        return reply

    def _may_press(self, reader, message):
        """The Narrador presses only a fight's buttons, since any other may reveal something."""
        return reader != "marta" or "Le toca" in message.text

    def _chance(self, seed):
        """Dice, ids and codes depend only on the move."""
        dice, ids = Random(seed), Random(seed)
        self._monkeypatch.setattr("senescal._engine.dice.randbelow", dice.randrange)
        self._monkeypatch.setattr(secrets, "choice", dice.choice)
        self._monkeypatch.setattr(secrets, "token_hex", lambda size: ids.randbytes(size).hex())


def moves(chance, share):
    """Each seed takes its share of every command's examples, and mixes them with play and with prying."""
    everything = [each for plugin in ("core", *GAME_ORDER) for each in examples(plugin)]
    own = everything[share::SHARES]
    for example in chance.sample(own, len(own)):
        name, guess, player = example.split()[0], chance.choice(GUESSES), chance.choice(PLAYERS)
        for line in (
            example,
            name,
            f"{name} {guess}",
            example.replace("Guardia", guess),
            chance.choice(PRYING).format(guess),
        ):
            yield player, chance.choice(["main", player]), line
            if chance.random() < 0.5:
                yield player, "", (chance.randrange(3), chance.randrange(20))
        if not example.startswith(NOT_THE_NARRADORS):
            yield "marta", "main", example
        yield "marta", "main", chance.choice(ROUTINE)
        yield "marta", "marta", chance.choice(PLOTTING)
        yield "marta", "", (0, chance.randrange(20))
        yield player, chance.choice(["main", player]), chance.choice(BITES)
    for line in (
        "/historial 50",
        "/cronica",
        "/resumen",
        "/fichas",
        "/arma",
        "/poderes dominación",
        "/tareas",
        "/mundo",
        "/deudas",
        "/quien Monja",
        "/resumen todo",
        "/estadisticas",
        "/ficha Isolda",
        "/equipo Isolda",
    ):
        yield "ana", "ana", line


def read_by_players(reply):
    seen = [each for each in reply.messages if each.room in ("main", *PLAYERS)]
    return [(each.room, each._post.spans, each.buttons, each.file) for each in seen]


def first_difference(monkeypatch, share):
    with Table() as one, Table() as other:
        games = [Game(table, facts, monkeypatch) for table, facts in zip((one, other), FACTS, strict=True)]
        for number, (name, room, line) in enumerate(moves(Random(SEED * SHARES + share), share)):
            if not (isinstance(line, str) or games[0].buttons[name]):
                continue
            first, second = (game.play(number, name, room, line) for game in games)
            if read_by_players(first) != read_by_players(second):
                lines = (f"{each.text}\n{[m.buttons for m in each.messages]}".splitlines() for each in (first, second))
                return "\n".join([f"{name}@{room}> {line}", *unified_diff(*lines, n=1, lineterm="")])
        told = [game.people["marta"].say("/historial 50", room="marta").text for game in games]
        assert told[0] != told[1], "the games must differ for their Narrador"
    return None


@pytest.mark.parametrize("share", range(SHARES))
def test_players_read_the_same_whatever_is_hidden(monkeypatch, share):
    difference = first_difference(monkeypatch, share)
    assert not difference, difference


@pytest.mark.parametrize(
    ("target", "leak"),
    [
        (f"{Context.__module__}.Context.knows", lambda ctx, thing: True),
        ("senescal_resources._vessels.refer", lambda *_: False),
        ("senescal_v20.effects._records._knows", lambda ctx, effect: True),
        ("senescal_v20.story._entries.reads_secrets", lambda ctx: True),
        ("senescal._engine.scope.Scope.may_see", lambda *_: True),
    ],
    ids=["lists", "bites", "effects", "notebook", "history"],
)
def test_a_leak_is_noticed(monkeypatch, target, leak):
    monkeypatch.setattr(target, leak)
    assert any(first_difference(monkeypatch, share) for share in range(SHARES))
