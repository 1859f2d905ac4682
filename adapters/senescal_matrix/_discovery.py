"""Finds the homeserver behind a server name, such as example.org."""

from senescal.adapter import Rejected, SetupError, Unavailable
from senescal_matrix._events import Json, part, text
from senescal_matrix._homeserver import Homeserver
from senescal_matrix._settings import is_plain_url

_TIME_LIMIT = 15.0


async def find_homeserver(setting: str) -> str:
    """The URL to log in at. A URL that is itself a homeserver's is kept: it may be a private way in."""
    is_url = "://" in setting
    site = setting if is_url else f"https://{setting}"
    if is_url and await _is_homeserver(site):
        return site
    if advertised := await _advertised_by(site):
        return advertised
    if is_url or await _is_homeserver(site):
        return site
    raise Unavailable(f"no homeserver answers at {site}, and its /.well-known/matrix/client names none")


async def _advertised_by(site: str) -> str:
    url = text(part(await _fetch(site, "/.well-known/matrix/client"), "m.homeserver"), "base_url").rstrip("/")
    if url and not (is_plain_url(url) and url.startswith(("https://", site.partition("://")[0] + "://"))):
        raise SetupError(
            f"{site}/.well-known/matrix/client does not name an https URL: "
            "set matrix.homeserver to the homeserver's own URL."
        )
    return url


async def _is_homeserver(url: str) -> bool:
    return "versions" in await _fetch(url, "/_matrix/client/versions")


async def _fetch(site: str, path: str) -> Json:
    server = Homeserver(site)
    try:
        return await server.get(path, time_limit=_TIME_LIMIT)
    except (Unavailable, Rejected):
        return {}
    finally:
        await server.close()
