"""Buttons as a poll (MSC3381), which is one event however many they are, and a vote as a press."""

from senescal.adapter import Post
from senescal_matrix._events import Json, part
from senescal_matrix._outgoing import labelled
from senescal_matrix._to_html import to_body

START = "org.matrix.msc3381.poll.start"
RESPONSE = "org.matrix.msc3381.poll.response"
RESPONSES = (RESPONSE, "m.poll.response")
SIZES = range(2, 21)
"""One button costs no more as a reaction, which every client shows. Clients cut a poll at 20 answers."""

_TEXT = "org.matrix.msc1767.text"
_LONGEST_LINE = 200


def poll(post: Post) -> Json:
    question = _question(post)[:_LONGEST_LINE]
    answers = [{"id": button.emoji, _TEXT: labelled(button)[:_LONGEST_LINE]} for button in post.buttons]
    return {
        START: {
            "kind": "org.matrix.msc3381.poll.disclosed",
            "max_selections": 1,
            "question": {_TEXT: question},
            "answers": answers,
        },
        _TEXT: "\n".join([question, *(answer[_TEXT] for answer in answers)]),
        # The message above it has already pinged.
        "m.mentions": {},
    }


def chosen(kind: str, content: Json) -> str:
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
