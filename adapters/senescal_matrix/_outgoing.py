"""A post as the content of an event."""

from collections.abc import Sequence

from senescal.adapter import Button, Post, Span
from senescal_matrix import _links
from senescal_matrix._events import Json, encode
from senescal_matrix._to_html import HTML_FORMAT, to_body, to_html

_MOST_BYTES = 42_000
"""An event may take 65,536 bytes. Encryption adds a third, and an edit or a file a few thousand more."""
_SHORT_BODY = 200
_MOST_MENTIONS = 20
"""An account's id may take 255 bytes, and these must fit beside the longest text."""


def message(post: Post, file_fields: Json) -> Json:
    return _content(post, file_fields) | relation(post)


def relation(post: Post) -> Json:
    """A client that has no threads shows a thread's message as a reply."""
    target = post.reply_to or post.thread
    related: Json = {"m.in_reply_to": {"event_id": target}}
    if post.thread:
        related |= {"rel_type": "m.thread", "event_id": post.thread, "is_falling_back": not post.reply_to}
    return {"m.relates_to": related} if target else {}


def replacement(message_id: str, post: Post, file_fields: Json) -> Json:
    content = _content(post, file_fields)
    return {
        "msgtype": "m.notice",
        **file_fields,
        "body": "* " + _shortened(content["body"]),
        "m.mentions": {},
        "m.new_content": content,
        "m.relates_to": {"rel_type": "m.replace", "event_id": message_id},
    }


def _content(post: Post, file_fields: Json) -> Json:
    spans = list(post.spans)
    if post.buttons:
        legend = " · ".join(map(labelled, post.buttons))
        spans.append(Span(f"\n{legend}" if spans else legend))
    words = _words(spans) if spans else {"body": file_fields.get("filename", "")}
    awaited = [account for account in post.awaits if _links.is_account(account)][:_MOST_MENTIONS]
    return {
        # A notice never notifies, even with a mention.
        "msgtype": "m.text" if post.chat or awaited else "m.notice",
        # Even empty, this turns off the old rules by which "@room" or a name in the text would ping.
        "m.mentions": {"user_ids": awaited} if awaited else {},
        **file_fields,
        **words,
    }


def labelled(button: Button) -> str:
    return f"{button.emoji} {button.label}"


def _words(spans: Sequence[Span]) -> Json:
    """If the event would be too large, shorten its plain body first, and then drop its links and pills."""
    body = to_body(spans)
    words = {"body": body, "format": HTML_FORMAT, "formatted_body": to_html(spans)}
    if len(encode(words)) > _MOST_BYTES:
        words["body"] = _shortened(body)
    if len(encode(words)) > _MOST_BYTES:
        words["formatted_body"] = to_html([Span(span.text, span.styles) for span in spans])
    return words


def _shortened(body: str) -> str:
    return body if len(body) <= _SHORT_BODY else body[:_SHORT_BODY] + "…"
