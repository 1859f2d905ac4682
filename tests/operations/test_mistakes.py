"""What a host gets wrong is named."""

import os
import subprocess
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest

from senescal._settings import FOR_LIBRARIES
from tests.support.servers.bot import PROGRAM, environment, senescal


class Website(BaseHTTPRequestHandler):
    """Neither a Bot API server nor a working proxy."""

    def do_POST(self):
        self.server.asked.append(f"{self.command} {self.path}")
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, body = self.server.answer
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body)

    def do_CONNECT(self):
        self.do_POST()

    def log_message(self, *_): ...


@pytest.fixture
def website():
    with HTTPServer(("127.0.0.1", 0), Website) as server:
        server.asked, server.answer, server.url = [], (502, b""), f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_run_with_no_network_fails_where_nobody_can_type(tmp_path):
    options = {"env": environment(tmp_path), "encoding": "utf-8", "capture_output": True}
    result = subprocess.run([PROGRAM, "run"], stdin=subprocess.DEVNULL, **options)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("Error: No network is set up")


def test_a_new_file_is_announced_and_an_address_does_not_become_one(here):
    def console(store):
        return here.attempt("console", "--store", store, typed="ana> /antorcha")

    for store in ("redis.example/0", "localhost/1", "10.0.0.5", ":hush@cache:6379/0"):
        complaint = here.refuses("console", "--store", store)
        assert "must be a URL such as redis://" in complaint
        assert "hush" not in complaint
    assert "must be a URL" in here.attempt("doctor", "--store", "redis.example/0").stdout
    assert list(Path().iterdir()) == [Path("here")]

    logged = console("./redis.example/0").stderr
    assert "Created a new, empty SQLite store" in logged
    assert str(Path.cwd() / "redis.example/0") in logged
    # The first release made such files, and they still open.
    again = console("redis.example/0")
    assert again.stderr == ""
    assert "Antorchas: 2" in again.stdout


def test_a_wrong_telegram_url_is_not_blamed_on_the_token(here, api, telegram, website):
    def doctor(**changes):
        result = here.attempt("doctor", settings=telegram | {f"SENESCAL_TELEGRAM__{k}": v for k, v in changes.items()})
        assert result.exit_code == 1
        return "API_URL" in result.stdout, "@BotFather" in result.stdout

    assert doctor(TOKEN="7:wrong") == (False, True)
    assert doctor(API_URL=f"{api.url}/bot") == (True, False)
    for answer in [(404, b"<p>Lost"), (401, b"<p>Log in"), (200, b"<p>Hello"), (200, b"{}"), (200, b"[]"), (301, b"")]:
        website.answer = answer
        assert doctor(API_URL=website.url) == (True, False), answer

    result = senescal(here.folder, "run", settings=telegram | {"SENESCAL_TELEGRAM__API_URL": f"{api.url}/telegram"})
    assert result.returncode == 78
    assert "Error: No Bot API server answers at SENESCAL_TELEGRAM__API_URL" in result.stderr


def test_proxy_and_certificate_variables_work_from_dotenv(here, telegram, website, closed_port, monkeypatch):
    clean = {name: value for name, value in os.environ.items() if name.upper() not in FOR_LIBRARIES}

    def doctor(dotenv, **variables):
        monkeypatch.setattr(os, "environ", dict(clean))
        Path(".env").write_text(dotenv)
        website.asked.clear()
        url = {"SENESCAL_TELEGRAM__API_URL": f"https://127.0.0.1:{closed_port}"}
        return here.attempt("doctor", settings=telegram | url | variables).output, website.asked

    tunnel = [f"CONNECT 127.0.0.1:{closed_port}"]
    assert doctor(f"HTTPS_PROXY={website.url}")[1] == tunnel
    assert doctor(f"export https_proxy={website.url}", https_proxy="")[1] == tunnel
    assert doctor(f"HTTPS_PROXY={website.url}\nNO_PROXY=127.0.0.1")[1] == []
    assert doctor(f"https_proxy=http://127.0.0.1:{closed_port}", HTTPS_PROXY=website.url)[1] == tunnel
    assert "Check SSL_CERT_FILE" in doctor("SSL_CERT_FILE=missing.pem")[0]
    assert "Cannot read line 2 of .env" in doctor(f"\nHTTPS_PROXY='{website.url}")[0]
