"""Cases that other bots and bridges got wrong: rooms that change address, or throw the bot out."""

import pytest

from tests.support.seats import link


def test_kicked_from_one_room_its_mail_waits_and_the_others_go_on(site):
    table = site.table()
    marta, beto, cris = table.marta, table.beto, site.group("Cris", "Torre")
    link(marta, cris)
    closed = site.bot.log.count("closed to the bot")
    site.api.kick_bot(cris.where)
    for seat in (marta, beto):
        seat.sees("Ya no puedo escribir en Torre")
    beto.say("¿y Cris?")
    marta.sees("¿y Cris?")
    site.bot.wait_for_log("closed to the bot", closed + 1)
    site.api.add_bot(cris.where)
    cris.sees("¿y Cris?")

    beto.player.kick(beto.room, site.account.id)
    marta.sees("Ya no puedo escribir en Abadía")
    marta.say("¿y Beto?")
    cris.sees("¿y Beto?")
    site.bot.wait_for_log("closed to the bot", closed + 2)
    beto.player.invite(beto.room, site.account.id)
    beto.sees("¿y Beto?")
    table.settle()
    assert sum("Ya no puedo escribir" in line for line in marta.lines()) == 2


def test_back_in_a_forum_the_bot_delivers_its_topics_mail(site):
    table = site.table("forum")
    topic = table.marta.at(site.api.topic(table.marta.where, "Taberna"))
    topic.ask("/canal principal", "pasa al canal")
    table.settle()
    closed = site.bot.log.count("closed to the bot")
    site.api.kick_bot(table.marta.where)
    table.beto.say("¿seguís ahí?")
    site.bot.wait_for_log("closed to the bot", closed + 2)
    site.api.add_bot(table.marta.where)
    assert topic.sees("¿seguís ahí?").topic is topic.where


@pytest.mark.parametrize("quietly", [False, True], ids=["announced", "found out on sending"])
def test_a_group_that_becomes_a_supergroup_keeps_its_table_and_its_mail(site, quietly):
    table = site.table("group")
    marta, beto = table.marta, table.beto
    site.api.fail_next(502, 1000)
    beto.say("en camino")
    beto.ask("!puente", "La charla pasa")
    marta = marta.at(site.api.migrate(marta.where, quietly=quietly))
    site.api.heal()
    marta.sees("en camino")
    marta.ask("/narrador", "Narra: Marta")
    beto.catch_up(marta)
    assert marta.lines() == ["💬 Beto: en camino", "Narra: Marta"]


def test_an_upgraded_room_keeps_its_table_and_its_mail(site):
    table = site.table()
    marta, beto = table.marta, table.beto
    beto = beto.at(beto.player.upgrade(beto.room))
    marta.say("en camino")
    marta.ask("/puente", "La charla pasa")
    beto.player.invite(beto.room, site.account.id)
    assert beto.sees("en camino").encrypted
    marta.catch_up(beto)
    beto.ask("!mesa", "Castillo")
    assert not [line for line in marta.lines() if "Ya no puedo" in line]
