"""A real redis-server on loopback, with an append-only file."""

import shutil
import subprocess
from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.servers.waiting import free_port, wait_until

INSTALLED = Path(__file__).parents[2] / ".tools" / "redis" / "bin" / "redis-server"


class RedisServer:
    """`arguments` come last, so they override the defaults."""

    def __init__(self, folder, *arguments):
        self.folder = Path(folder)
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis("127.0.0.1", self.port, decode_responses=True, retry=Retry(NoBackoff(), 0))
        self._arguments = arguments
        self._process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self.client.close()

    def start(self):
        """Start, or start again with the same data and port."""
        program = shutil.which("redis-server") or INSTALLED
        if not Path(program).exists():
            raise RuntimeError("redis-server is not installed: run `make test`.")
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / "redis.conf").touch()
        defaults = ["--bind", "127.0.0.1", "--port", str(self.port), "--appendonly", "yes", "--save", ""]
        with (self.folder / "redis.log").open("ab") as log:
            command = [program, "redis.conf", *defaults, *self._arguments]
            self._process = subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log)
        wait_until(self._answers, lambda: f"Redis:\n{(self.folder / 'redis.log').read_text()[-2000:]}")

    def stop(self):
        self._process.terminate()
        self._process.wait()

    def kill(self):
        self._process.kill()
        self._process.wait()

    def _answers(self):
        try:
            return self.client.ping()
        except redis.AuthenticationError:
            return True
        except redis.RedisError:
            return False
