"""Which links may be shown, and the ones that stand for a person."""

import re
from urllib.parse import quote, unquote

_SAFE_SCHEMES = ("https://", "http://", "mailto:")
_PERMALINK = "https://matrix.to/#/"
_ACCOUNT = re.compile(r"@[!-9;-~]{1,250}:[\w.:\[\]-]{1,250}", re.ASCII)
_LONGEST_LINK = 2048


def is_safe(url: str) -> bool:
    return url.lower().startswith(_SAFE_SCHEMES) and url.isprintable() and len(url) <= _LONGEST_LINK


def is_account(name: str) -> bool:
    return bool(_ACCOUNT.fullmatch(name))


def permalink(account: str) -> str:
    return _PERMALINK + quote(account, safe="@:")


def account_in(url: str) -> str:
    """The account that a pill's link points to, if it is one."""
    name = unquote(url.removeprefix(_PERMALINK).partition("?")[0])
    return name if url.startswith(_PERMALINK) and is_account(name) else ""
