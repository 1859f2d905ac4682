import pytest

from senescal.adapter import Deleted, Place, Pressed, Rejected, Said, Sender, Span, TooLarge, plain


async def test_messages_edits_reactions_and_redactions(bot, ana, encrypted):
    room = await bot.enter(ana, name="Elysium", encrypted=encrypted)
    await bot.say(room, "our own")
    first = ana.say(room, "🎲 hi", html="🎲 <b>hi</b>")
    said = await bot.hears(Said, message_id=first)
    assert (said.place, said.title, said.encrypted) == (Place(room), "Elysium", encrypted)
    assert (said.sender, said.spans) == (Sender(ana.id, "Ana", ana.id), [Span("🎲 "), Span("hi", ("bold",))])

    assert (await bot.hears(id=ana.emote(room, "bows"))).emote
    assert (await bot.hears(id=ana.notice(room, "!t 5"))).inert
    assert (await bot.hears(id=ana.edit(room, first, "bye"), edited=True)).message_id == first
    assert (await bot.hears(Pressed, id=ana.react(room, first, "🎲"), message_id=first)).emoji == "🎲"
    assert (await bot.hears(Deleted, id=ana.redact(room, first))).message_id == first
    assert bot.texts() == ["🎲 hi", "bows", "!t 5", "bye"]


async def test_replies_lose_their_fallback_and_threads_are_no_replies(bot, ana):
    room = await bot.enter(ana)
    first = ana.say(room, "old")
    quoted = f"> <{ana.id}> old\n> more\n\n!t 5"
    for html in ("", "<mx-reply><blockquote>old</blockquote></mx-reply>!t 5"):
        reply = await bot.hears(id=ana.say(room, quoted, html=html, reply_to=first))
        assert (reply.spans, reply.reply_to, reply.reply_sender.account) == ([Span("!t 5")], first, ana.id)

    thread = {"rel_type": "m.thread", "event_id": first, "m.in_reply_to": {"event_id": first}}
    for falling_back, reply_to in ((True, ""), (False, first)):
        content = {
            "msgtype": "m.text",
            "body": "x",
            "m.relates_to": thread | {"is_falling_back": falling_back},
        }
        assert (await bot.hears(id=ana.send(room, content))).reply_to == reply_to


async def test_the_bots_name_is_taken_off_the_front(bot, ana):
    room = await bot.enter(ana)
    name = bot.id[1:].partition(":")[0]
    ana.say(room, "t 5", mention=bot.id)
    ana.say(room, f"{name.upper()}: t 6")
    await bot.hears(id=ana.say(room, "t 7", mention=ana.id))
    heard = [(plain(said.spans), said.addressed) for said in bot.heard(Said)]
    assert heard == [("t 5", True), ("t 6", True), (f"{ana.id}: t 7", False)]


async def test_a_file_is_fetched_up_to_a_limit(bot, ana, encrypted):
    room = await bot.enter(ana, encrypted=encrypted)
    data = bytes(range(256)) * 40
    said = await bot.hears(id=ana.send_file(room, "map.png", data, msgtype="m.image", caption="look"))
    file = said.attachment
    assert (plain(said.spans), file.kind, file.name, file.size) == ("look", "picture", "map.png", len(data))
    assert await bot.adapter.download(file, len(data)) == data
    with pytest.raises(TooLarge):
        await bot.adapter.download(file, len(data) - 1)
    assert (await bot.hears(id=ana.send_file(room, "sheet.txt", b"x"))).spans == []


async def test_other_kinds_of_attachment(bot, ana):
    room = await bot.enter(ana)
    missing = {"body": "x", "url": "mxc://localhost/missing"}
    poll = "org.matrix.msc3381.poll.start"
    ana.send(room, missing, "m.sticker")
    ana.send(room, missing | {"msgtype": "m.audio", "org.matrix.msc3245.voice": {}})
    ana.send(room, {"msgtype": "m.file", "body": "x", "url": "mxc://../../config", "info": {"size": "big"}})
    ana.send(room, {"msgtype": "m.location", "body": "Toledo", "geo_uri": "geo:39.8,-4.0"})
    await bot.hears(id=ana.send(room, {poll: {"question": {"org.matrix.msc1767.text": "When?"}}}, poll))
    files = [said.attachment for said in bot.heard(Said)]
    assert [(file.kind, file.name, bool(file.ref)) for file in files] == [
        ("sticker", "x", True),
        ("voice", "x", True),
        ("file", "x", False),
        ("location", "Toledo", False),
        ("poll", "When?", False),
    ]
    for file in files:
        with pytest.raises(Rejected):
            await bot.adapter.download(file, 100)


async def test_malformed_and_forged_events_are_skipped(bot, ana):
    room = await bot.enter(ana, encrypted=True)
    first = ana.say(room, "half \ud83d")
    ana.send(room, {"msgtype": 5, "body": ["x"]})
    ana.send(room, {"msgtype": "m.text", "body": "x", "m.relates_to": {"rel_type": "m.replace"}})
    ana.send(room, {"m.relates_to": {"rel_type": "m.annotation"}}, "m.reaction")
    ana.send(room, {"redacts": first}, "m.room.redaction")
    await bot.hears(id=ana.say(room, "after"))
    assert bot.texts() == ["half ?", "after"]
    assert not bot.heard((Deleted, Pressed))
