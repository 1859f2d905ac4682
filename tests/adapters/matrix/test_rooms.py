import asyncio

import pytest

from senescal.adapter import Joined, Left, Moved, Place, RoomMoved, Said, Unavailable
from senescal_matrix._homeserver import Homeserver
from tests.adapters.matrix.harness import until


async def test_only_welcome_invites_are_taken(bot, ana, beto):
    bot.port.unwelcome.add(beto.id)
    declined = beto.create_room(invite=[bot.id])
    await asyncio.to_thread(beto.wait_for_member, declined, bot.id, "leave")
    room = await bot.enter(ana)
    [joined] = bot.port.arrivals
    assert (joined.place, joined.by.account, joined.by.name) == (Place(room), ana.id, "Ana")


async def test_a_failed_join_is_retried_and_an_impossible_one_dropped(bot, ana, monkeypatch):
    post, failed = Homeserver.post, []

    async def fail_each_join_once(server, path, body):
        if "/join/" in path and path not in failed:
            failed.append(path)
            raise Unavailable("busy", 0.01)
        return await post(server, path, body)

    monkeypatch.setattr(Homeserver, "post", fail_each_join_once)
    room = await bot.enter(ana)
    assert failed
    nowhere = {"replacement_room": "!nowhere:localhost", "body": ""}
    ana.call("PUT", f"rooms/{room}/state/m.room.tombstone/", nowhere)
    await until(lambda: len(failed) == 2)
    async with asyncio.timeout(20):
        while "!nowhere" in str(bot.port.notes):
            await bot.hears(id=ana.say(room, "another round"))


async def test_departures_and_nothing_from_while_the_bot_was_out(bot, ana, beto):
    room = await bot.enter(ana, public=True)
    beto.join(room)
    beto.leave(room)
    await bot.hears(Left, place=Place(room), account=beto.id)
    await bot.stop()
    ana.say(room, "last words")
    ana.kick(room, bot.id)
    await bot.start()
    await bot.hears(Left, account="")
    ana.say(room, "!t 5")
    ana.invite(room, bot.id)
    await until(lambda: len(bot.heard(Joined)) == 2)
    await bot.hears(id=ana.say(room, "welcome back"))
    assert bot.texts() == ["last words", "welcome back"]


async def test_a_change_of_the_bots_name_is_no_join(synapse, bot, ana):
    room = await bot.enter(ana)
    await bot.pause()
    ana.say(room, "before")
    renamed = {"membership": "join", "displayname": "Mayordomo"}
    synapse.call("PUT", f"rooms/{room}/state/m.room.member/{bot.id}", renamed, synapse.log_in(bot.account))
    bot.resume()
    assert (await bot.hears(id=ana.say(room, "Mayordomo: after"))).addressed
    assert (bot.texts(), len(bot.heard(Joined))) == (["before", "after"], 1)


@pytest.mark.parametrize("public", [True, False], ids=["open", "invited later"])
async def test_an_upgraded_room_is_followed(bot, ana, public):
    old = await bot.enter(ana, public=public, encrypted=not public, version="10")
    bot.port.unwelcome.add(ana.id)
    await bot.pause()
    new = ana.upgrade(old)
    with pytest.raises(Unavailable):
        await bot.say(old, "mail in the meantime")
    bot.resume()
    if not public:
        await bot.hears(id=ana.say(old, "moving"))
        await bot.stop()
        await bot.start()
        ana.invite(new, bot.id)
    await bot.hears(Moved, place=Place(new), previous=old)
    ana.wait_for_member(new, bot.id)
    ana.kick(old, bot.id) if public else ana.leave(old)
    await bot.hears(Said, id=ana.say(new, "here"), place=Place(new))
    assert [arrival.type for arrival in bot.port.arrivals if arrival.type != "said"] == ["joined", "moved"]
    if not public:
        with pytest.raises(RoomMoved) as caught:
            await bot.say(old, "waiting mail")
        assert caught.value.address == new


async def test_a_tombstone_cannot_claim_someone_elses_room(bot, ana, beto):
    theirs, own = await bot.enter(ana), await bot.enter(beto)
    beto.call("PUT", f"rooms/{own}/state/m.room.tombstone/", {"replacement_room": theirs, "body": ""})
    await bot.hears(id=beto.say(own, "mine now?"))
    assert not bot.heard(Moved)
