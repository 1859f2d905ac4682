"""A refusal that quotes what it could not read."""

from senescal._model.events import Refusal
from senescal._words.text import Text, phrase

LONGEST_QUOTE = 40


def not_understood(typed: str, usage: Text) -> Refusal:
    """A refusal that names the words that were not understood, if any were typed, and then says what to type."""
    if not (typed := " ".join(typed.split())):
        return Refusal(usage)
    quoted = typed if len(typed) <= LONGEST_QUOTE else typed[:LONGEST_QUOTE] + "…"
    return Refusal([phrase("not-understood", words=quoted), " ", usage])
