"""Plugins that reach another service, as an operator runs them: jobs, settings, logs and timers."""

import json
import re
import time

import pytest

from senescal._local import LocalTable
from senescal.testing import Table
from tests.operations.test_monitoring import metric
from tests.support.dropins import ORACLE
from tests.support.servers.bot import senescal
from tests.support.servers.waiting import free_port, wait_until

KEY = "c2Vj/cmV0+ñ b3M="
HERALD = """
import asyncio
import aiohttp
from pydantic import SecretStr
from senescal import Record, Settings, command, job

class Herald(Settings):
    url: str
    seal: SecretStr
    volume: int = 1

class Cries(Record):
    count: int = 0

async def call(settings, question):
    params = {"q": question, "seal": settings.seal.get_secret_value()}
    async with aiohttp.request("GET", settings.url, params=params, raise_for_status=True) as answer:
        return await answer.text()

@job
async def cry(run, news):
    run.log.info("Crying")
    run.hand_back("/antorcha")
    return await call(run.settings(Herald), news)

@command("pregon")
def proclaim(ctx):
    ctx.log.info("Proclaiming")
    ctx.start(cry, ctx.text)
    return "Oíd."

@command("lento")
async def slow(ctx):
    await asyncio.sleep(0.06)
    ctx.state(Cries).count += 1
    return await call(ctx.settings(Herald), "espera lento")

@command("cita")
def plan(ctx):
    ctx.repeat("cita", "0 21 * * fri", ctx.text)
    return "Anotado."
"""
WEEK = 7 * 24 * 3600


def install(site, service):
    (site.plugins / "oracle.py").write_text(ORACLE, "utf-8")
    (site.plugins / "herald.py").write_text(HERALD, "utf-8")
    site.settings |= {f"SENESCAL_{name}__URL": service.url for name in ("ORACLE", "HERALD")}
    site.settings["SENESCAL_HERALD__SEAL"] = KEY


def test_a_running_bot_calls_a_service_once_and_holds_up_nobody(there, api, telegram, service):
    install(there, service)
    ana, port = api.user("Ana"), free_port()
    group, other = api.group("Mesa", ana), api.group("Otra", ana)
    settings = {"SENESCAL_HTTP_PORT": str(port), "SENESCAL_LOG_FORMAT": "json", "SENESCAL_LIMITS__JOB_TRIES": "2"}
    with there.bot(telegram | settings) as bot:
        api.ask(group, ana, "/oraculo espera al alba", "Los huesos caen…")
        service.wait_for("espera al alba")
        api.ask(group, ana, "/antorcha", "Antorchas: 1.")
        api.ask(other, ana, "/oracle ¿y *yo*?", "Respuesta: ¿y *yo*?")
        service.release()
        api.wait_for_message(group, "Respuesta: espera al alba")
        api.ask(group, ana, "/pregon paz", "Respuesta: paz\nAntorchas: 2.")
        api.say(group, ana, "/pregon anónimo", as_chat=group)
        api.wait_for_message(group, "No sé quién eres")
        assert service.questions == ["espera al alba", "¿y *yo*?", "paz", "anónimo"]

        # Another room of the table changes it during each run of a slow handler.
        api.ask(group, ana, "/narrador", "narra")
        code = re.search(r"/vincular (\w{8,})", api.ask(group, ana, "/vincular", "10 minutos").text)[1]
        api.ask(other, ana, f"/vincular {code}", "Petición enviada")
        api.ask(group, ana, "/vincular aceptar", "se sienta a la mesa")
        api.say(group, ana, "/lento")
        for run in range(1, 5):
            service.wait_for("espera lento", run)
            api.ask(other, ana, "/antorcha", f"Antorchas: {2 + run}.")
            service.release()
        api.wait_for_message(group, "La mesa no ha parado")
        assert service.questions.count("espera lento") == 4

        api.ask(group, ana, "/cita /antorchas", "Algo ha fallado")
        api.ask(group, ana, "/pregon error", "Oíd.")
        wait_until(lambda: metric(port, "senescal_jobs_total", job="herald.cry", outcome="retried"), "a failed try")
        assert metric(port, "senescal_jobs_total", job="oracle.consult", outcome="ok") == 2

        # A stop cuts its last try short.
        api.ask(group, ana, "/deshacer", "Oíd.")
        api.ask(group, ana, "/oraculo espera sin fin", "Los huesos caen…")
        service.wait_for("espera sin fin")
        assert bot.stop() == 0
        lines = [json.loads(line) for line in bot.log.splitlines()]
        bot.settings["SENESCAL_LIMITS__JOB_TRIES"] = "1"
        bot.start()
        api.wait_for_message(group, "No he podido terminar lo que pedía /oraculo")
        assert metric(port, "senescal_jobs_total", job="oracle.consult", outcome="given_up") == 1
    assert "\n".join(api.texts(group)).count("Respuesta: espera al alba") == 1

    def logged(event):
        return next(line for line in lines if event in line["event"])

    table = logged("Proclaiming")["table"]
    assert table[:6] in there.run("table", "list")
    for line in map(logged, ("Proclaiming", "Crying", "A job failed")):
        assert (line["plugin"], line["table"], line["command"]) == ("herald", table, "pregon")
    assert "q=error&seal=[hidden]'" in logged("A job failed")["exception"]
    assert "cmV0" not in str(lines)
    assert (logged("start a job")["plugin"], logged("start a job")["command"]) == ("herald", "lento")
    assert "a timer needs a command, and '/antorchas' is none" in logged("A command failed")["exception"]


def test_the_console_reads_a_plugin_s_settings_from_the_file_and_leaves_out_one_that_lacks_some(here, service):
    install(here, service)
    del here.settings["SENESCAL_ORACLE__URL"]
    (here.plugins / "needy.py").write_text("from senescal import Settings\nclass Needs(Settings):\n    city: str\n")
    (here.folder / "senescal.toml").write_text(f'[oracle]\nurl = "{service.url}"\n')
    done = senescal(here.folder, "console", settings=here.settings, typed="ana> /oraculo hoy\nana> /pregon error\n")
    assert done.returncode == 0, done.stderr
    assert re.search("Los huesos caen….*Respuesta: hoy", done.stdout, re.DOTALL)
    assert service.questions == ["hoy", "error"]
    assert re.search("A plugin is left out.*plugin=needy.*SENESCAL_NEEDY__CITY: it is missing", done.stderr)
    for event in ("Proclaiming", "Crying", "A job failed"):
        assert re.search(rf"{event} +command=pregon .*plugin=herald table=\w+", done.stderr)
    assert "seal=[hidden]'" in done.stderr
    assert "cmV0" not in done.stderr


def test_the_oracle_answers_in_the_test_kit(here, service):
    install(here, service)
    with Table(plugin_dir=here.plugins, settings={"oracle": {"url": service.url}}) as table:
        reply = table.seat("ana").say("/oraculo ¿llueve?")
    assert [each.text for each in reply.messages] == ["Los huesos caen…", "Respuesta: ¿llueve?"]
    assert service.questions == ["¿llueve?"]


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"SENESCAL_HERALD__URL": ""}, "SENESCAL_HERALD__URL: it is missing"),
        ({"SENESCAL_HERALD__VOLUME": KEY}, "SENESCAL_HERALD__VOLUME: Input should be a valid integer"),
        ({"SENESCAL_HERALD__SAEL": KEY}, "SENESCAL_HERALD__SAEL is not a setting. Did you mean SENESCAL_HERALD__SEAL?"),
    ],
    ids=["missing", "wrong", "misspelt"],
)
def test_a_bad_setting_leaves_out_only_its_plugin(here, service, settings, reason):
    install(here, service)
    doctor = here.attempt("doctor", settings=settings)
    assert doctor.exit_code == 1
    assert f"herald is left out: {reason}" in " ".join(doctor.stdout.split())
    assert "Settings of oracle: url (set)." in doctor.stdout
    console = here.attempt("console", typed="ana> /oraculo hoy\nana> /pregon paz", settings=settings)
    assert re.search(f"A plugin is left out.*plugin=herald.*{re.escape(reason)}", console.stderr)
    assert service.questions == ["hoy"]
    assert "cmV0" not in doctor.output + console.output


def test_the_doctor_lists_settings_and_checks_the_time_zone(here, service):
    install(here, service)
    report = here.attempt("doctor").output
    assert "Settings of herald: url (set), seal (set), volume (default)." in report
    assert "cmV0" not in report
    assert "SENESCAL_TIME_ZONE: it is not a time zone" in here.refuses("run", settings={"SENESCAL_TIME_ZONE": "Marte"})
    assert "Europe/Madrid" in here.run("console", typed="ana> /zona", settings={"SENESCAL_TIME_ZONE": "madrid"})


@pytest.fixture
def later(monkeypatch):
    """Moves on the clock of the consoles that start afterwards."""

    def move(seconds):
        monkeypatch.setattr(LocalTable.__init__, "__defaults__", (lambda: time.time() + seconds,))

    return move


def heard(site):
    return site.run("console", typed="bo> hola")


def test_a_repeating_timer_outlasts_each_restart(here, service, later):
    install(here, service)
    here.play("ana> /cita /antorcha")
    for weeks, lit in ((1, ["1"]), (1, []), (2, ["2"])):
        later(weeks * WEEK)
        assert re.findall(r"Antorchas: (\d)", heard(here)) == lit


def test_a_waiting_job_is_backed_up_and_moved_but_not_exported_and_goes_with_its_person(here, there, service, later):
    install(here, service)
    install(there, service)
    here.play("marta> /narrador")
    here.answers("zoe> /pregon error")
    waiting = "herald.cry"
    here.run("backup", "saved")
    here.run("table", "export", "main", "plain.json")
    here.run("table", "export", "main", "whole.json", "--notes")
    assert waiting not in (here.folder.parent / "plain.json").read_text("utf-8")

    here.run("forget", "zoe", "--yes")
    later(WEEK)
    heard(here)
    assert waiting not in str(here.contents())
    assert service.questions == ["error"]

    there.run("restore", "saved")
    heard(there)
    assert service.questions == ["error"] * 2
    there.run("table", "delete", "main", "--yes")
    there.run("table", "import", "whole.json", "--yes")
    heard(there)
    assert service.questions == ["error"] * 3
