"""What a fight's buttons and tracker cost on a network where every event counts."""

import pytest

from senescal._delivery import pace
from senescal._delivery.batches import BOARD_PATIENCE_SECONDS
from senescal.adapter import Place, Rate, Unavailable, plain
from tests.core.delivery.scripted import Gate, ScriptedAdapter, until


@pytest.fixture
async def fight(bridge):
    """Ana plays both fighters, and it is Yodok's turn."""
    bridge.adapter.buttons_are_reactions = bridge.adapter.parts_messages = True
    await bridge.say("b", "hola")
    for line in ("/ficha nueva Yodok: Destreza 3", "/pnj Guardia: mortal", "/combate Yodok, Guardia"):
        await bridge.say("a", line)
    for line in ("/iniciativa Yodok 30", "/iniciativa Guardia 20"):
        await bridge.say("a", line)
    await bridge.settle()
    bridge.adapter.calls.clear()
    return bridge


def kinds(bridge):
    return [call.kind for call in bridge.adapter.calls if call.room == "b"]


def newest(bridge):
    return [(key, post) for key, (room, post) in bridge.adapter.messages.items() if room == "b"][-1]


async def test_with_sends_to_spare_a_call_is_apart_and_a_reaction_runs_its_button_once(fight):
    await fight.say("a", "/pasar")
    await fight.settle()
    assert kinds(fight) == ["send", "send", "edit", "react", "react"]
    assert not [post for room, post in fight.adapter.messages.values() if room == "c" and post.buttons]
    call, post = newest(fight)
    assert (plain(post.spans).startswith("Turno 1: Yodok › Guardia\n"), post.awaits) == (True, ["ana"])
    for emoji in ("⏭️", "⏭️", "1️⃣", "👍"):
        await fight.press("b", call, emoji)
        await fight.settle()
    assert sum("Guardia pasa" in line for line in fight.adapter.lines("b")) == 1
    assert fight.adapter.lines("b").count("⛔ Ana: Esa opción ya no sirve.") == 1


async def test_a_backlog_is_one_message_with_the_last_buttons(fight):
    gate = fight.adapter.before = Gate("b")
    await fight.say("a", "/pasar")
    await until(lambda: gate.held)
    for _ in range(5):
        await fight.say("a", "/pasar")
    gate.open()
    await fight.settle()
    assert kinds(fight).count("send") == 2
    assert "Turno 4: Yodok › Guardia\nLe toca a Yodok" in plain(newest(fight)[1].spans)


async def test_with_no_sends_to_spare_a_step_is_one_message(fight, monkeypatch):
    monkeypatch.setattr(pace.Pacer, "can_spare", lambda *_: False)
    await fight.say("a", "/pasar")
    await fight.settle()
    assert kinds(fight) == ["send", "edit"]
    assert "Yodok pasa.\nTurno 1" in plain(newest(fight)[1].spans)


async def test_sends_are_scarce_from_a_refusal_until_the_server_proves_generous():
    adapter, answers = ScriptedAdapter(), [None, None, None, None, Unavailable("429", 0.001, account_wide=True)]
    adapter.usual_limit = Rate(500, burst=10)
    pacer, spare = pace.Pacer(adapter), []

    async def send():
        if refusal := answers.pop():
            raise refusal

    while answers:
        spare.append(pacer.can_spare(1))
        await pacer.call(Place("a"), send)
    assert [*spare, pacer.can_spare(4)] == [True, False, False, False, True]


async def test_used_buttons_go_and_an_undo_brings_them_back(fight):
    fight.adapter.buttons_are_reactions = fight.adapter.parts_messages = False
    await fight.say("a", "/pasar")
    await fight.settle()
    prompt, _ = newest(fight)
    for line in ("/pasar", "/deshacer"):
        await fight.say("a", line)
        await fight.settle()
    changes = [call.text for call in fight.adapter.calls if (call.kind, call.transaction) == ("buttons", prompt)]
    assert changes == ["", "1️⃣ ⏭️"]


@pytest.mark.parametrize("ends_by", ["lull", "patience"])
async def test_under_a_limit_the_tracker_waits_and_is_edited_once(fight, monkeypatch, ends_by):
    refusals = [Unavailable("429", 0.001, account_wide=True)]

    async def limit(_):
        if refusals:
            raise refusals.pop()

    fight.adapter.before = limit
    monkeypatch.setattr(pace, "LULL_SECONDS", 500)
    for steps in (1, 2, 3):
        await fight.say("a", "/pasar")
        await until(lambda steps=steps: sum(" pasa." in line for line in fight.adapter.lines("b")) == steps)
    assert "edit" not in kinds(fight)
    if ends_by == "lull":
        monkeypatch.setattr(pace, "LULL_SECONDS", 0)
    else:
        fight.ahead = BOARD_PATIENCE_SECONDS + 1
    await fight.settle()
    assert kinds(fight).count("edit") == 1


async def test_a_reminder_calls_whoever_the_fight_awaits(fight):
    await fight.say("a", "/aviso 1h")
    await fight.say("a", "/pasar")
    await fight.settle()
    fight.adapter.messages.clear()
    fight.ahead = 3601
    await fight.settle()
    _, reminder = newest(fight)
    assert (reminder.awaits, reminder.chat) == (["ana"], False)
