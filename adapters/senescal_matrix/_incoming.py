"""One readable event as one arrival."""

from itertools import dropwhile
from typing import TypedDict

from senescal.adapter import Arrival, Attachment, Deleted, Place, Pressed, Said, Span, cut, plain, tidy
from senescal_matrix import _media, _votes
from senescal_matrix._events import SENT_BY, Json, part, sent_at, text
from senescal_matrix._from_html import from_html
from senescal_matrix._rooms import Room
from senescal_matrix._settings import localpart
from senescal_matrix._to_html import HTML_FORMAT

_POLLS = ("m.poll.start", _votes.START)


class Envelope(TypedDict):
    id: str
    place: Place
    at: float
    title: str
    encrypted: bool


def envelope(room: Room, place: Place, event: Json) -> Envelope:
    return Envelope(id=event["event_id"], place=place, at=sent_at(event), title=room.name, encrypted=room.encrypted)


def redaction(room: Room, place: Place, event: Json) -> Deleted:
    """Only for unencrypted events: the homeserver cannot check who may delete when a redaction is encrypted."""
    # Before room version 11 the target is outside the content, and what is inside goes unchecked.
    target = text(event, "redacts") or event["content"]["redacts"]
    return Deleted(**envelope(room, place, event), message_id=target)


def translate(room: Room, place: Place, event: Json, me: str) -> Arrival | None:
    kind, content = event["type"], part(event, "content")
    relation = part(content, "m.relates_to")
    if kind == "m.reaction" and relation.get("rel_type") == "m.annotation":
        return Pressed(
            **envelope(room, place, event),
            message_id=relation["event_id"],
            sender=room.sender(event["sender"]),
            emoji=relation["key"],
        )
    if kind in _votes.RESPONSES and (emoji := _votes.chosen(kind, content)):
        sender = room.sender(event["sender"])
        return Pressed(**envelope(room, place, event), message_id=relation["event_id"], sender=sender, emoji=emoji)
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
    if not spans and attachment is None:
        return None
    emote = content.get("msgtype") == "m.emote"
    unaddressed = None if emote else _without_address(spans, me, room.sender(me).name)
    return Said(
        **envelope(room, place, event),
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
