"""A sync's events as the core's arrivals: messages, presses, deletions, and the bot's joins and moves."""

import json
import time
from collections.abc import Sequence
from itertools import dropwhile
from typing import TypedDict

import structlog

from senescal.adapter import (
    Arrival,
    Attachment,
    Deleted,
    Joined,
    Left,
    Moved,
    Place,
    Pressed,
    Rewound,
    Said,
    Span,
    Unreadable,
    cut,
    plain,
    tidy,
)
from senescal_matrix import _media
from senescal_matrix._encryption import Encryption
from senescal_matrix._events import SENT_BY, Json, is_state, leaver, newcomer, part, sent_at, text
from senescal_matrix._html import HTML_FORMAT, from_html
from senescal_matrix._rooms import MembershipChange, Room, Rooms, SavedState, Undecrypted
from senescal_matrix._settings import localpart

_POLLS = ("m.poll.start", "org.matrix.msc3381.poll.start")

_GALLERIES = ("m.gallery", "dm.filament.gallery")
MOST_IN_A_GALLERY = 60
KEY_WAIT_SECONDS = 24 * 3600.0
KEY_LATE_SECONDS = 30.0
MOST_UNDECRYPTED = 1000
MOST_UNDECRYPTED_EACH = 100

RoomArrivals = list[tuple[str, Arrival]]
"""Arrivals, each with the id of its room."""

log = structlog.get_logger()


class SyncReader:
    """Reads one sync. Nothing here is async, so a cancelled poll never leaves a sync half read."""

    def __init__(self, rooms: Rooms, saved: SavedState, encryption: Encryption) -> None:
        self._rooms = rooms
        self._saved = saved
        self._encryption = encryption
        self._membership = Membership(rooms, saved)
        self._has_read = False

    def read(
        self, sync: Json, events_by_room: dict[str, list[Json]], before_joining: dict[str, list[Json]]
    ) -> RoomArrivals:
        """`before_joining` holds what was said between the bot's invite and its join. Only a private chat gets that."""
        self._encryption.save_keys(sync)
        left, joined = part(sync, "rooms", "leave"), part(sync, "rooms", "join")
        rooms = [
            self._rooms.update(room_id, [*events_in(info, "state"), *events_in(info, "timeline")])
            for room_id, info in (left | joined).items()
        ]
        arrivals = self._retry_undecrypted(has_keys=bool(part(sync, "to_device").get("events")) or not self._has_read)
        self._has_read = True
        # Oldest first, so that an upgraded room's last messages come before the move to its successor.
        for room in sorted(rooms, key=lambda room: room.created_at):
            for event in events_by_room.get(room.id, []):
                arrivals += self._read_event(room, event)
                # A client makes a direct chat on its first message, which is sent before the bot can join.
                if newcomer(event) == self._rooms.me and (place := self._rooms.place(room)) and place.private:
                    for earlier in before_joining.get(room.id, []):
                        arrivals += self._read_event(room, earlier)
        arrivals += self._membership.leave_spaces()
        for room_id in left.keys() - joined.keys():
            self._rooms.forget(room_id)
            self._saved.pending_changes.pop(room_id, None)
        for room_id, info in part(sync, "rooms", "invite").items():
            self._membership.invited(room_id, events_in(info, "invite_state"))
        return arrivals

    def _retry_undecrypted(self, *, has_keys: bool) -> RoomArrivals:
        waiting, self._saved.undecrypted = self._saved.undecrypted, []
        arrivals: RoomArrivals = []
        for pending in waiting:
            if not (has_keys or time.time() >= (pending.tell_at or pending.deadline)):
                self._saved.undecrypted.append(pending)
            elif room := self._rooms.joined.get(pending.room_id):
                arrivals += self._read_event(room, json.loads(pending.event), pending)
        return arrivals

    def _read_event(self, room: Room, event: Json, pending: Undecrypted | None = None) -> RoomArrivals:
        try:
            is_state_event = "state_key" in event
            found = (
                [self._membership.translate(room, event)] if is_state_event else self._translate(room, event, pending)
            )
        except Exception as error:
            # The error's text could quote an encrypted message.
            log.warning("matrix event skipped", room=room.id, id=event.get("event_id"), error=type(error).__name__)
            return []
        return [(room.id, each) for each in found if each]

    def _translate(self, room: Room, event: Json, pending: Undecrypted | None) -> Sequence[Arrival | None]:
        me, sender, place = self._rooms.me, text(event, "sender"), self._rooms.place(room)
        if sender == me or self._rooms.is_voice(sender) or place is None or (place.private and sender != place.address):
            return []
        if text(part(event, "content"), SENT_BY) == sender:
            return []
        if event["type"] == "m.room.redaction":
            return [self._redacted(_redaction(room, place, event))]
        if event["type"] == "m.room.encrypted" and event["content"]:
            if (opened := self._encryption.decrypt(room.id, event)) is None:
                return [self._await_key(room, place, event, pending)]
            event = opened
        arrival = _to_arrival(room, place, event, me)
        if place.private and isinstance(arrival, Said):
            self._saved.last_spoke_in[sender] = room.id
        return _in_pieces(arrival, part(event, "content")) if isinstance(arrival, Said) else [arrival]

    def _await_key(self, room: Room, place: Place, event: Json, pending: Undecrypted | None) -> Unreadable | None:
        """Its sender is told once that it is late, and again if the key never comes."""
        now, waiting, sender = time.time(), self._saved.undecrypted, text(event, "sender")
        notice = Unreadable(**_envelope(room, place, event), sender=room.sender(sender))
        pending = pending or Undecrypted(
            room_id=room.id,
            event_id=event["event_id"],
            event=json.dumps(event),
            sender=sender,
            deadline=now + KEY_WAIT_SECONDS,
            tell_at=now + min(KEY_LATE_SECONDS, KEY_WAIT_SECONDS),
        )
        theirs = [each for each in waiting if each.sender == sender]
        if now >= pending.deadline or len(waiting) >= MOST_UNDECRYPTED or len(theirs) >= MOST_UNDECRYPTED_EACH:
            return notice
        waiting.append(pending)
        if not 0 < pending.tell_at <= now:
            return None
        pending.tell_at = 0
        was_told = any(each.room_id == room.id and not each.tell_at for each in theirs)
        return None if was_told else notice.model_copy(update={"id": f"{notice.id}/late", "awaited": True})

    def _redacted(self, deleted: Deleted) -> Deleted:
        waiting = self._saved.undecrypted
        self._saved.undecrypted = [pending for pending in waiting if pending.event_id != deleted.message_id]
        return deleted


def without_answered(arrivals: RoomArrivals, last_heard: float) -> RoomArrivals:
    """After a restore, the cursor is the backup's. What was said while the bot still wrote has been dealt with."""
    kept: RoomArrivals = []
    for room_id, each in arrivals:
        if each.at > last_heard or not isinstance(each, Said | Pressed | Unreadable):
            kept.append((room_id, each))
        else:
            kept.append((room_id, Rewound(id=f"{room_id}/rewound/{last_heard}", place=each.place, at=last_heard)))
    return kept


def events_in(room_info: Json, section: str) -> list[Json]:
    return [event for event in part(room_info, section).get("events", []) if isinstance(event, dict)]


class Membership:
    """Reads invites, joins, departures and room upgrades."""

    def __init__(self, rooms: Rooms, saved: SavedState) -> None:
        self._rooms = rooms
        self._saved = saved
        self._left_spaces: set[str] = set()

    def invited(self, room_id: str, preview: list[Json]) -> None:
        self._rooms.forget(room_id)
        room = Room(room_id)
        invite: Json = {}
        for event in preview:
            room.apply(event)
            if event.get("type") == "m.room.member" and event.get("state_key") == self._rooms.me:
                invite = event
        if not (inviter := text(invite, "sender")):
            return
        direct = part(invite, "content").get("is_direct") is True
        awaited = any(old.successor == room_id for old in self._rooms.joined.values())
        welcome = (direct or awaited or self._rooms.allows(inviter)) and not room.is_space
        self._saved.pending_changes[room_id] = MembershipChange(
            join=welcome, inviter=room.sender(inviter), direct=direct
        )

    def leave_spaces(self) -> RoomArrivals:
        """An invite need not say that it is to a Space. Release 0.2 seated one as a table, so its people leave that."""
        arrivals: RoomArrivals = []
        for room in self._rooms.joined.values():
            if room.is_space and room.id not in self._left_spaces:
                self._left_spaces.add(room.id)
                self._saved.pending_changes[room.id] = MembershipChange(join=False)
                for account in sorted(room.members - {self._rooms.me}):
                    left = Left(id=f"{room.id}/space/{account}", place=Place(room.id), at=time.time(), account=account)
                    arrivals.append((room.id, left))
        return arrivals

    def translate(self, room: Room, event: Json) -> Arrival | None:
        if newcomer(event) == self._rooms.me:
            return self._entered(room, event)
        if (account := leaver(event)) and not self._rooms.is_voice(account):
            return self._left(room, event, account)
        if is_state(event, "m.room.tombstone"):
            return self._replaced(room, event)
        return None

    def _entered(self, room: Room, event: Json) -> Arrival | None:
        change = self._saved.pending_changes.pop(room.id, None)
        if old := self._rooms.upgraded_from(room):
            return self._moved(old, room)
        if change is None:
            return None
        inviter = change.inviter
        if inviter and change.direct:
            self._saved.direct_rooms[room.id] = inviter.account
        place = self._rooms.place(room)
        if inviter and place and (place.private or self._rooms.allows(inviter.account)):
            by = room.sender(inviter.account) if inviter.account in room.names else inviter
            return Joined(**_envelope(room, place, event), by=by)
        self._saved.pending_changes[room.id] = MembershipChange(join=False)
        return None

    def _left(self, room: Room, event: Json, account: str) -> Arrival | None:
        place = self._rooms.place(room)
        # Leaving a direct room does not end the private chat, and leaving an upgraded room is not leaving the table.
        if place is None or place.private or self._rooms.upgrade_of(room):
            return None
        if account == self._rooms.me:
            return Left(**_envelope(room, place, event))
        return None if room.successor else Left(**_envelope(room, place, event), account=account)

    def _replaced(self, room: Room, event: Json) -> Arrival | None:
        if room.successor not in self._rooms.joined and room.successor.startswith("!"):
            via = text(event, "sender").partition(":")[2]
            self._saved.pending_changes.setdefault(room.successor, MembershipChange(join=True, via=via))
        new = self._rooms.upgrade_of(room)
        # If the bot's join to the new room is still pending, it comes later in this sync and reports the move.
        return self._moved(room, new) if new and new.id not in self._saved.pending_changes else None

    def _moved(self, old: Room, new: Room) -> Arrival | None:
        if person := self._saved.direct_rooms.get(old.id):
            self._saved.direct_rooms[new.id] = person
        if self._rooms.place(old) != Place(old.id):
            return None
        return Moved(
            id=f"{old.id}/moved/{new.id}",
            place=Place(new.id),
            at=sent_at(old.tombstone),
            title=new.name,
            encrypted=new.encrypted,
            previous=old.id,
        )


class _Envelope(TypedDict):
    id: str
    place: Place
    at: float
    title: str
    encrypted: bool


def _envelope(room: Room, place: Place, event: Json) -> _Envelope:
    return _Envelope(id=event["event_id"], place=place, at=sent_at(event), title=room.name, encrypted=room.encrypted)


def _redaction(room: Room, place: Place, event: Json) -> Deleted:
    """Only for unencrypted events: the homeserver cannot check who may delete when a redaction is encrypted."""
    # Before room version 11 only the outer `redacts` is checked by the server, so it wins over the one in the content.
    target = text(event, "redacts") or event["content"]["redacts"]
    return Deleted(**_envelope(room, place, event), message_id=target)


def _to_arrival(room: Room, place: Place, event: Json, me: str) -> Arrival | None:
    kind, content = event["type"], part(event, "content")
    relation = part(content, "m.relates_to")
    if kind == "m.reaction" and relation.get("rel_type") == "m.annotation":
        return Pressed(
            **_envelope(room, place, event),
            message_id=relation["event_id"],
            sender=room.sender(event["sender"]),
            emoji=relation["key"].partition(" ")[0],
        )
    if kind in ("m.room.message", "m.sticker", *_POLLS):
        return _said(room, place, event, me)
    return None


def _said(room: Room, place: Place, event: Json, me: str) -> Said | None:
    content = part(event, "content")
    relation = part(content, "m.relates_to")
    edited = relation.get("rel_type") == "m.replace"
    if edited:
        content = part(content, "m.new_content")
    if not content:
        return None
    reply = text(part(relation, "m.in_reply_to"), "event_id")
    thread = text(relation, "event_id") if relation.get("rel_type") == "m.thread" else ""
    in_thread_only = thread and relation.get("is_falling_back") is True
    attachment = _attachment(event["type"], content)
    spans = _spans(content, quotes=bool(reply)) if attachment is None or _media.has_caption(content) else []
    attachment = attachment or next(iter(_gallery(content)), None)
    if not spans and attachment is None:
        return None
    emote = content.get("msgtype") == "m.emote"
    unaddressed = None if emote else _without_address(spans, me, room.sender(me).name)
    return Said(
        **_envelope(room, place, event),
        message_id=relation["event_id"] if edited else event["event_id"],
        sender=room.sender(event["sender"]),
        spans=spans if unaddressed is None else unaddressed,
        attachment=attachment,
        reply_to=reply if reply.startswith("$") and not in_thread_only else "",
        thread=thread if thread.startswith("$") else "",
        emote=emote,
        edited=edited,
        inert=content.get("msgtype") == "m.notice" or SENT_BY in content,
        addressed=unaddressed is not None,
        bot_handle=me,
    )


def _gallery(content: Json) -> list[Attachment]:
    """Element X can send several files as one message (MSC4274), whose text is their caption."""
    items = content.get("itemtypes") if content.get("msgtype") in _GALLERIES else None
    files = (
        [each | {"msgtype": each.get("itemtype")} for each in items if isinstance(each, dict)]
        if isinstance(items, list)
        else []
    )
    return [_media.attachment("", each) or Attachment(kind="other") for each in files[:MOST_IN_A_GALLERY]]


def _in_pieces(said: Said, content: Json) -> list[Said]:
    """A piece for each file of a gallery. They share the id of their one message."""
    further = [] if said.edited else _gallery(content)[1:]
    pieces = [
        said,
        *(
            said.model_copy(update={"id": f"{said.id}/{number}", "spans": [], "attachment": file})
            for number, file in enumerate(further)
        ),
    ]
    for piece in pieces if further else ():
        piece.series, piece.unfinished = said.id, piece is not pieces[-1]
    return pieces


def _attachment(kind: str, content: Json) -> Attachment | None:
    if kind in _POLLS:
        return Attachment(kind="poll", name=_question(part(content, kind) or part(content, "m.poll")))
    if content.get("msgtype") == "m.location":
        return Attachment(kind="location", name=text(content, "body") or text(content, "geo_uri"))
    return _media.attachment(kind, content)


def _question(poll: Json) -> str:
    question = part(poll, "question")
    match question.get("m.text"):
        case [dict(first), *_]:
            return text(first, "body")
    return text(question, "org.matrix.msc1767.text") or text(question, "body")


def _spans(content: Json, *, quotes: bool) -> list[Span]:
    if content.get("format") == HTML_FORMAT and (spans := from_html(text(content, "formatted_body"))):
        return spans
    body = text(content, "body")
    if quotes and body.startswith(("> <", "> * <")):
        lines = dropwhile(lambda line: line.startswith(">"), body.split("\n"))
        body = "\n".join(lines).removeprefix("\n")
    return tidy([Span(body)])


def _without_address(spans: list[Span], me: str, name: str) -> list[Span] | None:
    """What follows the bot's pill or name, if the text starts with one."""
    whole = plain(spans)
    if spans and spans[0].mention == me:
        rest = whole[len(spans[0].text) :].lstrip().removeprefix(":").removeprefix(",")
        return cut(spans, len(whole) - len(rest.lstrip()))
    for address in (f"{me}:", f"{me} ", f"{name}:", f"{localpart(me)}:"):
        if whole[: len(address)].lower() == address.lower():
            return cut(spans, len(whole) - len(whole[len(address) :].lstrip()))
    return None
