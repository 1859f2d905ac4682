"""Posts each night's recap to a web hook."""

from . import commands, news, posting  # noqa: F401 - Senescal finds what the imported modules define
