"""What a fight's buttons and tracker cost on a network where every event counts."""

import pytest

from senescal._delivery import pace
from senescal._delivery.batches import BOARD_PATIENCE_SECONDS
from senescal.adapter import Rejected, Unavailable, plain
from tests.core.delivery.scripted import Gate, until


@pytest.fixture
async def fight(bridge):
    """Ana plays both fighters, and it is Yodok's turn."""
    bridge.adapter.buttons_are_reactions, bridge.adapter.poll_sizes = True, range(2, 21)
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


async def test_a_vote_runs_its_button_once(fight):
    await fight.say("a", "/pasar")
    await fight.settle()
    assert kinds(fight) == ["send", "poll", "edit"]
    poll, _ = newest(fight)
    for emoji in ("⏭️", "⏭️", "1️⃣"):
        await fight.press("b", poll, emoji)
        await fight.settle()
    assert kinds(fight) == ["send", "poll", "edit"] * 2


async def test_a_backlog_is_one_message_with_the_last_buttons(fight):
    gate = fight.adapter.before = Gate("b")
    await fight.say("a", "/pasar")
    await until(lambda: gate.held)
    for _ in range(5):
        await fight.say("a", "/pasar")
    gate.open()
    await fight.settle()
    assert kinds(fight) == ["send", "send", "poll", "edit"]
    assert "Turno 4. Le toca a Yodok" in plain(newest(fight)[1].spans)


async def test_a_refused_poll_becomes_reactions(fight):
    async def refuse(call):
        if call.kind == "poll":
            raise Rejected("no polls here")

    fight.adapter.before = refuse
    await fight.say("a", "/pasar")
    await fight.settle()
    assert [call.text for call in fight.adapter.calls if (call.room, call.kind) == ("b", "react")] == ["1️⃣", "⏭️"]


@pytest.mark.parametrize("ends_by", ["lull", "patience"])
async def test_under_a_limit_the_tracker_waits_and_is_edited_once(fight, monkeypatch, ends_by):
    refusals = [Unavailable("429", 0.001, account_wide=True)]

    async def limit(_):
        if refusals:
            raise refusals.pop()

    fight.adapter.before = limit
    monkeypatch.setattr(pace, "LULL_SECONDS", 500)
    for polls in (1, 2, 3):
        await fight.say("a", "/pasar")
        await until(lambda polls=polls: kinds(fight).count("poll") == polls)
    assert kinds(fight) == ["send", "poll"] * 3
    if ends_by == "lull":
        monkeypatch.setattr(pace, "LULL_SECONDS", 0)
    else:
        fight.ahead = BOARD_PATIENCE_SECONDS + 1
    await fight.settle()
    assert kinds(fight)[6:] == ["edit"]


async def test_a_reminder_calls_whoever_the_fight_awaits(fight):
    await fight.say("a", "/aviso 1h")
    await fight.say("a", "/pasar")
    await fight.settle()
    fight.adapter.messages.clear()
    fight.ahead = 3601
    await fight.settle()
    _, reminder = newest(fight)
    assert (reminder.awaits, reminder.chat) == (["ana"], False)
