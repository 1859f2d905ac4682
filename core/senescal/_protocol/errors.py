"""How a call to a network, or a setting, can fail."""


class SetupError(Exception):
    """Something only the operator can mend. The message is one line, says how, and holds no secret."""


class Unavailable(Exception):
    """The network is down or busy. The core waits and repeats the same call."""

    def __init__(self, reason: str, retry_after: float | None = None, *, account_wide: bool = False) -> None:
        super().__init__(reason)
        self.retry_after = retry_after
        self.account_wide = account_wide


class RoomClosed(Exception):
    """The bot may not write there: kicked, muted, blocked, or a private chat never opened."""


class RoomMoved(Exception):
    """The room has a new address."""

    def __init__(self, address: str) -> None:
        super().__init__(address)
        self.address = address


class Rejected(Exception):
    """The network will never accept this call."""


class TooLarge(Rejected):
    """A file is over the size asked for."""
