import pytest

from senescal.adapter import Button, File, Left, Place, Rejected, RoomClosed, Span
from tests.adapters.matrix.harness import post


async def test_a_post_pings_only_whom_it_awaits(bot, ana, encrypted):
    room = await bot.enter(ana, encrypted=encrypted)
    place, question = Place(room), ana.say(room, "!t 5")
    spans = Span("Ana", mention=ana.id), " @room ><a>"
    buttons = [Button("🎲", "Roll", 1), Button("🩸", "Feed", 2)]
    sent = await bot.say(room, *spans, reply_to=question, buttons=buttons, awaits=[ana.id])
    for transaction in ("one", "again"):
        await bot.adapter.react(place, sent, buttons[0], transaction)
    shown = ana.wait_for(room, lambda message: message.reactions)
    assert (shown.id, shown.msgtype, shown.reply_to, shown.encrypted) == (
        sent,
        "m.text",
        question,
        encrypted,
    )
    assert shown.body == "Ana @room ><a>\n!1\u00a0Roll · !2\u00a0Feed"
    assert "&gt;&lt;a&gt;" in shown.html
    assert (shown.content["m.mentions"], shown.reactions) == (
        {"user_ids": [ana.id]},
        [(bot.id, "🎲" if encrypted else "🎲 Roll")],
    )

    await bot.adapter.edit(place, sent, post(spans[0], " changed"), caption=False)
    assert ana.wait_for(room, "Ana changed").edits == 1
    assert ana.events(room)[-1]["content"]["m.mentions"] == {}
    await bot.adapter.delete(place, sent, "gone")
    assert ana.wait_until(lambda: not ana.messages(room, bot.id))


async def test_a_post_repeated_after_a_restart_is_shown_once(bot, ana, encrypted):
    room, result = await bot.enter(ana, encrypted=encrypted), post("3 successes")
    first = await bot.adapter.send(Place(room), result)
    await bot.stop()
    await bot.start()
    assert await bot.adapter.send(Place(room), result) == first
    await bot.say(room, "next")
    ana.wait_for(room, "next")
    assert [message.body for message in ana.messages(room)] == ["3 successes", "next"]


async def test_a_file_outlives_an_edit_of_its_caption(bot, ana, encrypted):
    room = await bot.enter(ana, encrypted=encrypted)
    sent = await bot.say(room, "the map", file=File("map.png", b"\x89PNG", "image/png", "picture"))
    assert ana.download(ana.wait_for(room, "the map")) == b"\x89PNG"
    await bot.adapter.edit(Place(room), sent, post("the old map"), caption=True)
    shown = ana.wait_for(room, "the old map")
    assert (shown.msgtype, shown.filename, "file" in shown.content) == ("m.image", "map.png", encrypted)
    assert ana.download(shown) == b"\x89PNG"


async def test_the_longest_posts_fit_an_encrypted_edit(bot, ana):
    room = await bot.enter(ana, encrypted=True)
    sent = await bot.say(room, "short")
    for edits, letter in enumerate(["&", " ", "\n", "\x01", "語", '"'], 1):
        links = [Span(letter * 43, link=f"https://a.example/{n}" + '"' * 68) for n in range(90)]
        for spans in ([Span(letter * 3900, ("bold",))], links):
            await bot.adapter.edit(Place(room), sent, post(*spans), caption=False)
        assert ana.wait_for(room, lambda message, edits=edits: message.edits == 2 * edits).id == sent


async def test_a_new_member_and_a_new_device_can_read_what_follows(bot, ana, beto, new_player):
    room = await bot.enter(ana, encrypted=True)
    await bot.say(room, "before")
    ana.invite(room, beto.id)
    beto.join(room)
    phone = new_player("", account=ana.account)
    await bot.hears(id=ana.say(room, "ready"))
    await bot.say(room, "after")
    for player in (beto, phone):
        player.wait_for(room, "after")
        assert [message.body for message in player.messages(room, bot.id)] == ["after"]


async def test_what_the_bot_may_not_do(bot, ana):
    room = await bot.enter(ana)
    with pytest.raises(Rejected):
        await bot.adapter.delete(Place(room), ana.say(room, "mine"), "one")
    ana.set_power(room, bot.id, -1)
    with pytest.raises(RoomClosed):
        await bot.say(room, "muted")
    ana.kick(room, bot.id)
    await bot.hears(Left, place=Place(room), account="")
    with pytest.raises(RoomClosed):
        await bot.say(room, "kicked")


@pytest.mark.parametrize("version", ["10", "12"])
async def test_admins_are_the_creator_and_todays_moderators(bot, ana, beto, version):
    room = await bot.enter(ana, version=version)
    await bot.pause()
    assert await bot.adapter.is_admin(Place(room), ana.id)
    for level, expected in ((50, True), (49, False)):
        ana.set_power(room, beto.id, level)
        assert await bot.adapter.is_admin(Place(room), beto.id) is expected
