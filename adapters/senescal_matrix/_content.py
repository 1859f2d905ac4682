"""A post as the content of an event: a message, an edit, or a poll (MSC3381) that stands for its buttons."""

from collections.abc import Sequence

from senescal.adapter import Button, Post, Span
from senescal_matrix._events import Json, encode, part
from senescal_matrix._html import HTML_FORMAT, is_account, to_body, to_html

_MOST_BYTES = 42_000
"""An event may take 65,536 bytes. Encryption adds a third, and an edit or a file a few thousand more."""
_SHORT_BODY = 200
_MOST_MENTIONS = 20
"""An account's id may take 255 bytes, and these must fit beside the longest text."""

POLL_START = "org.matrix.msc3381.poll.start"
POLL_RESPONSE = "org.matrix.msc3381.poll.response"
POLL_RESPONSES = (POLL_RESPONSE, "m.poll.response")
POLL_SIZES = range(2, 21)
"""One button costs no more as a reaction, which every client shows. Clients cut a poll at 20 answers."""

_TEXT = "org.matrix.msc1767.text"
_LONGEST_LINE = 200


def message(post: Post, file_fields: Json) -> Json:
    return _content(post, file_fields) | relation(post)


def relation(post: Post) -> Json:
    """What ties a post to its thread or to the message that it answers. A client without threads shows a reply."""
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
        legend = " · ".join(map(_labelled, post.buttons))
        spans.append(Span(f"\n{legend}" if spans else legend))
    words = _words(spans) if spans else {"body": file_fields.get("filename", "")}
    awaited = [account for account in post.awaits if is_account(account)][:_MOST_MENTIONS]
    return {
        # A notice never notifies, even with a mention.
        "msgtype": "m.text" if post.chat or awaited else "m.notice",
        # Without this field, even an empty one, Matrix pings everyone for "@room" and anyone whose name is in the text.
        "m.mentions": {"user_ids": awaited} if awaited else {},
        **file_fields,
        **words,
    }


def _labelled(button: Button) -> str:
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


def poll(post: Post) -> Json:
    """A poll is one event however many buttons it has, whereas reactions cost an event each."""
    question = _question(post)[:_LONGEST_LINE]
    answers = [{"id": button.emoji, _TEXT: _labelled(button)[:_LONGEST_LINE]} for button in post.buttons]
    return {
        POLL_START: {
            "kind": "org.matrix.msc3381.poll.disclosed",
            "max_selections": 1,
            "question": {_TEXT: question},
            "answers": answers,
        },
        _TEXT: "\n".join([question, *(answer[_TEXT] for answer in answers)]),
        # The poll follows a message that has already pinged whoever must answer.
        "m.mentions": {},
    }


def voted_for(kind: str, content: Json) -> str:
    """The emoji that a vote picks, or nothing if it was withdrawn."""
    match content.get("m.selections") or part(content, kind).get("answers"):
        case [str(emoji), *_]:
            return emoji
    return ""


def _question(post: Post) -> str:
    """The first line that mentions someone, or else the last line: that is where a message asks."""
    spans = list(post.spans)
    lines = to_body(spans).split("\n")
    mentions = [number for number, span in enumerate(spans) if span.mention]
    return lines[to_body(spans[: mentions[0]]).count("\n") if mentions else -1].strip() or "👆"
