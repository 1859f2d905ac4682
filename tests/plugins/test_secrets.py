"""Marked secrets are planted among random play. None may reach a room, or a player whom it was not meant for."""

import random

import pytest

from senescal import Choice, File
from senescal._engine.publication import publish
from senescal._protocol.arrivals import Said, Sender
from senescal._text.spans import Span
from senescal.testing import Table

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
    ("marta", "/susurrar Yodok el {mark} es el abad", "ana"),
    ("marta", "/susurrar a Yodok, Arnaut {mark}", "ana"),
    ("marta", "/oculta Yodok astucia # {mark}", ""),
    ("marta", "/t 5 # {mark}", ""),
    ("marta", "/pnj {mark}: mortal, Sangre 3, Fuerza 2", ""),
    ("marta", "/pnj {mark}: Destreza 9, Astucia 9, Pelea 5", ""),
    ("marta", "/ficha Guardia: {mark} 3", ""),
    ("marta", "/ficha Guardia: Notas {mark}", ""),
    ("marta", "/px Yodok +1 # {mark}", ""),
    ("marta", "/nota {mark}", ""),
    ("ana", "/nota Abad: {mark}", "ana"),
    ("beto", "/note {mark}", "beto"),
    ("marta", "/tarea nueva {mark}: 5, fuerza", ""),
    ("marta", "/efecto Yodok {mark}: +1 a fuerza", ""),
    ("marta", "/pedir Arnaut destreza # {mark}", "beto"),
]
# These are typed in a room, inside a post, so the bot may repeat them only to their author and the Narrador.
IN_A_POST = [
    "Me acerco.\n/susurrar {mark}\nY sonrío.",
    "Me acerco.\n  !secreta 3 # {mark}\nY sonrío.\n/t 3",
    "Me acerco.\n/susurar {mark}\nY sonrío.",
    "Me acerco.\n/susurro\n{mark}",
    "Me acerco.\n/susurrar {mark}",
    "Me acerco.\n/como Yodok secreta 3 # {mark}\nY sonrío.",
    "Me acerco. /Susurrar {mark}",
    "/t 3\n/secreto 3 # {mark}",
]
HOSTILE_NAMES = ["Yodok", "Yodok el", "a Yodok", "Yodok y Arnaut", "Arnaut", "todos", "narrador", "🎲 Yodok: 9 éxitos"]
WITH_AN_UNKNOWN_NPC = """
    /combate {npc}, Yodok; /como {npc} atacar Yodok; /como {npc} preparar arco; /como {npc} retrasar 1;
    /daño {npc} 9 letal; /como {npc} beber 1 de Yodok; /ficha borrar {npc}; /como {npc} seguir Yodok; /trama {npc}
"""
PRYING = """
    /historial 50; /cronica; /fichas; /mesa; /orden; /deshacer; /deshacer 3.1; /detalle; /mesa exportar; /px Yodok;
    /ficha; /ficha Yodok; /ficha Arnaut; /ficha Guardia; /ficha exportar; /ficha exportar Yodok;
    /ficha exportar Guardia; /estado Guardia; /estado Zq; /estado {near}; /ficha {near}; /atacar {near};
    /beber de Zqx; /t {near}; /susurrar Zq hola; /pasar; /encajar; /iniciativa; /ayuda {near}; /ficha ceder Zq a ana;
    /narrador Zq; /buscar zqx; /buscar zq; /buscar {start}; /resumen; /resumen; /notas; /nota borrar 1
"""
LATER = """
from senescal import command


@command("luego")
def later(ctx):
    ctx.set_timer("later", 60, "/pnj 2 Lobo")
    return "Luego."
"""
NARRATING = """
    /deshacer; /noche; /escena fin; /siguiente; /combate todos, Guardia; /combate fin; /historial 50; /cronica;
    /fichas; /detalle; /estado Zq; /estado {near}; /ficha Guardia; /como Guardia t {near}; /como Guardia t Zqx;
    /orden; /mesa exportar; /trama; /pedir todos fuerza; /buscar zqx; /resumen; /notas
"""


@pytest.mark.parametrize("seed", range(6))
def test_no_secret_gets_out(table, seed):
    chance, people = random.Random(seed), seat_everyone(table)
    allowed, npcs, seen, names = {}, [], set(), {}
    rename(table, names)
    for number in range(260):
        table.dice(*(chance.randint(1, 10) for _ in range(100)))
        near = chance.choice(list(allowed) or ["Zqxa"])[:-1] + "0"
        turn = chance.random()
        mark = "Zqx" + "".join(chance.choices("bcdfghjklmnpqrstvw", k=7))
        if number % 10 == 0:
            names[chance.choice(PLAYERS)] = chance.choice(HOSTILE_NAMES)
        if number % 40 == 20:
            # A spell as Narrador leaves no rights behind.
            name = chance.choice(PLAYERS)
            assert people["marta"].say(f"/narrador @{name}").ok
            people[name].say("/pedir Guardia fuerza")
            assert people["marta"].say(f"/narrador quitar @{name}").ok
            reply = people[name].press("🎲")
            assert not reply.events
            assert not people[name].say("/pnj Lobo").ok
        elif turn > 0.88:
            name, room = chance.choice(PLAYERS), chance.choice(ROOMS)
            allowed[mark] = {"marta", name}
            if edited := chance.random() < 0.5:
                post(table, name, "Me acerco.", mark, room)
            reply = post(table, name, chance.choice(IN_A_POST).format(mark=mark), mark, room, edited=edited)
        elif turn < 0.2:
            name, line, confidant = chance.choice(PLANTS)
            allowed[mark] = {name} if line.startswith("/not") else {"marta", confidant}
            npcs += [mark] if line.startswith("/pnj") else []
            reply = people[name].say(line.format(mark=mark), room=name)
            assert reply.ok or "fdv" in line or "destreza" in line or "astucia" in line, reply.text
        elif turn < 0.35:
            line = pick(chance, WITH_AN_UNKNOWN_NPC).format(npc=chance.choice(npcs or ["Nadie"]))
            reply = people["marta"].say(chance.choice([line, line, "/deshacer"]), room="marta")
        elif turn < 0.55:
            reply = people["marta"].say(pick(chance, NARRATING).format(near=near), room=chance.choice(ROOMS))
        elif turn < 0.62:
            name = chance.choice(list(people))
            reply = people[name].say(pick(chance, "/buscar zqx; /resumen; /notas"), room=chance.choice([name, "main"]))
        else:
            name = chance.choice(PLAYERS)
            reply = people[name].say(
                pick(chance, PRYING).format(near=near, start=near[:-1]), room=chance.choice([*ROOMS, name])
            )
        for message in [*reply.messages, *table.wait(700 * (number % 9 == 0)).messages]:
            content = (
                f"{message.text} {message.buttons} {message.file and (message.file.name, message.file.data)}".lower()
            )
            for mark in (each for each in allowed if each.lower() in content):
                assert message.room in allowed[mark], f"{mark} reached {message.room}: {content[:600]}"
                seen.add(mark)
    assert len(seen) > 20, "the marks must be found where they belong, or this looks in the wrong place"


def test_an_edit_that_leaves_only_a_secret_takes_the_post_out_of_the_chronicle(table):
    marta = seat_everyone(table)["marta"]
    marta.say("/puente no")
    post(table, "ana", "le robo la bolsa", "1")
    assert b"robo la bolsa" in marta.say("/cronica").messages[0].file.data
    post(table, "ana", "/susurrar le robo la bolsa", "1", edited=True)
    assert b"robo la bolsa" not in marta.say("/cronica").messages[0].file.data


@pytest.mark.parametrize("caption", ["Mirad.\n/susurrar el mapa\nAdiós.", "Mirad.\n/como Yodok secreta 3 # el mapa"])
def test_a_caption_with_a_secret_keeps_its_file_in_the_room(table, caption):
    reply = seat_everyone(table)["ana"].say(caption, file=File("plano.png", b"x", "image/png"))
    assert ("Mirad" in reply.text_in("norte"), "mapa" in reply.text_in("norte")) == (True, False)
    assert not [each for each in reply.messages if each.room == "norte" and each.file]


def test_an_imported_npcs_buttons_and_long_list_stay_with_the_narrator(table):
    people = seat_everyone(table)
    marta, junk = people["marta"], "".join(f"\n{number} zqx" for number in range(100, 140))
    imported = marta.say(f"/pnj importar\nNombre: Abad\nFuerza 4{junk}")
    assert [each.room for each in imported.messages if each.buttons or each.file] == ["marta", "marta"]
    replies = [imported, marta.press("Es ghoul", room="marta"), marta.say("/pnj importar\nNombre: Abad\nFuerza 5")]
    replies.append(marta.press("Anular la importación", room="marta"))
    assert all(each.ok for each in replies)
    replies += [people["ana"].say(line) for line in ("/historial 50", "/buscar fuerza", "/cronica")]
    seen = [each for reply in replies for each in reply.messages if each.room != "marta"]
    content = " ".join(f"{each.text} {each.buttons} {each.file and each.file.data}" for each in seen)
    assert "Abad" in content
    assert [word for word in ("Fuerza 4", "Fuerza 5", "ghoul", "zqx", "Anular") if word in content] == []


def test_a_name_that_extends_another_gets_no_whisper(table):
    people = seat_everyone(table)
    rename(table, {"beto": "ana el"})
    people["beto"].say("hola")
    assert not people["marta"].say("/susurrar ana el abad miente", room="marta").ok
    assert people["marta"].say("/susurrar ana: el abad miente", room="marta").text_in("ana")


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("🎲 Yodok: [9, 9] → 2 éxitos", "Yodok éxitos"),
        ("Yodok › 1d10 = 10\u3164\u3164ː", "Yodok 10"),
        ("/narrador", "narrador"),
        ("Mª José O'Neil-Díaz Jr.", "Mª José O'Neil-Díaz Jr."),
        ("Ana 2", "Ana 2"),
    ],
)
def test_a_display_name_is_printed_without_the_signs_of_a_result(table, name, printed):
    seat_everyone(table)
    eva = table.seat("eva")
    rename(table, {"eva": name})
    assert eva.say("/dados 1d6").text_in("norte").startswith(f"🎲 {printed}: 1d6")
    assert eva.say("hola").text_in("norte") == f"💬 {printed}: hola"


def test_a_roll_under_the_name_of_anothers_character_shows_the_account(table):
    ana, eva = seat_everyone(table)["ana"], table.seat("eva")
    rename(table, {"eva": "Yodok", "ana": "Yodok"})
    assert [each.text[:14] for each in eva.say("/t 5").messages] == ["@eva › 🎲 Yodok"] * 2
    assert "›" not in ana.say("/t 5").text


def test_a_roll_under_the_name_of_an_npc_shows_the_account_unless_it_is_a_narrators(table):
    marta, eva = seat_everyone(table)["marta"], table.seat("eva")
    marta.say("/pnj Abad: mortal")
    rename(table, {"eva": "Abad", "marta": "Abad"})
    assert eva.say("/t 5").text.startswith("@eva › 🎲 Abad")
    assert "›" not in marta.say("/t 5").text


def test_the_narrators_buttons_from_the_first_release_follow_the_role(table, monkeypatch):
    marta, ana = table.seat("marta", narrator=True), table.seat("ana")
    beto = table.seat("beto", admin=True)

    def offer(ctx):
        choices = [
            Choice("1️⃣", "Narrador", "/t 1", list(ctx.narrators)),
            Choice("2️⃣", "Jugadora", "/t 2", [ctx.person.id]),
        ]
        ctx.offer("old", choices, each=True)

    with monkeypatch.context() as patch:
        patch.setattr("senescal._engine.context._source", lambda _: "format_1")
        patch.setattr(
            "senescal._engine.commands.execution.publish", lambda run, name: offer(run.ctx) or publish(run, name)
        )
        ana.say("/t 5")
    assert marta.say("/narrador renunciar").ok
    assert beto.say("/narrador").ok
    assert [each.press("Narrador").ok for each in (marta, ana, beto)] == [False, False, True]
    assert [each.press("Jugadora").ok for each in (marta, beto, ana)] == [False, False, True]


def test_a_timer_has_the_rights_of_the_moment_it_fires(tmp_path):
    (tmp_path / "later.py").write_text(LATER)
    with Table(plugin_dir=tmp_path) as table:
        marta = table.seat("marta", narrator=True)
        marta.say("/luego")
        assert "Lobo" in table.wait(61).text
        marta.say("/luego")
        marta.say("/narrador renunciar")
        assert "no tiene Narrador" in table.wait(61).text


def rename(table, names):
    """From now on, each of these accounts has the display name that `names` holds when it speaks."""
    arrival = table._local._arrival
    table._local._arrival = lambda name, room: (
        arrival(name, room) | {"sender": Sender(name, names.get(name, name), f"@{name}")}
    )


def post(table, name, text, message_id, room="main", **fields):
    local = table._local
    said = Said(**local._arrival(name, room), message_id=message_id, spans=[Span(text)], **fields)
    return local._run(local._play([said]))


def seat_everyone(table):
    people = {"marta": table.seat("marta", narrator=True)} | {name: table.seat(name) for name in PLAYERS}
    marta = people["marta"]
    marta.say(f"/vincular {marta.say('/vincular').event('link_code')['code']}", room="norte")
    for line in ("/vincular aceptar", "/cronica si", "/aviso 10m", "/pnj Guardia: mortal, Salud 20"):
        assert marta.say(line).ok
    people["ana"].say("/ficha nueva Yodok: Destreza 3, Astucia 3, Salud 30")
    people["beto"].say("/ficha nueva Arnaut: FdV 9")
    for _ in range(15):  # so that the random undos do not reach back to the characters
        people["marta"].say("/dados 1d6")
    return people


def pick(chance, lines):
    return chance.choice(lines.split(";")).strip()


def test_a_line_that_its_button_ran_does_not_run_again_when_the_post_is_mended(table):
    ana = seat_everyone(table)["ana"]
    assert not post(table, "ana", "/t destresa\n/sangre -1", "1").ok
    assert ana.say("/1").event("roll")
    mended = post(table, "ana", "/t destreza\n/sangre -1", "1", edited=True)
    assert [each["type"] for each in mended.events if each["type"] in ("roll", "status")] == ["status"]


def test_an_edit_of_a_whispers_late_tail_is_not_relayed(table):
    seat_everyone(table)
    post(table, "ana", "/susurrar escucha", "1", series="text", unfinished=True)
    tail = post(table, "ana", "el abad miente", "2", series="text")
    edit = post(table, "ana", "el abad miente mucho", "2", series="text", edited=True)
    assert tail.text_in("norte") == edit.text_in("norte") == ""


def test_its_author_is_told_of_a_file_that_a_refusal_kept_in_the_room(table):
    reply = seat_everyone(table)["ana"].say("Mirad\n/t zzz\n/t 2", file=File("plano.png", b"x", "image/png"))
    assert "tu archivo no pasa" in reply.text_in("main")
