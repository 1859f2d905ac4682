"""Linking's notices, forum topics and private chats."""

from tests.support.seats import link


def test_linking_warns_both_rooms_of_lost_encryption_and_of_privacy_mode(site):
    site.api.privacy = True
    site.restart()
    marta, beto = site.group(), site.room()
    assert "respondiendo a un mensaje mío" in marta.sees("Soy Senescal").text
    marta.ask("/narrador", "narra en esta mesa")
    link(marta, beto)
    for seat in (marta, beto):
        warned, linked = seat.sees("otra sin cifrar"), seat.sees("se sienta a la mesa")
        assert warned.arrived <= linked.arrived
        assert warned.id != linked.id
        assert "Telegram me oculta la charla de Castillo" in seat.text(linked)

    marta.say("oculto")
    site.api.set_admin(marta.where, site.api.bot)
    beto.catch_up(marta)
    assert "Marta: oculto" not in beto.lines()


def test_with_nothing_to_warn_of_linking_gives_no_warning(site):
    marta, beto = site.group(), site.room(encrypted=False)
    marta.ask("/narrador", "narra en esta mesa")
    link(marta, beto)
    assert not [line for line in marta.lines() + beto.lines() if "⚠️" in line]


def test_a_topic_is_relayed_once_it_has_a_channel_and_only_within_it(site):
    table = site.table("forum")
    general, beto = table.marta, table.beto
    crypt = general.at(site.api.topic(general.where, "Cripta"))

    crypt.say("charla suelta")
    assert crypt.ask("/puente", "La charla pasa").topic is crypt.where
    table.settle()
    assert beto.lines() == []

    crypt.ask("/canal nuevo Cripta", "pasa al canal Cripta")
    crypt.say("a solas")
    general.say("en la plaza")
    beto.sees("en la plaza")
    general.ask(f"/narrador {beto.name}", "Beto narra")
    beto.ask("!canal Cripta", "pasa al canal Cripta")
    general.say("ya no me oye")
    crypt.say("bajamos")
    beto.sees("bajamos")
    beto.say("os sigo")
    assert crypt.sees("os sigo").topic is crypt.where
    assert [line for line in beto.lines() if line.startswith("Marta: ")] == ["Marta: en la plaza", "Marta: bajamos"]
    assert [message.topic for message in general.shown() if "os sigo" in message.text] == [crypt.where]


def test_a_closed_topic_keeps_its_mail_and_the_table_is_told_once(site):
    table = site.table("forum")
    general, beto = table.marta, table.beto
    topic = general.at(site.api.topic(general.where, "Taberna"))
    topic.ask("/canal principal", "pasa al canal")
    topic.where.closed = True
    beto.say("uno")
    beto.sees("Ya no puedo escribir")
    for _ in range(2):
        table.settle()
    topic.where.closed = False
    topic.say("abierto")
    topic.sees("uno")
    table.settle()
    assert sum("Ya no puedo escribir" in line for line in beto.lines()) == 1


def test_whispers_cross_networks_and_wait_for_a_private_chat(site):
    table = site.table()
    marta, beto = table.marta, table.beto
    site.api.set_admin(marta.where, site.api.bot)
    beto.player.set_power(beto.room, site.account.id, 50)

    secret = beto.say("!susurrar robo la llave")
    beto.sees("Los secretos, mejor en un chat privado")
    beto.until(lambda: secret not in [message.id for message in beto.player.messages(beto.room)])
    assert beto.in_private().sees("robo la llave").encrypted
    notice = marta.sees("Marta, tengo un mensaje privado para ti")
    assert "https://t.me/SenescalBot?start=" in notice.text
    marta.in_private().ask("/start senescal", "robo la llave")

    marta.in_private().say("/susurrar Beto te han visto")
    beto.in_private().sees("te han visto")
    beto.in_private().say("!susurrar echo a correr")
    marta.in_private().sees("echo a correr")

    secret = marta.say("/susurrar Beto cierran la puerta")
    beto.in_private().sees("cierran la puerta")
    marta.until(lambda: secret.deleted)
    table.settle()
    in_the_rooms = " ".join(marta.lines() + beto.lines())
    assert not [word for word in ("llave", "visto", "correr", "puerta") if word in in_the_rooms]


def test_a_whisper_from_a_private_chat_calls_its_reader_in_their_room(table):
    ana = table.marta.neighbour("Anatolia")
    table.beto.catch_up(ana)
    table.marta.in_private().say("/susurrar Anatolia hueles a humo")
    ana.sees("Anatolia, tengo un mensaje privado")
    ana.in_private().ask("/start senescal", "hueles a humo")


def test_a_ban_that_the_bot_is_not_told_of_ends_the_table_in_private(site, table):
    eva = table.marta.neighbour("Eva")
    table.beto.catch_up(eva)
    assert "Castillo" in eva.in_private().ask("/mesa", "").text
    site.api.ban(table.marta.where, eva.user)
    assert "Castillo" not in eva.in_private().ask("/mesa", "").text


def test_past_thirty_commands_a_minute_there_is_one_warning_and_then_silence(table):
    flooder, began = table.marta.neighbour("Pesado"), table.marta.say("aviso").date
    for _ in range(35):
        flooder.say("/puente", date=began)
    flooder.say("sigo hablando")
    table.beto.sees("sigo hablando")
    flooder.say("/idioma", date=began + 61)
    flooder.sees("juega en español")
    lines = flooder.lines()
    assert ["La charla pasa" in line for line in lines] == [True] * 30 + [False] * 2
    assert "30 órdenes por minuto" in lines[30]
