"""Who is sent what, and when."""

import asyncio
import time
from itertools import pairwise

from senescal._delivery.pace import Pacer
from senescal.adapter import Place, Rate, Unavailable
from senescal_telegram._adapter import TelegramAdapter
from senescal_telegram._settings import TelegramSettings
from tests.core.delivery.scripted import Gate, until

NEVER = 10**6


async def test_an_idle_room_is_sent_to_at_once_and_a_busy_one_waits_for_its_rate(bridge):
    bridge.adapter.room_rates = [Rate(NEVER, burst=2)]
    for number, line in enumerate(["uno", "dos"], 1):
        await bridge.say("a", line)
        await until(lambda number=number: len(bridge.adapter.texts("b")) == number)
    await bridge.say("a", "tres")
    await bridge.say("b", "marker")
    await until(lambda: bridge.adapter.texts("a"))
    assert bridge.adapter.texts("b") == ["💬 Ana: uno", "💬 Ana: dos"]


async def test_a_slow_room_holds_up_no_other_and_its_backlog_merges(bridge):
    gate = bridge.adapter.before = Gate("b")
    lines = [f"línea {number}" for number in range(200)]
    await bridge.say("a", lines[0])
    await until(lambda: gate.held)
    for line in lines[1:]:
        await bridge.say("a", line)
    await until(lambda: len(bridge.adapter.lines("c")) == 200)
    gate.open()
    await bridge.settle()
    assert bridge.adapter.lines("b") == [f"💬 Ana: {line}" for line in lines]
    assert len(bridge.adapter.texts("b")) == 4


async def test_a_file_never_merges_and_a_reply_only_opens_a_message(bridge):
    first = await bridge.say("b", "pregunta")
    await bridge.settle()
    copy = next(key for key, (room, _) in bridge.adapter.messages.items() if room == "a")
    gate = bridge.adapter.before = Gate("b")
    await bridge.say("a", "1")
    await until(lambda: gate.held)
    await bridge.say("a", "2")
    await bridge.say("a", "3", file="mapa")
    await bridge.say("a", "4")
    await bridge.say("a", "5", reply_to=copy)
    await bridge.say("a", "6")
    gate.open()
    await bridge.settle()
    posts = [post for room, post in bridge.adapter.messages.values() if room == "b"]
    assert [text.replace("💬 Ana: ", "") for text in bridge.adapter.texts("b")] == ["1", "2", "3", "4", "5\n6"]
    assert [post.reply_to for post in posts] == ["", "", "", "", first]


async def test_rooms_take_turns_at_a_limit_on_the_whole_account(bridge):
    allowance = []

    async def limit(call):
        if not allowance:
            raise Unavailable("429", 0.005, account_wide=True)
        allowance.pop()

    bridge.adapter.before = limit
    for room in "abcabcabc":  # Files, which do not merge: each room has six to be sent.
        await bridge.say(room, "", file="mapa")
    for sent in range(1, 19):
        allowance.append(1)
        await until(lambda sent=sent: len(bridge.adapter.calls) == sent)
        await bridge.say("elsewhere", "marker")
    rooms = [call.room for call in bridge.adapter.calls]
    assert [sorted(rooms[start : start + 3]) for start in range(0, 18, 3)] == [["a", "b", "c"]] * 6


async def test_retry_after_holds_that_room_alone(bridge):
    refused = []

    async def refuse(call):
        if call.room == "b":
            refused.append(call)
            raise Unavailable("429", NEVER)

    bridge.adapter.before = refuse
    await bridge.say("a", "uno")
    await until(lambda: refused)
    await bridge.say("a", "dos")
    await until(lambda: len(bridge.adapter.lines("c")) == 2)
    assert bridge.runner.courier._pacer.wait_for(Place("b")) > NEVER / 2
    assert len(refused) == 1


async def test_topics_that_all_send_at_once_keep_to_their_groups_twenty_a_minute(monkeypatch):
    now, sent, yield_once = [0.0], [], asyncio.sleep

    async def sleep(seconds):
        wake_at = now[0] + seconds
        await yield_once(0)
        now[0] = max(now[0], wake_at)

    async def send():
        sent.append(now[0])

    pacer = Pacer(TelegramAdapter(TelegramSettings(token="1:x")))
    with monkeypatch.context() as patch:
        patch.setattr(time, "monotonic", lambda: now[0])
        patch.setattr(asyncio, "sleep", sleep)
        await asyncio.gather(*(pacer.call(Place("group", str(topic)), send) for topic in range(50)))
    assert sent[0] == 0
    assert min(later - earlier for earlier, later in pairwise(sent)) > 0.9
    assert min(later - earlier for earlier, later in zip(sent, sent[20:], strict=False)) > 60
