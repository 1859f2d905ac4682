"""Cases that other bots and bridges got wrong: servers that refuse, lose answers or go away."""

import pytest

from tests.support.installation import Installation
from tests.support.servers.synapse import Synapse


@pytest.mark.parametrize("fault", [429, 502])
def test_after_a_refusal_the_bot_waits_and_delivers_in_order(site, table, fault):
    site.wait_until_idle()
    refused = len(site.api.refused)
    site.api.fail_next(fault, 2)
    for number in range(5):
        table.beto.say(f"línea {number}")
    table.marta.sees("línea 4")
    assert table.marta.lines() == [f"💬 Beto: línea {number}" for number in range(5)]
    assert [code for _, code, _ in site.api.refused[refused:]] == [fault, fault]


def test_a_result_whose_answer_is_lost_is_repeated_and_never_rolled_again(site, table):
    site.wait_until_idle()
    site.api.fail_next("drop")
    table.marta.say("/t 30 # perdida")
    table.marta.until(lambda: len(table.marta.shown()) == 2)
    table.settle()
    first, second = table.marta.shown()[:2]
    assert first.text == second.text
    assert table.beto.sees("«perdida»").body.count(first.text) == 1
    assert sum("«perdida»" in line for line in table.beto.lines()) == 1


def test_both_directions_resume_after_telegram_is_down(site, table):
    marta, beto = table.marta, table.beto
    site.wait_until_idle()
    complaints = site.bot.log.count("A queue must wait")
    site.api.stop()
    marta.say("desde el apagón")
    beto.say("¿hay alguien?")
    site.bot.wait_for_log("A queue must wait", complaints + 1)
    beto.ask("!puente", "La charla pasa")
    site.api.start()
    table.settle()
    assert (marta.lines(), beto.lines()[1:]) == (["💬 Beto: ¿hay alguien?"], ["Marta: desde el apagón"])


def test_both_directions_resume_after_synapse_is_down(tmp_path, redis_server):
    with Synapse(tmp_path / "synapse") as synapse, Installation(tmp_path / "bot", synapse, redis_server) as site:
        table = site.table()
        marta, beto = table.marta, table.beto
        synapse.stop()
        marta.say("¿hay alguien?")
        site.bot.wait_for_log("A queue must wait")
        marta.ask("/puente", "La charla pasa")
        synapse.start()
        beto.say("de vuelta")
        table.settle()
        assert (marta.lines()[1:], beto.lines()) == (["💬 Beto: de vuelta"], ["Marta: ¿hay alguien?"])
