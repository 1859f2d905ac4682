"""Buttons, nested commands and hooks, as a plugin uses them."""

import pytest

from senescal.testing import Table
from tests.support.dropins import drop_in

SOURCE = """
@command("eco")
def echo(ctx): return ctx.text

@command("pasos")
def steps(ctx):
    for step in ctx.text.split():
        if step.isdigit():
            ctx.offer(step, [Choice(step, f"b{step}", f"/eco pulsado {step}", [ctx.person.id])])
        elif step[0] == "-":
            ctx.offer(step[1:], [])
        else:
            ctx.say(step)

@command("muchas")
async def many(ctx):
    for line in ["/eco dentro"] * 7 + ["/regla nada de nada"] * 7:
        try:
            await ctx.run(line)
        except Refusal as refusal:
            last = ctx.plain(refusal.text)
    return [ctx.text, " ", last]

@hookspec
def senescal_omen(ctx): ...

@hookspec(firstresult=True)
def senescal_first_omen(ctx): ...

@hookimpl(specname="senescal_omen")
def crow(): return "cuervo"

@hookimpl(specname="senescal_first_omen")
def owl(): return "búho"

@command("presagios")
def omens(ctx): return repr((ctx.call_hook(senescal_omen), ctx.call_hook(senescal_first_omen)))
"""


@pytest.fixture
def table(tmp_path):
    with Table(plugin_dir=drop_in(tmp_path, sample=SOURCE)) as table:
        yield table


@pytest.mark.parametrize(
    ("steps", "shown"),
    [
        ("a 1 b 2", [("a", "1"), ("b", "2")]),
        ("1 a 2 b", [("a", "1"), ("b", "2")]),
        ("a b 1 2", [("a\nb", "1"), ("Elige:", "2")]),
        ("1 2 a", [("a", "1"), ("Elige:", "2")]),
        ("a 1 b 1", [("a\nb", "1")]),
        ("a 1 2 -1 b", [("a\nb", "2")]),
    ],
)
def test_every_offer_that_stands_is_shown_and_works(table, steps, shown):
    ana = table.seat("ana")
    assert [(each.text, *each.buttons) for each in ana.say(f"/pasos {steps}").messages] == shown
    assert all(ana.press(button).text == f"pulsado {button}" for _, button in shown)


def test_a_press_that_does_not_count_is_not_ok(table):
    ana, beto = table.seat("ana"), table.seat("beto")
    ana.say("/pasos a 1")
    assert [each.press("1").ok for each in (beto, ana, ana)] == [False, True, False]


def test_running_commands_leaves_the_text_and_the_depth_as_they_were(table):
    assert "\nfuera No entiendo" in table.seat("marta", narrator=True).say("/muchas fuera").text


def test_a_hook_call_returns_the_answers(table):
    assert table.seat("ana").say("/presagios").text == "(['cuervo'], 'búho')"
