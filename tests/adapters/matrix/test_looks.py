import re

from senescal.adapter import Button, Place, Pressed, Span
from senescal_matrix._html import from_html, to_html
from tests.adapters.matrix.harness import Bot, post, until

BUTTONS = [Button("🗡", "Attack Inés", 1, "Attack"), Button("⏭️", "Pass", 3, "Pass")]


async def test_a_reaction_in_an_encrypted_room_holds_no_name(bot, ana, encrypted):
    room = await bot.enter(ana, encrypted=encrypted)
    message = await bot.adapter.send(Place(room), post("Turn 1\nWhat now?", buttons=BUTTONS))
    await bot.adapter.react(Place(room), message, BUTTONS[0], "one")
    shown = ana.wait_for(room, lambda each: each.reactions)
    assert shown.body == "Turn 1\n!1\u00a0Attack Inés · !3\u00a0Pass\nWhat now?"
    assert shown.reactions == [(bot.id, "🗡 Attack" if encrypted else "🗡 Attack Inés")]
    await bot.hears(id=ana.react(room, message, shown.reactions[0][1]))
    assert [each.emoji for each in bot.heard(Pressed) if each.message_id == message] == ["🗡"]


def test_dice_are_chips_and_a_long_working_is_folded():
    faces = [Span("10 7", ("success",)), Span(" "), Span("3", ("die",)), Span(" "), Span("1", ("failure",))]
    html = to_html([Span("<Cripta>", ("heading",)), Span("\n"), *faces, Span("\n"), Span("Sums\n1 < 2", ("working",))])
    chips = re.findall('data-mx-bg-color="(.*?)".*?>\u202f(.*?)\u202f<', html)
    assert [face for _, face in chips] == ["10", "7", "3", "1"]
    assert len({colour for colour, _ in chips}) == 3
    assert html.startswith("<h3>&lt;Cripta&gt;</h3>\n<strong>")
    assert re.search("<details><summary>.*Sums.*</summary><div>.*1 &lt; 2.*</div></details>$", html)
    assert "<details>" not in to_html([Span("1 + 2", ("working",))])


def test_nobody_can_type_what_only_the_bot_draws():
    spans = [Span("💬 Ana: ", ("bold", "lead")), Span("9", ("success",)), Span("a\nb", ("working",))]
    assert {style for span in from_html(to_html(spans)) for style in span.styles} == {"bold"}


async def test_the_bot_takes_a_name_and_an_avatar_only_if_it_has_none(synapse, tmp_path):
    bot = Bot(synapse, tmp_path)
    await bot.start()
    await bot.stop()
    token, path = synapse.log_in(bot.account), f"profile/{bot.id}"
    profile = synapse.call("GET", path, token=token)
    assert (profile["displayname"], profile["avatar_url"][:6]) == ("Senescal", "mxc://")
    synapse.call("PUT", f"{path}/displayname", {"displayname": "Mayordomo"}, token)
    await bot.start()
    await bot.stop()
    assert synapse.call("GET", path, token=token) == profile | {"displayname": "Mayordomo"}


async def test_a_second_senescal_is_not_heard_but_a_forward_of_its_words_is(bot, ana, encrypted, synapse, tmp_path):
    room, other = await bot.enter(ana, encrypted=encrypted), Bot(synapse, tmp_path / "other")
    await other.start()
    try:
        ana.invite(room, other.id)
        await until(lambda: other.port.arrivals)
        place, before = Place(room), len(bot.port.arrivals)
        sent = await other.say(room, "!t 5", chat=True)
        await other.adapter.edit(place, sent, post("!t 6", chat=True), caption=False)
        await other.adapter.react(place, sent, BUTTONS[0], "one")
    finally:
        await other.stop()
    forward = await bot.hears(id=ana.send(room, {"msgtype": "m.text", "body": "!t 5", "senescal.sent_by": other.id}))
    assert forward.inert
    assert bot.port.arrivals[before:] == [forward]
