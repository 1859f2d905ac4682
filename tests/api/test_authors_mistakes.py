"""A mistake in a plugin reaches its author, briefly, and nobody else."""

import subprocess
import sys

import pytest

from senescal.testing import Table
from tests.support.dropins import TORCH, drop_in, running

OPENING = """
from senescal_characters import *
from senescal_combat import *
from senescal_v20.effects import *
from senescal_v20.manoeuvres import *
from senescal_v20.powers import *
@hookimpl
"""
POWER = "def senescal_powers(powers): powers.append(Power({}))"
LORE = "def senescal_lore(lore): lore.{}"
MISTAKES = {
    POWER.format('("Ojo",), "auspex", 1, pool="perception + emphaty"'): "`pool`.*no trait called .emphaty",
    POWER.format('("Ojo",), "auspex", 1, effect="+2 dize"'): "`effect`.*dize",
    POWER.format('"Ojo", "auspex", 1'): "`names`",
    POWER.format('("Ojo",), "valeren", 1'): "`discipline`.*senescal_lore",
    POWER.format('("Ojo",), "auspex", 0'): "`level`",
    POWER.format('("Ojo",), "auspex", 1, difficulty=7'): "`difficulty`",
    POWER.format('("Ojo",), "auspex", 1, ruling="/nada {target}"'): "`ruling`",
    LORE.format('traits.append(Trait(("Fuerza", "Might"), "ability"))'): "`names`.*already",
    LORE.format('traits.append(Trait(("Rabia", "Rage"), "pool"))'): "`group`",
    LORE.format('clans.append(Clan(("Sapos",), ("auspex", "brawl", "potence")))'): "`disciplines`",
    LORE.format('roads.append(Road(("Senda Rara",), ("courage", "instinct")))'): "`virtues`",
    'def senescal_gear(gear): gear.weapons.append(Weapon(("hoz",), "mele", 1, "lethal"))': "`ability`",
    'def senescal_gear(gear): gear.weapons.append(Weapon(("hoz",), "melee", 1, "letal"))': "`kind`",
    'def senescal_states(states): states.append(State(("ebrio",), "-1 dize"))': "`parts`",
    'def senescal_manoeuvres(manoeuvres): manoeuvres.append(Manoeuvre("morder", "brawl"))': "`names`",
}


@pytest.mark.parametrize(("hook", "complaint"), MISTAKES.items())
def test_bad_data_is_refused_as_it_loads(tmp_path, hook, complaint):
    with pytest.raises(LookupError, match=f"the plugin faulty is not loaded: .*{complaint}"):
        Table(plugin_dir=drop_in(tmp_path, faulty=OPENING + hook))


def test_a_bot_plays_on_without_the_faulty_plugin(tmp_path):
    folder = drop_in(tmp_path, faulty=OPENING + next(iter(MISTAKES)), torch=TORCH)
    with running(folder) as bot:
        assert bot.say("marta", "/antorcha").ok
        assert "faulty" not in bot.say("marta", "/plugins").text
        assert "Ojo" not in bot.say("marta", "/poderes auspex").text


def test_a_test_may_choose_its_plugins(tmp_path):
    folder = drop_in(tmp_path, broken="1/0", torch=TORCH)
    with pytest.raises(LookupError, match="broken"):
        Table(plugin_dir=folder)
    with pytest.raises(LookupError, match="no plugin called torhc"):
        Table(plugin_dir=folder, plugins=["torhc"])
    with Table(plugin_dir=folder, plugins=["torch"]) as table:
        assert table.seat("ana").say("/antorcha").ok


def test_a_fault_is_reported_in_a_screenful(tmp_path):
    folder = drop_in(tmp_path, faulty="@command('romper')\ndef smash(ctx):\n    return 1/0")
    (tmp_path / "test_it.py").write_text(
        "from senescal.testing import Table\n"
        "def test_it():\n"
        f"    with Table(plugin_dir={str(folder)!r}) as table:\n"
        "        table.seat('ana').say('/romper')\n"
    )
    done = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True)
    assert "return 1/0" in done.stdout
    assert len(done.stdout.splitlines()) < 50, done.stdout


def test_a_network_is_not_for_a_table_to_switch_off(tmp_path):
    source = "@hookimpl\ndef senescal_networks():\n    return []"
    with Table(plugin_dir=drop_in(tmp_path, irc=source)) as table:
        marta = table.seat("marta", narrator=True)
        assert "irc" not in marta.say("/plugins").text
        refused = marta.say("/plugins irc no")
        assert (refused.ok, "red de chat" in refused.text) == (False, True)
