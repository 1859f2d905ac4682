from senescal.adapter import Button, Place, Pressed, Span
from tests.adapters.matrix.harness import Bot, post, until
from tests.support.servers.matrix_player import POLL

BUTTONS = [Button(chr(ord("🐀") + number), f"Beast {number}") for number in range(12)]


async def test_a_vote_and_a_changed_vote_are_presses_in_a_room_and_in_private(bot, ana, encrypted):
    room = await bot.enter(ana, encrypted=encrypted)
    direct = await bot.enter(ana, encrypted=encrypted, direct=True)
    for where, place in ((room, Place(room)), (direct, Place(ana.id, private=True))):
        spans = "3 successes\n", Span("Ana", mention=ana.id), " picks ", Span("a rat", ("spoiler",)), "\nBeto may too"
        message = await bot.adapter.send(place, post(*spans, buttons=BUTTONS))
        sent = await bot.adapter.send_poll(place, message, post(*spans, buttons=BUTTONS))
        poll = ana.wait_for(where, lambda message: message.poll).poll
        assert (poll.id, poll.encrypted, poll.mentions) == (sent, encrypted, [])
        assert poll.answers == [button.emoji for button in BUTTONS]
        assert list(poll.content[POLL]["question"].values()) == ["Ana picks ███"]
        for answers in (["🐀"], [], [7], ["🐋"]):
            vote = ana.vote(where, sent, *answers)
        await bot.hears(id=vote, place=place)
        assert [each.emoji for each in bot.heard(Pressed) if each.message_id == sent] == ["🐀", "🐋"]


async def test_a_second_senescal_is_not_heard_but_a_forward_of_its_words_is(bot, ana, encrypted, synapse, tmp_path):
    room, other = await bot.enter(ana, encrypted=encrypted), Bot(synapse, tmp_path / "other")
    await other.start()
    try:
        ana.invite(room, other.id)
        await until(lambda: other.port.arrivals)
        place, before = Place(room), len(bot.port.arrivals)
        sent = await other.say(room, "!t 5", chat=True)
        await other.adapter.edit(place, sent, post("!t 6", chat=True), caption=False)
        await other.adapter.send_poll(place, sent, post("!t 7", buttons=BUTTONS))
        await other.adapter.react(place, sent, "🎲", "one")
    finally:
        await other.stop()
    forward = await bot.hears(id=ana.send(room, {"msgtype": "m.text", "body": "!t 5", "senescal.sent_by": other.id}))
    assert forward.inert
    assert bot.port.arrivals[before:] == [forward]
