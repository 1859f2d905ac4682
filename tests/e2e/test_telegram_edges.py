"""A self-hosted Bot API server, Telegram's newer messages, and what it will not tell a bot that is no admin."""

import pytest

from tests.support.servers.bot import senescal
from tests.support.servers.botapi import Upload

SHEET = Upload("document", b"Nombre: Lucita\nFuerza 4\nDestreza 2\nAstucia 3", "lucita.txt")


@pytest.fixture
def self_hosted(site):
    site.api.self_hosted = True
    yield site.api
    site.api.self_hosted, site.api.local_dir = False, None


def test_a_self_hosted_servers_files_are_read_from_its_disk_or_the_doctor_says_why_not(site, self_hosted, tmp_path):
    def doctor():
        return senescal(site.bot.folder, "doctor", settings=site.bot.settings).stdout

    assert "FAIL Files cannot be fetched" in (report := doctor())
    assert "--local" in report
    self_hosted.local_dir = tmp_path
    assert "Files can be fetched" in doctor()
    site.group().ask("/ficha importar", "Lucita", file=SHEET)


def test_a_new_kind_of_service_message_does_not_cross_and_an_unreadable_one_does(table):
    table.marta.say(a_service_message_of_next_year={})
    table.marta.say(game={"title": "Ajedrez", "description": "…", "photo": []})
    table.settle()
    assert table.beto.lines() == ["Marta: [adjunto]"]


def test_a_private_chats_topic_is_answered_in_it_until_it_is_deleted(site):
    marta = site.group()
    marta.in_private().ask("/start", "nadie nos oye")
    topic = site.api.topic(marta.user, "Tiradas")
    seat = marta.at(topic)
    refusal = seat.ask("/t 3 fuerza", "⛔")
    assert refusal.topic is topic
    site.bot.stop()
    seat.say("/t 3 # sin tema")
    topic.deleted = True
    site.bot.start()
    assert marta.in_private().sees("sin tema").topic is None


def test_someone_whose_membership_cannot_be_confirmed_gets_nothing_in_private(site):
    marta = site.group()
    eva = marta.neighbour("Eva")
    marta.ask("/narrador", "narra en esta mesa")
    eva.ask("/t 3 # un secreto de la mesa", "🎲")
    for each in (marta, eva):
        each.in_private().ask("/start", "nadie nos oye")
    marta.where.hides_members = True
    eva.in_private().ask("/historial", "No puedo confirmar que sigas")
    marta.in_private().ask("/susurrar Eva el abad miente", "No he entregado")
    assert "abad" not in "".join(eva.in_private().lines())
    site.api.set_admin(marta.where, site.api.bot)
    eva.in_private().ask("/historial", "el abad miente")


def test_a_whisper_does_not_reach_someone_who_was_banned_unknown_to_the_bot(site):
    marta = site.group()
    eva = marta.neighbour("Eva")
    marta.ask("/narrador", "narra en esta mesa")
    eva.ask("/t 3", "🎲")
    for each in (marta, eva):
        each.in_private().ask("/start", "nadie nos oye")
    site.api.ban(marta.where, eva.user)
    marta.in_private().ask("/susurrar Eva el abad miente", "No he entregado")
    assert "abad" not in "".join(eva.in_private().lines())


@pytest.mark.parametrize("has_the_right", [False, True])
def test_an_admin_deletes_a_secret_only_with_that_right(site, has_the_right):
    marta = site.group()
    marta.in_private().ask("/start", "nadie nos oye")
    site.api.set_admin(marta.where, site.api.bot)
    marta.where.bot_may_delete = has_the_right
    secret = marta.say("/secreta 3")
    marta.until(lambda: secret.deleted) if has_the_right else marta.sees("no he podido borrar")
    assert secret.deleted == has_the_right


def test_a_press_too_old_to_answer_still_takes_effect_once(site):
    marta = site.group()
    refusal = marta.ask("/tirra 3 # tarde", "¿Querías decir")
    site.bot.stop()
    press = site.api.press(refusal, marta.user, "👉")
    press.at -= 60
    site.bot.start()
    marta.sees("«tarde»")
    marta.until(lambda: any("query is too old" in why for *_, why in site.api.refused))
    marta.ask("/t 1 # después", "«después»")
    assert (press.answer, "".join(marta.lines()).count("«tarde»")) == (None, 1)
