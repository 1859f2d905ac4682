"""Find the homeserver and log in, as the same device every time: transaction ids and room keys belong to a device."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from nio.crypto import Olm

from senescal.adapter import Finding, Rejected, SetupError, Unavailable
from senescal_matrix._events import Json, part, text
from senescal_matrix._homeserver import Homeserver, LoggedOut, Refused, endpoint
from senescal_matrix._identity import CrossSigning
from senescal_matrix._keystore import Device, KeyStore
from senescal_matrix._settings import MatrixSettings, is_plain_url

_TIME_LIMIT = 15.0
_LOGIN_WAIT = 60.0

_FOREIGN_KEYS = (
    "The device of matrix.access_token already has encryption keys that are not in {folder}: "
    "restore that folder, use the token of a new login, or set matrix.password instead."
)


class Login:
    def __init__(self, settings: MatrixSettings, server: Homeserver, store: KeyStore) -> None:
        self._settings = settings
        self._server = server
        self._store = store

    async def open(self) -> Olm:
        """Log in, and return the encryption keys of the device."""
        self._server.url = await find_homeserver(self._settings.homeserver)
        try:
            self._store.create()
            if self._settings.access_token:
                return await self._open_with_token()
            return await self._open_with_password()
        except OSError as error:
            raise SetupError(
                f"The Matrix keys cannot be kept in {self._store.folder} ({error.strerror}): "
                "make it writable, or change data_dir."
            ) from None

    async def diagnose(self) -> list[Finding]:
        folder = self._store.folder
        if not self._store.is_writable():
            remedy = "Make it writable, or change data_dir."
            return [Finding(f"The Matrix keys cannot be kept in {folder}.", remedy, fatal=True)]
        try:
            async with self._trial_login() as device:
                signing = CrossSigning(self._settings, self._server, self._store, device.account, device.id)
                identity = await signing.diagnose()
        except SetupError as error:
            return [Finding("The Matrix login does not work.", str(error), fatal=True)]
        except (Unavailable, Rejected) as error:
            return [Finding(f"Matrix: {error}.", "Check matrix.homeserver, and that it is up.", fatal=True)]
        keys = "are in" if self._store.has_keys(device) else "will be made at the next start, in"
        return [Finding(f"Matrix accepts {device.account}."), Finding(f"The Matrix keys {keys} {folder}."), identity]

    @asynccontextmanager
    async def _trial_login(self) -> AsyncIterator[Device]:
        self._server.url = await find_homeserver(self._settings.homeserver)
        if self._settings.access_token:
            device = await self._device_of_token()
            if not self._store.has_keys(device) and await self._published_key(device):
                raise SetupError(_FOREIGN_KEYS.format(folder=self._store.folder))
            yield device
        elif resumed := await self._resume():
            yield resumed
        else:
            device = await self._log_in()
            try:
                yield device
            finally:
                await self._log_out()

    async def _open_with_token(self) -> Olm:
        if keys := await self._matching_keys(await self._device_of_token()):
            return keys
        raise SetupError(_FOREIGN_KEYS.format(folder=self._store.folder))

    async def _open_with_password(self) -> Olm:
        if device := await self._resume() or await self._renew():
            if keys := await self._matching_keys(device):
                return keys
            await self._log_out()
        device = await self._log_in()
        self._store.save_device(device)
        return self._store.open_keys(device)

    async def _matching_keys(self, device: Device) -> Olm | None:
        """The keys on disk, unless other clients know this device by different ones."""
        published = await self._published_key(device)
        if published and not self._store.has_keys(device):
            return None
        keys = self._store.open_keys(device)
        if published in ("", keys.account.identity_keys["ed25519"]):
            return keys
        keys.store.database.close()
        return None

    async def _published_key(self, device: Device) -> str:
        query = {"device_keys": {device.account: [device.id]}}
        answer = await self._server.post(endpoint("keys", "query"), query)
        return text(part(answer, "device_keys", device.account, device.id, "keys"), f"ed25519:{device.id}")

    async def _resume(self) -> Device | None:
        saved = self._store.saved_device(self._server.url)
        return await self._identify(saved.token) if saved else None

    async def _renew(self) -> Device | None:
        """A new token for the saved device, whose own has expired."""
        if not (saved := self._store.saved_device(self._server.url)):
            return None
        device = await self._log_in(saved.id)
        if await self._published_key(device):
            self._store.save_device(device)
            return device
        # Its keys are gone, so the device was signed out. Some clients never trust a removed device again.
        await self._log_out()
        return None

    async def _device_of_token(self) -> Device:
        token = self._settings.access_token.get_secret_value().strip() if self._settings.access_token else ""
        device = await self._identify(token) if token.isascii() and token.isprintable() else None
        if not device:
            raise SetupError("The homeserver does not accept matrix.access_token: give it a current one.")
        if not self._settings.names(device.account):
            raise SetupError(f"matrix.access_token belongs to {device.account}: change it or matrix.user.")
        if not device.id:
            raise SetupError("matrix.access_token has no device: use the token of an ordinary login.")
        return device

    async def _identify(self, token: str) -> Device | None:
        self._server.token = token
        try:
            answer = await self._server.get(endpoint("account", "whoami"))
        except (LoggedOut, Refused) as error:
            if isinstance(error, Refused) and error.may_pass:
                raise Unavailable(str(error), _LOGIN_WAIT, account_wide=True) from None
            return None
        return self._device(text(answer, "user_id"), text(answer, "device_id"))

    async def _log_in(self, device_id: str = "") -> Device:
        """Log in with the password, as `device_id` or, if that is empty, as a new device."""
        self._server.token = ""
        request = {
            "type": "m.login.password",
            "identifier": {"type": "m.id.user", "user": self._settings.user},
            "password": self._settings.password.get_secret_value() if self._settings.password else "",
            "initial_device_display_name": "Senescal",
        } | ({"device_id": device_id} if device_id else {})
        try:
            answer = await self._server.post(endpoint("login"), request)
        except (LoggedOut, Refused) as error:
            raise self._login_failure(error) from None
        self._server.token = text(answer, "access_token")
        if not self._server.token:
            raise SetupError("The answer to the login is not a homeserver's: check matrix.homeserver.")
        return self._device(text(answer, "user_id"), text(answer, "device_id"))

    def _login_failure(self, error: LoggedOut | Refused) -> Exception:
        password = self._settings.password.get_secret_value() if self._settings.password else ""
        words = error.explanation.replace(password, "[hidden]") if isinstance(error, Refused) else ""
        words = " ".join("".join(filter(str.isprintable, words)).split())[:200]
        reason = f'{error}: "{words}"' if words else str(error)
        if isinstance(error, Refused) and (error.may_pass or "limit" in words.lower()):
            return Unavailable(f"the login was refused for now ({reason})", _LOGIN_WAIT, account_wide=True)
        return SetupError(
            f"The Matrix login failed ({reason}). Check matrix.user and matrix.password. "
            "If the account or its server has no password login, set matrix.access_token instead."
        )

    def _device(self, account: str, device_id: str) -> Device:
        homeserver = self._settings.homeserver
        return Device(homeserver=homeserver, account=account, id=device_id, token=self._server.token)

    async def _log_out(self) -> None:
        with suppress(Rejected):
            await self._server.post(endpoint("logout"), {})


async def find_homeserver(setting: str) -> str:
    """The URL to log in at. A URL where a homeserver answers is used as given, since it may be a private address."""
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
