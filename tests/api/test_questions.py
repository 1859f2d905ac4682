"""A plugin asks one person in private, who answers by a button or by typing."""

import pytest

from senescal.testing import Table

PLUGIN = """
from senescal import Choice, Refusal, command

@command("lema", "motto")
def motto(ctx):
    ctx.ask("mottos", "Motto?", [Choice("🤐", "Sílence", "/keepmotto hush")], typed="/keepmotto")

@command("guardarlema", "keepmotto", hidden=True, takes="prose")
def keep_motto(ctx):
    if ctx.text == "bad":
        raise Refusal("Not that.")
    memo = f"{ctx.memo('mottos')}[{ctx.text}]"
    if ctx.text == "end":
        ctx.ask("mottos", memo)
    else:
        ctx.ask("mottos", memo, [Choice("🤐", "More", "/keepmotto more")], typed="/keepmotto", memo=memo)
"""


@pytest.fixture
def ana(tmp_path):
    (tmp_path / "mottos.py").write_text(PLUGIN)
    with Table(plugin_dir=tmp_path) as table:
        yield table.seat("Ana")


def test_a_press_edits_the_question_and_typing_brings_a_new_one(ana):
    (asked,) = ana.say("/lema").messages
    (edited,) = ana.press("🤐", room="Ana").messages
    assert (asked.room, edited._id, edited.text, edited.buttons) == ("Ana", asked._id, "[hush]", {"🤐": "More"})
    assert not ana.press("🤐", on=asked).ok
    assert not ana.say("said in the room").messages
    assert not ana.say("bad", room="Ana").ok
    (anew,) = ana.say("a # b forzar", room="Ana").messages
    assert (anew.text, anew._id == asked._id) == ("[hush][a # b forzar]", False)
    assert not ana.say("/deshacer", room="Ana").ok


def test_a_label_can_be_typed_and_a_closed_question_takes_no_more(ana):
    ana.say("/lema")
    assert ana.say("silence.", room="Ana").text == "[hush]"
    assert ana.say("end", room="Ana").text == "[hush][end]"
    assert "/ayuda" in ana.say("late", room="Ana").text


def test_the_answer_reaches_the_table_that_asked(ana):
    assert "/mesa usar" in ana.say("/lema", room="other").text_in("Ana")
    assert ana.say("there", room="Ana").text == "[there]"
