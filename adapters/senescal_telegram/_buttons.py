"""Inline keyboards, and the data that a press brings back."""

from telegram import InlineKeyboardButton, InlineKeyboardMarkup

from senescal.adapter import Post

_PER_ROW = 3
_SEPARATOR = "|"


def keyboard_of(post: Post) -> InlineKeyboardMarkup | None:
    keys = [
        InlineKeyboardButton(f"{emoji} {label}".strip(), callback_data=_pack(emoji, post.offer))
        for emoji, label in post.buttons
    ]
    rows = [keys[start : start + _PER_ROW] for start in range(0, len(keys), _PER_ROW)]
    return InlineKeyboardMarkup(rows) if rows else None


def unpack(data: str) -> tuple[str, str]:
    """The emoji and the offer."""
    emoji, _, offer = data.partition(_SEPARATOR)
    return emoji, offer


def _pack(emoji: str, offer: str) -> str:
    data = f"{emoji}{_SEPARATOR}{offer}"
    # The longest emoji leave no room for the offer. The core then finds the offer by the message's id.
    return data if len(data.encode()) <= InlineKeyboardButton.MAX_CALLBACK_DATA else emoji
