"""Numbered chat and spends from both networks, while everything that can fail does.

The long form: FAULT_LINES=1000 FAULT_SEED=1 pytest -s tests/e2e/test_faults.py
"""

import os
import random
import re
import time
from collections import Counter
from itertools import cycle, groupby, islice

import pytest

from tests.operations.test_monitoring import health
from tests.support.dropins import ORACLE, drop_in
from tests.support.installation import Installation
from tests.support.servers.botapi.faults import KINDS
from tests.support.servers.redis_server import RedisServer
from tests.support.servers.synapse import Synapse
from tests.support.servers.waiting import free_port, wait_until

LINES = int(os.environ.get("FAULT_LINES", "100"))
SEED = int(os.environ.get("FAULT_SEED", "0"))
LINES_PER_SPEND = 4
LINES_PER_FAULT = 16
FAULTS = ["bot", "redis", "bot", "full", "synapse", "bot"]
FAILED_SENDS = 0.2
SPENDS = {"!t 8 fdv": "willpower", "!fdv -1": "willpower", "!sangre -1": "blood"}
SPENDS_PER_CHARACTER = 9
QUESTION = "espera al alba"
ANSWER = f"Respuesta: {QUESTION}"
KILLS_IN_A_POST = 3
DEADLY = """
import os
import signal
from pathlib import Path

from senescal import command


@command("muere")
def die(ctx):
    if not (mark := Path(__file__).with_name(f"died-{ctx.text}")).exists():
        mark.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return "Sigo aquí."
"""
TAG = re.compile(r"\b[TM]\d{4}\b")
ROLL = re.compile(r"🎲 .*\n(\d.*)\n«([TM]\d{4})»")


class Script:
    """What each side says, in order, and what must come of it. A side is T or M."""

    def __init__(self, chance):
        self.steps, self.chat, self.spends, self.rolls = [], [], [], []
        self.spent = {}
        """By character."""
        kinds = ["chat"] * LINES + chance.choices(list(SPENDS), k=LINES // LINES_PER_SPEND)
        chance.shuffle(kinds)
        for number, kind in enumerate(kinds):
            side = chance.choice("TM")
            if kind == "chat":
                self.chat.append(tag := f"{side}{number:04}")
                self.steps.append((side, f"línea {tag}"))
            else:
                self._spend(side, kind, f"{side}{number:04}")
        self.steps = _as_posts(self.steps)

    def _spend(self, side, command, tag):
        name = f"Vástago {side}{sum(each[0] == side for each in self.spends) // SPENDS_PER_CHARACTER:02}"
        if name not in self.spent:
            self.spent[name] = Counter()
            self.steps.append((side, f"!ficha nueva {name}: FdV 10, Sangre 10, Humanidad 7"))
        self.spent[name][SPENDS[command]] += 1
        self.spends.append(tag)
        self.rolls += [tag] if command.startswith("!t") else []
        self.steps.append((side, f"{command} # {tag}"))

    def due_in(self, room, side):
        """A room sees the other side's chat, and everyone's results."""
        return sorted(tag for tag in self.spends + (self.chat if room != side else []) if tag[0] == side)


def _as_posts(steps):
    """A command joins its side's last message, if that is a command too."""
    posts, last = [], {}
    for side, text in steps:
        if side in last and text[0] == last[side][1][0] == "!":
            last[side][1] += f"\n{text}"
        else:
            last[side] = [side, text]
            posts.append(last[side])
    return posts


def killed_in_a_post(site, seat):
    """The bot dies between the commands of one post, more often than would have a message set aside."""
    seat.ask("!ficha nueva Tenaz: FdV 10, Sangre 10, Humanidad 7", "Tenaz")
    seat.say("Aguanta.\n" + "".join(f"!fdv -1\n!muere {number}\n" for number in range(KILLS_IN_A_POST)) + "!fdv -1")
    for _ in range(KILLS_IN_A_POST):
        wait_until(lambda: site.bot.process.poll() is not None, "the bot to die")
        site.bot.launch()
    assert f"FdV {9 - KILLS_IN_A_POST}/10" in seat.ask("!estado Tenaz", "🩸").body


def store_health(site):
    status, body = health(int(site.bot.settings["SENESCAL_HTTP_PORT"]))
    return status, body["store"]


def fill(site, seat):
    """Redis reaches its limit while mail waits for Telegram."""
    site.api.fail_next(502, 1000)
    seat.say("antes de llenarse")
    wait_until(lambda: site.redis.client.exists(site.key("outboxes:telegram")), "mail that waits")
    site.redis.client.config_set("maxmemory", 1)


def make_room(site):
    assert store_health(site) == (503, "unwritable")
    site.api.heal()
    site.wait_until_idle()  # a full store still sends its mail
    site.redis.client.config_set("maxmemory", 0)
    wait_until(lambda: store_health(site) == (200, "up"), "health")
    site.api.fail_randomly(FAILED_SENDS, seed=SEED)


def play(site, seats, steps, chance):
    """Each stretch of the script has one fault, which strikes just after a line and lasts for a few more."""
    breakers = {"bot": site.bot.kill, "redis": site.redis.kill, "synapse": site.synapse.stop}
    menders = {"bot": site.bot.start, "redis": site.redis.start, "synapse": site.synapse.start}
    breakers["full"], menders["full"] = lambda: fill(site, seats["M"]), lambda: make_room(site)
    faults = list(islice(cycle(FAULTS), LINES // LINES_PER_FAULT))

    def say(some):
        for side, text in some:
            seats[side].say(text)

    for number, fault in enumerate(faults):
        stretch = steps[len(steps) * number // len(faults) : len(steps) * (number + 1) // len(faults)]
        start, end = sorted(chance.sample(range(4, len(stretch)), 2))
        mute = "M" if fault == "synapse" else ""
        say(stretch[:start])
        time.sleep(chance.uniform(0, 0.05))
        breakers[fault]()
        say(step for step in stretch[start:end] if step[0] != mute)
        menders[fault]()
        say(step for step in stretch[start:end] if step[0] == mute)
        say(stretch[end:])
    return Counter(faults)


def consult(site, seat, service):
    """The bot is killed under a job. The job runs again, and ends while Redis is down."""
    seat.ask(f"!oraculo {QUESTION}", "Los huesos caen")
    service.wait_for(QUESTION)
    site.restart()
    service.wait_for(QUESTION, 2)
    site.redis.kill()
    service.release()
    site.bot.wait_for_log("The store does not answer")
    site.redis.start()
    seat.sees(ANSWER)


@pytest.fixture
def fragile(tmp_path, service):
    """Servers of its own, since it restarts them."""
    settings = {"SENESCAL_LIMITS__COMMANDS_PER_MINUTE": "100000", "SENESCAL_LEASE_SECONDS": "0.5"}
    settings["SENESCAL_HTTP_PORT"] = str(free_port())
    settings |= {
        "SENESCAL_PLUGIN_DIR": str(drop_in(tmp_path, oracle=ORACLE, deadly=DEADLY)),
        "SENESCAL_ORACLE__URL": service.url,
    }
    with (
        Synapse(tmp_path / "synapse") as synapse,
        RedisServer(tmp_path / "redis", "--appendfsync", "always") as redis,
        Installation(tmp_path / "bot", synapse, redis, settings) as site,
    ):
        yield site


@pytest.mark.timeout(300 + 2 * LINES)
def test_nothing_is_lost_reordered_or_done_twice(fragile, service):
    site, table, chance = fragile, fragile.table(), random.Random(SEED)
    seats, script = {"T": table.marta, "M": table.beto}, Script(chance)
    consult(site, table.beto, service)
    killed_in_a_post(site, table.beto)
    for kind in KINDS:  # once each for certain, and then by chance
        site.api.fail_next(kind)
    site.api.fail_randomly(FAILED_SENDS, seed=SEED)
    faults = play(site, seats, script.steps, chance)
    site.api.heal()
    table.settle()
    table.settle()  # A line of each side has crossed; now each room has had the other's last results.

    on_telegram = [message.text for message in table.marta.shown()]
    once = [text for text, _ in groupby(on_telegram)]
    transcripts = {"T": "\n".join(once), "M": "\n".join(table.beto.lines())}
    for room, transcript in transcripts.items():
        for side in seats:
            assert [tag for tag in TAG.findall(transcript) if tag[0] == side] == script.due_in(room, side)
        assert transcript.count(ANSWER) == 1
    assert transcripts["T"].count("Aguanta.") == 1
    assert service.questions == [QUESTION] * 2
    repeats = len(on_telegram) - len(once)
    assert repeats <= len(site.api.dropped) + faults["bot"] + KILLS_IN_A_POST

    rolls = {room: {tag: dice for dice, tag in ROLL.findall(transcript)} for room, transcript in transcripts.items()}
    assert rolls["T"] == rolls["M"]
    assert sorted(rolls["T"]) == sorted(script.rolls)

    for name, spent in script.spent.items():
        status = table.marta.ask(f"/estado {name}", "🩸").text
        assert f"🩸 {10 - spent['blood']}/" in status
        assert f"FdV {10 - spent['willpower']}/10" in status
    assert not [log for log in site.bot.folder.glob("*.log") if "Traceback" in log.read_text()]

    refusals = Counter(code for _, code, _ in site.api.refused)
    print(
        f"\n{len(script.chat)} lines, {len(script.spends)} spends, {len(script.rolls)} rolls; faults {dict(faults)}; "
        f"Bot API errors {dict(refusals)}, {len(site.api.dropped)} answers dropped; {repeats} repeats on Telegram"
    )
