"""One attempt to handle one request: everything that it read, and everything that it will commit."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from cachetools import LRUCache

from senescal._engine.dice import Dice
from senescal._grammar.commands import Command
from senescal._host.host import Host
from senescal._model.blobs import Held
from senescal._model.declarations import Limit
from senescal._model.edit import Edit
from senescal._model.letters import Letter
from senescal._model.moves import Move
from senescal._model.records import Row
from senescal._protocol.adapter import Adapter
from senescal._protocol.arrivals import Attachment, Said
from senescal._protocol.errors import TooLarge
from senescal._settings import BotSettings
from senescal._slicing import Hold, give_way
from senescal._store import Store, keys
from senescal._store.documents import Documents


class Minute(NamedTuple):
    """What one sender has sent since it began."""

    began: float
    posts: int = 0
    commands: int = 0


class Services:
    """What every attempt in one process shares."""

    context_for: Callable[[Any], Any]
    """Makes the `Context` of a `Run`. The engine sets it, since `Context` is built on all that uses this."""

    def __init__(self, settings: BotSettings, host: Host, store: Store, clock: Callable[[], float] = time.time) -> None:
        self.settings, self.host, self.store, self.clock = settings, host, store, clock
        self.documents = Documents(store)
        self.recent_commands: LRUCache[tuple[str, str], Minute] = LRUCache(2000)

    def limit(self, limit: Limit) -> int:
        return self.settings.limits.get(limit.name, limit.default)


@dataclass
class Request:
    """One arrival or timer. It lasts through every attempt to handle it."""

    network: str
    adapter: Adapter
    script: Sequence[int] = ()
    pieces: Sequence[Said] = ()
    """The further messages of its post."""
    resumed: Move | None = None
    """Its post, if an earlier command of it has run."""
    left: Move | None = None
    """Its post, if a later command of it has yet to run."""
    command: str = ""
    invoked: list[Command] = field(default_factory=list)
    """That command, and those that it ran."""
    line: str = ""
    """The command as it was typed, arguments included."""
    secret: bool = False
    took_file: bool = False
    """The command asked for a file and was given one, whether or not it then accepted it."""
    file_source: str = ""
    """The earlier message that the file came in."""
    minute: Minute | None = None
    """Its sender's minute, with this command counted."""
    refreshed: set[str] = field(default_factory=set)
    """The documents that were read afresh after a conflict."""
    hold: Hold = field(default_factory=Hold)
    damaged: set[Row] = field(default_factory=set)
    """The rows that it could not read, and set aside."""
    slow_conflicts: int = 0
    """How many attempts waited long in a handler, and then met a conflict."""
    jobs: list[str] = field(default_factory=list)
    """The timers of the jobs that any attempt started. Waking one that was never committed does nothing."""
    _contents: dict[str, bytes] = field(default_factory=dict)

    async def download(self, attachment: Attachment, limit: int) -> bytes:
        if attachment.size <= limit and attachment.ref not in self._contents:
            self._contents[attachment.ref] = await self.adapter.download(attachment, limit)
        content = self._contents.get(attachment.ref)
        if content is None or len(content) > limit:
            raise TooLarge(attachment.name)
        return content


@dataclass
class Outcome:
    """What came of an arrival, for the terminal, the test kit and the metrics."""

    refused: bool = False
    cause: str = ""
    """The key of the message that explains a refusal."""
    error: BaseException | None = None
    events: list[dict[str, Any]] = field(default_factory=list)
    job: str = ""
    """The name of the job whose try this commit ends."""
    job_ending: Literal["retried", "given_up"] | None = None

    @property
    def label(self) -> str:
        if self.error:
            return "error"
        return "refused" if self.refused else "ok"


class Attempt(Edit):
    def __init__(self, services: Services, request: Request) -> None:
        super().__init__(services.store, services.documents, services.host.record_name)
        self.settings, self.host, self.recent_commands = services.settings, services.host, services.recent_commands
        self.request = request
        self.now = services.clock()
        self.dice = Dice(request.script)
        self.outcome = Outcome()
        self.letters: list[tuple[str, str, Letter]] = []
        """Each with its network and room."""
        self.reopened: list[str] = []
        """Rooms whose waiting mail is worth another try."""
        self.files: list[Held] = []
        self.file_pieces: dict[str, memoryview] = {}
        self.slow = False
        self.more = False
        """Another command of the same post follows."""
        self.limit, self.context_for = services.limit, services.context_for

    def mail(self, network: str, room_id: str, **fields: Any) -> None:
        give_way()
        letter = Letter(id=keys.new_id(), at=self.now, more=self.more, **fields)
        self.letters.append((network, room_id, letter))
        self.transaction.push(keys.outbox(network, room_id), letter.dump(), keys.outboxes(network))

    @contextmanager
    def mailing_first(self) -> Iterator[None]:
        """What is mailed inside this block goes ahead of what was mailed before it."""
        letters, steps = self.letters, self.transaction.steps
        self.letters, self.transaction.steps = [], []
        yield
        self.letters += letters
        self.transaction.steps += steps
