"""Telegram, through the Bot API."""

from senescal import hookimpl
from senescal.adapter import Adapter, Network
from senescal_telegram._settings import TelegramSettings

__all__: list[str] = []


@hookimpl
def senescal_networks() -> list[Network]:
    return [Network("telegram", TelegramSettings, _build)]


def _build(settings: TelegramSettings) -> Adapter:
    # Imported late, so that only those who use Telegram wait for its library to load.
    from senescal_telegram._adapter import TelegramAdapter

    return TelegramAdapter(settings)
