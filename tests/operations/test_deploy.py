"""The samples and the manual keep up with the settings."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from senescal._cli.main import SUBCOMMANDS
from senescal._cli.startup import load
from senescal._settings import BotSettings
from tests.support.servers.bot import environment
from tests.support.servers.waiting import free_port, wait_until

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(("sample", "name"), [("sample.toml", "senescal.toml"), ("sample.env", ".env")])
def test_a_sample_loads_as_it_is_and_with_everything_uncommented(sample, name):
    text = (ROOT / "deploy" / sample).read_text()
    Path(name).write_text(text)
    assert load().networks == {}
    Path(name).write_text(re.sub(r"(?m)^#(?=\S)", "", text))
    setup = load()
    assert sorted(setup.networks) == ["matrix", "telegram"]
    assert setup.settings.allow == ["telegram:@ana", "@ana:example.org"]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_the_manual_has_every_setting_and_limit():
    host, manual = load().host, page("settings.md")
    wanted = [f"| `{name}` |" for name in BotSettings.model_fields if name != "limits"]
    wanted += [
        f"| `{name}.{key}` |" for name in ("matrix", "telegram") for key in host.networks[name].settings.model_fields
    ]
    wanted += [f"| `limits.{name}` | {limit.default} |" for name, limit in host.limits.at().items()]
    assert [each for each in wanted if each not in manual] == []


def test_the_manual_has_every_subcommand():
    manual = page("hosting.md") + page("settings.md") + page("operations.md")
    assert [name for name in SUBCOMMANDS if f"senescal {name}" not in manual] == []


def test_the_health_check_of_the_image_follows_the_bot(here, api, telegram):
    _, *arguments = json.loads(re.search(r"HEALTHCHECK[^\[]*(\[.*)", (ROOT / "deploy" / "Dockerfile").read_text())[1])
    port = {"SENESCAL_HTTP_PORT": str(free_port())}

    def check():
        return subprocess.run([sys.executable, *arguments], env=environment(here.folder, port)).returncode

    with here.bot(telegram | port):
        assert check() == 0
        api.stop()
        wait_until(lambda: check() == 1, "the check to fail")
