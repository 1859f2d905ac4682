"""Each hook, from a dropped-in plugin, with an effect that is not there without it."""

import pytest

from senescal.testing import Table
from tests.api.surface import hooks
from tests.support.dropins import drop_in
from tests.support.servers.bot import senescal

WORDS = """\
plugin-omens = Presagios
first-step-omens = Mira al cielo.
help-augur = Lee las entrañas.
option-luna = Cómo está la luna.
recommend-luna = Luna llena
omens-crows = { $count ->
    [one] *Un* cuervo sobre { $place }
   *[other] { $count } cuervos sobre { $place }
}
"""
CATALOGUES = """
@hookimpl
def senescal_catalogues(): return [Path(__file__).parent]
@command("augur")
def augur(ctx): return phrase("omens-crows", count=1, place=ctx.text)
"""
OPTIONS = """
MOON = Option("luna", "moon", {"nueva": "new", "llena": "full"}, recommended="llena")
@hookimpl
def senescal_options(): return [MOON]
@command("cielo")
def sky(ctx): return ["luna ", ctx.option(MOON), "!"]
"""
FIGHT = ["/combate", "/iniciativa Yodok 30"]
# A plugin, the lines that marta types, and what the last one shows.
PLAYED = {
    "senescal_start": (
        """
        @hookimpl
        def senescal_start(ctx): ctx.scratch(list).append("cuervos")
        @command("augur")
        def augur(ctx): return ctx.scratch(list)
        """,
        ["/augur"],
        "cuervos",
    ),
    "senescal_lore": (
        """
        from senescal_characters import Trait
        @hookimpl
        def senescal_lore(lore): lore.traits.append(Trait(("Fe", "Faith"), "resource"))
        """,
        ["/ficha Faith 2", "/estado"],
        "Fe 2/2",
    ),
    "senescal_damage": (
        """
        @hookimpl
        def senescal_damage(blow): blow.levels = 6
        """,
        ["/daño Yodok 2 letal"],
        "6 letales",
    ),
    "senescal_search": (
        """
        @hookimpl
        def senescal_search(words): return [f"Un presagio de {words[0]}"]
        """,
        ["/buscar cuervos"],
        "Un presagio de cuervos",
    ),
    "senescal_waits": (
        """
        from senescal_characters import Wait
        @hookimpl
        def senescal_waits(ctx): return [Wait("omen", ctx.channel, [ctx.person.id], "Leer el presagio")]
        """,
        ["/resumen"],
        "Leer el presagio",
    ),
    "senescal_book": (
        """
        @hookimpl
        def senescal_book(ctx): ctx.reply("Con presagios")
        """,
        ["/cronica"],
        "Con presagios",
    ),
    "senescal_catalogues": (CATALOGUES, ["/augur *{ $x }*"], "Un cuervo sobre *{ $x }*"),
    "senescal_options": (OPTIONS, ["/rule moon full", "/cielo"], "luna llena!"),
    "senescal_event": (
        "@hookimpl\ndef senescal_event(ctx, event):\n if event.type == 'roll': ctx.say(['Oigo ', event.successes])",
        ["/tirar 3"],
        "Oigo 3",
    ),
    "senescal_finish": (
        "from senescal_characters import Character\n@hookimpl\ndef senescal_finish(ctx):\n"
        " for before, now in ctx.changes(Character).values(): ctx.say([before.blood if before else 0, '>', now.blood])",
        ["/sangre -2"],
        "8>6",
    ),
    "senescal_recap": (
        "@hookimpl\ndef senescal_recap(recap): recap.setting.append('Llueve')",
        ["/resumen"],
        "Llueve",
    ),
    "senescal_find_person": (
        "@hookimpl\ndef senescal_find_person(ctx, name): return ctx.find_person('ana').id if name == 'jefa' else None",
        ["/narrador jefa"],
        "ana narra",
    ),
    "senescal_guess_command": (
        "@hookimpl\ndef senescal_guess_command(line): return ['/roll 7'] if line == 'augurio' else None",
        ["/augurio", "/1"],
        "7 dados",
    ),
    "senescal_wordings": (
        "from senescal.grammar import Wording\n"
        "@hookimpl\ndef senescal_wordings(): return [Wording('augurar', '/roll 7')]",
        ["/auguro d8"],
        "7 dados, dif. 8",
    ),
    "senescal_actor": (
        "from senescal_characters import find_character\n"
        "@hookimpl\ndef senescal_actor(ctx, spotlight): spotlight.character = find_character(ctx, 'Arnaut')",
        ["/tirar fuerza"],
        "Fuerza 4 = 4",
    ),
    "senescal_fitness": (
        "@hookimpl\ndef senescal_fitness(fitness): fitness.wound_penalty = 2",
        ["/tirar fuerza"],
        "Fuerza 3 − heridas 2",
    ),
    "senescal_status": (
        "@hookimpl\ndef senescal_status(status): status.lines.append('Maldito')",
        ["/estado"],
        "Maldito",
    ),
    "senescal_equipment": (
        "@hookimpl\ndef senescal_equipment(equipment): equipment.name = equipment.name.replace('Tizona', 'espada')",
        ["/ficha Arma Tizona", "/ficha"],
        "Arma: espada",
    ),
    "senescal_pool": (
        "@hookimpl\ndef senescal_pool(pool):\n if pool.purpose == 'initiative': pool.add(20, 'presagio')",
        ["/combate", "/orden"],
        "30 Yodok",
    ),
    "senescal_roll": (
        "@hookimpl\ndef senescal_roll(roll): roll.successes += 4; roll.notes.append(' · bendito')",
        ["/tirar 3"],
        "7 éxitos · bendito",
    ),
    "senescal_blood_cost": ("@hookimpl\ndef senescal_blood_cost(cost): cost.amount *= 3", ["/sangre -2"], "−6 → 2/11"),
    "senescal_drink": ("@hookimpl\ndef senescal_drink(drink): drink.amount /= 2", ["/beber 2 de humano"], "+1 → 9/11"),
    "senescal_gear": (
        "from senescal_combat import Weapon\n"
        "@hookimpl\ndef senescal_gear(gear): gear.weapons.append(Weapon(('guadaña', 'scythe'), 'melee', 3, 'lethal'))",
        ["/ficha Arma scythe", "/ficha"],
        "Arma: guadaña",
    ),
    "senescal_ready": (
        "@hookimpl\ndef senescal_ready(readying): readying.tag, readying.label = 'omens', 'un mal de ojo'",
        ["/combate", "/preparar maldición"],
        "se prepara (un mal de ojo)",
    ),
    "senescal_powers": (
        "from senescal_v20.powers import Power\n"
        "@hookimpl\ndef senescal_powers(powers): powers.append(Power(('Augurio',), 'auspex', 1, pool='wits'))",
        ["/ficha Auspex 1", "/poder augurio"],
        "usa Augurio",
    ),
    "senescal_soak": (
        "@hookimpl\ndef senescal_soak(soak): soak.add(9, 'reliquia')",
        ["/daño Yodok 3 letal"],
        "reliquia 9",
    ),
    "senescal_rating": (
        "@hookimpl\ndef senescal_rating(rating): rating.add(-9, 'peste')",
        ["/t fuerza+1"],
        "− peste 3",
    ),
    "senescal_action": (
        "@hookimpl\ndef senescal_action(kind): raise Refusal(f'Nada de {kind}')",
        [*FIGHT, "/correr"],
        "Nada de run",
    ),
    "senescal_actions": ("@hookimpl\ndef senescal_actions(actions): actions.extra = 2", [*FIGHT, "/orden"], "0/3"),
    "senescal_attack": (
        "@hookimpl\ndef senescal_attack(attack): attack.harder(2, 'niebla')",
        [*FIGHT, "/atacar Arnaut"],
        "dif. 8 (niebla +2)",
    ),
    "senescal_hit": (
        "@hookimpl\ndef senescal_hit(hit): hit.add(2, 'saña')",
        [*FIGHT, "/atacar Arnaut", "/como Arnaut encajar"],
        "saña 2",
    ),
    "senescal_states": (
        "from senescal_v20.effects import State\n"
        "@hookimpl\ndef senescal_states(states): states.append(State(('ebrio', 'drunk'), '-1 die'))",
        ["/efecto Yodok drunk", "/tirar fuerza"],
        "− ebrio 1",
    ),
    "senescal_weapon": (
        "@hookimpl\ndef senescal_weapon(wielded): wielded.name = 'hacha'",
        [*FIGHT, "/atacar Arnaut"],
        "con hacha",
    ),
    "senescal_moves": (
        "@hookimpl\ndef senescal_moves(ctx, moves): ctx.say(['A tiro: ', moves.targets[0].name])",
        ["/combate Yodok, Arnaut"],
        "A tiro: Arnaut",
    ),
    "senescal_manoeuvres": (
        "from senescal_v20.manoeuvres import Aim\n"
        "@hookimpl\ndef senescal_manoeuvres(aims): aims.append(Aim(('pierna',), damage=4))",
        ["/maniobra"],
        "pierna: +4 daño",
    ),
}
# A plugin, a subcommand, its settings, and what it prints.
STARTED = {
    "senescal_check": ("@hookimpl\ndef senescal_check(ctx): raise ValueError('No crows')", "console", {}, "No crows"),
    "senescal_limits": (
        "CROWS = Limit('crows', 3)\n@hookimpl\ndef senescal_limits(): return [CROWS]\n"
        "@command('augur')\ndef augur(ctx): return [ctx.limit(CROWS), ' cuervos']",
        "console",
        {"SENESCAL_LIMITS__CROWS": "7"},
        "7 cuervos",
    ),
    "senescal_terminal": (
        "@hookimpl\ndef senescal_terminal(table, mode): print(mode, table.say('ana', '/tirar 1').ok); return True",
        "console",
        {},
        "text True",
    ),
    "senescal_networks": (
        "from pydantic import BaseModel\nfrom senescal.adapter import Network, SetupError\n"
        "class Loft(BaseModel): loft: str\ndef build(settings): raise SetupError(f'No pigeons in {settings.loft}')\n"
        "@hookimpl\ndef senescal_networks(): return [Network('pigeon', Loft, build)]",
        "run",
        {"SENESCAL_PIGEON__LOFT": "Toledo"},
        "No pigeons in Toledo",
    ),
}


def plugin_folder(tmp_path, source):
    folder = drop_in(tmp_path, omens=source)
    (folder / "es.ftl").write_text(WORDS, "utf-8")
    return folder


def last_reply(folder, lines):
    with Table(plugin_dir=folder) as table:
        marta = table.seat("marta", narrator=True)
        marta.say("/ficha nueva Yodok: Fuerza 3, Sangre 8")
        table.seat("ana").say("/ficha nueva Arnaut: Fuerza 4")
        table.dice(8, 7, 9)
        return [marta.say(line) for line in lines][-1].text


def test_no_hook_is_missing_here():
    assert {*PLAYED, *STARTED} == hooks().keys()


@pytest.mark.parametrize("hook", PLAYED)
def test_at_the_table(tmp_path, hook):
    source, lines, effect = PLAYED[hook]
    assert effect in last_reply(plugin_folder(tmp_path, source), lines)
    assert effect not in last_reply(None, lines)


@pytest.mark.parametrize("hook", STARTED)
def test_as_the_program_starts(tmp_path, hook):
    source, subcommand, settings, effect = STARTED[hook]
    settings = settings | {"SENESCAL_PLUGIN_DIR": str(plugin_folder(tmp_path, source))}
    done = senescal(tmp_path, subcommand, settings=settings, typed="ana> /augur\n")
    assert effect in done.stdout + done.stderr


def test_the_conventional_keys(tmp_path):
    with Table(plugin_dir=plugin_folder(tmp_path, CATALOGUES + OPTIONS)) as table:
        marta = table.seat("marta", admin=True)
        assert "Luna llena: /regla luna llena" in marta.say("/narrador").text
        assert "luna: llena (en vigor; se puede cambiar a: nueva). Cómo está la luna." in marta.press("Luna llena").text
        assert all(each in marta.say("/ayuda").text for each in ("Presagios: augur, cielo", ". Mira al cielo."))
        marta.say("/language en")
        assert "Lee las entrañas." in marta.say("/help augur").text


ORDERED = """
@hookimpl(specname="senescal_roll", trylast=True)
def senescal_last(ctx, roll): roll.notes.append(" último")
@hookimpl(specname="senescal_roll", tryfirst=True)
def senescal_first(ctx, roll): roll.notes.append(" primero")
"""
MIDDLE = {
    "plain": "@hookimpl\ndef senescal_roll(ctx, roll): roll.notes.append(' medio')",
    "fewer_arguments": "@hookimpl\ndef senescal_roll(roll): roll.notes.append(' medio')",
    "another_order": "@hookimpl\ndef senescal_roll(roll, ctx): roll.notes.append(' medio')",
    "a_default": "@hookimpl\ndef senescal_roll(ctx, roll, word=' medio'): roll.notes.append(word)",
    "wrapper": "@hookimpl(wrapper=True)\ndef senescal_roll(ctx, roll):\n yield\n roll.notes.insert(1, ' medio')",
}


@pytest.mark.parametrize("middle", MIDDLE.values(), ids=MIDDLE)
def test_hooks_run_in_order_however_they_are_written(tmp_path, middle):
    assert " primero medio último\n" in last_reply(drop_in(tmp_path, ends=ORDERED, middle=middle), ["/tirar 3"])


def test_a_hook_may_be_called_with_its_arguments_in_any_order(tmp_path):
    source = """
        @hookspec
        def senescal_omen(ctx, bird, place): ...
        @hookimpl(specname="senescal_omen")
        def senescal_seen(ctx, bird, place): ctx.say([bird, " en ", place])
        @command("augur")
        def augur(ctx): ctx.call_hook(senescal_omen, place="Toledo", bird="cuervo")
    """
    assert last_reply(drop_in(tmp_path, omens=source), ["/augur"]) == "cuervo en Toledo"


def test_one_plugin_declares_a_hook_and_an_event_for_another(tmp_path):
    declaring = """
        class Seen(Event):
            type: str = "omens_seen"
            signs: list[str]
        @hookspec
        def senescal_omen(ctx, signs): ...
        @command("augur")
        def augur(ctx):
            ctx.call_hook(senescal_omen, signs=(signs := []))
            ctx.emit(Seen(signs=signs))
    """
    folder = drop_in(tmp_path, omens=declaring, crows="@hookimpl\ndef senescal_omen(signs): signs.append('cuervo')")
    with Table(plugin_dir=folder) as table:
        assert table.seat("ana").say("/augur").event("omens_seen")["signs"] == ["cuervo"]
