"""What is covered in a command's comment or a whisper stays covered wherever it is shown."""

import re

import pytest

from senescal.adapter import Pressed, Sender, Span, plain

SECRET = Span("el obispo", ("spoiler",))


async def shown_in(bridge, room):
    await bridge.settle()
    return [post for where, post in bridge.adapter.messages.values() if where == room]


async def whisper_to_bo(bridge, spans):
    await bridge.say("a", "hola", sender=Sender("bo", "Bo"))
    bridge.adapter.messages["typed"] = ("a", None)  # for the bot to delete
    await bridge.say("a", "", spans=spans, message_id="typed")
    (whisper,) = await shown_in(bridge, "bo")
    return whisper


def uncovered(posts):
    return plain(span for post in posts for span in post.spans if "spoiler" not in span.styles)


@pytest.mark.parametrize(
    "spans",
    [
        [Span("/t 5 # sigo a "), SECRET],
        [Span("/t 5 # sigo a ||el obispo||")],
        [Span("/t5#sigo a || "), Span("el ||", ("bold", "spoiler")), SECRET],
        [Span("Salgo 🌙\n/t 5 # sigo a "), SECRET, Span(" de lejos")],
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


@pytest.mark.parametrize(
    "spans",
    [
        [Span("/susurrar bo sigue a "), SECRET, Span(" de lejos \n")],
        [Span("/susurrar bo sigue a ||el obispo|| de lejos")],
        [
            Span("/susurrar "),
            Span("bo", ("spoiler",)),
            Span(": e\u0301l\r\nsigue a "),
            SECRET,
            Span(" de lejos"),
        ],
    ],
    ids=plain,
)
async def test_in_a_whisper(bridge, spans):
    whisper = await whisper_to_bo(bridge, spans)
    assert uncovered([whisper]).endswith("sigue a  de lejos")
    assert Span("el obispo", ("quote", "spoiler")) in whisper.spans


async def test_a_whisper_is_covered_whole_if_a_spoiler_splits_a_letter(bridge):
    whisper = await whisper_to_bo(bridge, [Span("/susurrar bo e"), Span("\u0301l miente", ("spoiler",))])
    assert Span("él miente", ("quote", "spoiler")) in whisper.spans


async def test_a_command_with_struck_words_is_refused(bridge):
    await bridge.say("a", "", spans=[Span("/tirar 3 "), Span("+2", ("strike",))])
    await bridge.say("a", "", spans=[Span("/tirar 3 # "), Span("con sigilo", ("strike",))])
    await bridge.settle()
    told = "\n".join(bridge.adapter.texts("a"))
    assert ("«+2» está tachado" in told, told.count("3 dados"), "5 dados" in told) == (True, 1, False)
