"""Settings, from the environment, `.env` and `senescal.toml`, in that order of precedence."""

import codecs
import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from io import StringIO
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from platformdirs import user_data_path
from pydantic import BaseModel, BeforeValidator, ConfigDict, DirectoryPath, Field, PositiveInt, ValidationError

from senescal._protocol.arrivals import Sender
from senescal._protocol.errors import SetupError
from senescal._text.typed import suggest, time_zone_named

M = TypeVar("M", bound=BaseModel)
Name = tuple[str, ...]
"""A setting's section, if it has one, and its key."""

PREFIX = "SENESCAL_"
TOML_FILE = "senescal.toml"
ENV_FILE = ".env"
FROM_FILE = "_file"
ANYONE = "*"
_PATHS = (("store",), ("data_dir",), ("plugin_dir",))
FOR_LIBRARIES = ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR")
"""Variables that `.env` may hold, though they are not ours: network libraries read them from the environment."""


def _listed(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return [word.strip("\"'") for word in value.strip("[]").replace(",", " ").replace(";", " ").split()]


def _lowered(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _at_home(value: Any) -> Any:
    return os.path.expanduser(value) if isinstance(value, str) else value  # noqa: PTH111 - Path's raises for ~nobody


def _time_zone(value: Any) -> str:
    if not (zone := time_zone_named(str(value))):
        raise ValueError("it is not a time zone, such as Europe/Madrid")
    return zone


Names = Annotated[list[str], BeforeValidator(_listed)]


class BotSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, str_strip_whitespace=True)

    store: Annotated[str, BeforeValidator(_at_home)] = Field("", repr=False)
    store_tag: str = Field("senescal", pattern=r"^[\w.-]+$")
    data_dir: Annotated[Path, BeforeValidator(_at_home)] = Field(default_factory=lambda: user_data_path("senescal"))
    plugin_dir: Annotated[DirectoryPath | None, BeforeValidator(_at_home)] = None
    block: Names = []
    allow: Names = []
    allow_data_loss: bool = False
    language: Annotated[Literal["es", "en"], BeforeValidator(_lowered)] = "es"
    time_zone: Annotated[str, BeforeValidator(_time_zone)] = "UTC"
    lease_seconds: float = Field(10, ge=0.5, le=3600)
    limits: dict[str, PositiveInt] = {}
    log_level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(_lowered)] = "info"
    log_format: Annotated[Literal["text", "json"], BeforeValidator(_lowered)] = "text"
    http_host: str = "127.0.0.1"
    http_port: int | None = Field(None, ge=1, le=65535)

    @property
    def store_location(self) -> str:
        return self.store or str(self.data_dir / "senescal.db")

    def allows(self, network: str, sender: Sender | None) -> bool:
        """Whether this person may bring the bot into a room."""
        names = (sender.account, sender.handle, sender.account.partition(":")[2]) if sender else ()
        allowed = {each.casefold().removeprefix(f"{network}:").lstrip("@") for each in self.allow}
        return (
            not allowed or ANYONE in allowed or any(name and name.casefold().lstrip("@") in allowed for name in names)
        )


class Sources:
    """Everything that was set, and where. Adapters bring the models for their own sections."""

    def __init__(self, config: Path | None = None, **overrides: object) -> None:
        """`config` stands for senescal.toml. Then `.env`, and the relative paths in both, start from its folder."""
        self.toml_file = config or Path(TOML_FILE)
        self.env_file = self.toml_file.with_name(ENV_FILE)
        self._values: dict[Name, Any] = {}
        self._origins: dict[Name, str] = {}
        self._problems: dict[str, SetupError] = {}
        """By section. They are raised only for whoever needs that section."""
        self._add(_flattened(read_toml(self.toml_file)), TOML_FILE)
        self._add(_variables(_read_dotenv(self.env_file)), ENV_FILE)
        self._add(_variables(os.environ), "")
        self._add({(name,): value for name, value in overrides.items()}, "")

    def core(self) -> BotSettings:
        own = {name[0]: value for name, value in self._values.items() if len(name) == 1}
        return self._validated(BotSettings, {"limits": self.within("limits")} | own, ())

    def within(self, section: str) -> dict[str, Any]:
        if section in self._problems:
            raise self._problems[section]
        return {name[1]: value for name, value in self._values.items() if name[:-1] == (section,)}

    def section(self, name: str, model: type[M]) -> M | None:
        return self._validated(model, values, (name,)) if (values := self.within(name)) else None

    def of_plugin(self, name: str, model: type[M]) -> M:
        return self._validated(model, self.within(name), (name,))

    def check_names(self, sections: list[str], limits: list[str]) -> None:
        for name in self._values:
            if len(name) > 1 and name[0] not in (*sections, "limits"):
                known = [(each, name[1]) for each in (*sections, "limits")]
                raise self._unknown(name, [*known, *((each,) for each in BotSettings.model_fields)])
            if name[:-1] == ("limits",) and name[1] not in limits:
                raise self._unknown(name, [("limits", each) for each in limits])

    def _add(self, layer: Mapping[Name, Any], origin: str) -> None:
        """Any setting `NAME` can be given as `NAME_FILE`, which is how secrets are usually mounted."""
        layer = {name: value for name, value in layer.items() if value not in (None, "")}
        for name, value in layer.items():
            self._origins[name] = origin
            setting = (*name[:-1], name[-1].removesuffix(FROM_FILE))
            if setting != name:
                if setting in layer:
                    raise SetupError(f"{self._located(name)}: set it or {_spelt(setting, origin)}, not both.")
                try:
                    value = self._from_file(name, self._placed(os.path.expandvars(str(value)), origin))
                except SetupError as error:
                    if len(name) == 1:
                        raise
                    self._problems[name[0]] = error
            elif name in _PATHS and isinstance(value, str) and ":" not in value:  # A store may be a URL.
                value = self._placed(value, origin)
            self._values[setting], self._origins[setting] = value, origin

    def _placed(self, path: str, origin: str) -> str:
        is_elsewhere = origin and self.toml_file.parent != Path()
        return str(self.toml_file.parent / _at_home(path.strip())) if is_elsewhere else path

    def _from_file(self, name: Name, path: str) -> str:
        # The path is never shown: it may be the secret itself, given under the wrong name.
        content = _read_text(Path(_at_home(path)), f"the file of {self._located(name)}")
        if not (content and content.strip()):
            raise SetupError(f"{self._located(name)}: the file {'does not exist' if content is None else 'is empty'}.")
        return content.strip()

    def _validated(self, model: type[M], values: dict[str, Any], section: Name) -> M:
        try:
            return model.model_validate(values)
        except ValidationError as error:
            problem = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        name = (*section, *(each for each in problem["loc"] if isinstance(each, str)))
        if problem["type"] == "extra_forbidden":
            raise self._unknown(name, [(*section, each) for each in model.model_fields])
        # Never the value itself, which may be a secret.
        reason = "it is missing" if problem["type"] == "missing" else problem["msg"].removeprefix("Value error, ")
        raise SetupError(f"{self._located(name)}: {reason}")

    def _origin(self, name: Name) -> str:
        """For a missing key or a whole section, that of the section's other keys."""
        nearby = (origin for other, origin in self._origins.items() if other[0] == name[0])
        return self._origins[name] if name in self._origins else next(nearby, "")

    def _located(self, name: Name) -> str:
        origin = self._origin(name)
        return _spelt(name, origin) + (f" in {origin}" if origin else "")

    def _unknown(self, name: Name, known: Iterable[Name]) -> SetupError:
        origin = self._origin(name)
        names = {"_".join(each): each for each in known}
        if near := suggest("_".join(name), names):
            hint = f"Did you mean {_spelt(names[near], origin)}?"
        elif len(name) > 1 and name[1] in BotSettings.model_fields:
            hint = f"Did you mean {_spelt(name[1:], origin)}, outside any section?"
        elif len(name) == 1 and origin != TOML_FILE and "_" in name[0]:
            hint = "A section and its key are joined by two underscores."
        else:
            hint = "docs/settings.md lists them all."
        return SetupError(f"{self._located(name)} is not a setting. {hint}")


def _spelt(name: Name, origin: str) -> str:
    return ".".join(name) if origin == TOML_FILE else PREFIX + "__".join(name).upper()


def read_toml_text(path: Path) -> str:
    return _read_text(path, str(path)) or ""


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_toml_text(path))
    except tomllib.TOMLDecodeError as error:
        raise SetupError(f'Cannot read {path}: {error}. Text goes in straight quotes: key = "text"') from None


def export_library_variables(env_file: Path) -> None:
    """The environment wins, in whichever case it spells a name."""
    taken = {name.upper() for name, value in os.environ.items() if value}
    for name, value in _read_dotenv(env_file).items():
        if value and name.upper() in FOR_LIBRARIES and name.upper() not in taken:
            os.environ.pop(name.lower(), None)  # an empty one would hide ours
            os.environ[name.upper()] = _at_home(value)


def _read_dotenv(path: Path) -> dict[str, str]:
    """Values are taken as written: `$` is common in passwords, and stands for nothing here."""
    if path.is_dir() or not (text := _read_text(path, str(path))):  # a virtualenv may be so named
        return {}
    from dotenv.parser import parse_stream

    variables = {}
    for line in parse_stream(StringIO(text)):
        written = line.original.string
        if line.key and line.value is not None:
            variables[line.key] = line.value
        elif (line.error or line.key) and (ours := re.search("|".join([PREFIX, *FOR_LIBRARIES]), written.upper())):
            number = line.original.line + written[: ours.start()].count("\n")
            raise SetupError(f"Cannot read line {number} of {ENV_FILE}. Write NAME=value, and close any quote.")
    return variables


def _read_text(path: Path, called: str) -> str | None:
    try:
        data = path.read_bytes()
        # Windows PowerShell writes UTF-16 unless it is told otherwise.
        text = data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except FileNotFoundError:
        return None
    except OSError as error:
        raise SetupError(f"Cannot read {called}: {error.strerror}.") from None
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise SetupError(f"Cannot read {called}: save it as UTF-8 text.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _flattened(document: dict[str, Any]) -> dict[Name, Any]:
    flat: dict[Name, Any] = {}
    for name, value in document.items():
        flat |= {(name, key): each for key, each in value.items()} if isinstance(value, dict) else {(name,): value}
    return flat


def _variables(environment: Mapping[str, str]) -> dict[Name, Any]:
    ours = {name: value for name, value in environment.items() if name.upper().startswith(PREFIX)}
    return {tuple(name[len(PREFIX) :].lower().split("__", 1)): value for name, value in ours.items()}
