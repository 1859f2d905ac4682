"""The real bot process on real Redis, between a Bot API server and Synapse."""

import secrets
from contextlib import ExitStack

from tests.support.seats import MatrixSeat, Table, TelegramSeat, link
from tests.support.servers.bot import Bot, matrix_settings, senescal
from tests.support.servers.botapi import BotApi
from tests.support.servers.matrix_player import Player
from tests.support.servers.waiting import wait_until


class Installation(ExitStack):
    """Telegram's pacing is off unless `paced`, which also makes the server enforce its limits."""

    def __init__(self, folder, synapse, redis, settings=None, *, paced=False):
        super().__init__()
        self.synapse, self.redis = synapse, redis
        self.api = BotApi(rate_limits=paced)
        self.account = synapse.register(f"senescal{secrets.token_hex(4)}")
        own = {
            "SENESCAL_STORE": redis.url,
            "SENESCAL_STORE_TAG": secrets.token_hex(4),
            "SENESCAL_LEASE_SECONDS": "1",
            "SENESCAL_TELEGRAM__PACE": str(paced),
        }
        self.bot = Bot(folder, self.api.env | matrix_settings(synapse, self.account) | own | (settings or {}))
        self.players = ExitStack()

    def __enter__(self):
        self.enter_context(self.api)
        self.enter_context(self.bot)
        self.enter_context(self.players)
        return self

    def register_appservice(self):
        """As an operator would, before the bot starts. Synapse restarts."""
        self.bot.folder.mkdir(parents=True, exist_ok=True)
        file = self.bot.folder / "registration.yaml"
        written = senescal(self.bot.folder, "appservice", file, settings=self.bot.settings)
        assert written.returncode == 0, written.stderr
        self.bot.settings["SENESCAL_MATRIX__APPSERVICE"] = str(file)
        self.synapse.appservices.append(file)
        self.synapse.stop()
        self.synapse.start()

    def group(self, owner="Marta", title="Castillo", kind="supergroup"):
        """A new person in a new Telegram group that the bot has greeted."""
        user = self.api.user(owner, f"{owner.lower()}{secrets.token_hex(3)}")
        seat = TelegramSeat(self.api, self.api.group(title, user, kind=kind), user)
        seat.sees("Soy Senescal")
        return seat

    def room(self, owner="Beto", title="Abadía", *, encrypted=True):
        """A new person in a new Matrix room that the bot has greeted."""
        player = self._player(owner)
        room = player.create_room(title, invite=[self.account.id], encrypted=encrypted)
        seat = MatrixSeat(player, room, self.account.id, owner)
        seat.sees("Soy Senescal")
        return seat

    def guest(self, host, name):
        """A new person in `host`'s Matrix room."""
        player = self._player(name)
        host.player.invite(host.room, player.id)
        player.join(host.room)
        host.player.wait_for_member(host.room, player.id)
        return MatrixSeat(player, host.room, self.account.id, name)

    def table(self, kind="supergroup", *, encrypted=True):
        table = Table(self.group(kind=kind), self.room(encrypted=encrypted))
        table.marta.ask("/narrador", "narra en esta mesa")
        link(table.marta, table.beto)
        table.forget()
        return table

    def key(self, name):
        return f"{{{self.bot.settings['SENESCAL_STORE_TAG']}}}:{name}"

    def wait_until_idle(self):
        """Until the bot knows that Telegram has its mail, so that cutting it off repeats nothing."""
        wait_until(lambda: not self.redis.client.exists(self.key("outboxes:telegram")), "empty outboxes")

    def restart(self):
        self.wait_until_idle()
        self.bot.kill()
        self.bot.start()

    def _player(self, name):
        player = Player(self.synapse, f"{name.lower()}{secrets.token_hex(4)}", display_name=name)
        return self.players.enter_context(player)
