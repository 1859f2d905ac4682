from pathlib import Path

import pytest

from senescal._cli.startup import load

TOKEN = "123456:never-to-be-shown"


def write(name, text, encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))


def token():
    return load().networks["telegram"].token.get_secret_value()


def test_the_flag_beats_the_environment_which_beats_dotenv_which_beats_the_toml(monkeypatch):
    write("senescal.toml", 'language = "en"\nstore_tag = "toml"\nlog_level = "error"\nstore = "toml.db"')
    write(".env", "SENESCAL_STORE_TAG=dotenv\nSENESCAL_LOG_LEVEL=warning\nSENESCAL_LANGUAGE=\nOTHER_PROGRAM=1")
    monkeypatch.setenv("SENESCAL_LOG_LEVEL", "DEBUG")
    monkeypatch.setenv("SENESCAL_STORE", "environment.db")
    settings = load("flag.db").settings
    assert (settings.language, settings.store_tag) == ("en", "dotenv")
    assert (settings.log_level, settings.store) == ("debug", "flag.db")


def test_a_section_is_gathered_from_every_source(monkeypatch):
    write("senescal.toml", "[telegram]\npace = false\n[limits]\nrooms = 7")
    monkeypatch.setenv("SENESCAL_TELEGRAM__TOKEN", TOKEN)
    monkeypatch.setenv("SENESCAL_LIMITS__MEDIA_BYTES", "9")
    setup = load()
    assert list(setup.networks) == ["telegram"]
    assert (token(), setup.networks["telegram"].pace) == (TOKEN, False)
    assert setup.settings.limits == {"rooms": 7, "media_bytes": 9}


@pytest.mark.parametrize("written", ["@ana,example.org", "@ana example.org", '["@ana", "example.org"]'])
def test_a_list_is_read_however_it_is_separated(monkeypatch, written):
    monkeypatch.setenv("SENESCAL_ALLOW", written)
    assert load().settings.allow == ["@ana", "example.org"]


def test_a_secret_can_come_from_a_file(monkeypatch, tmp_path):
    write("secret", f"\ufeff{TOKEN}\r\n")
    write("senescal.toml", '[telegram]\ntoken_file = "$CREDENTIALS_DIRECTORY/secret"')
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(tmp_path))
    assert token() == TOKEN
    write("other", "1:other")
    monkeypatch.setenv("SENESCAL_TELEGRAM__TOKEN_FILE", "other")
    assert token() == "1:other"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".env", "# Año\r\nexport SENESCAL_TELEGRAM__TOKEN = 'ñ${HOME}#'\r\n"),
        ("senescal.toml", "[telegram]\r\ntoken='ñ${HOME}#'"),
    ],
)
def test_a_file_saved_on_windows_gives_the_secret_as_written(name, text, encoding):
    write(name, text, encoding)
    assert token() == "ñ${HOME}#"


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        (".env", "SENESCAL_STOER=x", "SENESCAL_STOER in .env is not a setting. Did you mean SENESCAL_STORE?"),
        (".env", f"SENESCAL_TELEGRAM_TOKEN={TOKEN}", "two underscores"),
        (".env", f"SENESCAL_TELEGRAM__TOKN={TOKEN}", "Did you mean SENESCAL_TELEGRAM__TOKEN?"),
        (".env", f"SENESCAL_TELEGARM__TOKEN={TOKEN}", "Did you mean SENESCAL_TELEGRAM__TOKEN?"),
        (".env", "SENESCAL_STORE__TAG=x", "Did you mean SENESCAL_STORE_TAG?"),
        (".env", "SENESCAL_LIMITS__ROOM=5", "Did you mean SENESCAL_LIMITS__ROOMS?"),
        (".env", "SENESCAL_LIMITS__ROOMS=0", "SENESCAL_LIMITS__ROOMS in .env: "),
        (".env", f"SENESCAL_HTTP_PORT={TOKEN}", "SENESCAL_HTTP_PORT in .env: "),
        (".env", f'\n\nSENESCAL_TELEGRAM__TOKEN="{TOKEN}', "line 3 of .env"),
        (".env", f"SENESCAL_TELEGRAM__TOKEN: {TOKEN}", "line 1 of .env"),
        (".env", f"SENESCAL_TELEGRAM__TOKEN_FILE={TOKEN}", "TOKEN_FILE in .env: the file does not exist"),
        (".env", f"SENESCAL_TELEGRAM__TOKEN={TOKEN}\nSENESCAL_TELEGRAM__TOKEN_FILE=x", "not both"),
        (".env", "SENESCAL_MATRIX__USER=bot", "SENESCAL_MATRIX__HOMESERVER in .env: it is missing"),
        (".env", "SENESCAL_MATRIX__PASSWORD=contraseña", "UTF-8"),
        ("senescal.toml", f'[telegram]\ntokn = "{TOKEN}"', "telegram.tokn in senescal.toml is not a setting"),
        ("senescal.toml", f'[telegram]\ntoken = "{TOKEN}"\nlanguage = "en"', "language, outside any section"),
        ("senescal.toml", f"[telegram]\ntoken = {TOKEN}", "line 2"),
        ("senescal.toml", 'language = "fr"', "language in senescal.toml: Input should be 'es' or 'en'"),
        ("senescal.toml", "limits = 5", "limits in senescal.toml: "),
    ],
)
def test_a_bad_setting_gets_one_line_that_names_it_and_not_its_value(here, name, text, complaint):
    write(name, text, "cp1252")
    line = here.refuses("doctor")
    assert complaint in line
    assert TOKEN not in line
