"""Add a network to senescal.toml, and leave the rest of the file as it is."""

import json
import tomllib
from pathlib import Path

from senescal._operations.files import private_file
from senescal._protocol.errors import SetupError
from senescal._settings import TOML_FILE, read_toml_text

HEADING = "# Senescal's settings. This file holds secrets: keep it private.\n"


def add_section(name: str, values: dict[str, str]) -> None:
    # A JSON string is a TOML one.
    lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in values.items()]
    text = "\n".join([(read_toml_text() or HEADING).rstrip(), "", f"[{name}]", *lines, ""])
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        raise SetupError(f"[{name}] cannot be added to {TOML_FILE}. Edit the file instead.") from None
    with private_file(Path(TOML_FILE)) as file:
        file.write(text.encode())
