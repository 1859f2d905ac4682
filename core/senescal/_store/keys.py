"""Every key in the store. With the models stored under them, this is the stored format."""

import secrets
from hashlib import blake2b

FORMAT = "format"
IDENTITY = "identity"
"""Random, so that a running bot can tell its store from an emptied one, or another."""
RESTORED = "restored"
IMPORTING = "importing:"
OUTBOX = "outbox:"
PROBE = "probe"
"""Written and deleted at once, to learn whether the store takes writes."""
DAY = 24 * 3600


def new_id() -> str:
    return secrets.token_hex(6)


def id_of(*parts: str) -> str:
    """An opaque id that is always the same for the same parts."""
    return blake2b("\0".join(parts).encode(errors="replace"), digest_size=10).hexdigest()


# Documents: fields under a version.


def table(table_id: str) -> str:
    return f"table:{table_id}"


def room(room_id: str) -> str:
    return f"room:{room_id}"


def account(account_id: str) -> str:
    return f"account:{account_id}"


def chat_size(table_id: str) -> str:
    return f"chat-size:{table_id}"


# A table's logs.


def journal(table_id: str) -> str:
    return f"journal:{table_id}"


def importing(table_id: str, log: str = "") -> str:
    """The token of the import that is under way or, with `log`, what it has written so far."""
    return f"{IMPORTING}{table_id}:{log}"


def undo(table_id: str, stack: str) -> str:
    return f"undo:{table_id}:{stack}"


def chat(table_id: str) -> str:
    """Fields: the chat that a chronicle keeps, by message id."""
    return f"chat:{table_id}"


def files(table_id: str) -> str:
    """Members: the table's files that may still wait to be delivered."""
    return f"files:{table_id}"


# A network's queues, and the indexes of those that hold something.


def inbox(network: str, place_id: str) -> str:
    return f"inbox:{network}:{place_id}"


def inboxes(network: str) -> str:
    return f"inboxes:{network}"


def outbox(network: str, room_id: str) -> str:
    return f"{OUTBOX}{network}:{room_id}"


def outboxes(network: str) -> str:
    return f"outboxes:{network}"


def timers(network: str) -> str:
    return f"timers:{network}"


def notes(network: str) -> str:
    return f"notes:{network}"


def holder(network: str) -> str:
    """The token of the last process to take the lease. It outlasts the lease, until another takes it."""
    return f"holder:{network}"


def set_aside(network: str) -> str:
    """The latest messages that could not be handled or delivered."""
    return f"set-aside:{network}"


def damaged(owner_id: str) -> str:
    """Fields: the rows of one table, room, account or message that could not be read."""
    return f"damaged:{owner_id}"


# Values that expire.


def lease(network: str) -> str:
    return f"lease:{network}"


def bell(network: str) -> str:
    return f"bell:{network}"


def seen(network: str, arrival_id: str) -> str:
    return f"seen:{network}:{arrival_id}"


def crashes(inbox_key: str, entry_id: str) -> str:
    return f"crashes:{inbox_key}:{entry_id}"


def move(network: str, arrival_id: str) -> str:
    """What is left of a post with several commands."""
    return f"move:{network}:{arrival_id}"


def claim(room_id: str) -> str:
    """The letters merged into the message that is being sent, so that a retry sends the very same one."""
    return f"claim:{room_id}"


def shown(shown_id: str) -> str:
    """What one message in a network holds."""
    return f"shown:{shown_id}"


def copies(room_id: str) -> str:
    """The start of every `copy` key of a room."""
    return f"copy:{room_id}:"


def copy(room_id: str, message_id: str, part: int) -> str:
    """Where a room shows one part of one of our messages."""
    return f"{copies(room_id)}{message_id}:{part}"


def latest_file(room_id: str, account_id: str) -> str:
    return f"latest-file:{room_id}:{account_id}"


def awaited_file(room_id: str, account_id: str) -> str:
    return f"awaited-file:{room_id}:{account_id}"


def blob(blob_id: str) -> str:
    return f"blob:{blob_id}"


def code(text: str) -> str:
    """The table that a link code leads to."""
    return f"code:{text}"
