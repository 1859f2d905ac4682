"""A real Synapse on loopback, which talks to nobody else."""

import json
import subprocess
import time
import urllib.request
from pathlib import Path
from typing import NamedTuple

from tests.support.servers.waiting import free_port

PYTHON = Path(__file__).parents[3] / ".tools" / "synapse" / "bin" / "python"
SERVER_NAME = "localhost"

_UNLIMITED = {"per_second": 10_000, "burst_count": 10_000}
_NO_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Account(NamedTuple):
    id: str
    password: str


class Synapse:
    """With `rate_limited`, messages keep the default limit: ten at once, then one every five seconds."""

    def __init__(self, folder, *, rate_limited=False, appservices=()):
        self.folder = Path(folder)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._rate_limited = rate_limited
        self._process = None
        self.appservices = list(appservices)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """Start, or start again with the same data and port."""
        if not PYTHON.exists():
            raise RuntimeError(f"Synapse is not installed in {PYTHON.parents[1]}: run `make test`.")
        self.folder.mkdir(parents=True, exist_ok=True)
        config, log = self.folder / "homeserver.yaml", self.folder / "synapse.log"
        config.write_text(json.dumps(self._config()))
        with log.open("ab") as output:
            command = [PYTHON, Path(__file__).with_name("run_synapse.py"), "--config-path", config]
            self._process = subprocess.Popen(command, cwd=self.folder, stdout=output, stderr=output)
        deadline = time.monotonic() + 90
        while not self._answers():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"Synapse did not start:\n{log.read_text()[-3000:]}")
            time.sleep(0.1)

    def stop(self):
        process, self._process = self._process, None
        if process:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()

    def register(self, name):
        password = f"password-of-{name}"
        request = {
            "username": name,
            "password": password,
            "inhibit_login": True,
            "auth": {"type": "m.login.dummy"},
        }
        return Account(self.call("POST", "register", request)["user_id"], password)

    def log_in(self, account):
        """The access token of a new device."""
        identifier = {"type": "m.id.user", "user": account.id}
        request = {"type": "m.login.password", "identifier": identifier, "password": account.password}
        return self.call("POST", "login", request)["access_token"]

    def call(self, method, path, body=None, token=""):
        """One request to the client API, at a path under /_matrix/client/v3/."""
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(f"{self.url}/_matrix/client/v3/{path}", data, headers, method=method)
        with _NO_PROXY.open(request, timeout=30) as response:
            return json.load(response)

    def _answers(self):
        try:
            return bool(self.call("GET", "login"))
        except OSError:
            return False

    def _config(self):
        listener = {"type": "http", "bind_addresses": ["127.0.0.1"], "port": self.port}
        logging = self.folder / "logging.yaml"
        handlers = {"console": {"class": "logging.StreamHandler"}}
        root = {"level": "WARNING", "handlers": ["console"]}
        logging.write_text(json.dumps({"version": 1, "handlers": handlers, "root": root}))
        return {
            "server_name": SERVER_NAME,
            "listeners": [listener | {"resources": [{"names": ["client", "media"], "compress": False}]}],
            "database": {"name": "sqlite3", "args": {"database": str(self.folder / "homeserver.db")}},
            "media_store_path": str(self.folder / "media"),
            "log_config": str(logging),
            "signing_key": "ed25519 test " + "A" * 43,
            "macaroon_secret_key": "only for tests",
            "app_service_config_files": [str(each) for each in self.appservices],
            "report_stats": False,
            "trusted_key_servers": [],
            "federation_domain_whitelist": [],
            "send_federation": False,
            "url_preview_enabled": False,
            "enable_registration": True,
            "enable_registration_without_verification": True,
            "bcrypt_rounds": 4,
            # No client here reads these, and each costs the server work at every event.
            "presence": {"enabled": False},
            "stats": {"enabled": False},
            "enable_search": False,
            "update_user_directory_from_worker": "nobody",
            "gc_thresholds": [100_000, 50, 50],
            "filter_timeline_limit": 5000,
            **({} if self._rate_limited else {"rc_message": _UNLIMITED}),
            "rc_registration": _UNLIMITED,
            "rc_room_creation": _UNLIMITED,
            "rc_media_create": _UNLIMITED,
            "rc_joins_per_room": _UNLIMITED,
            "rc_joins": dict.fromkeys(["local", "remote"], _UNLIMITED),
            "rc_login": dict.fromkeys(["address", "account", "failed_attempts"], _UNLIMITED),
            "rc_invites": dict.fromkeys(["per_room", "per_user", "per_issuer"], _UNLIMITED),
        }
