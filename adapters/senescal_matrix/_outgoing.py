"""A post as the content of an event."""

from collections.abc import Sequence

from senescal.adapter import Post, Span
from senescal_matrix import _links
from senescal_matrix._events import Json, encode
from senescal_matrix._to_html import HTML_FORMAT, to_body, to_html

_MOST_BYTES = 42_000
"""An event may take 65,536 bytes. Encryption adds a third, and an edit or a file a few thousand more."""
_SHORT_BODY = 200


def message(post: Post, file_fields: Json) -> Json:
    content = _content(post, file_fields)
    if post.reply_to:
        content["m.relates_to"] = {"m.in_reply_to": {"event_id": post.reply_to}}
    return content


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
        legend = " · ".join([f"{button.emoji} {button.label}" for button in post.buttons])
        spans.append(Span(f"\n{legend}" if spans else legend))
    words = _words(spans) if spans else {"body": file_fields.get("filename", ""), "m.mentions": {}}
    return {"msgtype": "m.notice", **file_fields, **words}


def _words(spans: Sequence[Span]) -> Json:
    """If the event would be too large, shorten its plain body first, and then drop its links and mentions."""
    mentioned = sorted({span.mention for span in spans if _links.is_account(span.mention)})
    body = to_body(spans)
    words = {
        "body": body,
        "format": HTML_FORMAT,
        "formatted_body": to_html(spans),
        # Even empty, this turns off the old rules by which "@room" or a name in the text would ping.
        "m.mentions": {"user_ids": mentioned} if mentioned else {},
    }
    if len(encode(words)) > _MOST_BYTES:
        words["body"] = _shortened(body)
    if len(encode(words)) > _MOST_BYTES:
        words |= {
            "formatted_body": to_html([Span(span.text, span.styles) for span in spans]),
            "m.mentions": {},
        }
    return words


def _shortened(body: str) -> str:
    return body if len(body) <= _SHORT_BODY else body[:_SHORT_BODY] + "…"
