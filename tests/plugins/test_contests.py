"""What the contests' scenarios cannot show: secret buttons, limits, and amending over many throws."""

from random import Random

import pytest

from senescal.testing import Table

DOORS = """
from senescal import Choice, command

@command("puerta")
def door(ctx):
    "Opens a door."
    choices = [Choice("🚪", "Cripta", "/puerta cripta")]
    if not ctx.text:
        ctx.ask_to_choose("¿Cuál?", choices)
    ctx.say(f"Abres: {ctx.text}")
    ctx.offer("doors", choices)
"""


@pytest.mark.parametrize("line", ["/secreta puerta", "/secreta puerta torre"])
def test_a_secret_commands_buttons_stay_secret(tmp_path, line):
    (tmp_path / "doors.py").write_text(DOORS, "utf-8")
    with Table(plugin_dir=tmp_path) as table:
        table.seat("marta", narrator=True)
        ana = table.seat("ana")
        ana.say(line, room="ana")
        for _ in range(2):
            reply = ana.press("🚪", room="ana")
            assert "Abres: cripta" in reply.text_in("marta")
            assert not reply.text_in("main")


def test_amending_gives_what_the_same_dice_would_have_given(table):
    marta, random = table.seat("marta", narrator=True), Random(14)
    for _ in range(40):
        dice = [random.randint(1, 10) for _ in range(random.randint(1, 6))]
        pool = f"{len(dice)} {random.choice(['', 'esp'])} {random.choice(['', 'fdv'])}"
        first, second = random.sample(range(2, 11), 2)
        table.dice(*dice, *dice)
        wanted = marta.say(f"/t {pool} d{second}").event("roll")
        marta.say(f"/t {pool} d{first}")
        amended = marta.say(f"/corregir d{second}").event("roll")
        assert amended | {"id": ""} == wanted | {"id": "", "amends": True}


@pytest.mark.parametrize(
    ("text", "pools"),
    [
        ("3x 2", [2] * 3),
        ("2 × 4 d7", [4] * 2),
        ("2 5d10>=7", [5] * 2),
        ("3 + 5d10", [8]),
        ("5 7", [5]),
        ("5 vs. 7", [5]),
    ],
)
def test_only_a_count_repeats_a_roll(table, text, pools):
    events = table.seat("ana").say(f"/t {text}").events
    assert [each["pool"] for each in events if each["type"] == "roll"] == pools


def test_a_finished_task_does_not_count_against_the_limit():
    with Table(limits={"tasks": 1}) as table:
        marta = table.seat("marta", narrator=True)
        marta.say("/ficha nueva Yodok: Fuerza 1")
        marta.say("/tarea nueva Muro: 1, fuerza")
        assert not marta.say("/tarea nueva Foso: 1, fuerza").ok
        table.dice(8)
        assert marta.say("/tarea Muro").event("task")["done"]
        assert marta.say("/tarea nueva Foso: 1, fuerza").ok
