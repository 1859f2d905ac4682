"""Run a subcommand on a pseudo-terminal."""

import os
import pty
import subprocess
from contextlib import suppress

from tests.support.servers.bot import PROGRAM, environment


def on_a_terminal(installation, *arguments, answers=(), settings=None):
    """All that the screen showed. Each answer is a prompt to wait for, and the line to type then."""
    keyboard, terminal = pty.openpty()
    variables = environment(installation.folder, installation.settings | (settings or {})) | {"TERM": "xterm"}
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], terminal)
    shown, answered, waiting = b"", 0, list(answers)
    with subprocess.Popen([PROGRAM, *map(str, arguments)], env=variables, start_new_session=True, **streams) as process:
        os.close(terminal)
        with os.fdopen(keyboard, "r+b", 0) as screen, suppress(OSError):  # how Linux says that it has ended
            while chunk := screen.read(4096):
                shown += chunk
                if waiting and waiting[0][0].encode() in shown[answered:]:
                    screen.write(waiting.pop(0)[1].encode() + b"\n")
                    answered = len(shown)
    assert process.returncode == 0, shown
    return shown.decode()
