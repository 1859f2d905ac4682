"""Sending, editing and deleting, and what each failure means to the core."""

import pytest
from telegram import error as ptb

from senescal.adapter import Button, Place, Post, Rejected, RoomClosed, RoomMoved, Span, TooLarge, Unavailable
from senescal_telegram._connection import room_errors


def post(text="hola", **fields):
    return Post("transaction", [Span(text)], **fields)


def place_of(chat):
    return Place(str(chat.id))


async def test_text_is_shown_as_typed_with_no_preview(api, adapter, group):
    spans = [Span("><a> *x* 🧛 "), Span("sangre", ("bold",)), Span(" "), Span("/t 5", ("command",))]
    await adapter.send(place_of(group), Post("t", spans))
    (message,) = api.sent(group)
    assert (message.text, message.link_preview) == ("><a> *x* 🧛 sangre /t 5", False)
    assert (message.marked("bold"), message.marked("code")) == (["sangre"], ["/t 5"])


async def test_links_and_mentions(api, adapter, ana, group):
    spans = [Span("Ana", mention=str(ana.id)), Span("mapa", link="https://example.org/m")]
    await adapter.send(place_of(group), Post("t", spans))
    mention, link = api.sent(group)[0].entities
    assert (mention["type"], mention["user"]["id"]) == ("text_mention", ana.id)
    assert (link["type"], link["url"]) == ("text_link", "https://example.org/m")


@pytest.mark.parametrize(
    "target",
    [
        *({"link": link} for link in ("http://nodot", "/x", "tg://user?id=1", "http://topic_closed")),
        {"mention": "5"},
    ],
)
async def test_a_bad_link_or_mention_costs_only_itself(api, adapter, group, target):
    await adapter.send(place_of(group), Post("t", [Span("aquí", ("bold",), **target)]))
    (message,) = api.sent(group)
    assert (message.text, [mark["type"] for mark in message.entities]) == ("aquí", ["bold"])


async def test_half_an_emoji_does_not_block_a_room(api, adapter, group):
    await adapter.send(place_of(group), post("a\ud83db"))
    assert api.texts(group) == ["a\ufffdb"]


async def test_a_reply_in_a_topic_outlives_its_target(api, adapter, poll, ana, new_group):
    crypt = api.topic(new_group("forum"), "Cripta")
    asked = api.say(crypt, ana, "/t 5")
    (said,) = await poll()
    await adapter.send(said.place, post(reply_to=said.message_id))
    api.delete(asked)
    await adapter.send(said.place, post(reply_to=said.message_id))
    assert [message.reply_to for message in api.sent(crypt)] == [asked, None]


async def test_buttons_go_three_to_a_row(api, adapter, group):
    buttons = [Button(emoji, "Vale") for emoji in "🗡🛡🏃🎲"]
    await adapter.send(place_of(group), post(buttons=buttons, offer="o1"))
    (message,) = api.sent(group)
    assert message.buttons == ["🗡 Vale", "🛡 Vale", "🏃 Vale", "🎲 Vale"]
    assert [len(row) for row in message.keyboard] == [3, 1]


async def test_an_edit_may_be_repeated(api, adapter, group):
    place = place_of(group)
    ours = await adapter.send(place, post(buttons=[Button("🎲", "Tirar")]))
    for _ in range(2):
        await adapter.edit(place, ours, Post("t", [Span("adiós", ("italic",))]), caption=False)
    (message,) = api.sent(group)
    assert (message.marked("italic"), message.edits, message.buttons) == (["adiós"], 1, [])
    api.delete(message)
    with pytest.raises(Rejected):
        await adapter.edit(place, ours, post(), caption=False)


async def test_a_delete_may_be_repeated(api, adapter, group):
    ours = await adapter.send(place_of(group), post())
    for _ in range(2):
        await adapter.delete(place_of(group), ours, "t")
    assert api.sent(group) == []


async def test_deleting_a_persons_message_takes_an_admin(api, adapter, poll, ana, group):
    theirs = api.say(group, ana, "secreto")
    (said,) = await poll()
    with pytest.raises(Rejected):
        await adapter.delete(said.place, said.message_id, "t")
    api.set_admin(group, api.bot)
    await adapter.delete(said.place, said.message_id, "t")
    assert theirs.deleted


async def test_after_a_migration_old_ids_touch_nobodys_message(api, adapter, ana, new_group):
    group = new_group("group")
    old = await adapter.send(place_of(group), post())
    supergroup = api.migrate(group, quietly=True)
    api.set_admin(supergroup, api.bot)
    same_number = api.say(supergroup, ana, "inocente")
    with pytest.raises(RoomMoved) as moved:
        await adapter.send(place_of(group), post())
    place = Place(moved.value.address)
    await adapter.send(place, post(reply_to=old))
    with pytest.raises(Rejected):
        await adapter.delete(place, old, "t")
    assert (api.sent(supergroup)[0].reply_to, same_number.deleted) == (None, False)


async def test_a_private_chat_is_open_only_between_start_and_block(api, adapter, ana):
    place = Place(str(ana.id), private=True)
    with pytest.raises(RoomClosed):
        await adapter.send(place, post("pronto"))
    api.say(ana, ana, "/start")
    await adapter.send(place, post("ahora"))
    api.kick_bot(ana)
    with pytest.raises(RoomClosed):
        await adapter.send(place, post("tarde"))
    assert api.texts(ana) == ["ahora"]


async def test_every_way_a_room_can_close(api, adapter, new_group):
    kicked, muted, forum = new_group(), new_group(), new_group("forum")
    closed, deleted = api.topic(forum, "Cerrado"), api.topic(forum, "Borrado")
    api.kick_bot(kicked)
    muted.bot_may_write = False
    closed.closed = deleted.deleted = True
    topics = [Place(str(forum.id), str(topic.id)) for topic in (closed, deleted)]
    for place in (place_of(kicked), place_of(muted), Place("-5"), *topics):
        with pytest.raises(RoomClosed):
            await adapter.send(place, post())


async def test_what_telegram_will_never_take_is_rejected(adapter, group):
    with pytest.raises(Rejected, match="too long"):
        await adapter.send(place_of(group), post("x" * 4097))


@pytest.mark.parametrize("as_timedelta", ["false", "true"])
async def test_a_429_says_how_long_to_wait(api, adapter, group, monkeypatch, as_timedelta):
    monkeypatch.setenv("PTB_TIMEDELTA", as_timedelta)
    api.fail_next(429, retry_after=7)
    with pytest.raises(Unavailable) as caught:
        await adapter.send(place_of(group), post())
    assert (caught.value.retry_after, caught.value.account_wide) == (7, False)


@pytest.mark.parametrize(("fault", "delivered"), [(502, []), ("drop", ["hola"])])
async def test_a_failed_send_is_left_for_the_core_to_repeat(api, adapter, group, fault, delivered):
    api.fail_next(fault)
    with pytest.raises(Unavailable):
        await adapter.send(place_of(group), post())
    assert api.texts(group) == api.dropped == delivered


async def test_a_revoked_token_keeps_the_mail_waiting(api, adapter, group):
    api.token = "424242:a-newer-token"
    with pytest.raises(Unavailable, match="SENESCAL_TELEGRAM__TOKEN") as caught:
        await adapter.send(place_of(group), post())
    assert caught.value.account_wide


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        (ptb.TimedOut(), Unavailable),
        (ptb.TelegramError("Invalid server response"), Unavailable),
        (ptb.NetworkError("Cannot POST /bot12:very-secret-token/sendMessage"), Unavailable),
        (ptb.NetworkError("No route to http://127.0.0.1/bot12%3Avery-secret-token"), Unavailable),
        (ptb.NetworkError("Request Entity Too Large (413)"), TooLarge),
        (ptb.BadRequest("Bad Request: have no rights to send a message"), RoomClosed),
        (ptb.BadRequest("Bad Request: entity URL 'message is not modified' is invalid"), Rejected),
        (ptb.BadRequest("Bad Request: entity URL 'file is too big' is invalid"), Rejected),
        (ptb.BadRequest("Bad Request: group chat was deactivated"), RoomClosed),
        (ptb.BadRequest("Bad Request: TOPIC_DELETED"), RoomClosed),
        (ptb.BadRequest("Bad Request: CHAT_WRITE_FORBIDDEN"), RoomClosed),
    ],
)
def test_errors_that_the_local_server_does_not_make(error, expected):
    with pytest.raises(expected) as caught, room_errors():
        raise error
    assert type(caught.value) is expected
    assert "secret" not in str(caught.value)
