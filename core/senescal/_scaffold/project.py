"""The files of a new plugin, and the commands that install and test it."""

import re
import shlex
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from senescal._host.host import Host
from senescal._protocol.errors import SetupError

TEMPLATES = Path(__file__).with_name("templates")
FILES = {
    "pyproject.toml": "pyproject.toml.in",
    "senescal_{{name}}/__init__.py": "plugin.py.in",
    "senescal_{{name}}/words/es.ftl": "es.ftl.in",
    "senescal_{{name}}/words/en.ftl": "en.ftl.in",
    "tests/test_{{name}}.py": "test.py.in",
}
# It has to serve as a distribution, a module, a catalogue key and an entry in Telegram's menu.
_NAME = re.compile(r"[a-z][a-z0-9_]{0,30}[a-z0-9]")


def check_name(name: str, host: Host) -> None:
    if not _NAME.fullmatch(name):
        raise SetupError(
            f"{name!r} cannot name a plugin. Use 2 to 32 of a-z, 0-9 and _, with a letter first and no _ last,"
            " as in blood_bonds."
        )
    if twin := next((each for each in host.plugins if each.name == name), None):
        raise SetupError(f"There is already a plugin {name} ({twin.origin}). Choose another name.")
    if (taken := host.commands.operators.get(name)) and (owner := host.commands.owner(taken)):
        raise SetupError(f"The new plugin would have the command /{name}, which {owner.name} has. Choose another name.")


def write_project(name: str) -> Path:
    """In a new folder under the current one. If a write fails, it leaves nothing."""
    folder = Path(f"senescal-{name}")
    try:
        folder.mkdir()
    except FileExistsError:
        raise SetupError(f"{folder} already exists. Remove it, or choose another name.") from None
    except OSError as error:
        raise SetupError(f"Cannot create {folder}: {error.strerror}.") from None
    try:
        for target, template in FILES.items():
            path = folder / target.replace("{{name}}", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text((TEMPLATES / template).read_text("utf-8").replace("{{name}}", name), "utf-8")
    except OSError as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise SetupError(f"Cannot write in {folder}: {error.strerror}.") from None
    return folder


def next_steps(folder: Path) -> list[str]:
    """The commands that install and test the plugin in the environment that this Senescal runs in."""
    *preparation, installer = _installer()
    steps = [*preparation, [*installer, "pytest", "-e", f"./{folder}"], [sys.executable, "-m", "pytest", str(folder)]]
    return [shlex.join(step) for step in steps]


def _installer() -> list[list[str]]:
    pip = [sys.executable, "-m", "pip", "install"]
    if find_spec("pip"):
        return [pip]
    # An environment that uv made has no pip, and `make run` may have put uv beside it and not on the PATH.
    if uv := "uv" if shutil.which("uv") else shutil.which(Path(sys.prefix).parent / ".tools/uv/bin/uv"):
        return [[str(uv), "pip", "install", "--python", sys.executable]]
    return [[sys.executable, "-m", "ensurepip"], pip]
