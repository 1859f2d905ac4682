"""A thread in an encrypted Matrix room, seen from both networks."""


def thread_of(message):
    relation = message.content.get("m.relates_to", {})
    return relation["event_id"] if relation.get("rel_type") == "m.thread" else ""


def test_a_thread_keeps_its_chat_its_results_and_its_buttons(site):
    table = site.table()
    marta, beto = table.marta, table.beto
    beto.ask("!ficha nueva Yodok: Fuerza 3", "Yodok")
    root = beto.say("en la cripta")
    root_copy = marta.sees("en la cripta")
    relation = {"rel_type": "m.thread", "event_id": root, "is_falling_back": True, "m.in_reply_to": {"event_id": root}}

    def in_thread(body):
        return beto.player.send(beto.room, {"msgtype": "m.text", "body": body, "m.relates_to": relation})

    opened = in_thread("abro la tumba")
    copy = marta.sees("abro la tumba")
    assert copy.reply_to.id == root_copy.id

    answer = marta.say("está vacía", reply_to=copy)
    marta.say("mientras, en la plaza")
    back = beto.sees("está vacía")
    assert (thread_of(back), back.reply_to) == (root, opened)
    assert not thread_of(beto.sees("en la plaza"))
    marta.say("o eso parece", reply_to=answer)
    assert thread_of(beto.sees("o eso parece")) == root

    in_thread("!t 5 # busco")
    assert thread_of(beto.sees("«busco»")) == root
    marta.sees("«busco»")
    mistake = in_thread("!t 999999999")
    assert thread_of(beto.sees("⛔")) == root
    beto.edit(mistake, "!t 9 # corrijo")
    assert thread_of(beto.sees("«corrijo»")) == root
    assert not thread_of(beto.ask("!t 5 # fuera", "«fuera»"))

    marta.ask("/narrador Beto", "Beto")
    in_thread("!pedir Yodok fuerza")
    question = beto.sees(lambda message: message.reactions)
    assert thread_of(question) == root
    table.settle()
    beto.forget()
    beto.press(question, "🎲")
    assert thread_of(beto.sees("Fuerza 3")) == root
