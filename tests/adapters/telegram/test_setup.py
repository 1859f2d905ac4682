"""Settings, logging in, the menu, limits and the doctor."""

import logging
import subprocess
import sys
import traceback

import pytest
from pydantic import ValidationError

from senescal.adapter import BOT_AVATAR, Place, Post, Rate, SetupError, Span, Unavailable
from senescal_telegram._settings import TelegramSettings


def test_listing_the_network_does_not_load_its_library():
    script = "import sys, senescal_telegram as t; t.senescal_networks(); print('telegram' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_settings_are_tidied():
    settings = TelegramSettings(token=" 1:abc\n", api_url="http://127.0.0.1:1/")
    assert (settings.token.get_secret_value(), settings.api_url) == ("1:abc", "http://127.0.0.1:1")


@pytest.mark.parametrize("mistake", [{"tokn": "1:hidden"}, {"api_url": "127.0.0.1/bot1:hidden"}])
def test_a_mistaken_setting_is_refused_without_quoting_it(mistake):
    with pytest.raises(ValidationError) as caught:
        TelegramSettings(token="1:abc", **mistake)
    assert "hidden" not in str(caught.value)


@pytest.mark.parametrize("token", ["7:secret-but-wrong", "secret without shape", ""])
async def test_a_bad_token_is_named_but_not_shown(build, port, token):
    adapter = build(token=token)
    with pytest.raises(SetupError, match=r"^.*SENESCAL_TELEGRAM__TOKEN.*$") as caught:
        await adapter.connect(port)
    assert "secret" not in "".join(traceback.format_exception(caught.value))


async def test_connect_can_be_repeated_after_an_outage(api, build, port, group):
    adapter = build()
    api.stop()
    with pytest.raises(Unavailable):
        await adapter.connect(port)
    await adapter.close()
    with pytest.raises(Unavailable):
        await adapter.send(Place(str(group.id)), Post("t", [Span("pronto")]))
    api.start()
    await adapter.connect(port)
    await adapter.send(Place(str(group.id)), Post("t", [Span("hola")]))
    assert api.texts(group) == ["hola"]


async def test_the_token_is_never_logged(api, build, port, caplog):
    for name in ("httpx", "httpcore", "telegram", None):
        caplog.set_level(logging.DEBUG, name)
    await build().connect(port)
    assert api.calls["getMe"] == 1
    assert api.token not in caplog.text


async def test_the_menu_is_spanish_unless_the_reader_is_english(api, adapter):
    assert api.menus == {"": {"tirar": "Tira dados"}, "en": {"roll": "Roll dice"}}
    assert [list(menu) for menu in api.admin_menus.values()] == [["tirar", "pnj"], ["roll", "pnj"]]


async def test_a_menu_is_cut_down_to_what_telegram_takes(api, build, port):
    port.menus["es"] = [("daño", "Hiere"), ("mudo", ""), *((f"c{n}", "ñ" * 300) for n in range(120))]
    await build().connect(port)
    assert list(api.menus[""]) == ["mudo", *(f"c{n}" for n in range(99))]
    assert (api.menus[""]["mudo"], api.menus[""]["c0"]) == ("mudo", "ñ" * 17 + "…")


async def test_a_menu_that_fails_does_not_stop_the_login(api, build, port):
    api.fail_next(502, method="setMyCommands")
    adapter = build()
    await adapter.connect(port)
    assert list(api.menus) == ["en"]
    assert adapter.private_link() == "https://t.me/SenescalBot?start=senescal"


async def test_rates_keep_under_telegrams_limits_unless_lifted(build):
    paced, lifted = build(pace=True), build(pace=False)
    assert paced.rates(Place("-1")) == (Rate(3.75, burst=4), Rate(1.0))
    assert paced.rates(Place("1", private=True)) == (Rate(1.0),)
    assert paced.account_rates == (Rate(1 / 30, burst=5),)
    assert lifted.rates(Place("-1")) == lifted.account_rates == ()


async def test_privacy_mode_hides_chat_unless_the_bot_is_admin(api, build, port, ana, new_group):
    api.privacy = True
    adapter = build()
    await adapter.connect(port)
    plain, trusting = new_group(), new_group()
    api.set_admin(trusting, api.bot)
    assert not await adapter.hears_chat(Place(str(plain.id)))
    assert await adapter.hears_chat(Place(str(trusting.id)))
    assert await adapter.hears_chat(Place(str(ana.id), private=True))
    api.privacy = False
    assert await adapter.hears_chat(Place(str(plain.id)))


@pytest.mark.parametrize("hides_members", [False, True])
async def test_admins_are_who_telegram_says_now(api, adapter, ana, group, hides_members):
    group.hides_members = hides_members
    place, beto = Place(str(group.id)), api.user("Beto")
    assert await adapter.is_admin(place, str(ana.id))
    api.set_admin(group, beto)
    assert await adapter.is_admin(place, str(beto.id))
    api.set_admin(group, beto, False)
    assert [await adapter.is_admin(place, account) for account in (str(beto.id), "5", "")] == [False] * 3
    assert await adapter.is_admin(Place(str(beto.id), private=True), str(beto.id))


async def test_the_doctor_passes_a_good_bot_without_polling(api, build, tmp_path):
    findings = await build().diagnose(tmp_path)
    assert "@SenescalBot" in findings[0].text
    assert not any(finding.remedy or finding.fatal for finding in findings)
    assert "getUpdates" not in api.calls


async def test_the_doctor_finds_privacy_mode_and_a_webhook(api, build, tmp_path):
    api.privacy = True
    api.set_webhook(f"{api.url}/{api.token}")
    findings = await build().diagnose(tmp_path)
    privacy, webhook = [finding for finding in findings if finding.remedy]
    assert ("/setprivacy" in privacy.remedy, privacy.fatal) == (True, False)
    assert ("deleteWebhook" in webhook.remedy, webhook.fatal) == (True, True)
    assert api.token not in str(findings)


async def test_the_doctor_tells_a_bad_token_from_an_outage(api, build, tmp_path):
    (refused,) = await build(token="7:wrong").diagnose(tmp_path)
    api.stop()
    (down,) = await build().diagnose(tmp_path)
    assert ("SENESCAL_TELEGRAM__TOKEN" in refused.remedy, refused.fatal) == (True, True)
    assert ("SENESCAL_TELEGRAM__API_URL" in down.remedy, down.fatal) == (True, True)


@pytest.mark.parametrize(("before", "changes"), [(b"", True), (b"its owner's", False)])
async def test_the_bot_takes_an_avatar_only_if_it_has_none(api, build, port, before, changes):
    api.avatar = before
    await build().connect(port)
    assert api.avatar == (BOT_AVATAR.read_bytes() if changes else before)
