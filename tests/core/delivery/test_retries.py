"""A retry is the very message that was tried, whatever has arrived since."""

import asyncio
import re

import pytest

from senescal._delivery import runner
from senescal._model.letters import MAIL_SECONDS
from senescal._store.contract import StoreDown
from senescal.adapter import RoomClosed
from tests.core.delivery.scripted import Gate, until


async def backlog(bridge, *lines):
    """Lines that wait for room `b`, behind one that is being sent. Returns their ids and the gate."""
    gate = bridge.adapter.before = Gate("b")
    await bridge.say("a", "primero")
    await until(lambda: gate.held)
    return [await bridge.say("a", line) for line in lines], gate


async def crash_once_accepted(bridge, gate, text):
    """Open the gate, and die before hearing that the call with this text went through."""
    lost, quiet = Gate("b"), bridge.adapter.after

    async def after(call):
        if text in call.text:
            await lost(call)

    bridge.adapter.after = after
    gate.open()
    await until(lambda: lost.held)
    bridge.adapter.after = quiet


def words(bridge):
    return [text.replace("💬 Ana: ", "") for text in bridge.adapter.texts("b")]


@pytest.mark.parametrize("waiting", [["uno"], ["uno", "dos"]], ids=["alone", "merged"])
async def test_a_post_accepted_before_a_crash_swallows_no_later_line(bridge, waiting):
    _, gate = await backlog(bridge, *waiting)
    await crash_once_accepted(bridge, gate, "uno")
    await bridge.say("a", "último")
    await bridge.crash()
    await bridge.start()
    await bridge.settle()
    assert words(bridge) == ["primero", "\n".join(waiting), "último"]


async def test_an_edit_that_became_a_post_before_a_crash_swallows_no_later_edit(bridge):
    long = "largo " * 670
    [line], gate = await backlog(bridge, "breve")
    await bridge.edit("a", line, long + "uno")
    await crash_once_accepted(bridge, gate, "uno")
    await bridge.edit("a", line, long + "dos")
    await bridge.crash()
    await bridge.start()
    await bridge.settle()
    assert "".join(words(bridge)) == f"primero{long}dos"


async def test_posts_go_before_edits_and_only_the_last_edit_is_sent(bridge):
    [line], gate = await backlog(bridge, "v1")
    for version in ("v2", "v3"):
        await bridge.edit("a", line, version)
    await bridge.say("a", "después")
    gate.open()
    await bridge.settle()
    assert [call.kind for call in bridge.adapter.calls if call.room == "b"] == ["send", "send", "edit"]
    assert words(bridge) == ["primero", "v3\ndespués"]


async def test_a_line_that_outgrows_its_merged_message_moves_to_its_own(bridge):
    (first, _), gate = await backlog(bridge, "uno", "d" * 2000)
    gate.open()
    await bridge.settle()
    await bridge.edit("a", first, "u" * 3000)
    await bridge.settle()
    assert words(bridge) == ["primero", "d" * 2000, "u" * 3000]
    await bridge.redact("a", first)
    await bridge.settle()
    assert words(bridge) == ["primero", "d" * 2000]


async def test_a_redaction_reaches_a_room_that_has_since_changed_channel(bridge):
    line = await bridge.say("a", "me arrepiento")
    await bridge.say("b", "/canal nuevo Cripta")
    await bridge.settle()
    assert "me arrepiento" in words(bridge)[0]
    await bridge.redact("a", line)
    await bridge.settle()
    assert "me arrepiento" not in "".join(words(bridge))


async def test_reactions_for_buttons_that_were_replaced_are_not_sent(bridge):
    bridge.adapter.buttons_are_reactions = True
    gate = bridge.adapter.before = Gate("a")
    await bridge.say("b", "primero")
    await until(lambda: gate.held)
    for room in ("x", "y"):
        await bridge.say("a", "/vincular")
        code = re.findall(r"/vincular ([A-Z0-9]{8,})", " ".join(await bridge.waiting("a")))[-1]
        await bridge.say(room, f"/vincular {code}")
        await until(lambda room=room: bridge.adapter.texts(room))
    gate.open()
    await bridge.settle()
    assert sum("quiere unir" in line for line in bridge.adapter.lines("a")) == 2
    assert [call.text for call in bridge.adapter.calls if call.kind == "react"] == ["✅", "❌"]


async def test_a_file_leaves_the_store_when_the_last_room_has_it(bridge):
    gate = bridge.adapter.before = Gate("b")
    await bridge.say("a", "", file="mapa")
    await until(lambda: bridge.adapter.texts("c"))
    await bridge.say("b", "marker")
    await until(lambda: len(bridge.adapter.texts("c")) == 2)
    assert await bridge.store.keys("blob:")
    gate.open()
    await bridge.settle()
    assert [post.file.data for _, post in bridge.adapter.messages.values() if post.file] == [b"content"] * 2
    assert await bridge.store.keys("blob:") == []


def close(bridge, room):
    async def refuse(call):
        if call.room == room:
            raise RoomClosed("kicked")

    bridge.adapter.before, opened = refuse, bridge.adapter.before
    return lambda: setattr(bridge.adapter, "before", opened)


async def test_mail_expires_after_a_week_with_one_notice_of_how_much(bridge):
    reopen = close(bridge, "b")
    for line in ("uno", "dos", "tres"):
        await bridge.say("a", line)
    await bridge.settle()
    bridge.ahead = MAIL_SECONDS + 1
    await bridge.say("a", "reciente")
    reopen()
    for _ in range(3):
        await bridge.say("b", "hola")
        await bridge.settle()
    recent, notice = words(bridge)
    assert recent == "reciente"
    assert "3 mensajes para esta sala caducaron" in notice


async def test_a_muted_bot_is_reported_once_though_the_room_goes_on_talking(bridge):
    close(bridge, "b")
    for room in "ababab":
        await bridge.say(room, "hola")
        await bridge.settle()
    assert sum("Ya no puedo escribir en b" in line for line in bridge.adapter.lines("a")) == 1


async def test_a_room_that_opens_while_its_refusal_is_on_the_way_is_not_left_waiting(bridge):
    gate, opened = Gate("b"), bridge.adapter.before

    async def refuse_slowly(call):
        if call.room == "b":
            await gate(call)
            bridge.adapter.before = opened
            raise RoomClosed("kicked")

    bridge.adapter.before = refuse_slowly
    await bridge.say("a", "uno")
    await until(lambda: gate.held)
    await bridge.say("b", "he vuelto")
    gate.open()
    await bridge.settle()
    assert words(bridge) == ["uno"]


async def test_a_store_that_fails_during_recovery_does_not_count_as_crashes(bridge, monkeypatch):
    await bridge.runner.intake.workers.stop(0)
    await bridge.say("a", "inocente")
    await bridge.crash()
    commit, failures = bridge.store.commit, [StoreDown("lost answer")] * 2

    async def flaky(transaction):
        result = await commit(transaction)
        if failures and any(step[1].startswith("crashes:") for step in transaction.steps):
            raise failures.pop()
        return result

    monkeypatch.setattr(bridge.store, "commit", flaky)
    await bridge.start()
    await bridge.settle()
    assert (words(bridge), failures) == (["inocente"], [])


@pytest.mark.parametrize("call", ["send", "edit", "download"])
async def test_a_call_that_hangs_is_tried_again_and_its_room_goes_on(bridge, monkeypatch, call):
    first = await bridge.say("a", "uno")
    await bridge.settle()

    async def hang(*_, **__):
        monkeypatch.undo()
        await asyncio.Event().wait()

    monkeypatch.setattr(runner, "CALL_SECONDS", 0.01)
    monkeypatch.setattr(bridge.adapter, call, hang)
    await bridge.edit("a", first, "dos")
    await bridge.say("a", "tres", file="mapa.png")
    await bridge.settle()
    assert [words(bridge), bridge.adapter.texts("c")] == [["dos", "tres"], bridge.adapter.texts("b")]
    assert [post.file.data for _, post in bridge.adapter.messages.values() if post.file] == [b"content"] * 2
