"""Several processes on one Redis, and a Redis that fails under them."""

import re
import signal

from tests.operations.installation import Installation
from tests.support.servers.bot import matrix_settings
from tests.support.servers.redis_server import SentinelGroup
from tests.support.servers.waiting import wait_until

LONG_LEASE = {"SENESCAL_LEASE_SECONDS": "3600"}
# In the process that has PAUSE set, it stops the whole process between reading the table and committing.
PAUSING = """
import os, signal
from senescal import command

@command("pausa")
async def pause(ctx):
    await ctx.run("/antorcha")
    if os.environ.pop("PAUSE", None):
        os.kill(os.getpid(), signal.SIGSTOP)
    return f"En el proceso {os.getpid()}."
"""
# Each process, having spent the point, waits to commit until the other has spent it too.
RACING = """
import os, pathlib, time
from senescal import hookimpl

@hookimpl
def senescal_finish(ctx):
    if ctx.comment == "carrera":
        line = pathlib.Path(__file__).parent
        (line / f"{os.getpid()}.ready").touch()
        while len(list(line.glob("*.ready"))) < 2:
            time.sleep(0.01)
"""


def counts(api, group):
    return [int(number) for number in re.findall(r"Antorchas: (\d+)", "\n".join(api.texts(group)))]


def test_two_processes_that_race_for_the_last_blood_point_spend_it_once(
    there, api, telegram, synapse, account, new_player
):
    (there.plugins / "racing.py").write_text(RACING)
    settings = telegram | matrix_settings(synapse, account)
    group, beto = api.group("Castillo", marta := api.user("Marta")), new_player("beto")
    with there.bot(settings, "--only", "telegram"), there.bot(settings, "--only", "matrix", name="matrix"):
        room = beto.create_room("Abadía", invite=[account.id])
        beto.wait_for(room, sender=account.id)
        api.ask(group, marta, "/narrador", "narra en esta mesa")
        code = re.search(r"[A-Z0-9]{8,}", api.ask(group, marta, "/vincular", "/vincular").text)[0]
        beto.say(room, f"!vincular {code}")
        api.wait_for_message(group, "/vincular aceptar")
        api.say(group, marta, "/vincular aceptar")
        beto.wait_for(room, "se sienta a la mesa")
        beto.say(room, "!ficha nueva Yodok: Sangre 1")
        api.wait_for_message(group, "Yodok")

        api.say(group, marta, "/como Yodok sangre -1 # carrera")
        beto.say(room, "!sangre -1 # carrera")

        def heard():
            return "\n".join(api.texts(group)), "\n".join(each.body for each in beto.messages(room, account.id))

        wait_until(lambda: "⛔" in "".join(heard()) and all("gasta" in each for each in heard()), heard)
    assert len(list(there.plugins.glob("*.ready"))) == 2
    assert [each.count("gasta") for each in heard()] == [1, 1]
    assert "".join(heard()).count("no tiene sangre suficiente") == 1
    assert str(there.contents()).count('"type":"blood_spent"') == 1


def test_sigterm_gives_the_lease_back_and_a_standby_need_not_wait_it_out(there, api, telegram):
    group = api.group("Mesa", ana := api.user("Ana"))
    settings = telegram | LONG_LEASE
    with there.bot(settings) as first, there.standby(settings) as second:
        api.ask(group, ana, "/antorcha", "Antorchas: 1")
        assert "Connected" not in second.log
        assert first.stop() == 0
        api.ask(group, ana, "/antorcha", "Antorchas: 2")
        assert second.stop() == 0
    assert there.value("lease:telegram") is None
    assert counts(api, group) == [1, 2]
    for bot in (first, second):
        assert "Stopped" in bot.log
        assert not re.search("Traceback|warning|error", bot.log), bot.log


def test_a_matrix_standby_takes_over_an_encrypted_room_after_a_crash(there, synapse, account, new_player):
    settings, beto = matrix_settings(synapse, account), new_player("beto")
    with there.bot(settings) as first, there.standby(settings) as second:
        room = beto.create_room("Abadía", invite=[account.id], encrypted=True)
        beto.wait_for(room, sender=account.id)
        beto.say(room, "!antorcha")
        beto.wait_for(room, "Antorchas: 1")
        assert "Connected" not in second.log
        first.kill()
        beto.say(room, "!antorcha")
        beto.wait_for(room, "Antorchas: 2")
        assert second.stop() == 0
    said = "\n".join(each.body for each in beto.messages(room, account.id))
    assert re.findall(r"Antorchas: (\d+)", said) == ["1", "2"]
    assert "Traceback" not in second.log, second.log


def test_a_process_that_was_paused_past_its_lease_commits_and_acknowledges_nothing(there, api, telegram):
    (there.plugins / "pausing.py").write_text(PAUSING)
    group = api.group("Mesa", ana := api.user("Ana"))
    with there.bot(telegram | {"PAUSE": "1"}) as old, there.standby(telegram | LONG_LEASE) as new:
        api.ask(group, ana, "/antorcha", "Antorchas: 1")
        wait_until(lambda: not there.on_store(lambda store: store.members("outboxes:telegram")), "the acknowledgement")
        api.ask(group, ana, "/pausa", f"En el proceso {new.process.pid}.")
        wait_until(lambda: not there.on_store(lambda store: store.members("outboxes:telegram")), "the acknowledgement")

        # With the new holder stopped too, any change would be the old one's.
        api.wait_until_polled()
        new.process.send_signal(signal.SIGSTOP)
        holder = there.value("holder:telegram")
        waiting = api.say(group, ana, "/antorcha")
        before, sent = there.contents(), api.texts()
        old.process.send_signal(signal.SIGCONT)
        old.wait_for_log("Standing by")
        assert (there.contents(), api.texts(), there.value("holder:telegram")) == (before, sent, holder)
        assert waiting.update in api.unconfirmed

        new.process.send_signal(signal.SIGCONT)
        api.wait_for_message(group, "Antorchas: 3")
        assert new.stop() == 0
        api.ask(group, ana, "/pausa", f"En el proceso {old.process.pid}.")
    assert counts(api, group) == [1, 2, 3, 4]


def test_the_bot_carries_on_after_a_sentinel_failover(tmp_path, api, telegram):
    group = api.group("Mesa", ana := api.user("Ana"))
    with SentinelGroup(tmp_path / "redis") as redis:
        installation = Installation(tmp_path / "installation", {"SENESCAL_STORE": redis.url})
        with installation.bot(telegram) as bot:
            api.ask(group, ana, "/antorcha", "Antorchas: 1")
            redis.kill_master()
            api.ask(group, ana, "/antorcha", "Antorchas: 2", timeout=90)
            assert redis.replica.client.info("replication")["role"] == "master"
            api.ask(group, ana, "/antorcha", "Antorchas: 3")
            assert installation.run("backup", "after") == "Saved 1 table to after.\n"
            assert bot.stop() == 0
    assert not re.search("Traceback|password", bot.log), bot.log
