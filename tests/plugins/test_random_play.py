"""Several people give random commands, legal and not, and every promise of the referee is checked after each."""

import random
import re

import pytest

from senescal_characters import Character
from senescal_combat._fight import Fight
from senescal_v20.effects._rules import Effects

STEPS = 350
CAST = {
    "ana": "/ficha nueva Yodok: Fue 3, Des 3, Res 3, Pelea 3, Taumaturgia 4, Presencia 3, Protean 2, Dominación 1, "
    "Celeridad 2, Potencia 1, Rebaño 2, Rituales: Umbral 2; generación 8, Humanidad 5, FdV 6",
    "beto": "/ficha nueva Arnaut: Des 3, Res 3, Fortaleza 3, Pelea con Armas 2, Armadura brunia, Arma espada, FdV 4",
    "cris": "/ficha nueva Isolda: ghoul, Vitae 5, Des 3, Res 4, Tiro con Arco 3, Arma arco, Salud 12, FdV 3",
    "marta": "/pnj 2 Lobo: mortal, Destreza 3, Pelea 2, Salud 12",
}
NAMES = ["Yodok", "Arnaut", "Isolda", "Lobo 1", "Lobo 2", "Nadie"]
OPTIONS = [
    *("defensa_por_defecto mejor", "defensa_por_defecto no", "defensas menguantes", "acciones_multiples libres"),
    *("apresurar gratis", "contundente antes", "tope_sangre estricto", "dieces repiten", "pnj abiertos"),
    *("celeridad v20", "bloqueo realista", "mordisco presa", "fuego siempre"),
    *("seguir narrador", "fichas aprobadas", "fichas libres", "agravado reposo"),
]
ANYONES = """
    atacar {name}; atacar {name} con daga fdv; cargar {name} esp; esquivar; bloquear; parar; encajar; pasar; correr;
    accion destreza; mover; acciones {n}; acciones 2; retrasar {n}; retrasar 1; seguir {name}; interrumpir;
    interrumpir no; apresurar; contraatacar; preparar arco; preparar taumaturgia {n}; reaccionar {name};
    reaccionar no; defensa mejor; defensa no; iniciativa; orden; sangre -{n}; fdv -{n}; curar {n}; aumentar fuerza;
    disciplina taumaturgia {n}; mascarada; beber {n} de {name}; beber de vaca; alimentar {name} {n}; abrazar {name};
    despertar; t destreza fdv; secreta 3 fdv; ficha generación 1{n}; ficha FdV {n}; ficha Salud 1{n}; ficha mortal;
    ficha vampiro; humanidad tirar; estado {name};
    t fuerza contra {name}; accion fuerza contra {name} destreza; resistir; resistir no; resistir siempre; tarea Puerta;
    apoyar {name} fuerza; t 2x destreza; efecto Furia: +{n} dados, una tirada; efecto quitar Furia; levantarse;
    agarrar {name}; zafarse; soltar; morder {name}; derribar {name} flanco; desarmar {name}; recoger; estacar {name};
    atacar {name} a la cabeza; frenesi; rotschreck hoguera; cazar; celeridad; potencia; aguantar;
    poder taumaturgia {n} sobre {name}; poder presencia {n} sobre {name}; poder protean 2; preparar poder Orden;
    huir; esquivar todo; beber del rebaño; ritual Umbral; ritual aprender Velo {n}; px subir Senda del Fuego;
    humanidad {n} # duda; humanidad aceptar; ficha Fuerza {n}
"""
NARRATORS = """
    siguiente; siguiente; combate {name}; combate todos, Lobo 1, Lobo 2; combate fin; retirar {name};
    iniciativa {name} 9; iniciativa {name} {n}; daño {name} {n} letal; daño {name} 9 contundente;
    salud {name} -9 letal; salud {name} -9 contundente; salud {name} +{n} agravado; salud {name} revivir;
    torpor {name}; torpor {name} fin; sangre {name} +{n}; fdv {name} +{n}; trama; noche; escena fin; regla {option};
    aviso 1h; ficha borrar {name}; pnj Lobo 2: Destreza 3; tarea nueva Puerta: 3, fuerza; corregir d8; calmar {name};
    efecto {name} aturdido; efecto {name} Veneno: {n} letal por turno, 2 turnos; efecto {name} cegado;
    efecto {name} quitar todo; daño {name} hoguera; pedir todos rotschreck; lazos {name} a Yodok 2;
    interludio {n} meses; noche +31; px {name} +9; como Yodok diablerie {name}; humanidad {name} {n} # culpa;
    humanidad {name} objetar; humanidad {name} tirar; ficha aprobar {name}; como los lobos atacar {name};
    efecto {name} sorprendido
"""


class Game:
    def __init__(self, table, seed):
        self.table, self.chance = table, random.Random(seed)
        self.people = {name: table.seat(name, narrator=name == "marta") for name in CAST}
        self.narrator, self.buttons, self.forced = self.people["marta"], None, False
        self.forces = seed % 3 == 0
        for name, line in CAST.items():
            self.people[name].say(line)

    def stored(self):
        """All but the seats and the journal's count, which no undo touches."""
        kept = ("core.Table", "core.Member", "core.Handle", "core.Count", "@")
        fields = self.records().document.fields.items()
        # Any command ends the wait for `/1`, and no undo brings it back.
        return {name: re.sub(r'"passed_over":\w+', "", text) for name, text in fields if not name.startswith(kept)}

    def records(self):
        return self.table._local.records()

    def fight(self):
        return self.records().find(Fight, "main")

    def move(self):
        chance, fight = self.chance, self.fight()
        self.table.dice(*(chance.randint(1, 10) for _ in range(200)))
        if not fight and chance.random() < 0.4:
            return "/combate", self.narrator.say("/combate todos, Lobo 1")
        player = chance.choice(list(self.people.values()))
        if fight and (waited := fight.awaiting or fight.acting) and chance.random() < 0.5:
            owner = self.records().get(Character, chance.choice(waited)).name
            player = next((self.people[name] for name, line in CAST.items() if owner in line), self.narrator)
        if self.buttons and chance.random() < 0.3:
            emoji = chance.choice(list(self.buttons.buttons))
            return emoji, player.press(emoji, on=self.buttons)
        narrates = 0.6 if player is self.narrator else 0.03
        line = self.line(NARRATORS if chance.random() < narrates else ANYONES)
        if player is self.narrator and chance.random() < 0.3:
            line = f"/como {chance.choice(NAMES)} {self.line(ANYONES)}"
        if self.forces and chance.random() < 0.15:
            line, self.forced = f"{line} forzar", True
        return line, player.say(line)

    def line(self, lines):
        chance = self.chance
        template = chance.choice(lines.split(";")).strip()
        return "/" + template.format(name=chance.choice(NAMES), n=chance.randint(0, 5), option=chance.choice(OPTIONS))


@pytest.mark.parametrize("seed", range(9))
def test_random_play_keeps_every_promise(table, seed):
    game, accepted = Game(table, seed), 0
    for _ in range(STEPS):
        before, fight = game.stored(), game.fight()
        line, reply = game.move()
        game.buttons = next((each for each in reply.messages if each.buttons), game.buttons)
        check_ranges(game)
        check_order(game)
        if not reply.ok:
            assert reply.text or line[0] != "/", line
            assert without_buttons(game.stored()) == without_buttons(before), line
            continue
        accepted += 1
        if line == "/siguiente" and fight.floor:
            assert progress(game.fight()) != progress(fight)
        if game.stored() != before and game.chance.random() < 0.15:
            assert game.narrator.say("/deshacer").ok, line
            assert game.stored() == before, line
    assert accepted > STEPS / 6


def without_buttons(stored):
    """A refusal may offer what to choose instead."""
    return {name: text for name, text in stored.items() if not name.startswith("core.Offer")}


def check_ranges(game):
    for each in game.records().every(Character).values():
        assert 0 <= each.blood <= each.blood_pool
        assert 0 <= each.vitae <= 10
        assert 0 <= each.willpower <= each.dots("willpower")
        assert min(each.bashing, each.lethal, each.aggravated) >= 0
        assert each.wounds <= each.boxes


def check_order(game):
    fight, cast = game.fight(), game.records().every(Character)
    assert {key for key, each in cast.items() if each.in_combat} == set(fight.present if fight else ())
    if not fight:
        return
    assert set(fight.acting + fight.awaiting) <= set(fight.present)
    if any(cast[key].condition in ("ok", "needs_care") and not staked(game, key) for key in fight.present):
        assert fight.acting or fight.awaiting
    for key, fighter in fight.fighters.items():
        assert fighter.value >= 0
        assert game.forced or fighter.turn.taken <= fighter.turn.declared + cast[key].dots("celerity")


def staked(game, key):
    return any(each.parts.cannot_act for each in game.records().get(Effects, key).active)


def progress(fight):
    return fight.turn, fight.phase, len(fight.pending), [each.turn.taken for each in fight.fighters.values()]


@pytest.mark.parametrize("seed", range(4))
def test_next_alone_brings_any_fight_to_its_next_turn(table, seed):
    game = Game(table, 100 + seed)
    for _ in range(25):
        for _ in range(8):
            game.move()
        if (fight := game.fight()) and fight.floor:
            owed = sum(each.actions_left for each in fight.present.values()) + len(fight.pending)
            for _ in range(owed):
                game.narrator.say("/siguiente")
            assert game.fight().turn > fight.turn or not game.fight().floor
