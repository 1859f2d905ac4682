"""The real program on Matrix servers that are not a lone, healthy Synapse."""

import json
import secrets
import shutil
from urllib.parse import quote

import pytest

from senescal_matrix._identity import identity_of
from tests.support.installation import Installation
from tests.support.servers.bot import Bot, matrix_settings, senescal
from tests.support.servers.matrix_player import Player
from tests.support.servers.matrix_proxy import MatrixProxy, Tunnel
from tests.support.servers.waiting import wait_until

PICTURES = [b"\x89PNG" + bytes([number]) * 99 for number in range(3)]


@pytest.fixture(scope="module")
def _behind_a_proxy(tmp_path_factory, synapse, redis_server):
    with MatrixProxy(synapse) as proxy:
        settings = {"SENESCAL_MATRIX__HOMESERVER": proxy.url}
        with Installation(tmp_path_factory.mktemp("bot"), synapse, redis_server, settings) as site:
            site.proxy = proxy
            yield site


@pytest.fixture
def site(_behind_a_proxy):
    site, proxy = _behind_a_proxy, _behind_a_proxy.proxy
    yield site
    print(site.bot.log)
    proxy.drops_quiet_rooms = proxy.denies_encryption = False
    proxy.unreachable, proxy.failing = set(), ("query", "claim")
    assert "Traceback" not in site.bot.log


@pytest.fixture
def table(site):
    table = site.table()
    table.marta.in_private().ask("/start", "nadie nos oye")
    return table


def whisper(table, words):
    table.marta.in_private().ask(f"/susurrar Beto {words}", words)


@pytest.mark.parametrize("denies_encryption", [False, True])
def test_after_a_restart_a_quiet_room_gets_its_mail_encrypted(site, table, denies_encryption):
    whisper(table, "antes")
    private = table.beto.in_private()
    private.sees("antes")
    table.settle()
    site.proxy.drops_quiet_rooms, site.proxy.denies_encryption = True, denies_encryption
    site.restart()
    table.marta.say("¿hay alguien?")
    whisper(table, "el abad miente")
    assert table.beto.sees("¿hay alguien?").encrypted
    assert private.sees("el abad miente").encrypted
    private.say("!t 3 # despierto")
    assert private.sees("despierto").encrypted


@pytest.mark.parametrize("failing", ["query", "claim"])
def test_a_key_is_shared_again_after_an_outage_and_a_whisper_waits_for_it(site, table, failing):
    site.proxy.failing = (failing,)
    guest = site._player("Eva")
    site.proxy.unreachable = {guest.id}
    table.beto.player.invite(table.beto.room, guest.id)
    guest.join(table.beto.room)
    # In the clear, since an encrypted message would give the bot a session with this device.
    guest.call(
        "PUT", f"rooms/{quote(table.beto.room)}/send/m.room.message/1", {"msgtype": "m.text", "body": "hola a todos"}
    )
    table.marta.sees("hola a todos")
    table.marta.say("dicho en pleno corte")
    table.beto.sees("dicho en pleno corte")
    guest.wait_until(lambda: any(each["type"] == "m.room.encrypted" for each in guest.events(table.beto.room)))

    table.marta.in_private().ask("/susurrar Eva el abad miente", "el abad miente")
    chat = guest.wait_for_direct(site.account.id)
    reported = site.proxy.failures_reported
    wait_until(lambda: site.proxy.failures_reported > reported + 1, "more tries")
    assert not [each for each in guest.events(chat) if each["type"] in ("m.room.encrypted", "m.room.message")]

    site.restart()
    site.proxy.unreachable = set()
    assert guest.wait_for(table.beto.room, "dicho en pleno corte", timeout=60).encrypted
    assert guest.wait_for(chat, "el abad miente", timeout=60).encrypted


def test_a_device_that_its_account_has_not_signed_reads_no_secret_and_is_told_once(site, table):
    player, account = table.beto.player, table.beto.player.id
    keys = identity_of(account, secrets.token_bytes(32))
    player.call(
        "POST",
        "keys/device_signing/upload",
        {f"{use}_key": keys["master"].sign(key.describe(use)) for use, key in keys.items()},
    )
    [(device_id, device)] = player.call("POST", "keys/query", {"device_keys": {account: []}})["device_keys"][
        account
    ].items()
    player.call("POST", "keys/signatures/upload", {account: {device_id: keys["self_signing"].sign(device)}})
    with Player(site.synapse, account=player.account, accept_direct=False) as intruder:
        for words in ("el abad miente", "y el obispo también"):
            whisper(table, words)
            private = table.beto.in_private()
            private.sees(words)
        intruder.wait_for(private.room, "sesión sin verificar")
        intruder.wait_until(
            lambda: sum(each["type"] == "m.room.encrypted" for each in intruder.events(private.room)) == 2
        )
        table.marta.say("buenas noches")
        table.beto.sees("buenas noches")
        assert ["sin verificar" in each.body for each in intruder.messages(private.room)] == [True]
        assert "sin verificar" not in "".join(table.beto.lines())


def test_the_bot_can_be_reached_with_no_one_time_key_left(site):
    room, bot = site.room(), site.account.id
    [device] = room.player.call("POST", "keys/query", {"device_keys": {bot: []}})["device_keys"][bot]
    site.bot.stop()
    claim = {"one_time_keys": {bot: {device: "signed_curve25519"}}}
    for _ in range(100):
        [key] = room.player.call("POST", "keys/claim", claim)["one_time_keys"][bot][device].values()
        if key.get("fallback"):
            break
    assert key.get("fallback")
    eva = site.guest(room, "Eva")
    eva.say("!t 3 # con la clave de reserva")
    site.bot.start()
    eva.sees("con la clave de reserva")


def test_an_event_without_the_deprecated_fields_is_read(site):
    room = site.room()
    room.ask("!t 3 # uno", "uno")
    player = room.player
    sealed = player._look(
        player._client.olm.group_encrypt,
        room.room,
        {"type": "m.room.message", "content": {"msgtype": "m.text", "body": "!t 3 # dos"}},
    )
    bare = {name: value for name, value in sealed.items() if name not in ("sender_key", "device_id")}
    player.call("PUT", f"rooms/{quote(room.room)}/send/m.room.encrypted/bare", bare)
    room.sees("«dos»")


def test_an_invite_to_a_space_is_declined_and_makes_no_table(site):
    room = site.room()
    request = {"name": "Mi crónica", "creation_content": {"type": "m.space"}, "invite": [site.account.id]}
    space = room.player.call("POST", "createRoom", request)["room_id"]
    room.player.wait_for_member(space, site.account.id, "leave")
    room.ask("!nota hola", "🤫")
    assert "Abadía" in room.in_private().ask("!mesa", "Abadía").body


def test_a_gallery_crosses_whole_and_is_taken_back_whole(table):
    player, room = table.beto.player, table.beto.room
    items = [
        player.upload(room, f"{number}.png", data) | {"itemtype": "m.image"} for number, data in enumerate(PICTURES)
    ]
    for caption in ("", "los mapas"):
        table.marta.forget()
        gallery = player.send(room, {"msgtype": "dm.filament.gallery", "body": caption, "itemtypes": items})
        table.marta.until(lambda: len(table.marta.shown()) == len(PICTURES))
        copies = table.marta.shown()
        assert [each.file.data for each in copies] == PICTURES
    assert copies[0].text == "💬 Beto: los mapas"
    player.redact(room, gallery)
    table.marta.until(lambda: all(each.deleted for each in copies))


def test_matrix_goes_through_the_proxy_of_the_environment(tmp_path, synapse):
    settings = matrix_settings(synapse, synapse.register(f"bot{secrets.token_hex(4)}"))
    with Tunnel(synapse.port) as tunnel:
        proxy = dict.fromkeys(("ALL_PROXY", "http_proxy"), tunnel.url) | {"no_proxy": "", "NO_PROXY": ""}
        with Bot(tmp_path, settings | proxy):
            assert tunnel.hosts == {f"127.0.0.1:{synapse.port}"}


def test_a_login_is_retried_after_a_proxys_refusal_and_a_final_one_gives_the_servers_reason(tmp_path, synapse):
    account = synapse.register(f"bot{secrets.token_hex(4)}")
    with MatrixProxy(synapse) as proxy:
        settings = matrix_settings(synapse, account) | {"SENESCAL_MATRIX__HOMESERVER": proxy.url}
        reason = {"errcode": "M_UNKNOWN", "error": f"Password login is off, so {account.password} is no use"}
        proxy.refusals = [(403, "<h1>Forbidden</h1>"), (400, json.dumps(reason))]
        ended = senescal(tmp_path, "run", settings=settings)
        assert ended.returncode == 78
        assert "Password login is off, so [hidden] is no use" in ended.stderr
        proxy.refusals = [(403, "<h1>Forbidden</h1>"), (401, "")]
        with Bot(tmp_path, settings):
            assert proxy.refusals == []


def test_a_restore_runs_no_answered_command_again_and_keeps_the_bots_identity(tmp_path, synapse, redis_server):
    with Installation(tmp_path, synapse, redis_server) as site:
        room, bot = site.room(encrypted=False), site.bot
        room.ask("!t 3 # antes", "«antes»")
        assert senescal(tmp_path, "backup", "copy", settings=bot.settings).returncode == 0
        room.ask("!t 3 # ya jugada", "«ya jugada»")
        bot.stop()
        room.say("!t 3 # pendiente")
        shutil.rmtree(tmp_path / "data")
        bot.settings["SENESCAL_STORE_TAG"] += "b"
        assert senescal(tmp_path, "restore", "copy", settings=bot.settings).returncode == 0
        bot.start()
        room.sees("«pendiente»")
        text = "\n".join(room.lines())
        assert (text.count("«ya jugada»"), text.count("copia de seguridad")) == (1, 1)
        assert "The bot's device is cross-signed" in senescal(tmp_path, "doctor", settings=bot.settings).stdout
