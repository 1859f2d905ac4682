"""A person on Matrix: a real nio client behind calls that block, for tests."""

import asyncio
import io
import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field
from html import escape
from urllib.parse import quote
from uuid import uuid4

import aiohttp
import nio
from nio import crypto

TIMEOUT = 30
_ENCRYPTION = {"type": "m.room.encryption", "state_key": "", "content": {"algorithm": "m.megolm.v1.aes-sha2"}}


@dataclass
class Message:
    """A message as a client shows it, with its edits applied."""

    id: str
    room: str
    sender: str
    content: dict = field(repr=False)
    encrypted: bool
    arrived: float
    """From `time.monotonic`."""
    reply_to: str = ""
    edits: int = 0
    reactions: list = field(default_factory=list)
    """Pairs of sender and emoji."""

    body = property(lambda self: self.content.get("body", ""))
    html = property(lambda self: self.content.get("formatted_body", ""))
    msgtype = property(lambda self: self.content.get("msgtype", ""))
    filename = property(lambda self: self.content.get("filename", ""))
    mentions = property(lambda self: self.content.get("m.mentions", {}).get("user_ids", []))


class Player:
    """Registers `name`, or with `account` logs in as another device of it. Close it, or use `with`."""

    def __init__(self, server, name="", *, display_name="", account=None, accept_direct=True):
        self.account = account or server.register(name)
        self.id = self.account.id
        self.accept_direct = accept_direct
        self.direct_rooms = {}
        """The newest direct room with each account."""
        self._server = server
        self._events = defaultdict(dict)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._run(self._start(display_name))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        if not self._loop.is_closed():
            self._run(self._stop())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    # Rooms

    def create_room(self, name="", *, invite=(), encrypted=False, direct=False, public=False, version=None):
        created = self._client.room_create(
            name=name or None,
            invite=list(invite),
            is_direct=direct,
            room_version=version,
            preset=nio.RoomPreset.public_chat if public else nio.RoomPreset.private_chat,
            initial_state=[_ENCRYPTION] if encrypted else [],
        )
        room = self._run(created).room_id
        self.wait_until(lambda: self._knows(room, invite, encrypted), f"the creation of {room}")
        if direct:
            self.direct_rooms.update(dict.fromkeys(invite, room))
        return room

    def invite(self, room, account):
        self._run(self._client.room_invite(room, account))

    def join(self, room):
        self._run(self._client.join(room))
        self.wait_for_member(room, self.id)

    def leave(self, room):
        self._run(self._client.room_leave(room))

    def kick(self, room, account):
        self._run(self._client.room_kick(room, account))

    def ban(self, room, account):
        self._run(self._client.room_ban(room, account))

    def set_power(self, room, account, level):
        path = f"rooms/{quote(room)}/state/m.room.power_levels/"
        levels = self.call("GET", path)
        self.call("PUT", path, levels | {"users": levels.get("users", {}) | {account: level}})

    def upgrade(self, room, version="12"):
        """Returns the new room, to which nobody is invited yet."""
        new = self.call("POST", f"rooms/{quote(room)}/upgrade", {"new_version": version})["replacement_room"]
        self.wait_until(lambda: self._knows(new, [], self._client.rooms[room].encrypted), "the new room")
        return new

    def membership(self, room, account):
        """As far as this player has seen: join, invite, leave, ban, or empty."""
        return self._look(self._membership, room, account)

    def invitations(self):
        return self._look(lambda: list(self._client.invited_rooms))

    def call(self, method, path, body=None):
        """Any request to the client API, as this player."""
        return self._server.call(method, path, body, self._client.access_token)

    # Speaking. Each returns the event's id.

    def say(self, room, body, *, html="", msgtype="m.text", reply_to="", mention=""):
        """With `mention`, the text follows that account's pill and a colon."""
        content = _text(body, html, msgtype)
        if mention:
            pill = f'<a href="https://matrix.to/#/{mention}">{mention}</a>'
            content = _text(f"{mention}: {body}", f"{pill}: {html or escape(body)}", msgtype)
            content["m.mentions"] = {"user_ids": [mention]}
        if reply_to:
            content["m.relates_to"] = {"m.in_reply_to": {"event_id": reply_to}}
        return self.send(room, content)

    def emote(self, room, body):
        return self.say(room, body, msgtype="m.emote")

    def notice(self, room, body):
        return self.say(room, body, msgtype="m.notice")

    def edit(self, room, message_id, body, *, html=""):
        relation = {"rel_type": "m.replace", "event_id": message_id}
        return self.send(room, _text(f"* {body}") | {"m.new_content": _text(body, html), "m.relates_to": relation})

    def redact(self, room, event_id):
        return self._run(self._client.room_redact(room, event_id)).event_id

    def react(self, room, message_id, emoji):
        relation = {"rel_type": "m.annotation", "event_id": message_id, "key": emoji}
        return self.send(room, {"m.relates_to": relation}, "m.reaction")

    def send_file(self, room, name, data, *, msgtype="m.file", **options):
        return self.send(room, self.upload(room, name, data, **options) | {"msgtype": msgtype})

    def upload(self, room, name, data, *, mime="application/octet-stream", caption=""):
        """Returns the content of an event that holds this file, less its `msgtype`."""
        encrypted = self._client.rooms[room].encrypted
        upload = self._client.upload(lambda *_: io.BytesIO(data), mime, encrypt=encrypted, filesize=len(data))
        response, keys = self._run(upload)
        location = {"url": response.content_uri}
        content = {"body": caption or name, "filename": name, "info": {"mimetype": mime, "size": len(data)}}
        return content | ({"file": keys | location} if encrypted else location)

    def send(self, room, content, event_type="m.room.message"):
        return self._run(self._send(room, content, event_type)).event_id

    # Reading

    def messages(self, room, sender=""):
        """What can be read in the room now, oldest first. Redacted messages are gone."""
        shown = _shown(room, self._look(lambda: list(self._events[room].values())))
        return [message for message in shown if sender in ("", message.sender)]

    def events(self, room):
        """The room's raw events, decrypted where the key has come."""
        return self._look(lambda: [event.source for event, _ in self._events[room].values()])

    def download(self, message):
        sealed = message.content.get("file")
        data = self._run(self._client.download((sealed or message.content)["url"])).body
        if not sealed:
            return data
        return crypto.decrypt_attachment(data, sealed["key"]["k"], sealed["hashes"]["sha256"], sealed["iv"])

    def wait_for(self, room, wanted="", *, sender="", after="", timeout=TIMEOUT):
        """The first message whose body holds `wanted`, or that passes it if it is a function.

        With `after`, only those that follow the event of that id count.
        """
        passes = wanted if callable(wanted) else lambda message: wanted in message.body

        def find():
            ids = self._look(lambda: list(self._events[room]))
            if after and after not in ids:
                return None
            later = set(ids[ids.index(after) + 1 :] if after else ids)
            return next((each for each in self.messages(room, sender) if each.id in later and passes(each)), None)

        return self.wait_until(find, f"{wanted!r} in {room}", timeout=timeout)

    def wait_for_member(self, room, account, membership="join", *, timeout=TIMEOUT):
        awaited = f"{account} to {membership} {room}"
        self.wait_until(lambda: self.membership(room, account) == membership, awaited, timeout=timeout)

    def wait_for_direct(self, account, *, timeout=TIMEOUT):
        """The direct room with that account, once this player is in one."""
        room = self.wait_until(lambda: self.direct_rooms.get(account), f"a chat with {account}", timeout=timeout)
        self.wait_for_member(room, self.id, timeout=timeout)
        return room

    def wait_until(self, condition, what="a condition", *, timeout=TIMEOUT):
        """The first true result of `condition()`. A time-out shows all that this player saw."""
        deadline = time.monotonic() + timeout
        while not (result := condition()):
            if self._syncing.done():
                self._syncing.result()
            if time.monotonic() > deadline:
                raise AssertionError(f"{self.id} waited {timeout} s for {what}, and saw:\n{self._transcript()}")
            time.sleep(0.01)
        return result

    def _transcript(self):
        lines = []
        for room in self._look(lambda: list(self._events)):
            sealed = sum(event["type"] == "m.room.encrypted" for event in self.events(room))
            lines.append(f"{room} ({sealed} unreadable)" if sealed else room)
            lines += [f"  {message.sender}: {message.body[:500]!r}" for message in self.messages(room)]
        return "\n".join(lines)

    def _knows(self, room, invited, encrypted):
        everyone = all(self.membership(room, account) for account in [self.id, *invited])
        return everyone and self._client.rooms[room].encrypted == encrypted

    def _run(self, coroutine):
        result = asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(2 * TIMEOUT)
        response = result[0] if isinstance(result, tuple) else result
        assert not isinstance(response, nio.ErrorResponse), f"{self.id}: {response}"
        return result

    def _look(self, function, *arguments):
        async def on_the_loop():
            return function(*arguments)

        return self._run(on_the_loop())

    # On the player's own loop

    async def _start(self, display_name):
        # nio repeats a request for as long as the server is away.
        config = nio.AsyncClientConfig(store=_NoStore, max_timeout_retry_wait_time=0.2)
        self._client = nio.AsyncClient(self._server.url, self.id, store_path="unused", config=config)
        self._key_traffic = asyncio.Lock()
        response = await self._client.login(self.account.password)
        if isinstance(response, nio.LoginResponse):
            await self._keep_keys()
            if display_name:
                await self._client.set_displayname(display_name)
            self._syncing = asyncio.create_task(self._sync_forever())
        return response

    async def _stop(self):
        self._syncing.cancel()
        await asyncio.gather(self._syncing, return_exceptions=True)
        await self._client.close()

    async def _sync_forever(self):
        wanted = {"room": {"timeline": {"limit": 5000}}, "presence": {"not_types": ["*"]}}
        sync_filter = (await self._client.upload_filter(**wanted)).filter_id
        while True:
            try:
                response = await self._client.sync(10_000, sync_filter)
            except aiohttp.ClientPayloadError:
                continue
            if not isinstance(response, nio.SyncResponse):
                await asyncio.sleep(0.2)
                continue
            self._record(response)
            await self._keep_keys()
            await self._accept_direct_invites(response)

    def _record(self, response):
        now = time.monotonic()
        for room, info in (response.rooms.leave | response.rooms.join).items():
            for event in [*info.state, *info.timeline.events]:
                self._events[room].setdefault(event.source.get("event_id") or uuid4().hex, (event, now))
        if response.to_device_events:
            for events in self._events.values():
                for event_id, (event, _) in events.items():
                    if isinstance(event, nio.MegolmEvent):
                        events[event_id] = self._client.olm.decrypt_event(event) or event, now

    async def _keep_keys(self):
        async with self._key_traffic:
            if self._client.should_upload_keys:
                await self._client.keys_upload()
            if self._client.should_query_keys:
                await self._client.keys_query()

    async def _accept_direct_invites(self, response):
        for room, info in response.rooms.invite.items():
            for event in info.invite_state:
                ours = isinstance(event, nio.InviteMemberEvent) and event.state_key == self.id
                if ours and event.content.get("is_direct") and self.accept_direct:
                    await self._client.join(room)
                    self.direct_rooms[event.sender] = room

    async def _send(self, room, content, event_type):
        await self._keep_keys()
        async with self._key_traffic:
            return await self._client.room_send(room, event_type, content, ignore_unverified_devices=True)

    def _membership(self, room, account):
        sources = [event.source for event, _ in self._events[room].values()]
        own = [each for each in sources if each["type"] == "m.room.member" and each.get("state_key") == account]
        return own[-1]["content"]["membership"] if own else ""


class _NoStore:
    """Keys stay in memory. nio's own stores share global state, so two threads cannot each have one."""

    load_sessions = crypto.SessionStore
    load_inbound_group_sessions = crypto.GroupSessionStore
    load_device_keys = crypto.DeviceStore
    load_outgoing_key_requests = dict
    load_encrypted_rooms = set

    def __init__(self, *_):
        pass

    def __getattr__(self, name):
        return lambda *_: None


def _text(body, html="", msgtype="m.text"):
    formatted = {"format": "org.matrix.custom.html", "formatted_body": html} if html else {}
    return {"msgtype": msgtype, "body": body} | formatted


def _shown(room, events):
    redacted = {event.redacts for event, _ in events if isinstance(event, nio.RedactionEvent)}
    messages = {}
    for event, arrived in events:
        source = event.source
        content = source.get("content")
        if not content or source.get("event_id") in redacted:
            continue
        relation = content.get("m.relates_to")
        relation = relation if isinstance(relation, dict) else {}
        target = messages.get(relation.get("event_id"))
        if source["type"] == "m.reaction" and target:
            target.reactions.append((source["sender"], relation["key"]))
        elif source["type"] != "m.room.message":
            continue
        elif relation.get("rel_type") != "m.replace":
            reply_to = relation.get("m.in_reply_to", {}).get("event_id", "")
            encrypted = getattr(event, "decrypted", False)
            message = Message(source["event_id"], room, source["sender"], content, encrypted, arrived, reply_to)
            messages[message.id] = message
        elif target and target.sender == source["sender"]:
            target.content = content["m.new_content"]
            target.edits += 1
    return list(messages.values())
