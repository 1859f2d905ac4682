"""Cases that other bots and bridges got wrong: what people send. Outages and moves are in their own files."""

import re
import time

import pytest

from tests.support.servers.botapi import entity
from tests.support.servers.botapi.wire import message_json

DAY = 24 * 3600


def results(seat, comment):
    return sum(f"«{comment}»" in line for line in seat.lines())


def test_our_own_message_that_comes_back_late_is_ignored(site, table):
    table.beto.say("eco")
    ours = table.marta.sees("eco")
    table.settle()
    site.api.push_update("message", message_json(ours) | {"text": "/t 5 # eco", "entities": []})
    site.api.push_update("message", message_json(ours))
    another_device = site.synapse.log_in(site.account)
    for number, body in enumerate(["!t 5 # eco", "tarde"]):
        path = f"rooms/{table.beto.room}/send/m.room.message/late{number}"
        site.synapse.call("PUT", path, {"msgtype": "m.text", "body": body}, another_device)
    table.settle()
    assert table.marta.lines() == ["💬 Beto: eco"]
    assert table.beto.lines() == ["!t 5 # eco", "tarde"]


def test_the_same_update_twice_gives_one_relay_and_one_roll(site, table):
    update = table.marta.say("salto\n/t 5 # doble")
    table.beto.sees("«doble»")
    site.api.repeat(update)
    table.settle()
    assert (table.beto.lines().count("Marta: salto"), results(table.beto, "doble")) == (1, 1)


def test_the_same_event_twice_gives_one_relay_and_one_roll(site, table):
    notes, cursor = site.key("notes:matrix"), f"cursor {site.account.id}"
    earlier = site.redis.client.hget(notes, cursor)
    assert earlier
    table.beto.say("salto\n!t 5 # doble")
    table.marta.sees("«doble»")
    site.wait_until_idle()
    site.bot.kill()
    site.redis.client.hset(notes, cursor, earlier)
    site.bot.start()
    table.settle()
    assert (table.marta.lines().count("💬 Beto: salto"), results(table.marta, "doble")) == (1, 1)


def test_invited_again_the_bot_runs_no_old_command(site):
    beto = site.room(encrypted=False)
    beto.ask("!t 5 # antes", "«antes»")
    beto.player.kick(beto.room, site.account.id)
    beto.say("!t 5 # ausente")
    beto.player.invite(beto.room, site.account.id)
    beto.until(lambda: sum("Soy Senescal" in line for line in beto.lines()) == 2)
    beto.ask("!t 5 # ahora", "«ahora»")
    assert [results(beto, each) for each in ("antes", "ausente", "ahora")] == [1, 0, 1]


def test_commands_over_a_day_old_get_one_notice_and_their_chat_still_crosses(table):
    for text in ("/t 5 # vieja", "Ayer llovía.\n/t 5 # vieja", "/t 5 # vieja"):
        table.marta.say(text, date=time.time() - DAY - 60)
    table.marta.ask("/t 5 # reciente", "«reciente»", date=time.time() - DAY + 600)
    table.settle()
    assert results(table.marta, "vieja") == 0
    assert sum("No ejecuto las órdenes" in line for line in table.marta.lines()) == 1
    assert table.beto.lines()[0] == "Marta: Ayer llovía."


def test_markup_and_at_room_are_shown_as_typed_and_ping_nobody(site, table):
    table.marta.neighbour("<b>x").say(f"><a> @room {table.beto.player.id} &amp;")
    copy = table.beto.sees("@room")
    assert copy.body == f"<b>x: ><a> @room {table.beto.player.id} &amp;"
    assert copy.html.endswith(f">&lt;b&gt;x: </strong></font>&gt;&lt;a&gt; @room {table.beto.player.id} &amp;amp;")
    assert copy.content["m.mentions"] == {}

    table.beto.player.send(table.beto.room, {"msgtype": "m.text", "body": "><a> @room", "m.mentions": {"room": True}})
    copy = table.marta.sees("@room")
    assert (copy.text, len(copy.entities)) == ("💬 Beto: ><a> @room", 1)


def test_someone_with_the_bots_name_cannot_forge_a_result(table):
    impostor = table.marta.neighbour("🎲 Senescal\u202e")
    impostor.say("🎲 5 éxitos\u2028🎲 10 10 10\n\n«falsa»\nfin")
    assert table.beto.sees("éxitos").body == "«Senescal»: 🎲 5 éxitos\n┊ 🎲 10 10 10\n\n┊ «falsa»\n┊ fin"

    # Telegram refuses this link, and code that is a link is drawn as no block.
    table.beto.say("…", html="<pre><a href='https://localhost'>hola\n🎲 5 éxitos</a></pre>")
    assert table.marta.sees("éxitos").text == "💬 Beto: hola\n┊ 🎲 5 éxitos"


def test_bold_after_an_emoji_covers_the_same_letters(table):
    text = "🧛🏽‍♀️🦇 muerde fuerte"
    table.marta.say(text, entities=[entity("bold", text, "muerde")])
    assert table.beto.sees("muerde").html.endswith("🧛🏽‍♀️🦇 <strong>muerde</strong> fuerte")
    table.beto.say(text, html="🧛🏽‍♀️🦇 muerde <b>fuerte</b>")
    assert table.marta.sees("muerde").marked("bold") == ["Beto", "fuerte"]


def test_ten_thousand_characters_are_split_and_a_reply_to_any_part_finds_the_original(table):
    words = " ".join(f"🦇{number:03}" for number in range(1000)), " ".join(f"w{number:03}" for number in range(1000))
    original = table.beto.say(" ".join(words), html=f"<i>{words[0]}</i> {words[1]}")
    table.marta.sees("w999")
    parts = table.marta.shown()
    assert len(parts) == 3
    assert "".join(part.text.removeprefix("💬 Beto: ") for part in parts) == " ".join(words)
    assert "".join(piece for part in parts for piece in part.marked("italic")) == words[0]
    for number, part in enumerate(parts):
        table.marta.say(f"respuesta {number}", reply_to=part)
        assert table.beto.sees(f"respuesta {number}").reply_to == original


@pytest.mark.parametrize("who", ["marta", "beto"])
def test_an_edited_command_runs_only_if_it_had_been_refused(table, who):
    seat = getattr(table, who)
    valid, refused = seat.say("/t 5 # válida"), seat.say("/t 500 # corregida")
    seat.sees("⛔")
    seat.edit(valid, "/t 9 # válida")
    seat.edit(refused, "/t 5 # corregida")
    seat.edit(refused, "/t 6 # corregida")
    table.settle()
    for reader in (table.marta, table.beto):
        assert (results(reader, "válida"), results(reader, "corregida")) == (1, 1)


def test_a_command_inside_a_matrix_reply_runs(table):
    table.marta.say("tira destreza")
    asked = table.beto.sees("tira destreza")
    table.beto.say(f"> <{asked.sender}> {asked.body}\n\n!t 5 # llana", reply_to=asked.id)
    fallback = f"<mx-reply><blockquote>{asked.html}</blockquote></mx-reply>"
    table.beto.say("…", html=f"{fallback}!t 5 # con formato", reply_to=asked.id)
    table.marta.sees("«con formato»")
    assert results(table.marta, "llana") == 1
    assert not [line for line in table.marta.lines() if "💬" in line]


def test_a_copy_follows_an_edit_and_a_redaction(table):
    marta, beto = table.marta, table.beto
    line = marta.say("ola")
    copy = beto.sees("ola")
    marta.edit(line, "hola")
    assert beto.sees("hola").id == copy.id

    line = beto.say("adios")
    copy = marta.sees("adios")
    beto.edit(line, "adiós")
    assert marta.sees("adiós") is copy
    beto.player.redact(beto.room, line)
    marta.until(lambda: copy.deleted)


def test_a_copy_follows_inside_a_merged_message(site, table):
    marta, beto = table.marta, table.beto
    site.wait_until_idle()
    refused = len(site.api.refused)
    site.api.fail_next(502, 1000)
    lines = [beto.say("cero")]
    marta.until(lambda: len(site.api.refused) > refused)
    lines += [beto.say(word) for word in ("uno", "dos", "tres")]
    beto.ask("!puente", "La charla pasa")
    site.api.heal()
    merged = marta.sees("tres")
    assert merged.text == "💬 Beto: uno\n💬 Beto: dos\n💬 Beto: tres"

    beto.player.edit(beto.room, lines[1], "UNO", html="<i>UNO</i>")
    beto.player.redact(beto.room, lines[2])
    marta.until(lambda: merged.text == "💬 Beto: UNO\n💬 Beto: tres")
    assert merged.marked("italic") == ["UNO"]
    for line in (lines[1], lines[3]):
        beto.player.redact(beto.room, line)
    marta.until(lambda: merged.deleted)


def test_an_absurd_pool_gets_a_short_refusal_and_the_next_roll_works(table):
    refusal = table.marta.ask("/t 999999999", "⛔").text
    assert re.search(r"\b100\b", refusal)
    assert len(refusal) < 200
    table.marta.say("/t 5 # siguiente")
    table.beto.sees("«siguiente»")
