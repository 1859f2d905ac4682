"""All that a command or a hook can see and do."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from senescal._delivery.arrivals import Said
from senescal._delivery.protocol import File, Rejected, TooLarge
from senescal._engine.command_line import Arguments, read_head
from senescal._engine.companions import Board, Choice, Offer, StoredChoice, Timer
from senescal._engine.dice import Dice
from senescal._engine.events import Audience, Event, Refusal, everyone_in
from senescal._engine.output import Buttons, Output, Saying
from senescal._engine.people import Person
from senescal._engine.records import R, Record
from senescal._engine.running import commands_at, invoke, unknown
from senescal._engine.seating import Rules
from senescal._engine.stage import Stage
from senescal._host.declarations import Limit, Option
from senescal._store import keys
from senescal._words.spans import plain
from senescal._words.text import Text, phrase
from senescal._words.typed import fold

T = TypeVar("T")
NO_ARGUMENTS = Arguments("")


class Context:
    """One run of one command. It may be run again, so every effect goes through here."""

    def __init__(self, stage: Stage, said: Said | None = None) -> None:
        self._stage = stage
        self._said = said
        self._records = stage.records
        self._arguments = NO_ARGUMENTS
        self._output = Output()
        self._scratch: dict[type, Any] = {}
        self._depth = 0

    # What was asked, by whom and where

    @property
    def text(self) -> str:
        """What followed the command's name, less the comment and `forzar`."""
        return self._arguments.text

    @property
    def comment(self) -> str:
        """What followed `#`. The result shows it without your help."""
        return self._arguments.comment

    @property
    def person(self) -> Person:
        """Who gave the command."""
        return self._stage.person

    @property
    def is_narrator(self) -> bool:
        """Whether they are a Narrador."""
        return self._stage.is_narrator

    @property
    def narrators(self) -> tuple[str, ...]:
        """The ids of the Narradores."""
        return tuple(self._stage.table.narrators)

    @property
    def private(self) -> bool:
        """Whether the command came in a private chat."""
        return self._stage.private

    @property
    def channel(self) -> str:
        """The id of the channel it acts in. Setting it has an effect only in a private chat."""
        return self._stage.channel

    @channel.setter
    def channel(self, channel: str) -> None:
        if self.private and channel in self._stage.table.channels:
            self._stage.channel = channel

    @property
    def audience(self) -> Audience:
        """Who sees the result: the channel or, for a Narrador in private, only they. It can be set."""
        if self._output.audience:
            return self._output.audience
        stage = self._stage
        return (
            Audience(people=(stage.person.id,)) if stage.private and stage.is_narrator else everyone_in(stage.channel)
        )

    @audience.setter
    def audience(self, audience: Audience) -> None:
        self._output.audience = audience

    @property
    def language(self) -> str:
        """`es` or `en`."""
        return self._stage.language

    @property
    def now(self) -> float:
        """The time, in Unix seconds."""
        return self._stage.work.now

    @property
    def dice(self) -> Dice:
        """The only source of chance."""
        return self._stage.work.dice

    def is_me(self, person: str) -> bool:
        """Whether a stored id is this person's. Ids change when accounts are joined, so do not use `==`."""
        return bool(person) and (person == self.person.id or person in self._stage.people.ids(self.person.id))

    def find_person(self, name: str) -> Person | None:
        """The one person whom this name or mention stands for; with no name, the one that the message replies to."""
        stage, said = self._stage, self._said
        if not name and said and said.reply_sender and said.reply_sender.account:
            stage.people.enrol(stage.network, said.reply_sender)
            found = [stage.people.mentioned(stage.network, said.reply_sender.account)]
        else:
            found = self._people_called(name)
        return Person(found[0], stage.people.name(found[0])) if len(found) == 1 else None

    def _people_called(self, name: str) -> list[str]:
        """Anyone can take any display name, so one that is also a character's stands for both."""
        people, spans = self._stage.people, self._said.spans if self._said else []
        mentions = [span.mention for span in spans if span.mention and fold(span.text) == fold(name)]
        found = [each for mention in mentions if (each := people.mentioned(self._stage.network, mention))]
        if name and not found:
            known = name[0] != "@" and self._call("senescal_find_person", {"ctx": self, "name": name})
            found = people.called(name) + (people.ids(known)[:1] if known else [])
        return list(dict.fromkeys(found))

    def name_of(self, person: str) -> str:
        """The name of the person with this id."""
        return self._stage.people.name(person)

    def require_narrator(self) -> None:
        """Refuse unless the person is a Narrador."""
        if not self.is_narrator:
            raise Refusal(phrase("only-narrator" if self.narrators else "no-narrator-yet"))

    async def attachment(self, limit: int) -> File | None:
        """The file sent with the command. One over `limit` bytes is refused."""
        attached = self._said and self._said.attachment
        if not attached or not attached.ref:
            return None
        try:
            return File(attached.name, await self._stage.work.visit.download(attached, limit), attached.mime)
        except TooLarge:
            raise Refusal(phrase("file-too-large", megabytes=round(limit / 2**20, 2))) from None
        except Rejected:
            raise Refusal(phrase("file-unavailable")) from None

    # State

    def state(self, kind: type[R], key: str = "") -> R:
        """The table's record of this kind and key, or a new one with its defaults."""
        return self._records.get(kind, key)

    def find(self, kind: type[R], key: str = "") -> R | None:
        """Like `state`, but None if there is none."""
        return self._records.find(kind, key)

    def states(self, kind: type[R]) -> dict[str, R]:
        """Every record of this kind, by key. It parses them all."""
        return self._records.every(kind)

    def keys(self, kind: type[Record]) -> list[str]:
        """The keys of every record of this kind, sorted. It parses none."""
        return self._records.keys(kind)

    def put(self, record: Record, key: str = "") -> None:
        """Store a record that you built, in place of any with this key."""
        self._records.put(record, key)

    def delete(self, kind: type[Record], key: str = "") -> None:
        """Remove a record, if it exists."""
        self._records.delete(kind, key)

    def changes(self, kind: type[R]) -> dict[str, tuple[R | None, R | None]]:
        """The records of this kind that the command has changed so far: by key, before and now."""
        return self._records.changed(kind)

    def scratch(self, kind: type[T]) -> T:
        """One `kind()` that lasts for this run, shared by the handler and its hooks, and never stored."""
        if kind not in self._scratch:
            self._scratch[kind] = kind()
        return self._scratch[kind]  # type: ignore[no-any-return]

    def new_id(self) -> str:
        """A fresh key."""
        return keys.new_id()

    def option(self, option: Option) -> str:
        """This table's value for an option, in its Spanish spelling."""
        rules = self._records.find(Rules)
        value = rules.options.get(option.name, "") if rules else ""
        return value if value in option.values else next(iter(option.values))

    def limit(self, limit: Limit) -> int:
        """The operator's value for a limit."""
        return self._stage.work.engine.limit(limit)

    # Speaking

    def say(self, text: Text, *, to: Audience | None = None, file: File | None = None) -> None:
        """Add a line to the result, which the journal keeps. It goes to `to`, or else to `audience`."""
        self._output.sayings.append(Saying(text, to or (self.audience if self._output.elsewhere else "result"), file))

    def reply(self, text: Text, *, private: bool = False, file: File | None = None) -> None:
        """Answer only where the command was given or, with `private`, in that person's private chat."""
        self._output.sayings.append(Saying(text, "asker" if private and not self.private else "here", file))

    def chapter(self, title: Text, level: int = 1) -> None:
        """Like `say`, and the chronicle starts a part (level 1) or a section (level 2) here."""
        self._output.chapter = level
        self._output.sayings.insert(0, Saying(title, "result"))

    def plain(self, text: Text) -> str:
        """Text as a plain string in the table's language, secrets hidden."""
        return plain(self._stage.renderer().render(text))

    def offer(self, name: str, choices: Sequence[Choice], *, each: bool = False) -> None:
        """Put buttons under the reply. Those offered earlier under this name in this channel go stale.

        The first press uses them all up; with `each`, every person may press each once. No choices withdraws them.
        """
        key = self._companion_key(name)
        if not choices:
            self.delete(Offer, key)
            return
        stored = [StoredChoice.model_validate(choice, from_attributes=True) for choice in choices]
        offer = Offer(nonce=keys.new_id()[:8], channel=self.channel, choices=stored, each=each)
        self.put(offer, key)
        self._output.buttons[self.audience] = Buttons(key + offer.nonce, choices)

    def board(self, name: str, text: Text, *, anew: bool = False) -> None:
        """Show a message in the channel that later calls with this name edit in place. `anew` starts another.

        A command whose audience is not the channel leaves it as it was.
        """
        if not self.audience.channel:
            return
        key = self._companion_key(name)
        board = None if anew else self.find(Board, key)
        message = board.message if board else keys.new_id()
        self.put(Board(message=message, channel=self.channel, spans=self._stage.renderer().render(text)), key)

    # Acting

    def emit(self, event: Event) -> None:
        """Let every plugin hear an event now, and keep it in the journal."""
        fields = vars(event)  # pydantic's own assignment is much slower
        fields["id"] = keys.new_id()
        fields["channel"] = event.channel or self._stage.channel
        fields["audience"] = event.audience or self.audience
        self._output.events.append(event)
        self._call("senescal_event", {"ctx": self, "event": event})

    @contextmanager
    def in_channel(self, channel: str) -> Iterator[None]:
        """Inside this block, lines, buttons, boards, timers and events are another channel's."""
        stage, output = self._stage, self._output
        outer = stage.channel, output.audience, output.elsewhere
        if channel != stage.channel:
            output.audience = Audience(channel=channel) if self.audience.channel else self.audience
            stage.channel, output.elsewhere = channel, True
        try:
            yield
        finally:
            stage.channel, output.audience, output.elsewhere = outer

    def call_hook(self, hook: Callable[..., object], **arguments: object) -> None:
        """Call a hook that a plugin declared with `@hookspec`, passing `ctx` too."""
        self._call(hook.__name__, {"ctx": self, **arguments})

    def forbid(self, reason: Text) -> None:
        """Refuse by a rule of the game, unless a Narrador ended the command with `forzar`: then it returns."""
        if not self._arguments.forced:
            raise Refusal([reason, " ", phrase("may-force")] if self.is_narrator else reason)
        self._output.overruled = True

    def set_timer(self, name: str, seconds: float | None, command: str = "") -> None:
        """Run `command` as this person after so long, replacing the channel's timer of that name. None cancels."""
        key = self._companion_key(name)
        if seconds is None:
            self.delete(Timer, key)
            return
        where: dict[str, Any] = {"network": self._stage.network, "channel": self.channel, "audience": self.audience}
        self.put(Timer(due=self.now + seconds, command=command, person=self.person.id, **where), key)

    async def run(self, line: str) -> None:
        """Run another command, such as `/tirar 5`, as part of this one."""
        typed = read_head(line if line.lstrip()[:1] in ("/", "!") else f"/{line.lstrip()}", commands_at(self._stage))
        if not (typed and typed.command) or typed.command.hidden:
            raise unknown(self._stage, typed.name if typed else line, typed.near if typed else None)
        await invoke(self, typed.command, typed.rest)

    def _call(self, hook: str, arguments: dict[str, object]) -> Any:
        return self._stage.work.engine.host.caller(hook, *self._stage.table.plugins_off)(arguments)

    def _companion_key(self, name: str) -> str:
        return keys.lasting_id(self.channel, name)
