"""`/crear`, walked by buttons and by typing."""

import json
import random
import re

import pytest

from senescal.testing import Table
from senescal_characters._create.progress import Progress
from senescal_characters._lore import BUILT_IN

NOT_ANSWERS = ("🎲", "↩️")


@pytest.fixture
def ana(table):
    return table.seat("Ana")


def tell(player, text):
    return player.say(text, room=player.name)


def spent(player):
    review = player.say("/ficha revisar").event("review")
    return review["freebies"], review["unspent"]


@pytest.mark.parametrize("clan", BUILT_IN.clans, ids=lambda clan: clan.name("en"))
def test_buttons_alone_make_a_legal_character(clan):
    chance = random.Random(clan.name("en"))
    with Table() as table:
        ana = table.seat("Ana")
        question, taps = ana.say("/crear").messages[-1], 0
        while "✅" not in question.buttons:
            assert len(question.buttons) <= 20
            offered = [label for emoji, label in question.buttons.items() if emoji not in NOT_ANSWERS]
            label = clan.names[0] if clan.names[0] in offered else chance.choice(offered)
            (question,), taps = ana.press(label, on=question).messages, taps + 1
        assert not ana.say("/ficha").ok
        assert ana.press("✅", on=question).text_in("main").endswith("como personaje de Ana.")
        sheet = ana.say("/ficha").event("sheet")["traits"]
        assert sum(sheet.get(key, 0) for key in clan.disciplines) >= 4
        assert spent(ana) == (15, 0)
        assert taps <= 40


def test_typed_answers_going_back_and_coming_back(ana):
    reply = ana.say("/crear")
    assert "en privado" in reply.text_in("main")
    assert "¿Cómo se llama?" in reply.text_in("Ana")
    assert not tell(ana, "todos").ok
    tell(ana, "Aldonza de Toro.")
    assert "«Hobbit»" in tell(ana, "Hobbit").text
    tell(ana, "ventrue")
    tell(ana, "atrás")
    for answer in ("Seguidores de Set", "camino del pecado", "Visionaria", "3", "dexterity", "astu", "técnicas"):
        assert tell(ana, answer).ok, answer
    assert not tell(ana, "Sigilo, Volar").ok
    assert "Al final" in tell(ana, "Sigilo 2").text
    tell(ana, "Sigilo, armas cc y arquería")
    assert "✓ Sigilo 3, Pelea con Armas 3, Tiro con Arco 3" in tell(ana, "/crear").text
    sheet = tell(ana, "al azar").text
    for wanted in ("Aldonza de Toro", "Setita", "Pecado", "Visionaria", "Protector", "Instinto", "Sigilo 3"):
        assert wanted in sheet
    assert "Te faltan 2 puntos" in tell(ana, "Conducir 1").text
    assert "Conducir 3" in tell(ana, "Conducir 3, Sigilo 0").text
    assert tell(ana, "sí").ok
    assert spent(ana) == (15, 0)


def test_a_name_taken_meanwhile_loses_nothing_and_undo_brings_back_the_last_step(table, ana):
    tell(ana, "/crear Yodok")
    tell(ana, "/crear al azar")
    table.seat("Beto").say("/ficha nueva Yodok: Fuerza 2")
    assert "nombre Aldonza" in ana.press("✅", room="Ana").text
    tell(ana, "nombre Sancho")
    assert "Sancho" in ana.press("✅", room="Ana").text_in("main")
    assert "¿Entra así en juego?" in tell(ana, "/deshacer").text_in("Ana")
    assert not ana.say("/ficha Sancho").ok
    assert ana.press("✅", room="Ana").ok


def test_a_cancelled_character_is_gone(ana):
    tell(ana, "/crear Yodok")
    tell(ana, "cancelar")
    assert "¿Cómo se llama?" in tell(ana, "/crear").text


def test_an_english_table_is_asked_in_english(table, ana):
    table.seat("Marta", narrator=True).say("/language en")
    said = [
        tell(ana, answer) for answer in ("/create", "Agnes", "ventrue", "back", "Followers of Set", "road of kings")
    ]
    said += [tell(ana, answer) for answer in ("random", "confirm")]
    assert all(reply.ok for reply in said)
    assert "Road of Kings" in said[-2].text
    assert "Generation) joins the game, played by Ana" in said[-1].text_in("main")
    shown = " ".join(f"{each.text} {each.buttons}" for reply in said for each in reply.messages)
    assert not re.findall("[¿áéíóñ]|Fuerza|Camino|azar", shown.replace("Inés", ""))
    assert spent(ana) == (15, 0)


WALK = {
    "name": "Aldonza",
    "clan": "Tremere",
    "road": "Reyes",
    "nature": "Juez",
    "demeanor": "Galán",
    "attribute": "Fuerza, Astucia",
    "group": "Talentos",
    "talent": "Pelea, Alerta, Empatía, Atletismo, Liderazgo, Técnicas",
    "skill": "Sigilo, Comercio, Etiqueta, Equitación, Leyes, Enigmas",
    "discipline": "Auspex",
    "background": "Generación, Rebaño",
    "virtue": "Convicción",
    "rating": "7",
    "freebies": "al azar",
    "sheet": "",
}


def reach(player, step):
    reply = tell(player, "/crear")
    for answer in list(WALK.values())[: list(WALK).index(step)]:
        reply = tell(player, answer)
        assert reply.ok, answer
    return reply.messages[-1]


@pytest.mark.parametrize(
    ("step", "typed", "shown"),
    [
        ("name", "Se llama Inés", "🦇 Inés · Clan"),
        ("name", "Hola, me llamo Inés de Castro, gracias", "🦇 Inés de Castro · Clan"),
        ("name", "Her name is Agnes.", "🦇 Agnes · Clan"),
        ("name", "se llama El Cid", "🦇 El Cid · Clan"),
        ("name", "Rodri", "🦇 Rodri · Clan"),
        ("name", "A\u202ena", "🦇 Ana · Clan"),
        ("clan", "Tremere, porfa", "Clan: Tremere"),
        ("clan", "quiero ser Brujah", "Clan: Brujah"),
        ("clan", "del clan tzim", "Clan: Tzimisce"),
        ("road", "el camino de los reyes", "Camino de los Reyes"),
        ("road", "the Road of Sin, please", "Camino del Pecado"),
        ("nature", "She is a Loner", "Naturaleza: Solitario"),
        ("nature", "Solitaria", "Naturaleza: Solitaria"),
        ("nature", "su naturaleza es Visionaria", "Naturaleza: Visionaria"),
        ("demeanor", "Lo\u202ebo", "Conducta: Lobo"),
        ("attribute", "Destreza 4", "✓ Destreza 4"),
        ("group", "I'll take Skills", "Técnicas: elige 5"),
        ("talent", "Pelea 3 y 3 puntos en Alerta", "✓ Pelea 3, Alerta 3"),
        ("talent", "1, 2, 3", "✓ Alerta 3, Atletismo 3, Consciencia 3"),
        ("discipline", "Dominate 2", "Dominación"),
        ("virtue", "self control 4", "¿Cuánto tiene"),
        ("rating", "Road of Kings 6", "Camino de los Reyes 6"),
        ("rating", "camino 2", "Camino de los Reyes 2"),
        ("rating", "camino 6", "Camino de los Reyes 6"),
        ("freebies", "Pelea 4", "quedan: 13"),
        ("freebies", "Medicina, Celerity 1, Coraje", "✓ Medicina 1, Celeridad 1, Coraje 4"),
        ("sheet", "Notas: nunca da las gracias", "nunca da las gracias"),
        ("sheet", "Se llama Ana", "📜 Ana ·"),
        ("sheet", "nombre A\u202ena", "📜 Ana ·"),
        ("sheet", "Concepto mon\u202eja", "Concepto: monja"),
        ("sheet", "Notas: ¿quién es su sire?", "¿quién es su sire?"),
    ],
)
def test_an_answer_may_be_a_sentence_in_either_language(ana, step, typed, shown):
    reach(ana, step)
    reply = tell(ana, typed)
    assert reply.ok
    assert "💡" not in reply.text
    assert shown in reply.text + tell(ana, "al azar").text


def test_an_english_table_takes_spanish_answers(table, ana):
    table.seat("Marta", narrator=True).say("/language en")
    reach(ana, "group")
    assert "Skills: pick 5" in tell(ana, "Técnicas").text
    assert "Nature: Judge" in tell(ana, "random").text


@pytest.mark.parametrize(
    ("step", "typed", "said"),
    [
        ("clan", "quiero ser HÓBBIT", "«HÓBBIT»"),
        ("clan", "no quiero Brujah", "«no»"),
        ("clan", "Brujah o Tremere", "«o»"),
        ("clan", "Brujah, Tremere", "«Tremere»"),
        ("clan", "Brujah 3", "«3»"),
        ("clan", "pues", "«pues»"),
        ("road", "Reyes, eso mismo", "«eso»"),
        ("talent", "Pelea 4", "deja Pelea en 3, así que «4»"),
        ("talent", "Pelea, 3", "«3»"),
        ("talent", "3 puntos", "«3 puntos»"),
        ("skill", "Pelea", "«Pelea»"),
        ("skill", "Armas de Fuego", "«Armas de Fuego»"),
        ("discipline", "Dominate 3", "deja Dominate en 2, así que «3»"),
        ("rating", "Reyes 11", "«11»"),
        ("freebies", "Auspex, Potencia, Fuerza", "No puedes subir «Fuerza»"),
        ("freebies", "Auspex, Potencia, Mentor, Pelea", "Sobra «Pelea»"),
    ],
)
def test_a_word_without_a_place_is_quoted_and_changes_nothing(ana, step, typed, said):
    question = reach(ana, step)
    reply = tell(ana, typed)
    assert not reply.ok
    assert said in reply.text
    assert ana.press("↩️", on=question).ok


@pytest.mark.parametrize("step", WALK)
def test_a_question_gets_help_and_is_asked_again(ana, step):
    question = reach(ana, step)
    for typed in ("¿qué es la naturaleza?", "what is a clan", "no sé", "ayuda", "Brujah?"):
        (again,) = tell(ana, typed).messages
        assert again.text.startswith("💡")
        assert again.text.endswith(question.text)
        assert again.buttons == question.buttons


@pytest.mark.parametrize(
    ("step", "typed", "shown"),
    [
        ("name", "Hola", "📜 Hola"),
        ("name", "María de las Gracias", "📜 María de las Gracias"),
        ("name", "pues no lo sé todavía", "📜 pues no lo sé todavía"),
        ("name", "quiero un guerrero", "📜 quiero un guerrero"),
        ("name", "Brujah", "📜 Brujah"),
        ("name", "se llama inés", "📜 inés"),
        ("nature", "algo muy oscuro", "Naturaleza: algo muy oscuro"),
        ("nature", "Rebelfe", "Naturaleza: Rebelfe"),
        ("nature", "su conducta es Juez", "Naturaleza: su conducta es Juez"),
    ],
)
def test_doubtful_text_is_taken_only_once_confirmed(ana, step, typed, shown):
    question = reach(ana, step)
    tell(ana, typed)
    assert ana.press("❌", room="Ana").messages[-1].text == question.text
    tell(ana, typed)
    ana.press("✅", room="Ana")
    assert shown in tell(ana, "al azar").text


def test_free_points_offer_abilities(ana):
    question = reach(ana, "freebies")
    assert len(question.buttons) == 20
    assert "quedan: 13" in ana.press("Pelea 4", on=question).text


def test_answers_stored_by_the_first_release_go_on(ana, monkeypatch):
    # That release ended the free points here with 4 left, and an edit follows.
    answers = """Inés tremere kings Juez Galán strength wits talents brawl alertness empathy athletics leadership skills
        stealth commerce etiquette ride law enigmas auspex generation herd conviction 7
        generation herd herd herd willpower willpower willpower"""
    memo = json.dumps([*([each] for each in answers.split()), ["Medicina 1"]])
    with monkeypatch.context() as patch:
        patch.setattr(Progress, "memo", memo)
        tell(ana, "/crear")
    sheet = tell(ana, "/crear").text
    for wanted in ("📜 Inés", "Rebaño 5", "FdV 10/10", "Medicina 1", "2 gratuitos"):
        assert wanted in sheet


def test_the_usual_road_rating_comes_first_and_a_number_that_may_be_a_choice_is_confirmed(ana):
    assert next(iter(reach(ana, "rating").buttons.values())) == "Reyes 7"
    assert tell(ana, "2").text == "¿Querías decir Reyes 2?"
    tell(ana, "sí")
    assert "Camino de los Reyes 2" in tell(ana, "al azar").text
