"""What is covered in a command's comment stays covered wherever the comment is shown."""

import re

import pytest

from senescal.adapter import Pressed, Span, plain

SECRET = Span("el obispo", ("spoiler",))


async def shown_in(bridge, room):
    await bridge.settle()
    return [post for where, post in bridge.adapter.messages.values() if where == room]


def uncovered(posts):
    return plain(span for post in posts for span in post.spans if "spoiler" not in span.styles)


@pytest.mark.parametrize(
    "spans",
    [
        [Span("/t 5 # sigo a "), SECRET],
        [Span("/t 5 # sigo a ||el obispo||")],
        [Span("/t5#sigo a || "), Span("el ||", ("bold", "spoiler")), SECRET],
        [Span("Salgo 🌙\n/t 5 # sigo a "), SECRET, Span(" de lejos")],
        [Span("/t 5\nsigo a "), Span("el\nobispo", ("spoiler",))],
        [Span("/pnj Lobo: mortal # sigo a "), SECRET, Span("\nFuerza 3")],
    ],
    ids=plain,
)
async def test_in_the_result_the_history_and_the_chronicle(bridge, spans):
    await bridge.say("a", "", spans=spans)
    await bridge.say("b", "/historial")
    await bridge.say("b", "/cronica")
    posts = await shown_in(bridge, "b")
    assert uncovered(posts).count("«sigo a ") == 2
    assert "obispo" not in uncovered(posts)
    assert "obispo" in plain(span for post in posts for span in post.spans)
    (page,) = [post.file.data.decode() for post in posts if post.file]
    assert "obispo" in page
    assert "obispo" not in re.sub(r'<span class="spoiler".*?</span>', "", page)


async def test_in_an_asked_roll_and_in_the_ledger(bridge):
    await bridge.say("a", "/ficha nueva Yodok: Fuerza 3")
    await bridge.say("a", "", spans=[Span("/px Yodok +3 # por "), SECRET])
    await bridge.say("b", "/px Yodok")
    await bridge.say("a", "", spans=[Span("/pedir Yodok fuerza # contra "), SECRET])
    offer = (await shown_in(bridge, "b"))[-1].offer
    await bridge._receive(Pressed, "b", message_id="", sender=("ana", "Ana"), emoji="🎲", offer=offer)
    text = uncovered(await shown_in(bridge, "b"))
    assert text.count("«contra »") == 2
    assert "+3 PX · por ▒▒▒" in text
    assert "obispo" not in text
