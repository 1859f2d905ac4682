"""A character is made by questions on either network."""


def events_of_bot(seat):
    return [event for event in seat.player.events(seat.room) if event.get("sender") == seat.bot_id]


def test_guided_creation_on_both_networks(site):
    table = site.table()
    ana = table.marta.neighbour("Ana")
    ana.in_private().ask("/start", "Soy Senescal")
    ana.ask("/crear", "en privado")
    table.beto.ask("!crear", "en privado")
    on_telegram, on_matrix = ana.in_private(), table.beto.in_private()
    on_telegram.sees("¿Cómo se llama?")
    on_matrix.sees("¿Cómo se llama?")

    question = on_telegram.ask("Yodok", "su linaje")
    sent = len(on_telegram.shown())
    for button, following in (("🔥 Brujah", "¿Cuál sigue?"), ("🎲 Resto al azar", "¿Entra así en juego?")):
        on_telegram.press(question, button)
        question = on_telegram.sees(following)
    assert len(on_telegram.shown()) == sent
    on_telegram.press(question, "✅ Confirmar")
    table.beto.sees("como personaje de Ana")

    clans = on_matrix.ask("Arnaut", "su linaje")
    assert "!4\u00a0Gangrel: " in clans.body
    assert clans.body.count("Gangrel") == 1
    sent = len(events_of_bot(on_matrix))
    roads = on_matrix.ask("4", "¿Cuál sigue?")
    assert roads.body.endswith("¿Cuál sigue?")
    sheet = on_matrix.ask("al azar", "¿Entra así en juego?")
    assert "Clan: Gangrel" in sheet.body
    on_matrix.press(sheet, "✅")
    ana.sees("como personaje de Beto")
    # A long list gets no reactions, so each of its steps costs one event.
    assert [each["event_id"] for each in events_of_bot(on_matrix)[sent : sent + 2]] == [roads.id, sheet.id]
