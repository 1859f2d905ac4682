"""Settings, from the environment, `.env` and `senescal.toml`, in that order of precedence."""

import os
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from platformdirs import user_data_path
from pydantic import BaseModel, BeforeValidator, ConfigDict, DirectoryPath, Field, PositiveInt, ValidationError
from pydantic_settings import BaseSettings, DotEnvSettingsSource, EnvSettingsSource

from senescal._delivery.protocol import SetupError
from senescal._words.typed import suggest

M = TypeVar("M", bound=BaseModel)
PREFIX = "SENESCAL_"
TOML_FILE = "senescal.toml"
FROM_FILE = "_file"


def _listed(value: Any) -> Any:
    return (
        [word.strip("\"'") for word in value.strip("[]").replace(",", " ").split()] if isinstance(value, str) else value
    )


def _lowered(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _at_home(value: Any) -> Any:
    return Path(value).expanduser() if isinstance(value, str) else value


Names = Annotated[list[str], BeforeValidator(_listed)]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    store: str = Field("", repr=False)
    store_tag: str = Field("senescal", pattern=r"^[\w.-]+$")
    data_dir: Annotated[Path, BeforeValidator(_at_home)] = Field(default_factory=lambda: user_data_path("senescal"))
    plugin_dir: Annotated[DirectoryPath | None, BeforeValidator(_at_home)] = None
    block: Names = []
    allow: Names = []
    language: Annotated[Literal["es", "en"], BeforeValidator(_lowered)] = "es"
    lease_seconds: float = Field(10, ge=0.5, le=3600)
    limits: dict[str, PositiveInt] = {}
    log_level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(_lowered)] = "info"
    log_format: Annotated[Literal["text", "json"], BeforeValidator(_lowered)] = "text"
    http_host: str = "127.0.0.1"
    http_port: int | None = Field(None, ge=1, le=65535)

    @property
    def store_location(self) -> str:
        return self.store or str(self.data_dir / "senescal.db")


class Sources:
    """Everything that was set, as nested dictionaries. Adapters bring the models for their own sections."""

    def __init__(self, **overrides: object) -> None:
        self.values: dict[str, Any] = {}
        for layer in (_toml(), *_environments(), {name: value for name, value in overrides.items() if value}):
            _merge(self.values, _with_files(layer, PREFIX))

    def core(self) -> Settings:
        own = {name: value for name, value in self.values.items() if name == "limits" or not isinstance(value, dict)}
        return _validated(Settings, own, PREFIX)

    def section(self, name: str, model: type[M]) -> M | None:
        return _validated(model, self.values[name], f"{PREFIX}{name.upper()}__") if self.values.get(name) else None

    def check_names(self, sections: list[str], limits: list[str]) -> None:
        for name, value in self.values.items():
            if isinstance(value, dict) and name not in (*sections, "limits"):
                raise _unknown(PREFIX, name, sections)
        for name in self.values.get("limits", {}):
            if name not in limits:
                raise _unknown(f"{PREFIX}LIMITS__", name, limits)


def _toml() -> dict[str, Any]:
    try:
        return tomllib.loads(Path(TOML_FILE).read_text("utf-8-sig"))
    except FileNotFoundError:
        return {}
    except UnicodeDecodeError:
        raise SetupError(f"{TOML_FILE} is not UTF-8. Save it as UTF-8.") from None
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise SetupError(f"Cannot read {TOML_FILE}: {error}") from None


def _environments() -> list[dict[str, Any]]:
    options: dict[str, Any] = {"case_sensitive": False, "env_ignore_empty": True}
    try:
        dotenv = DotEnvSettingsSource(BaseSettings, env_file=".env", env_file_encoding="utf-8-sig", **options)
    except (OSError, UnicodeDecodeError) as error:
        raise SetupError(f"Cannot read .env, which must be UTF-8 text: {type(error).__name__}") from None
    layers = []
    for source in (dotenv, EnvSettingsSource(BaseSettings, **options)):
        layer: dict[str, Any] = {}
        for variable, value in source.env_vars.items():
            if variable.startswith(PREFIX.lower()) and value:
                section, nested, name = variable[len(PREFIX) :].partition("__")
                _merge(layer, {section: {name: value} if nested else value})
        layers.append(layer)
    return layers


def _with_files(layer: dict[str, Any], prefix: str) -> dict[str, Any]:
    """Any setting `NAME` can be given as `NAME_FILE`, which is how secrets are usually mounted."""
    result: dict[str, Any] = {}
    for name, value in layer.items():
        if isinstance(value, dict):
            result[name] = _with_files(value, f"{prefix}{name.upper()}__")
        elif name.endswith(FROM_FILE):
            try:
                path = Path(os.path.expandvars(str(value))).expanduser()
                result[name.removesuffix(FROM_FILE)] = path.read_text("utf-8-sig").strip()
            except (OSError, UnicodeDecodeError) as error:
                reason = error.strerror if isinstance(error, OSError) else "it is not UTF-8 text"
                raise SetupError(f"{prefix}{name.upper()}: cannot read the file: {reason}") from None
        else:
            result[name] = value
    return result


def _merge(into: dict[str, Any], layer: dict[str, Any]) -> None:
    for name, value in layer.items():
        if isinstance(value, dict) and isinstance(into.get(name), dict):
            into[name] |= value
        else:
            into[name] = value


def _validated(model: type[M], values: Any, prefix: str) -> M:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        problem = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        name = "__".join(map(str, problem["loc"]))
        if problem["type"] == "extra_forbidden":
            raise _unknown(prefix, name, list(model.model_fields)) from None
        # Never the value itself, which may be a secret.
        reason = "it is missing" if problem["type"] == "missing" else problem["msg"].removeprefix("Value error, ")
        raise SetupError(f"{(prefix + name.upper()).rstrip('_')}: {reason}") from None


def _unknown(prefix: str, name: str, known: list[str]) -> SetupError:
    near = suggest(name, known)
    hint = f"Did you mean {prefix}{near.upper()}?" if near else "A section and its key are joined by two underscores."
    return SetupError(f"{prefix}{name.upper()} is not a setting. {hint}")
