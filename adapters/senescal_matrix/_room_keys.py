"""Give a room's key to its readers' devices: only to those that may have it, and later to those that missed it."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from uuid import uuid4

import structlog
from nio import KeysClaimResponse, KeysQueryResponse
from nio.crypto import Olm, OlmDevice, OutboundGroupSession

from senescal.adapter import Rejected, Unavailable
from senescal_matrix._events import Json, part
from senescal_matrix._homeserver import Homeserver, endpoint
from senescal_matrix._keystore import KeyStore, SharedKey

MEGOLM = "m.megolm.v1.aes-sha2"
FEDERATION_WAIT_MS = 10_000
FIRST_RETRY_SECONDS = 2.0
LONGEST_RETRY_SECONDS = 120.0
OWED_SECONDS = 7 * 24 * 3600
MOST_OWED = 500
DEVICES_IN_A_REQUEST = 20

log = structlog.get_logger()


@dataclass
class Sharing:
    """A room's present key."""

    session: OutboundGroupSession
    key: SharedKey
    readers: frozenset[str]


@dataclass
class Devices:
    """One account's, as its server last listed them."""

    trusted: set[str] = field(default_factory=set)
    unsigned: set[str] = field(default_factory=set)
    """The account has a cross-signing identity, which has not signed these."""


class RoomKeys:
    def __init__(self, server: Homeserver, olm: Olm, store: KeyStore) -> None:
        self._server, self._olm, self._store = server, olm, store
        self._devices: defaultdict[str, Devices] = defaultdict(Devices)
        self._current: dict[str, Sharing] = {}
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._owed = store.owed_keys()
        self._new_debt = asyncio.Event()
        self._repaying = asyncio.create_task(self._repay())

    async def close(self) -> None:
        self._repaying.cancel()
        await asyncio.gather(self._repaying, return_exceptions=True)

    def devices_changed(self, accounts: Collection[str]) -> None:
        self._current = {room: each for room, each in self._current.items() if each.readers.isdisjoint(accounts)}

    def has_unsigned(self, account: str) -> bool:
        return bool(self._devices[account].unsigned)

    async def session_for(self, room_id: str, readers: frozenset[str], *, must_reach: str = "") -> OutboundGroupSession:
        """The session to encrypt with. It raises `Unavailable` until some device of `must_reach` has its key."""
        async with self._locks[room_id]:
            sharing = self._current.get(room_id)
            if not sharing or sharing.readers != readers or sharing.session.expired:
                sharing = await self._share_new_key(room_id, readers)
            if must_reach and not sharing.key.holders.get(must_reach):
                self._current.pop(room_id, None)
                raise Unavailable("no device of its reader can be given the key yet", 2 * FIRST_RETRY_SECONDS)
            if self._current.get(room_id) is not sharing:
                self._current[room_id] = sharing
                self._owe(sharing.key)
            return sharing.session

    async def session_for_any_device(self, room_id: str, readers: frozenset[str]) -> OutboundGroupSession:
        """A session of its own, for one message that holds no secret. Unsigned devices can read it."""
        return (await self._share_new_key(room_id, readers, unsigned_too=True)).session

    async def learn_devices(self, accounts: Collection[str]) -> set[str]:
        """It returns the accounts whose server did not answer."""
        query = {"device_keys": {account: [] for account in accounts}, "timeout": FEDERATION_WAIT_MS}
        answer = await self._server.post(endpoint("keys", "query"), query)
        failed = {each for each in accounts if each.partition(":")[2] in part(answer, "failures")}
        for account in part(answer, "device_keys").keys() - failed:
            devices = part(answer, "device_keys", account)
            self._take(account, KeysQueryResponse({account: devices}, {}))
            trusted = {each for each in devices if self._is_trusted(answer, account, each)}
            self._devices[account] = Devices(trusted, devices.keys() - trusted)
        return failed

    async def open_sessions(self, devices: dict[str, list[str]]) -> None:
        wanted = {account: dict.fromkeys(ids, "signed_curve25519") for account, ids in devices.items()}
        claim = {"one_time_keys": wanted, "timeout": FEDERATION_WAIT_MS}
        answer = await self._server.post(endpoint("keys", "claim"), claim)
        for account, keys in part(answer, "one_time_keys").items():
            self._take(account, KeysClaimResponse({account: keys}, {}))

    async def _share_new_key(self, room_id: str, readers: frozenset[str], *, unsigned_too: bool = False) -> Sharing:
        self._olm.create_outbound_group_session(room_id)
        session = self._olm.outbound_group_sessions.pop(room_id)
        content = {
            "algorithm": MEGOLM,
            "room_id": room_id,
            "session_id": session.id,
            "session_key": session.session_key,
        }
        key = SharedKey(content=content, lacking=set(readers), made_at=time.time())
        # Always ask for devices: a sync omits invited people's new ones, and those added before a restart.
        await self._hand_out([key], unsigned_too=unsigned_too)
        session.shared = True
        return Sharing(session, key, readers)

    async def _hand_out(self, keys: list[SharedKey], *, unsigned_too: bool = False) -> None:
        """Afterwards each key's `lacking` holds only those who may have a device that it did not reach."""
        olm, accounts = self._olm, {account for key in keys for account in key.lacking}
        unanswered = await self.learn_devices(accounts)
        allowed = {
            each: self._devices[each].trusted | (self._devices[each].unsigned if unsigned_too else set())
            for each in accounts
        }
        devices = [
            each
            for account in accounts
            for each in olm.device_store.active_user_devices(account)
            if each.id in allowed[account]
        ]
        new: defaultdict[str, list[str]] = defaultdict(list)
        for device in devices:
            if not olm.session_store.get(device.curve25519):
                new[device.user_id].append(device.id)
        if new:
            await self.open_sessions(new)
        unreached = {each.user_id for each in devices if not olm.session_store.get(each.curve25519)}
        for key in keys:
            due = [
                each
                for each in devices
                if each.user_id in key.lacking and each.id not in key.holders.get(each.user_id, ())
            ]
            await self._send(key, [each for each in due if olm.session_store.get(each.curve25519)])
            key.lacking &= unanswered | unreached

    async def _send(self, key: SharedKey, devices: list[OlmDevice]) -> None:
        for start in range(0, len(devices), DEVICES_IN_A_REQUEST):
            some, messages = devices[start : start + DEVICES_IN_A_REQUEST], defaultdict[str, Json](dict)
            with self._olm.store.database.atomic():
                for each in some:
                    # nio shares a key only as it is now, which opens no earlier message.
                    session = self._olm.session_store.get(each.curve25519)
                    messages[each.user_id][each.id] = self._olm._olm_encrypt(session, each, "m.room_key", key.content)
            await self._server.put(endpoint("sendToDevice", "m.room.encrypted", uuid4().hex), {"messages": messages})
            for each in some:
                key.holders.setdefault(each.user_id, set()).add(each.id)

    def _owe(self, key: SharedKey) -> None:
        if key.lacking:
            self._owed = [*self._owed, key][-MOST_OWED:]
            self._store.save_owed_keys(self._owed)
            self._new_debt.set()

    async def _repay(self) -> None:
        wait = FIRST_RETRY_SECONDS
        while True:
            if not self._owed:
                await self._new_debt.wait()
            if self._new_debt.is_set():
                self._new_debt.clear()
                wait = FIRST_RETRY_SECONDS
            await asyncio.sleep(wait)
            wait = min(wait * 1.5, LONGEST_RETRY_SECONDS)
            with suppress(Unavailable, Rejected, OSError):
                await self._hand_out(list(self._owed))
                self._owed = [each for each in self._owed if each.lacking and time.time() < each.made_at + OWED_SECONDS]
                self._store.save_owed_keys(self._owed)

    def _is_trusted(self, answer: Json, account: str, device_id: str) -> bool:
        """With no identity, every device is. Otherwise the master key signs a key that signs the device."""
        if not (master := part(answer, "master_keys", account)):
            return True
        signer = part(answer, "self_signing_keys", account)
        return self._signs(master, signer, account) and self._signs(
            signer, part(answer, "device_keys", account, device_id), account
        )

    def _signs(self, key: Json, document: Json, account: str) -> bool:
        with suppress(Exception):  # Any of it may be malformed.
            (public,) = key["keys"].values()
            return bool(self._olm.verify_json(dict(document), public, account, public))
        return False

    def _take(self, account: str, keys: KeysQueryResponse | KeysClaimResponse) -> None:
        """One account at a time, so that one person's malformed keys do not silence a room."""
        try:
            self._olm.handle_response(keys)
        except Exception as error:
            log.warning("matrix device keys skipped", account=account, error=type(error).__name__)
