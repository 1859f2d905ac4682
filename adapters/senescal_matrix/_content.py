"""A post as the content of an event: a message, an edit, or a reaction that stands for one of its buttons."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from senescal.adapter import Button, Face, Post, Span, cut, plain, words_alone
from senescal_matrix._events import Json, encode
from senescal_matrix._html import HTML_FORMAT, is_account, to_body, to_html

_MOST_BYTES = 42_000
"""An event may take 65,536 bytes. Encryption adds a third, and an edit or a file a few thousand more."""
_SHORT_BODY = 200
_MOST_MENTIONS = 20
"""An account's id may take 255 bytes, and these must fit beside the longest text."""

_PROFILES = ("m.per_message_profile", "com.beeper.per_message_profile")
_LONGEST_REACTION = 24


class Look(NamedTuple):
    """How the speakers of a post are shown."""

    pictures: Mapping[Face, str] = {}
    avatar: Mapping[str, object] = {}
    """For the profile of its only speaker."""
    is_voiced: bool = False
    """Its speaker's own user sends it."""


def message(post: Post, file_fields: Json, look: Look) -> Json:
    return _content(post, file_fields, look) | relation(post)


def relation(post: Post) -> Json:
    """What ties a post to its thread or to the message that it answers. A client without threads shows a reply."""
    target = post.reply_to or post.thread
    related: Json = {"m.in_reply_to": {"event_id": target}}
    if post.thread:
        related |= {"rel_type": "m.thread", "event_id": post.thread, "is_falling_back": not post.reply_to}
    return {"m.relates_to": related} if target else {}


def replacement(message_id: str, post: Post, file_fields: Json, look: Look) -> Json:
    content = _content(post, file_fields, look)
    return {
        "msgtype": "m.notice",
        **file_fields,
        "body": "* " + _shortened(content["body"]),
        "m.mentions": {},
        "m.new_content": content,
        "m.relates_to": {"rel_type": "m.replace", "event_id": message_id},
    }


def reaction(message_id: str, button: Button, *, encrypted: bool) -> Json:
    """A reaction cannot be encrypted, so in an encrypted room it holds no names and nothing that was typed."""
    key = f"{button.emoji} {button.stock if encrypted else button.label[:_LONGEST_REACTION]}".strip()
    return {"m.relates_to": {"rel_type": "m.annotation", "event_id": message_id, "key": key}}


def _content(post: Post, file_fields: Json, look: Look) -> Json:
    spans = _with_choices(post)
    is_emote = bool(post.speaker) and plain(spans[:1]).endswith("* ")
    spans = words_alone(spans) if look.is_voiced else spans
    words = _words(spans, look) if spans else {"body": file_fields.get("filename", "")}
    if post.speaker and not look.is_voiced:
        profile: Json = {"id": post.speaker.id, "displayname": post.speaker.name, "has_fallback": not is_emote}
        words |= {name: {**profile, **look.avatar} for name in _PROFILES}
    kind = "m.emote" if is_emote and look.is_voiced else "m.text"
    awaited = [account for account in post.awaits if is_account(account)][:_MOST_MENTIONS]
    return {
        # A notice never notifies, even with a mention.
        "msgtype": kind if post.chat or awaited else "m.notice",
        # Without this field, even an empty one, Matrix pings everyone for "@room" and anyone whose name is in the text.
        "m.mentions": {"user_ids": awaited} if awaited else {},
        **file_fields,
        **words,
    }


def _with_choices(post: Post) -> list[Span]:
    """Each choice once, with its number: on the line that explains it, or else in a list before the question."""
    spans, unlisted = [], {each.label: each for each in post.buttons}
    numbered: set[Button] = set()
    for before, span, after in zip([Span("\n"), *post.spans], post.spans, [*post.spans[1:], Span("")], strict=False):
        opens_a_line = before.text.endswith("\n") and "bold" in span.styles and after.text.startswith(":")
        if opens_a_line and (button := unlisted.pop(span.text, None)):
            spans += _number(button)
            numbered.add(button)
        spans.append(span)
    items = [[Span(" · "), *_number(each), Span(each.label)] for each in post.buttons if each not in numbered]
    if not (listed := [span for item in items for span in item][1:]):
        return spans
    text = plain(spans)
    last_line = text.rfind("\n") + 1
    if text.endswith("?") and (last_line or post.awaits):
        return [*cut(spans, 0, last_line), *listed, Span("\n"), *cut(spans, last_line)]
    return [*spans, Span("\n"), *listed] if spans else listed


def _number(button: Button) -> list[Span]:
    """Mail that an older release left waiting has no numbers."""
    return [Span(f"!{button.number}" if button.number else button.emoji, ("bold",)), Span("\u00a0")]


def _words(spans: Sequence[Span], look: Look) -> Json:
    """If the event would be too large, shorten its plain body first, and then drop its links and pills."""
    body = to_body(spans)
    words = {"body": body, "format": HTML_FORMAT, "formatted_body": to_html(spans, look.pictures)}
    if len(encode(words)) > _MOST_BYTES:
        words["body"] = _shortened(body)
    if len(encode(words)) > _MOST_BYTES:
        words["formatted_body"] = to_html([Span(span.text, span.styles) for span in spans])
    return words


def _shortened(body: str) -> str:
    return body if len(body) <= _SHORT_BODY else body[:_SHORT_BODY] + "…"
