"""All that a command or a hook can see and do."""

import json
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, Concatenate, Literal, NoReturn, TypeVar, cast

from structlog.typing import FilteringBoundLogger

from senescal._engine.commands.interpretation import unknown_command
from senescal._engine.commands.invocation import call_with_text, invoke
from senescal._engine.commands.lines import Typed, read_head, with_slash
from senescal._engine.dice import Dice
from senescal._engine.prompts.files import file_for
from senescal._engine.prompts.questions import key_for
from senescal._engine.reader import Result, read_results
from senescal._engine.rooms.keypads import buttons_of
from senescal._engine.run import Buttons, FileWanted, Run, Saying
from senescal._engine.scope import Scope
from senescal._engine.timers.jobs import Job, P, job_timer
from senescal._engine.timers.timers import command_timer
from senescal._grammar.parameters import Omitted
from senescal._model.declarations import Limit, Option, S, Source
from senescal._model.events import Audience, Event, Refusal
from senescal._model.prompts import Board, Choice, Narrators, Offer, Question
from senescal._model.records import Prepared, R, Record
from senescal._model.tables import Person, Rules
from senescal._model.timers import Timer, next_time
from senescal._protocol.errors import Rejected, TooLarge
from senescal._protocol.posts import File
from senescal._store import keys
from senescal._text.spans import plain
from senescal._text.speech import with_spoilers_marked
from senescal._text.text import Text, heading, phrase

T = TypeVar("T")


class Context:
    """One run of one command. It may be run again, so every effect goes through here."""

    def __init__(self, run: Run) -> None:
        self._run, self._scope, self._output = run, run.scope, run.output
        self._attempt, self._table, self._records = run.scope.attempt, run.scope.table, run.scope.records
        self._host, self._said = run.scope.attempt.host, run.said

    # What was asked, by whom and where

    @property
    def text(self) -> str:
        """What followed the command's name, less the comment and `forzar`."""
        return self._run.arguments.text

    @property
    def comment(self) -> str:
        """What followed `#`, with spoilers as `||this||`. The result shows it without your help."""
        return self._run.arguments.comment

    @property
    def forced(self) -> bool:
        """Whether a Narrador ended the command with `forzar`."""
        return self._run.arguments.forced

    @property
    def person(self) -> Person:
        """Who gave the command."""
        return self._scope.person

    @property
    def is_narrator(self) -> bool:
        """Whether they are a Narrador."""
        return self._scope.is_narrator

    @property
    def narrators(self) -> tuple[str, ...]:
        """The ids of the Narradores."""
        return Narrators(self._table.narrators)

    @property
    def private(self) -> bool:
        """Whether the command came in a private chat."""
        return self._scope.private

    @property
    def channel(self) -> str:
        """The id of the channel it acts in. Setting it has an effect only in a private chat."""
        return self._scope.channel

    @channel.setter
    def channel(self, channel: str) -> None:
        if self.private and channel in self._table.channels:
            self._scope.channel = channel

    @property
    def channels(self) -> dict[str, str]:
        """The name of each of the table's channels, by id."""
        return {key: name or self.plain(phrase("main-channel")) for key, name in self._table.channels.items()}

    @property
    def audience(self) -> Audience:
        """Who sees the result: the channel or, in private, the sender and a player's Narradores. It can be set."""
        return self._run.audience

    @audience.setter
    def audience(self, audience: Audience) -> None:
        self._output.audience = audience

    @property
    def language(self) -> str:
        """`es` or `en`."""
        return self._scope.language

    @property
    def now(self) -> float:
        """The time, in Unix seconds."""
        return self._attempt.now

    @property
    def dice(self) -> Dice:
        """The only source of chance."""
        return self._attempt.dice

    def is_me(self, person: str) -> bool:
        """Whether a stored id is this person's. Ids change when accounts are joined, so do not use `==`."""
        return bool(person) and (person == self.person.id or person in self._scope.people.ids(self.person.id))

    def find_person(self, name: str) -> Person | None:
        """The one person whom this name or mention stands for; with no name, the one that the message replies to."""
        scope, said = self._scope, self._said
        if not name and said and said.reply_sender and said.reply_sender.account:
            scope.people.enrol(scope.network, said.reply_sender)
            found = [scope.people.mentioned(scope.network, said.reply_sender.account)]
        else:
            found = self._run.people_meant(name) or scope.people.called(name)
        return Person(found[0], scope.people.name(found[0])) if len(found) == 1 and found[0] else None

    def name_of(self, person: str) -> str:
        """The name of the person with this id."""
        return self._scope.people.name(person)

    def require_narrator(self) -> None:
        """Refuse unless the person is a Narrador."""
        self._scope.require_narrator()

    @property
    def shows_pictures(self) -> bool:
        """Whether the chat that the command came from can show one. The terminal cannot."""
        return self._attempt.request.adapter.shows_pictures

    @property
    def is_caption(self) -> bool:
        """Whether the command came with a file of its own."""
        return bool(self._said and self._said.attachment and self._said.attachment.ref)

    def ask_for_file(self, question: Text) -> NoReturn:
        """Stop and change nothing, like a refusal. The command runs again with the person's next file in this room."""
        if not (self._said and self.person.id):
            raise Refusal(phrase("file-as-caption"))
        raise FileWanted(question)

    def ask_to_choose(self, question: Text, choices: Sequence[Choice], *, built_in: bool = False) -> NoReturn:
        """Refuse, with buttons under the refusal. They make the person's earlier ones of this kind stale."""
        raise self._run.refusal_with(question, choices, _source(built_in))

    def ask_for(self, parameter: str) -> NoReturn:
        """Refuse as if this parameter had no default: with a button for each of its likely values."""
        raise Omitted(parameter)

    async def attachment(self, limit: int) -> File | None:
        """The command's own file, the one it replies to, or its sender's latest. One over `limit` bytes is refused."""
        attached = self._said and await file_for(self._scope, self._said)
        if not attached:
            return None
        self._attempt.request.took_file = True
        try:
            return File(attached.name, await self._attempt.request.download(attached, limit), attached.mime)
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

    def prepare(self, thing: Prepared, key: str) -> None:
        """Like `put`. It starts hidden unless a room sees this command's result."""
        thing.hidden = not self.audience.channel
        self.put(thing, key)

    def knows(self, thing: Prepared) -> bool:
        """Whether it may be listed or suggested in this chat."""
        return not thing.hidden or (self.is_narrator and self.private)

    def delete(self, kind: type[Record], key: str = "") -> None:
        """Remove a record, if it exists, and those that belong to it."""
        for each in (kind, *self._host.belonging_to(kind)):
            self._records.delete(each, key)

    def copy_belongings(self, kind: type[Record], key: str, to: str) -> None:
        """Give the record with the key `to` a copy of each record that belongs to the one with `key`."""
        for each in self._host.belonging_to(kind):
            if each.copied and (record := self.find(each, key)):
                self.put(record.model_copy(deep=True), to)

    def changes(self, kind: type[R]) -> dict[str, tuple[R | None, R | None]]:
        """The records of this kind that the command has changed so far: by key, before and now."""
        return self._records.changed(kind)

    def journal(self, *types: str, most: int | None = None) -> AsyncIterator[Result]:
        """The results that this chat may see, newest first, without those that were undone.

        With `types`, only those that hold such an event or open a chapter. It looks through `most` results, or all.
        """
        marks = ['"chapter":', *(f'"type":{json.dumps(each, ensure_ascii=False)}' for each in types)] if types else [""]
        return read_results(
            self._scope, newest_first=True, most=most, may_matter=lambda stored: any(each in stored for each in marks)
        )

    def scratch(self, kind: type[T]) -> T:
        """One `kind()` that lasts for this run, shared by the handler and its hooks, and never stored."""
        if kind not in self._run.scratch:
            self._run.scratch[kind] = kind()
        return self._run.scratch[kind]  # type: ignore[no-any-return]

    def new_id(self) -> str:
        """A fresh key."""
        return keys.new_id()

    def option(self, option: Option) -> str:
        """This table's value for an option, in its Spanish spelling."""
        rules = self._records.find(Rules)
        value = rules.options.get(self._host.option_key(option), "") if rules else ""
        return value if value in option.values else next(iter(option.values))

    def limit(self, limit: Limit) -> int:
        """The operator's value for a limit."""
        return self._attempt.limit(limit)

    def settings(self, kind: type[S]) -> S:
        """The operator's settings for a plugin."""
        return self._host.settings_of(kind)

    @property
    def log(self) -> FilteringBoundLogger:
        """The operator's log. Each line carries the plugin, the table and the command. A rerun logs again."""
        return self._scope.log_for(sys._getframe(1).f_globals.get("__name__", ""))

    # Speaking

    def say(
        self,
        text: Text,
        *,
        to: Audience | None = None,
        file: File | None = None,
        place: Literal["first", "last"] | None = None,
    ) -> None:
        """Add a line to the result, which the journal keeps. It goes to `to`, or else to `audience`.

        Say an outcome with `place="first"`, to go ahead of the dice, and a call to whoever is next with `"last"`.
        """
        target: Audience | Literal["result"] = to or (self.audience if self._output.elsewhere else "result")
        self._output.sayings.append(Saying(text, target, file, place))

    def reply(self, text: Text, *, private: bool = False, file: File | None = None) -> None:
        """Answer only where the command was given or, with `private`, in that person's private chat."""
        self._output.sayings.append(Saying(text, "asker" if private and not self.private else "here", file))

    def chapter(self, title: Text, level: int = 1) -> None:
        """Like `say`, and the chronicle starts a part (level 1) or a section (level 2) here."""
        self._output.chapter = level
        self._output.sayings.insert(0, Saying(heading(title), "result", place="first"))

    def covered(self, text: str) -> str:
        """The end of what was typed, with each spoiler that it had as `||this||`. `spoilers` shows it again."""
        return with_spoilers_marked(self._said.spans if self._said else [], text)

    def plain(self, text: Text) -> str:
        """Text as a plain string in the table's language, secrets hidden."""
        return plain(self._scope.renderer().render(text))

    def offer(self, name: str, choices: Sequence[Choice], *, each: bool = False, built_in: bool = False) -> None:
        """Put buttons under the reply. Those offered earlier under this name in this channel go stale.

        The first press uses them all up; with `each`, every person may press each once. No choices withdraws them.
        """
        key = self._run.key(name)
        if not choices:
            self.delete(Offer, key)
            return
        self.put(offer := self._run.new_offer(choices, _source(built_in)), key)
        offer.each = each
        self._output.sayings.append(Buttons(key, offer.nonce, choices, self.audience))

    def withdraw(self, is_over: Callable[[str], bool], *, everywhere: bool = False, built_in: bool = False) -> None:
        """Make stale the buttons of this channel, or of all, whose command line `is_over`."""
        for key, offer in self.states(Offer).items():
            if (everywhere or offer.channel == self.channel) and not (built_in and offer.source == "operator"):
                # The others keep their places, since those are the numbers that choose them.
                over = [each for each in offer.choices if is_over(each.command)]
                for choice in over:
                    choice.people, choice.for_narrators = [], False
                if over and all(each.people == [] for each in offer.choices):
                    self.delete(Offer, key)

    def board(self, name: str, text: Text, *, anew: bool = False, pinned: bool = False) -> None:
        """Show a message in the channel that later calls with this name edit in place. `anew` starts another.

        It is `pinned` where the bot may pin. A command whose audience is not the channel leaves it as it was.
        """
        if not self.audience.channel:
            return
        key = self._run.key(name)
        board = None if anew else self.find(Board, key)
        message = board.message if board else keys.new_id()
        spans = self._scope.renderer().render(text)
        self.put(Board(message=message, channel=self.channel, spans=spans, pinned=pinned), key)

    def ask(
        self,
        name: str,
        text: Text,
        choices: Sequence[Choice] = (),
        *,
        typed: str = "",
        memo: str = "",
        built_in: bool = False,
    ) -> None:
        """Ask the sender in private. They press a choice or type its label; any other message runs `typed` with it.

        After a press, the next call with this name edits the message. With no choices and no `typed`, it only tells.
        """
        if not self.person.id:
            raise Refusal(phrase("anonymous"))
        key = key_for(self._scope, name)
        earlier = self.find(Question, key)
        just_answered = key in self.changes(Offer)
        question = Question(person=self.person.id, at=self.now, typed=typed, memo=memo)
        question.message = (earlier.message if earlier and just_answered else "") or keys.new_id()
        question.spans = self._scope.renderer(secrets=self.is_narrator).render(text)
        question.buttons = buttons_of(self._scope, choices)
        self.put(question, key)
        if choices or typed:
            self.put(offer := self._run.new_offer(choices, _source(built_in)), key)
            offer.private, offer.secret = True, False
        else:
            self.delete(Offer, key)

    def memo(self, name: str) -> str:
        """The `memo` of the sender's latest question of this name, or an empty string."""
        question = self.find(Question, key_for(self._scope, name))
        return question.memo if question else ""

    def keep_secret(self) -> None:
        """Show the result only to the sender and the Narradores, and give replies and refusals in private.

        Presses of the buttons that the command offers are kept secret too.
        """
        self._run.keep_secret()

    def make_public(self) -> None:
        """Show the channel what a player does in private, as for a move in a fight. `/secreta` still hides it."""
        self._output.publicly |= self._output.in_confidence

    @contextmanager
    def in_public(self) -> Iterator[None]:
        """Inside this block, a command that is kept secret speaks to its channel. Others go on as they were."""
        is_secret = self._output.kept_secret or self._output.in_confidence
        with self.speaking_to(Audience(channel=self.channel)) if is_secret else nullcontext():
            yield

    @contextmanager
    def speaking_to(self, audience: Audience) -> Iterator[None]:
        """Inside this block, lines and buttons are for another audience than the result's."""
        output = self._output
        outer = output.audience, output.elsewhere, output.kept_secret, output.publicly
        output.audience, output.elsewhere, output.kept_secret = audience, True, False
        output.publicly = bool(audience.channel)
        try:
            yield
        finally:
            output.audience, output.elsewhere, output.kept_secret, output.publicly = outer

    # Acting

    def emit(self, event: Event) -> None:
        """Let every plugin hear an event now, and keep it in the journal."""
        filled = {
            "id": keys.new_id(),
            "channel": event.channel or self.channel,
            "audience": event.audience or self.audience,
        }
        for name, value in filled.items():
            object.__setattr__(event, name, value)  # a plugin's event may be frozen
        self._output.events.append(event)
        self._run.call("senescal_event", event=event)

    @contextmanager
    def in_channel(self, channel: str) -> Iterator[None]:
        """Inside this block, lines, buttons, boards, timers and events are another channel's."""
        scope, output = self._scope, self._output
        outer = scope.channel, output.audience, output.elsewhere
        if channel != scope.channel:
            output.audience = Audience(channel=channel) if self.audience.channel else self.audience
            scope.channel, output.elsewhere = channel, True
        try:
            yield
        finally:
            scope.channel, output.audience, output.elsewhere = outer

    def call_hook(self, hook: Callable[..., object] | str, **arguments: object) -> Any:
        """Call a `@hookspec` with `ctx` too. Returns the answers that are not None, or with `firstresult` the first."""
        return self._run.call(hook, **arguments)

    def forbid(self, reason: Text) -> None:
        """Refuse by a rule of the game, unless a Narrador ended the command with `forzar`: then it returns."""
        if not self._run.arguments.forced:
            raise Refusal([reason, " ", phrase("may-force")] if self.is_narrator else reason)
        self._output.overruled = True

    def set_timer(self, name: str, seconds: float | None, command: str = "", *, built_in: bool = False) -> None:
        """Run `command` as this person after so long, replacing the channel's timer of that name. None cancels."""
        key = self._run.key(name)
        if seconds is None:
            self.delete(Timer, key)
            return
        self.put(command_timer(self._scope, self.audience, _source(built_in), command, self.now + seconds), key)

    def repeat(self, name: str, when: str, command: str) -> None:
        """Like `set_timer`, at each time that `when` names: a crontab's five fields, in the table's time zone."""
        due = next_time(when, self.now, self._scope.time_zone)
        timer = command_timer(self._scope, self.audience, "operator", command, due)
        timer.repeat = when
        self.put(timer, self._run.key(name))

    def start(
        self, job: Callable[Concatenate[Job, P], Awaitable[Text | None]], /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Run a `@job` once this command is committed. Its arguments are stored, so they must be what JSON holds."""
        key = keys.new_id()
        self.put(timer := job_timer(self._scope, self.audience, "operator", job, *args, **kwargs), key)
        if not self._output.elsewhere:
            self._output.jobs.append(timer)
        self._attempt.request.jobs.append(f"{self._scope.table_id}:{key}")

    def plugin_for(self, line: str) -> str | None:
        """The name of the plugin whose command this line would run if someone typed it, or None."""
        typed = read_head(with_slash(line), self._scope.vocabulary())
        if not (typed and typed.command) or typed.command.hidden:
            return None
        plugin = self._host.plugin_of(typed.command.handler.__module__)
        return plugin.name if plugin else None

    def is_running(self, line: str) -> bool:
        """Whether this line's command is the one being run, or one that it has run."""
        typed = read_head(with_slash(line), self._scope.vocabulary())
        return bool(typed and typed.command in self._attempt.request.invoked)

    async def run(self, line: str, *, typed: bool = False) -> None:
        """Run another command, such as `/tirar 5`, as part of this one.

        With `typed`, it means what it would from a person, and neither it nor what it runs can be a hidden command.
        """
        run = self._run
        outer = run.source, run.typed
        if typed:
            run.source, run.typed = "person", True
        try:
            found = read_head(with_slash(line), self._scope.vocabulary(run.source)) or Typed(line.strip(), "")
            if not found.command or (found.command.hidden and run.typed):
                raise unknown_command(run, found)
            await invoke(run, found)
        finally:
            run.source, run.typed = outer

    def read(self, text: str, function: Callable[..., T]) -> T:
        """Call `function` with `ctx` and the parameters that it declares, read from `text` as a command's would be."""
        return cast("T", call_with_text(self._run, function, text))


def run_of(ctx: Context) -> Run:
    """For the table's own commands, which may use the engine."""
    return ctx._run


def scope_of(ctx: Context) -> Scope:
    return ctx._run.scope


def _source(built_in: bool) -> Source:
    return "built_in" if built_in else "operator"
