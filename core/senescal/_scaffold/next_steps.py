"""The commands that install and test a plugin beside this very Senescal, however it was installed."""

import shlex
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path


def next_steps(folder: Path) -> list[str]:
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
