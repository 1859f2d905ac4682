"""Chat between Telegram and an encrypted Matrix room."""

from tests.support.seats import code_in
from tests.support.servers.botapi import entity

LINK = "https://example.org/mapa?a=1&b=2"


def test_a_line_crosses_once_under_its_authors_name(table):
    table.marta.say("Cierro la puerta")
    copy = table.beto.sees("Cierro la puerta")
    table.beto.say("Y yo la abro")
    table.settle()
    assert (copy.encrypted, copy.msgtype) == (True, "m.text")
    assert table.beto.lines() == ["Marta: Cierro la puerta"]
    assert table.marta.lines() == ["💬 Beto: Y yo la abro"]


def test_telegram_formatting_becomes_html(table):
    text = "uno dos tres cuatro cinco seis\nsiete\nocho"
    kinds = {"bold": "uno", "italic": "dos", "strikethrough": "tres", "code": "cuatro", "spoiler": "cinco"}
    kinds |= {"blockquote": "siete", "pre": "ocho"}
    marks = [entity(kind, text, part) for kind, part in kinds.items()]
    table.marta.say(text, entities=[*marks, entity("text_link", text, "seis", url=LINK)])
    copy = table.beto.sees("uno")
    assert copy.html.partition("</font>")[2].replace(" data-exact", "") == (
        "<strong>uno</strong> <em>dos</em> <del>tres</del> <code>cuatro</code> "
        '<span data-mx-spoiler>cinco</span> <a href="https://example.org/mapa?a=1&amp;b=2">seis</a><br>'
        "<blockquote>siete</blockquote>\n<pre><code>ocho</code></pre>"
    )
    assert "cinco" not in copy.body


def test_matrix_html_becomes_entities(table):
    html = (
        "<b>uno</b> <i>dos</i> <del>tres</del> <code>cuatro</code> <span data-mx-spoiler>cinco</span> "
        f'<a href="{LINK}">seis</a><blockquote>siete</blockquote><pre><code>ocho\n</code></pre>'
    )
    table.beto.say("uno…", html=html)
    copy = table.marta.sees("uno")
    assert copy.text == "💬 Beto: uno dos tres cuatro cinco seis\nsiete\nocho"
    kinds = ["bold", "italic", "strikethrough", "code", "spoiler", "text_link", "blockquote", "pre"]
    expected = [["Beto", "uno"], ["dos"], ["tres"], ["cuatro"], ["cinco"], ["seis"], ["siete"], ["ocho"]]
    assert [copy.marked(kind) for kind in kinds] == expected
    assert [mark["url"] for mark in copy.entities if "url" in mark] == [LINK]


def test_an_emote(table):
    table.beto.say("afila la espada", msgtype="m.emote")
    assert table.marta.sees("afila").text == "💬 * Beto afila la espada"


def test_a_full_telegram_message_is_split_at_a_word(table):
    words = [f"w{number:04}" for number in range(680)]
    table.marta.say(" ".join(words))
    table.beto.sees(words[-1])
    parts = table.beto.lines()
    assert len(parts) == 2
    assert [word for part in parts for word in part.removeprefix("Marta: ").split()] == words


def test_replies_are_native_to_a_copy_and_to_an_original(table):
    marta, beto = table.marta, table.beto
    question = marta.say("¿Quién va?")
    answer = beto.say("Un amigo", reply_to=beto.sees("¿Quién va?").id)
    copy = marta.sees("Un amigo")
    assert copy.reply_to is question
    marta.say("Pasa", reply_to=copy)
    assert beto.sees("Pasa").reply_to == answer
    marta.say("Repito", reply_to=question)
    assert beto.sees("Repito").reply_to == beto.sees("¿Quién va?").id


def test_a_reply_to_a_result_points_to_that_result_in_the_other_room(table):
    marta, beto = table.marta, table.beto
    here, there = marta.ask("/t 5 # escalo", "escalo"), beto.sees("escalo")
    beto.say("Qué suerte", reply_to=there.id)
    assert marta.sees("Qué suerte").reply_to is here
    marta.say("Ya ves", reply_to=here)
    assert beto.sees("Ya ves").reply_to == there.id


def test_an_edit_can_grow_into_a_second_part_shrink_and_grow_again(table):
    marta, beto = table.marta, table.beto
    line = marta.say("breve")
    beto.sees("breve")
    for ending in ("primera", "segunda"):
        marta.edit(line, "largo " * 670 + ending)
        beto.sees(ending)
        marta.edit(line, "breve otra vez")
        beto.until(lambda: beto.lines() == ["Marta: breve otra vez"])


def test_prose_that_ends_in_a_command_is_relayed_and_runs(table):
    table.beto.say("Salto el muro.\n!t 5 d7 # salto")
    table.marta.sees("«salto»")
    table.beto.sees("«salto»")
    assert table.marta.lines()[0] == "💬 Beto: Salto el muro."
    assert not any("!t" in line for line in table.marta.lines())


def test_help_and_refusals_stay_in_the_room_that_asked(table):
    table.beto.ask("!ayuda vincular", "!vincular")
    asked = table.beto.say("!puente no")
    assert table.beto.sees("⛔", after=asked).reply_to == asked
    table.settle()
    assert table.marta.lines() == []


def test_with_the_relay_off_only_results_cross(site):
    table = site.table()
    marta, beto = table.marta, table.beto
    marta.ask("/puente no", "se queda en cada sala")
    marta.say("esto queda aquí")
    beto.say("y esto aquí")
    marta.say("/t 3 # esto no")
    beto.say("!t 3 # ni esto")
    beto.sees("esto no")
    marta.sees("ni esto")
    marta.ask("/puente si", "pasa de unas salas")
    table.settle()
    assert not [line for line in marta.lines() + beto.lines() if "aquí" in line]


def test_a_mention_reaches_the_other_account_of_someone_who_joined_them(site):
    table = site.table()
    marta, beto = table.marta, table.beto
    alberto = marta.neighbour("Alberto")
    handle = f"@{alberto.user.username}"
    code = code_in(alberto, alberto.ask("/soy", "otra cuenta"))

    marta.say(text := f"antes {handle}", entities=[entity("mention", text, handle)])
    assert beto.sees("antes").mentions == []

    beto.ask(f"!soy {code}", "eres también")
    alberto.press(alberto.sees("eres también"), "✅")
    beto.sees("la misma persona")
    marta.say(text := f"después {handle}", entities=[entity("mention", text, handle)])
    assert beto.sees("después").mentions == [beto.player.id]
    beto.say("soy yo", mention=beto.player.id)
    marks = marta.sees("soy yo").entities
    assert [mark["user"]["id"] for mark in marks if "user" in mark] == [alberto.user.id]


def test_a_result_has_its_outcome_first_and_its_working_folded(site):
    table = site.table()
    table.marta.ask("/ficha nueva Yodok: Fuerza 3, FdV 5", "entra en juego")
    on_telegram = table.marta.ask("/tirar 2x fuerza", "Yodok: ")
    assert on_telegram.text.startswith("🎲 Yodok: ")
    assert on_telegram.marked("expandable_blockquote") == ["Cuentas" + "\nFuerza 3 = 3 dados, dif. 6" * 2]
    on_matrix = table.beto.sees("Cuentas")
    assert (on_matrix.html.count("data-mx-bg-color"), on_matrix.html.count("<details>")) == (6, 1)
    picture = table.beto.ask("!ficha Yodok", "Yodok · 12")
    assert (picture.msgtype, picture.content["info"]["w"]) == ("m.image", 1080)
    assert "Físicos" in table.beto.ask("!ficha texto Yodok", "Físicos").body
