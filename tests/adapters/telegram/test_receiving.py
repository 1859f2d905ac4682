"""What people do on Telegram, as the core hears of it."""

from types import SimpleNamespace

import pytest
from telegram import ChatMemberRestricted, ChatPermissions

from senescal.adapter import Attachment, Button, Joined, Left, Moved, Place, Post, Said, Sender, Span, plain
from tests.support.servers.botapi import User, entity
from tests.support.servers.botapi.wire import chat_json, member_json, user_json


async def test_a_group_message(api, poll, ana, group):
    message = api.say(group, ana, "/daño 3", date=1_700_000_000)
    assert await poll() == [
        Said(
            id=f"{api.bot.id}:{message.update['update_id']}",
            place=Place(str(group.id)),
            at=1_700_000_000,
            title="Mesa",
            message_id=f"{group.id}/{message.id}",
            sender=Sender(str(ana.id), "Ana", "@ana"),
            spans=[Span("/daño 3")],
            series="text",
            bot_handle="SenescalBot",
        )
    ]


async def test_our_private_link_arrives_as_a_bare_start(api, adapter, poll):
    beto = api.user("Beto")
    api.say(beto, beto, "/start " + adapter.private_link().partition("?start=")[2])
    (said,) = await poll()
    assert (said.place, said.sender) == (Place(str(beto.id), private=True), Sender(str(beto.id), "Beto"))
    assert said.spans == [Span("/start")]


async def test_formatting_lands_on_the_same_letters_after_emoji(api, poll, ana, group):
    text = "🧛🏽 muerde a Ana, @beto: mapa"
    marks = [
        entity("bold", text, "muerde a Ana"),
        entity("text_mention", text, "Ana", user=ana),
        entity("text_link", text, "mapa", url="https://example.org"),
        entity("expandable_blockquote", text, "mapa"),
    ]
    api.say(group, ana, text, entities=marks)
    (said,) = await poll()
    assert said.spans == [
        Span("🧛🏽 "),
        Span("muerde a ", ("bold",)),
        Span("Ana", ("bold",), mention=str(ana.id)),
        Span(", "),
        Span("@beto", mention="@beto"),
        Span(": "),
        Span("mapa", ("quote",), link="https://example.org"),
    ]


async def test_a_topic_is_a_place_and_its_root_is_no_reply(api, poll, ana, new_group):
    forum = new_group("forum")
    crypt = api.topic(forum, "Cripta")
    api.say(crypt, ana, "dos", reply_to=api.say(crypt, ana, "uno"))
    api.say(forum, ana, "general")
    first, second, general = await poll()
    assert first.place == second.place == Place(str(forum.id), str(crypt.id))
    assert (first.reply_to, first.reply_sender) == ("", None)
    assert (second.reply_to, second.reply_sender) == (first.message_id, first.sender)
    assert general.place == Place(str(forum.id))


async def test_a_reply_to_the_bot_is_no_topic_and_names_no_person(api, adapter, poll, ana, group):
    ours = await adapter.send(Place(str(group.id)), Post("t", [Span("hola")]))
    api.say(group, ana, "adiós", reply_to=api.sent(group)[0])
    (said,) = await poll()
    assert (said.place, said.reply_to, said.reply_sender) == (Place(str(group.id)), ours, None)


async def test_speaking_as_a_chat_is_anonymous_but_may_command(api, poll, ana, group):
    anonymous = api.say(group, ana, "/t 5", as_chat=group)
    api.say(group, ana, "/t 5", as_chat=api.channel("Crónicas"), reply_to=anonymous)
    api.say(group, User(777000, "Telegram"), "/t 5")
    arrivals = await poll()
    assert [said.sender for said in arrivals] == [Sender("", name) for name in ("Mesa", "Crónicas", "Mesa")]
    assert not any(said.inert or said.reply_sender for said in arrivals)


async def test_bots_and_forwards_are_inert_and_our_echo_is_dropped(api, poll, ana, group):
    api.say(group, api.user("Dados", "DadosBot", is_bot=True), "/t 1")
    api.say(group, ana, "/t 2", forwarded=True)
    api.say(group, api.bot, "/t 3")
    assert [(plain(said.spans), said.inert) for said in await poll()] == [("/t 1", True), ("/t 2", True)]


async def test_a_forward_names_its_origin(api, poll, ana, group):
    origins = [
        {"type": "user", "sender_user": user_json(api.user("Beto"))},
        {"type": "hidden_user", "sender_user_name": "Lucita"},
        {"type": "chat", "sender_chat": chat_json(group)},
        {"type": "channel", "chat": chat_json(api.channel("Crónicas")), "message_id": 1},
        {"type": "new_kind"},
    ]
    for origin in origins:
        api.say(group, ana, "hola", forward_origin=origin | {"date": 1})
    assert [said.forwarded_from for said in await poll()] == ["Beto", "Lucita", "Mesa", "Crónicas", "?"]


async def test_a_rich_message_keeps_its_words_and_its_spoilers(api, poll, ana, group):
    def paragraph(text):
        return {"type": "paragraph", "text": text}

    secret = {"type": "spoiler", "text": {"type": "url", "text": "Lucita", "url": "https://example.org"}}
    blocks = [
        {"type": "heading", "size": 1, "text": "Toledo"},
        paragraph(["Fue ", secret, {"type": "custom_emoji", "custom_emoji_id": "1", "alternative_text": "🦇"}]),
        {"type": "divider"},
        {"type": "list", "items": [{"label": "1.", "has_checkbox": True, "blocks": [paragraph("huir")]}]},
        {"type": "table", "cells": [[{"text": "a"}, {"text": "b"}], [{"text": "1"}, {"text": "2"}]]},
        {"type": "new_kind", "summary": "Más", "blocks": [{"type": "blockquote", "blocks": [paragraph("cita")]}]},
    ]
    api.say(group, ana, rich_message={"blocks": blocks})
    api.say(group, ana, rich_message={"blocks": [{"type": "photo", "photo": [], "caption": {"text": "mapa"}}]})
    words, picture = await poll()
    assert (plain(words.spans), words.attachment) == ("Toledo\nFue Lucita🦇\n1. ☐ huir\na | b\n1 | 2\nMás\ncita", None)
    assert [span for span in words.spans if span.styles] == [
        Span("Toledo", ("bold",)),
        Span("Lucita", ("spoiler",), "https://example.org"),
        Span("cita", ("quote",)),
    ]
    assert (picture.spans, picture.attachment) == ([Span("mapa")], Attachment(kind="other"))


async def test_an_unreadable_kind_gets_a_placeholder_and_a_service_message_does_not(api, poll, ana, group):
    api.say(group, ana, new_chat_title="Otra")
    api.say(group, ana, new_chat_members=[user_json(ana)], new_chat_participant=user_json(ana))
    api.say(group, ana, boost_added={"boost_count": 1})
    api.say(group, ana, community_chat_added={})
    api.say(group, ana, added_by_a_later_version={"depth": 3})
    api.say(group, ana, game={"title": "Ajedrez", "description": "…", "photo": []})
    assert [(said.spans, said.attachment) for said in await poll()] == [([], Attachment(kind="other"))]


async def test_an_edit_is_dated_when_it_was_made(api, poll, ana, group):
    api.edit(api.say(group, ana, "/t x", date=1000), "/t 5", date=2000)
    first, edit = await poll()
    assert (first.edited, edit.edited, edit.at, edit.spans) == (False, True, 2000, [Span("/t 5")])
    assert edit.message_id == first.message_id
    assert edit.id != first.id


async def test_a_live_location_is_heard_once(api, poll, ana, group):
    api.edit(api.say(group, ana, location={"latitude": 1.0, "longitude": 2.0, "live_period": 60}), "")
    assert [said.edited for said in await poll()] == [False]


async def test_joining_promotion_and_being_kicked(api, poll, ana):
    group = api.group("Mesa", ana)
    api.set_admin(group, api.bot)
    api.set_admin(group, api.bot, False)
    api.kick_bot(group)
    joined, left = await poll()
    assert (type(joined), joined.by, joined.title) == (Joined, Sender(str(ana.id), "Ana", "@ana"), "Mesa")
    assert (type(left), left.account, left.place) == (Left, "", Place(str(group.id)))


@pytest.mark.parametrize(("is_member", "expected"), [(True, []), (False, [Left])])
async def test_a_restricted_bot_may_still_be_a_member(api, poll, ana, group, is_member, expected):
    rights = [name for name in ChatMemberRestricted.__slots__ if name in ChatPermissions.__slots__]
    restricted = member_json(api.bot, "restricted") | dict.fromkeys(rights, False)
    change = {
        "chat": chat_json(group),
        "from": user_json(ana),
        "date": 1,
        "old_chat_member": member_json(api.bot, "member"),
        "new_chat_member": restricted | {"is_member": is_member, "until_date": 0},
    }
    api.push_update("my_chat_member", change)
    assert [type(arrival) for arrival in await poll()] == expected


async def test_being_blocked_is_not_leaving_a_room(api, poll, ana):
    api.say(ana, ana, "/start")
    api.kick_bot(ana)
    assert [type(arrival) for arrival in await poll()] == [Said]


async def test_a_person_leaving(api, poll, ana, group):
    api.leave(group, ana)
    (left,) = await poll()
    assert (type(left), left.account) == (Left, str(ana.id))


async def test_the_bot_leaves_when_brought_in_by_someone_not_allowed(api, poll, port, ana, group):
    port.barred = {"@beto"}
    beto = api.user("Beto", "beto")
    unwanted = api.group("Ajena", beto)
    api.say(unwanted, beto, "/t 5")
    api.say(group, ana, "hola")
    assert [arrival.title for arrival in await poll()] == ["Mesa"]
    assert unwanted.status(api.bot) == "left"


async def test_an_admin_bot_hears_of_a_ban(api, poll, ana, group):
    beto = api.user("Beto")
    api.set_admin(group, api.bot)
    api.say(group, beto, "hola")
    await poll()
    api.set_admin(group, beto)
    api.ban(group, beto)
    assert [(type(left), left.account) for left in await poll()] == [(Left, str(beto.id))]


async def test_the_bot_stays_if_added_anonymously_or_to_a_room_that_it_knows(api, poll, port, ana):
    port.barred = {"", "@ana"}
    unnamed, known = api.group("Mesa", ana, add_bot=False), api.group("Vieja", ana)
    port.known = {str(known.id)}
    api.add_bot(unnamed, anonymously=True)
    assert [type(arrival) for arrival in await poll()] == [Joined, Joined]
    assert unnamed.holds(api.bot)
    assert known.holds(api.bot)


async def test_a_stranger_cannot_keep_the_bot_by_making_a_supergroup(api, poll, port, ana):
    port.barred = {"@ana"}
    supergroup = api.migrate(api.group("Ajena", ana, kind="group"))
    await poll()
    assert not supergroup.holds(api.bot)


@pytest.mark.parametrize(("step", "heard"), [(1, [Joined, Moved, Moved]), (-1, [Moved, Moved])])
async def test_the_bot_stays_through_a_migration_told_bit_by_bit(api, poll, port, new_group, step, heard):
    port.barred = {"@ana"}
    supergroup = api.migrate(new_group("group"))
    updates = api.unconfirmed
    api.renumber_updates(1)
    for update in updates[::step]:
        (kind,) = update.keys() - {"update_id"}
        api.push_update(kind, update[kind])
        await poll()
    assert supergroup.holds(api.bot)
    assert [type(arrival) for arrival in port.arrivals] == heard


async def test_a_migration_is_a_move_from_both_ends_and_never_a_join(api, poll, port, new_group):
    port.barred = {"@ana"}
    group = new_group("group")
    supergroup = api.migrate(group)
    moves = [(type(moved), moved.previous, moved.place) for moved in await poll()]
    assert moves == [(Moved, str(group.id), Place(str(supergroup.id)))] * 2
    assert supergroup.holds(api.bot)


async def test_a_migration_is_no_join_even_if_its_news_comes_late(api, poll, ana, monkeypatch):
    supergroup = api.group("Mesa", ana)

    async def meanwhile(seconds):
        api.say(supergroup, ana, migrate_from_chat_id=-5)

    monkeypatch.setattr("senescal_telegram._poller.asyncio", SimpleNamespace(sleep=meanwhile))
    assert [type(arrival) for arrival in await poll()] == [Moved]


async def test_a_press_names_its_offer_and_can_be_answered(api, adapter, poll, ana, new_group):
    forum = new_group("forum")
    crypt = api.topic(forum, "Cripta")
    place, offer = Place(str(forum.id), str(crypt.id)), "a|b" * 10
    post = Post("t", [Span("¿Y bien?")], buttons=[Button("🛡️", "Parar")], offer=offer)
    ours = await adapter.send(place, post)
    press = api.press(api.sent(crypt)[0], ana, "Parar")
    (pressed,) = await poll()
    assert (pressed.place, pressed.message_id, pressed.emoji, pressed.offer) == (place, ours, "🛡️", offer)
    assert pressed.sender.account == str(ana.id)
    await adapter.acknowledge(pressed.receipt, "🧛" * 150)
    assert press.answer == "🧛" * 99 + "…"


async def test_a_press_survives_a_huge_emoji_and_a_deleted_message(api, adapter, poll, ana, group):
    kiss = "👩🏽\u200d❤️\u200d💋\u200d👨🏿"
    post = Post("t", [Span("¿Y bien?")], buttons=[Button(kiss, "Besar")], offer="x" * 32)
    ours = await adapter.send(Place(str(group.id)), post)
    (message,) = api.sent(group)
    api.delete(message)
    api.press(message, ana, kiss)
    (pressed,) = await poll()
    assert (pressed.message_id, pressed.emoji, pressed.offer) == (ours, kiss, "")
