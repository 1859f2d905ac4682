import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from senescal.adapter import Unavailable
from senescal_matrix import _identity
from senescal_matrix._homeserver import Homeserver
from senescal_matrix._identity import identity_of
from senescal_matrix._settings import MatrixSettings, read_recovery_key, write_recovery_key
from tests.adapters.matrix.harness import build, until
from tests.support.element import ElementPlayer

OTHER_KEY = write_recovery_key(bytes(range(32)))


class Observer:
    """What anyone can learn of the bot's keys. Synapse checks each signature before it shows it."""

    def __init__(self, synapse, bot):
        self._synapse, self._bot = synapse, bot
        self._token = synapse.log_in(synapse.register(f"observer-of-{bot.id[1:].partition(':')[0]}"))

    def _keys(self):
        return self._synapse.call("POST", "keys/query", {"device_keys": {self._bot.id: []}}, self._token)

    def identity(self):
        return self._keys()["master_keys"][self._bot.id]["keys"]

    def sees_it_signed(self):
        keys, account = self._keys(), self._bot.id
        device = json.loads((self._bot.port.data_dir / "matrix" / "device.json").read_text())["id"]
        signers = keys["self_signing_keys"].get(account, {}).get("keys", {})
        return not set(signers).isdisjoint(keys["device_keys"][account][device]["signatures"][account])


@pytest.fixture
def observer(synapse, idle_bot):
    return Observer(synapse, idle_bot)


async def run(bot, **settings):
    bot.settings |= settings
    await bot.start()
    await bot.stop()


async def doctor(bot, **settings):
    *_, finding = await build(**bot.settings | settings).diagnose(bot.port.data_dir)
    assert not finding.fatal
    return finding


def saved_key(bot):
    return (bot.port.data_dir / "matrix" / "recovery.key").read_text()


@given(st.binary(min_size=32, max_size=32))
def test_a_recovery_key_is_read_however_it_is_spaced(key):
    written = write_recovery_key(key)
    assert written.startswith("Es")
    assert read_recovery_key(f" {written}\n") == read_recovery_key(written.replace(" ", "")) == key


@pytest.mark.parametrize("wrong", ["my passphrase", OTHER_KEY[:-1], OTHER_KEY[:-1] + "0", OTHER_KEY[:-1] + "2"])
def test_a_mistyped_recovery_key_is_refused_without_showing_it(wrong):
    with pytest.raises(ValidationError, match="mistyped") as caught:
        MatrixSettings(homeserver="https://a.example", user="bot", password="hunter2", recovery_key=wrong)
    assert wrong not in str(caught.value)


def test_a_kept_recovery_key_always_gives_the_same_identity():
    keys = identity_of("@senescal:example.org", bytes(range(32)))
    assert keys["self_signing"].public == "ACXg5xRirPIlDch1p0ESX+Dv1MR+eHE0ggdaxl4aCuw"


async def test_a_new_account_is_signed_and_its_recovery_key_signs_the_next_device(idle_bot, observer):
    bot = idle_bot
    assert "will be made" in (await doctor(bot)).text
    await run(bot)
    identity, key = observer.identity(), saved_key(bot)
    assert observer.sees_it_signed()
    assert "is cross-signed. Keep a copy" in (await doctor(bot)).text
    assert "is not the account's" in (await doctor(bot, recovery_key=OTHER_KEY)).text

    shutil.rmtree(bot.port.data_dir)
    bot.port.notes.clear()
    await run(bot)
    assert not observer.sees_it_signed()
    assert "Set matrix.recovery_key" in (await doctor(bot)).remedy
    assert "will be cross-signed" in (await doctor(bot, recovery_key=key)).text
    await run(bot, recovery_key=key)
    assert observer.sees_it_signed()
    assert observer.identity() == identity
    assert (await doctor(bot))[:3] == ("The bot's device is cross-signed, and matrix.recovery_key is right.", "", False)


async def test_an_identity_is_replaced_only_when_it_is_named(synapse, idle_bot, observer):
    bot = idle_bot
    await run(bot)
    first, first_key = observer.identity(), saved_key(bot)
    shutil.rmtree(bot.port.data_dir)
    bot.port.notes.clear()
    await run(bot, replace_identity="true")
    name = (await doctor(bot)).remedy.partition("replace_identity to ")[2].partition(",")[0]
    await run(bot, replace_identity=name, password="not the password")
    assert (observer.identity(), observer.sees_it_signed()) == (first, False)

    assert "will be replaced" in (await doctor(bot)).text
    await run(bot, password=bot.account.password)
    second = observer.identity()
    assert second != first
    assert observer.sees_it_signed()

    # The setting is still there, and the key is that of the replaced identity.
    shutil.rmtree(bot.port.data_dir)
    bot.port.notes.clear()
    await run(bot, recovery_key=first_key)
    assert (observer.identity(), observer.sees_it_signed()) == (second, False)
    assert "does not open" in (await doctor(bot)).remedy


async def test_an_identity_made_in_element_is_kept_and_used(synapse, idle_bot, observer, tmp_path):
    bot = idle_bot
    with ElementPlayer(synapse, bot.account, tmp_path) as element:
        key = element.make_identity()
    identity = observer.identity()
    await run(bot)
    assert not observer.sees_it_signed()
    await run(bot, recovery_key=key)
    assert (observer.identity(), observer.sees_it_signed()) == (identity, True)


async def test_the_bots_recovery_key_verifies_a_login_from_element(synapse, bot, observer, tmp_path):
    identity = observer.identity()
    with ElementPlayer(synapse, bot.account, tmp_path) as element:
        assert not element.call("isSigned", bot.id)
        element.call("recover", saved_key(bot).strip())
        await until(lambda: element.call("isSigned", bot.id))
    assert observer.identity() == identity


async def test_signing_is_tried_again_after_a_lost_answer(idle_bot, observer, monkeypatch):
    post, uploads = Homeserver.post, []

    async def lose_the_answer(server, path, body):
        answer = await post(server, path, body)
        if "device_signing" in path:
            uploads.append(body["master_key"]["keys"])
            raise Unavailable("lost")
        return answer

    monkeypatch.setattr(Homeserver, "post", lose_the_answer)
    monkeypatch.setattr(_identity, "RETRY_SECONDS", 0)
    await idle_bot.start()
    await until(observer.sees_it_signed)
    assert uploads == [observer.identity()]
