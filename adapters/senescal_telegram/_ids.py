"""Message ids as the core keeps them.

They name their chat, because a group that becomes a supergroup numbers its messages afresh:
a bare number from before the move would point at somebody else's message.
"""

from telegram import MaybeInaccessibleMessage

from senescal.adapter import Place


def id_of(message: MaybeInaccessibleMessage) -> str:
    return f"{message.chat.id}/{message.message_id}"


def number_in(place: Place, message_id: str) -> int | None:
    """Telegram's number for a message, unless it belongs to another chat."""
    address, _, number = message_id.partition("/")
    return int(number) if address == place.address else None
