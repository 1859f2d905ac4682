"""Fights across both networks. The dice are real, so initiative is set by hand and nobody can be felled."""

import re

TOUGH = "Resistencia 10, Fortaleza 10, FdV 9, Humanidad 7"
TRACKER = re.compile(r"^⚔️ Turno \d+, fase \d")
ROLL = re.compile(r"(?:puñetazo|bloquea): (.*)\n([\d ]+)\n(?s:.*?)= (\d+) dados, dif\. (\d+)(.*)")
STALE, NOT_YOURS = "Esa opción ya no sirve.", "Esa opción no es para ti."


def enter(table, players, initiative):
    for name, seat in players.items():
        seat.ask(f"!ficha nueva {name}: Fuerza 1, Destreza 5, Pelea 5, {TOUGH}", f"{name} (12.ª generación)")
    table.marta.ask(f"/combate {', '.join(initiative)}", "¡Combate!")
    for name, value in initiative.items():
        table.marta.ask(f"/iniciativa {name} {value}", f"{name}: iniciativa {value}")
    trackers = table.marta.sees(TRACKER), table.beto.sees(TRACKER)
    table.forget()
    return trackers


def seen_by_both(table, text):
    return table.marta.sees(text), table.beto.sees(text)


def successes(messages):
    """Worked out from the dice, which both rooms must show alike, and checked against what the bot says."""
    on_telegram, on_matrix = ROLL.search(messages[0].text), ROLL.search(messages[1].body)
    assert on_telegram[0] == on_matrix[0]
    said, faces, pool, difficulty, extras = on_telegram.groups()
    dice = [int(face) for face in faces.split()]
    count = max(sum(die >= int(difficulty) for die in dice) - dice.count(1), 0) + ("FdV" in extras)
    assert len(dice) == int(pool)
    assert said.startswith(f"{count} éxito" if count else ("fallo", "¡pifia!"))
    return count


def mentioned(messages):
    """The accounts that a message pings on Telegram, and on Matrix."""
    return [mark["user"]["id"] for mark in messages[0].entities if "user" in mark], messages[1].mentions


def test_telegram_attacks_and_matrix_blocks_while_the_bot_is_dead(site):
    table = site.table()
    ana, beto = table.marta.neighbour("Ana"), table.beto
    enter(table, {"Yodok": ana, "Arnaut": beto}, {"Yodok": 30, "Arnaut": 25})

    ana.say("/atacar Arnaut fdv")
    attack = successes(seen_by_both(table, "Yodok ataca a Arnaut"))
    site.wait_until_idle()
    site.bot.kill()
    beto.say("!bloquear")
    site.bot.start()
    on_telegram, on_matrix = result = seen_by_both(table, "Arnaut bloquea")
    block = successes(result)
    assert on_matrix.encrypted
    assert on_telegram.text.removeprefix("Beto › ").startswith(on_matrix.body)
    assert ("Yodok acierta" in on_matrix.body.splitlines()[0]) == (attack > block)
    assert "Le toca a Arnaut" in on_telegram.text

    beto.say("!pasar")
    seen_by_both(table, "Turno 2: Yodok")
    assert "FdV 8/9" in ana.ask("/estado", "🩸 11/11").text
    for seat in (table.marta, beto):
        assert sum("ataca a" in line or "bloquea:" in line for line in seat.lines()) == 2


def test_five_fight_by_buttons_with_a_tie_two_phases_and_an_interruption(site):
    table = site.table()
    marta, beto = table.marta, table.beto
    ana, cris, dora = marta.neighbour("Ana"), marta.neighbour("Cris"), site.guest(beto, "Dora")
    marta.ask("/pnj Guardia: mortal", "Guardia")
    players = {"Yodok": ana, "Arnaut": beto, "Isolda": cris, "Lucita": dora}
    trackers = enter(table, players, {"Yodok": 30, "Arnaut": 28, "Isolda": 28, "Lucita": 25, "Guardia": 20})

    def changes_nothing(*presses, told):
        table.forget()
        answers = [seat.press(message, button) for seat, message, button in presses]
        table.settle()
        assert marta.lines() == []
        assert beto.lines() == told
        return answers

    def trackers_show(*lines):
        marta.until(lambda: all(line in trackers[0].text for line in lines))
        beto.until(lambda: beto.now(trackers[1]).body == trackers[0].text)

    ana.ask("/acciones 2", "2 acciones")
    dora.ask("!retrasar 3", "Lucita retrasa")
    ana.say("/atacar Arnaut fdv")
    result, attack = seen_by_both(table, "Yodok ataca a Arnaut"), seen_by_both(table, "¿cómo te defiendes?")
    assert (result[1].mentions, result[1].msgtype, attack[0].buttons) == ([], "m.notice", [])
    assert mentioned(attack) == ([], sorted([beto.player.id, dora.player.id]))
    trackers_show("fase 1", "▸ 28 Arnaut", "3 Lucita")
    table.forget()
    for reaction in ("👍", "✊ Bloquear", "💨"):
        dora.player.react(dora.room, attack[1].id, reaction)
    table.settle()
    assert (marta.lines(), beto.lines()) == ([], [f"⛔ Dora: {NOT_YOURS}"])

    beto.say("bloquear", reply_to=attack[1].id)
    tie = seen_by_both(table, "Actúan a la vez")
    assert ("Yodok acierta" in tie[0].text) == (successes(result) > successes(seen_by_both(table, "Arnaut bloquea")))
    assert not [line for line in marta.lines() if "Beto: bloquear" in line]
    assert mentioned(tie)[0] == [cris.user.id]
    assert beto.player.id in mentioned(tie)[1]
    trackers_show("▸ 28 Arnaut", "▸ 28 Isolda")
    assert changes_nothing((ana, tie[0], "⏭️"), told=[]) == [NOT_YOURS]

    assert cris.press(tie[0], "⏭️") == ""
    seen_by_both(table, "Isolda pasa")
    beto.say("!atacar Yodok fdv")
    attack = seen_by_both(table, "Arnaut ataca a Yodok")
    assert mentioned(attack) == ([ana.user.id], [])  # Dora has been told once.
    assert "!5\u00a0Interrumpir" in attack[1].body
    assert "Esquivar" not in attack[1].body

    dora.press(attack[1], "✋")
    interruption = seen_by_both(table, "Le toca a Lucita")
    trackers_show("▸ 3 Lucita")
    marta.until(lambda: not attack[0].buttons)
    dora.press(interruption[1], "⏭️")
    ana.press(marta.sees("Lucita pasa"), "🩸")
    guards_turn = seen_by_both(table, "Le toca a Guardia")
    assert "Arnaut acierta a Yodok" in guards_turn[0].text
    assert mentioned(guards_turn) == ([marta.user.id], [])

    marta.press(guards_turn[0], "⏭️")
    second_phase = seen_by_both(table, "fase 2: Yodok")
    assert mentioned(second_phase) == ([ana.user.id], [])
    trackers_show("fase 2", "▸ 30 Yodok · 1/2 acciones")

    # Yodok has the floor again next turn, so a second press that counted would pass it.
    presses = [site.api.press(second_phase[0], ana.user, "⏭️") for _ in range(2)]
    assert [site.api.wait_for_answer(press) for press in presses] == ["", STALE]
    seen_by_both(table, "Turno 2: Yodok")
    trackers_show("Turno 2, fase 1", "▸ 30 Yodok")
    assert sum(bool(TRACKER.match(text)) for text in site.api.texts(marta.where)) == 1
    assert sum(bool(TRACKER.match(message.body)) for message in beto.player.messages(beto.room)) == 1


def test_the_tracker_is_pinned_where_the_bot_may_pin_until_the_fight_ends(site):
    table = site.table()
    marta, beto = table.marta, table.beto
    site.api.set_admin(marta.where, site.api.bot)
    beto.player.set_power(beto.room, site.account.id, 50)
    trackers = enter(table, {"Yodok": marta, "Arnaut": beto}, {"Yodok": 30, "Arnaut": 25})

    def pinned():
        events = [each for each in beto.player.events(beto.room) if each["type"] == "m.room.pinned_events"]
        return [each["content"]["pinned"] for each in events]

    marta.until(lambda: trackers[0].pinned)
    beto.until(pinned)
    marta.say("/combate fin")
    marta.until(lambda: not trackers[0].pinned)
    beto.until(lambda: pinned() == [[trackers[1].id], []])
