"""A character is made by questions on either network."""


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
    table.beto.sees("entra en juego con Ana")

    on_matrix.press(on_matrix.ask("Arnaut", "su linaje"), "🐺")
    on_matrix.sees("¿Cuál sigue?")
    assert "Clan: Gangrel" in on_matrix.ask("al azar", "¿Entra así en juego?").body
    on_matrix.say("confirmar")
    ana.sees("entra en juego con Beto")
    assert not [message for message in on_matrix.shown() if message.reactions]
