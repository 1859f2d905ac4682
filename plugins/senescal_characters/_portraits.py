"""A character's portrait."""

from base64 import b64decode
from collections.abc import Collection
from typing import ClassVar

from senescal import Context, Record, Text, speech, spoilers
from senescal_characters._character import Character
from senescal_characters._status import named


class Portrait(Record):
    """A small square JPEG in base 64, and who sent it. Keyed by character."""

    record_name: ClassVar[str] = "characters.Portrait"
    belongs_to, copied = Character, False

    jpeg: str
    sender: str = ""

    def forget(self, people: Collection[str]) -> bool:
        return self.sender not in people


def portrait_of(ctx: Context, character: Character) -> bytes:
    """The JPEG, or nothing."""
    found = ctx.find(Portrait, character.id)
    return b64decode(found.jpeg) if found else b""


def speak(ctx: Context, character: Character, typed: str) -> Text:
    """What the sender typed, as the character's speech. A hidden one shows no portrait."""
    portrait = b"" if character.hidden else portrait_of(ctx, character)
    return speech(named(character), spoilers(ctx.covered(typed)), portrait)
