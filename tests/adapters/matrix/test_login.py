import logging
import shutil
import subprocess
import sys

import pytest
from pydantic import ValidationError

from senescal.adapter import SetupError
from senescal_matrix._settings import MatrixSettings
from tests.adapters.matrix.harness import build, until


@pytest.fixture
def devices(synapse, idle_bot):
    """Lists the bot's devices, less the one that is asking."""
    token = synapse.log_in(idle_bot.account)

    def ids():
        return {device["device_id"] for device in synapse.call("GET", "devices", token=token)["devices"]}

    own = ids()
    return lambda: ids() - own


def test_listing_the_network_does_not_import_nio():
    script = "import sys, senescal_matrix as m; m.senescal_networks(); print('nio' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


@pytest.mark.parametrize("wrong", [{"password": None}, {"homeserver": "https://me:hunter2@a.example"}, {"x": 1}])
def test_bad_settings_are_refused_without_showing_a_secret(wrong):
    with pytest.raises(ValidationError) as caught:
        MatrixSettings(**{"homeserver": "https://a.example", "user": "bot", "password": "hunter2"} | wrong)
    assert "hunter2" not in str(caught.value)


async def test_the_device_lasts_until_its_keys_are_wiped(idle_bot, devices, ana, caplog):
    caplog.set_level(logging.DEBUG)
    bot, folder = idle_bot, idle_bot.port.data_dir / "matrix"
    bot.settings["user"] = bot.id[1:].partition(":")[0]
    await bot.start()
    room, first = await bot.enter(ana, encrypted=True), devices()
    assert bot.adapter.private_link() == f"https://matrix.to/#/{bot.id}"
    assert {file.stat().st_mode & 0o777 for file in folder.iterdir()} == {0o600}
    await bot.stop()
    await bot.start()
    assert devices() == first

    await bot.stop()
    next(folder.glob("*.db")).unlink()
    await bot.start()
    assert len(devices()) == 1
    assert devices() != first
    await bot.say(room, "anew")
    assert ana.wait_for(room, "anew").encrypted
    assert bot.account.password not in caplog.text
    assert (folder / "pickle.key").read_text() not in caplog.text


@pytest.mark.parametrize("setting", ["password", "access_token"])
async def test_wrong_credentials_name_their_setting(idle_bot, setting):
    idle_bot.settings[setting] = "hunter2"
    with pytest.raises(SetupError, match=f"matrix.{setting}") as caught:
        await idle_bot.start()
    assert "hunter2" not in str(caught.value)
    [finding] = await idle_bot.adapter.diagnose(idle_bot.port.data_dir)
    assert finding.fatal


async def test_a_token_needs_the_keys_that_it_was_first_used_with(synapse, idle_bot):
    bot = idle_bot
    bot.settings |= {"password": None, "access_token": synapse.log_in(bot.account), "pickle_key": "one"}
    for _ in range(2):
        await bot.start()
        await bot.stop()
    bot.settings["pickle_key"] = "another"
    with pytest.raises(SetupError, match="pickle_key"):
        await bot.start()
    shutil.rmtree(bot.port.data_dir)
    with pytest.raises(SetupError, match="already has encryption keys"):
        await bot.start()


async def test_a_bot_that_is_logged_out_logs_in_again(synapse, bot, ana):
    room = await bot.enter(ana)
    device_file = bot.port.data_dir / "matrix" / "device.json"
    before = device_file.read_text()
    synapse.call("POST", "logout/all", {}, synapse.log_in(bot.account))
    ana.say(room, "wake up")
    await bot.hears(id=ana.say(room, "still there?"))
    await until(lambda: device_file.read_text() != before)
    assert bot.texts() == ["wake up", "still there?"]


async def test_diagnosis_leaves_no_trace(idle_bot, devices):
    bot = idle_bot
    findings = await build(**bot.settings).diagnose(bot.port.data_dir)
    assert [finding.remedy for finding in findings] == ["", "", ""]
    assert not devices()
    assert not bot.port.data_dir.exists()

    await bot.start()
    running = devices()
    findings = await build(**bot.settings).diagnose(bot.port.data_dir)
    assert "keys are in" in findings[1].text
    assert devices() == running


async def test_a_data_folder_that_cannot_be_used_is_reported(idle_bot):
    idle_bot.port.data_dir.write_text("a file")
    with pytest.raises(SetupError, match="data_dir"):
        await idle_bot.start()
    [finding] = await idle_bot.adapter.diagnose(idle_bot.port.data_dir)
    assert finding.fatal
