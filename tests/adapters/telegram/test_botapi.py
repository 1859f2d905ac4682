"""The local server is as strict as Telegram, or the other tests prove little."""

import re
from concurrent.futures import ThreadPoolExecutor
from json import dumps

import httpx
import pytest

from tests.support.servers.botapi import Upload


@pytest.fixture
def call(api):
    """Calls a method as a bot would. Returns the result, or else the error's code and description."""
    with httpx.Client(timeout=60) as client:

        def call(method, *, token=None, files=None, **fields):
            form = {name: value if isinstance(value, str) else dumps(value) for name, value in fields.items()}
            response = client.post(f"{api.url}/bot{token or api.token}/{method}", data=form, files=files)
            if response.status_code == 502:
                return "502"
            body = response.json()
            return body["result"] if body["ok"] else f"{body['error_code']} {body['description']}"

        yield call


def mark(kind, offset, length, **fields):
    return {"type": kind, "offset": offset, "length": length, **fields}


def button(data):
    return {"inline_keyboard": [[{"text": "x", "callback_data": data}]]}


def heard(updates):
    return [update["message"]["text"] for update in updates]


def test_the_token_and_the_method_are_checked(call):
    assert (call("getMe", token="1:wrong"), call("getYou")) == ("401 Unauthorized", "404 Not Found")


def test_updates_stay_until_an_offset_confirms_them(api, call, ana, group):
    api.say(group, ana, "uno")
    second = api.say(group, ana, "dos").update["update_id"]
    assert heard(call("getUpdates", limit=1)) == ["uno"]
    assert heard(call("getUpdates")) == ["uno", "dos"]
    assert heard(call("getUpdates", offset=second)) == heard(call("getUpdates")) == ["dos"]
    assert call("getUpdates", offset=second + 1) == call("getUpdates") == []


def test_allowed_updates_persist(api, call, ana, group):
    call("getUpdates", allowed_updates=["edited_message"])
    call("getUpdates")
    api.edit(api.say(group, ana, "uno"), "dos")
    assert [list(update) for update in call("getUpdates")] == [["update_id", "edited_message"]]


def test_a_second_poller_or_a_webhook_ends_a_poll(api, call):
    with ThreadPoolExecutor() as pool:
        for interrupt in (lambda: call("getUpdates"), lambda: api.set_webhook(api.url)):
            older = pool.submit(call, "getUpdates", timeout=50)
            api.wait_until_polled()
            interrupt()
            assert older.result().startswith("409")


@pytest.mark.parametrize(
    "fields",
    [
        {"text": " \n"},
        {"text": "x" * 4097},
        {"text": "🧛" * 2049},
        {"parse_mode": "HTML"},
        {"entities": [mark("bold", 3, 4)]},
        {"entities": [mark("bold", 0, 1)]},
        {"entities": [mark("bold", 2, 0)]},
        {"entities": [mark("shiny", 2, 1)]},
        {"entities": [mark("bold", 0, 4), mark("italic", 3, 2)]},
        {"entities": [mark("bold", 0, 4), mark("code", 2, 1)]},
        {"entities": [mark("blockquote", 0, 4), mark("blockquote", 2, 1)]},
        {"entities": [mark("text_link", 2, 1, url="nowhere")]},
        {"entities": [mark("text_mention", 2, 1, user={"id": 5})]},
        {"text": "x" * 101, "entities": [mark("bold", offset, 1) for offset in range(101)]},
        {"reply_markup": button("ñ" * 33)},
        {"reply_parameters": {"message_id": 99}},
        {"message_thread_id": 99},
        {"chat_id": -5},
    ],
)
def test_a_bad_message_is_refused(api, call, group, fields):
    assert call("sendMessage", **{"chat_id": group.id, "text": "🧛hola"} | fields).startswith("400")
    assert api.sent() == []


def test_a_message_at_every_limit_is_taken(api, call, group):
    entities = [mark("bold", offset, 1) for offset in range(100)]
    call("sendMessage", chat_id=group.id, text="x" * 4096, entities=entities, reply_markup=button("x" * 64))
    assert api.texts(group) == ["x" * 4096]


def test_files_and_captions_have_limits(call, group):
    def send(kind, data, caption=""):
        return call(f"send{kind}", chat_id=group.id, caption=caption, files={kind: ("name", data)})

    assert send("document", b"x", "x" * 1024)["caption"] == "x" * 1024
    assert "caption is too long" in send("document", b"x", "x" * 1025)
    assert "non-empty" in send("document", b"")
    assert "too big" in send("photo", b"\x89PNG" + bytes(10_000_000))


def test_a_download_needs_the_token(api, call, ana, group):
    message = api.say(group, ana, file=Upload("document", b"ficha"))
    path = call("getFile", file_id=message.file.id)["file_path"]
    assert httpx.get(f"{api.url}/file/bot{api.token}/{path}").content == b"ficha"
    assert httpx.get(f"{api.url}/file/bot1:wrong/{path}").status_code == 401


@pytest.mark.parametrize("names", [["daño"], ["Tirar"], ["x" * 33], [f"c{n}" for n in range(101)]])
def test_a_bad_menu_is_refused(call, names):
    commands = [{"command": name, "description": "x"} for name in names]
    assert call("setMyCommands", commands=commands).startswith("400")


def test_closed_rooms_are_forbidden(api, call, ana, group):
    api.kick_bot(group)
    assert [call("sendMessage", chat_id=chat.id, text="x")[:3] for chat in (ana, group)] == ["403", "403"]


def test_an_edit_must_change_a_message_of_the_bots(api, call, ana, group):
    theirs, ours = api.say(group, ana, "x").id, call("sendMessage", chat_id=group.id, text="x")["message_id"]
    assert "not modified" in call("editMessageText", chat_id=group.id, message_id=ours, text="x")
    assert "can't be edited" in call("editMessageText", chat_id=group.id, message_id=theirs, text="y")
    assert "no caption" in call("editMessageCaption", chat_id=group.id, message_id=ours, caption="y")


def test_not_even_an_admin_deletes_an_old_message(api, call, ana, group):
    api.set_admin(group, api.bot)
    old = api.say(group, ana, "x", date=1000)
    assert "can't be deleted" in call("deleteMessage", chat_id=group.id, message_id=old.id)


def test_privacy_mode_lets_through_only_what_is_for_the_bot(api, call, ana, group):
    api.privacy = True
    call("sendMessage", chat_id=group.id, text="x")
    for text in ("charla", "!t 1", "/t 2", "/t@OtherBot 3", "/t@senescalbot 4"):
        api.say(group, ana, text)
    api.say(group, ana, "respuesta", reply_to=api.sent(group)[0])
    assert heard(call("getUpdates")) == ["/t 2", "/t@senescalbot 4", "respuesta"]
    api.set_admin(group, api.bot)
    assert api.say(group, ana, "charla").update


def test_in_privacy_mode_a_bare_command_goes_to_the_last_bot_that_spoke(api, call, ana, group):
    api.privacy = True
    assert not api.say(group, ana, "/t 1").update
    call("sendMessage", chat_id=group.id, text="x")
    command = api.say(group, ana, "/dano 1")
    assert command.update
    assert not api.say(group, ana, "/daño 1").update
    other = api.say(group, api.user("Otro", "OtroBot", is_bot=True), "hola")
    assert not api.say(group, ana, "/t 2").update
    assert not api.say(group, ana, "/t@SenescalBot 3", reply_to=other).update
    assert all(api.say(group, ana, "/daño 2", reply_to=target).update for target in (command, *api.sent(group)))


def test_a_press_is_kept_for_150_seconds_and_a_message_for_a_day(api, call, ana, group):
    call("sendMessage", chat_id=group.id, text="x", reply_markup=button("b"))
    api.press(api.sent(group)[0], ana, "x")
    api.say(group, ana, "hola")
    api.age_updates(151)
    assert heard(call("getUpdates")) == ["hola"]


def test_only_an_ascii_command_gets_an_entity(api, ana, group):
    updates = [api.say(group, ana, text).update["message"] for text in ("/t 5", "/daño 3")]
    assert [update.get("entities") for update in updates] == [[mark("bot_command", 0, 2)], None]


def test_rate_limits(api, call, new_group):
    api.limits.enabled = True

    def send(chat, at):
        api.limits.clock = lambda: at
        result = call("sendMessage", chat_id=chat.id, text="x")
        return result if isinstance(result, str) else "sent"

    group = new_group()
    assert [send(group, 0), send(group, 0.1)] == ["sent", "429 Too Many Requests: retry after 1"]
    assert [send(group, second) for second in range(1, 20)] == ["sent"] * 19
    assert [send(group, 20), send(group, 60)] == ["429 Too Many Requests: retry after 40", "sent"]
    assert [send(new_group(), 100)[:4] for _ in range(31)] == ["sent"] * 30 + ["429 "]
    assert api.limits.refusals == 3


def test_random_faults_follow_their_seed(api, call, group):
    def outcomes():
        api.fail_randomly(0.5, [429, 502], seed=3)
        results = [call("sendMessage", chat_id=group.id, text="x") for _ in range(20)]
        return [result[:3] if isinstance(result, str) else "sent" for result in results]

    first = outcomes()
    assert (outcomes(), set(first)) == (first, {"sent", "429", "502"})
    api.heal()
    assert all(isinstance(call("sendMessage", chat_id=group.id, text="x"), dict) for _ in range(10))


def test_ask_returns_the_answer_that_follows(api, call, ana, group):
    def echo():
        (update,) = call("getUpdates", timeout=50)
        call("sendMessage", chat_id=group.id, text=f"eco {update['message']['text']}")

    call("sendMessage", chat_id=group.id, text="eco viejo")
    with ThreadPoolExecutor() as pool:
        pool.submit(echo)
        assert api.ask(group, ana, "hola", re.compile("^eco")).text == "eco hola"


def test_a_wait_that_fails_shows_what_was_seen(api, ana, group):
    api.say(group, ana, "¿hay alguien?")
    with pytest.raises(AssertionError, match=r"(?s)'nadie'.*¿hay alguien\?.*Unconfirmed updates: 1"):
        api.wait_for_message(group, "nadie", timeout=0)
