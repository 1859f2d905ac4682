import asyncio

from senescal.adapter import Joined, Place, Said
from senescal_matrix import _sync
from tests.adapters.matrix.harness import post, until


async def test_anyone_may_open_a_chat_and_is_answered_where_they_last_spoke(bot, ana):
    bot.port.unwelcome.add(ana.id)
    private = Place(ana.id, private=True)
    first, second = await bot.enter(ana, direct=True), await bot.enter(ana, direct=True)
    assert [joined.place for joined in bot.heard(Joined)] == [private, private]
    earlier = await bot.whisper(ana, "in the newest")
    await bot.hears(Said, id=ana.say(first, "!ficha"), place=private)
    await bot.stop()
    await bot.start()
    await bot.whisper(ana, "your sheet")
    await bot.adapter.edit(private, earlier, post("changed"), caption=False)
    assert ana.wait_for(first, "your sheet").sender == bot.id
    assert ana.wait_for(second, "changed").id == earlier


async def test_a_first_message_is_heard_in_a_direct_chat_and_not_in_a_group(bot, ana, beto, encrypted):
    await bot.pause()
    direct = ana.create_room(invite=[bot.id], direct=True, encrypted=encrypted)
    group = ana.create_room(invite=[bot.id], encrypted=encrypted)
    crowd = ana.create_room(invite=[bot.id, beto.id], direct=True, encrypted=encrypted)
    for room in (direct, group, crowd):
        ana.say(room, "!t 5")
    bot.resume()
    await until(lambda: len(bot.heard(Joined)) == 3)
    await bot.hears(id=ana.say(group, "now"))
    private = Place(ana.id, private=True)
    assert [arrival.type for arrival in bot.port.arrivals if arrival.place == private] == ["joined", "said"]
    assert bot.texts() == ["!t 5", "now"]


async def test_a_direct_chat_is_read_back_to_the_invite_and_no_further(bot, ana, monkeypatch):
    monkeypatch.setitem(_sync._FILTER["room"]["timeline"], "limit", 2)
    await bot.stop()
    room = ana.create_room(direct=True)
    ana.say(room, "old")
    ana.call("PUT", f"rooms/{room}/state/m.room.member/{bot.id}", {"membership": "invite", "is_direct": True})
    for line in "123":
        ana.say(room, line)
    await bot.start()
    await bot.hears(Joined)
    assert bot.texts() == ["1", "2", "3"]


async def test_the_bot_opens_one_encrypted_chat_that_can_be_read_once_accepted(bot, new_player):
    ana = new_player("ana", accept_direct=False)
    await asyncio.gather(bot.whisper(ana, "one"), bot.whisper(ana, "two"))
    [room] = ana.wait_until(ana.invitations)
    await bot.stop()
    bot.port.notes.clear()
    await bot.start()
    await bot.whisper(ana, "three")
    ana.join(room)
    assert ana.wait_for(room, "three").encrypted
    assert sorted(message.body for message in ana.messages(room)) == ["one", "three", "two"]
    await bot.hears(id=ana.say(room, "thanks"), place=Place(ana.id, private=True))


async def test_someone_who_left_the_chat_is_invited_back(bot, ana):
    await bot.whisper(ana, "one")
    room = ana.wait_for_direct(bot.id)
    ana.leave(room)
    await bot.whisper(ana, "two")
    assert ana.wait_for(room, "two").encrypted


async def test_no_secret_goes_where_a_third_person_is_invited(bot, ana, beto):
    room = await bot.enter(ana, direct=True)
    await bot.pause()
    ana.invite(room, beto.id)
    await bot.whisper(ana, "a secret")
    ana.wait_until(lambda: ana.direct_rooms[bot.id] != room)
    ana.wait_for(ana.direct_rooms[bot.id], "a secret")
    assert not ana.messages(room)
    bot.resume()
    await bot.hears(id=ana.say(room, "we are three"), place=Place(room))


async def test_a_direct_invite_is_no_way_to_bring_the_bot_into_a_group(bot, ana, beto):
    bot.port.unwelcome.add(ana.id)
    await bot.pause()
    room = ana.create_room(invite=[bot.id, beto.id], direct=True)
    bot.resume()
    await asyncio.to_thread(ana.wait_for_member, room, bot.id, "leave")
    assert not bot.port.arrivals


async def test_an_upgraded_chat_stays_private(bot, ana):
    old = await bot.enter(ana, direct=True, version="10")
    new = ana.upgrade(old)
    ana.invite(new, bot.id)
    await asyncio.to_thread(ana.wait_for_member, new, bot.id)
    await bot.hears(id=ana.say(new, "here"), place=Place(ana.id, private=True))
    await bot.whisper(ana, "a secret")
    assert ana.wait_for(new, "a secret").sender == bot.id
    assert {arrival.place.private for arrival in bot.port.arrivals} == {True}
