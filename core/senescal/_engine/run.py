"""One run of one command: what it was given, and what it has asked to say before any of that is worded."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from senescal._engine.scope import Scope
from senescal._model.declarations import Source
from senescal._model.events import Audience, Event, Refusal
from senescal._model.letters import NONCE_LENGTH
from senescal._model.prompts import Choice, Offer, StoredChoice
from senescal._model.timers import Timer
from senescal._protocol.arrivals import Attachment, Said
from senescal._protocol.posts import File
from senescal._slicing import give_way
from senescal._store import keys
from senescal._text.spans import plain
from senescal._text.text import Text, phrase
from senescal._text.typed import fold


class Saying(NamedTuple):
    text: Text
    to: Audience | Literal["here", "asker", "result", "either"]
    """`either` is a handler's return value: a result if the command did something, and else only for `here`."""
    file: File | None = None
    place: Literal["first", "last"] | None = None
    only_rooms: bool = False
    """A private chat gets no copy of it."""


class Buttons(NamedTuple):
    key: str
    nonce: str
    choices: Sequence[Choice]
    audience: Audience


@dataclass
class Output:
    sayings: list[Saying | Buttons] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    jobs: list[Timer] = field(default_factory=list)
    """Those that answer the command's own audience."""
    audience: Audience | None = None
    elsewhere: bool = False
    """While true, what is said is for a channel that is not the command's own."""
    kept_secret: bool = False
    in_confidence: bool = False
    """A player gave it in private, so it is secret unless `publicly`."""
    publicly: bool = False
    chapter: int = 0
    overruled: bool = False
    undoes: str = ""
    permanent: bool = False
    """No undo takes it back."""


class ChoiceWanted(Refusal):
    """The command changes nothing. Its offer is stored with the refusal, and belongs to no undo step."""

    def __init__(self, text: Text, offer: Offer, buttons: Buttons) -> None:
        super().__init__(text)
        self.offer, self.buttons = offer, buttons


class FileWanted(Refusal):
    """The command changes nothing now, and runs again with its sender's next file."""


class Arguments(NamedTuple):
    text: str
    comment: str = ""
    forced: bool = False


class Opening(NamedTuple):
    """What came before a command's parameters, such as `/como Guardia atacar`, to write its line again."""

    line: str
    label: str
    """The same, without the hidden command that a button may have put in front."""


class Run:
    """The engine's side of a `Context`."""

    def __init__(
        self, scope: Scope, said: Said | None = None, source: Source = "person", files: Sequence[Attachment] = ()
    ) -> None:
        self.scope, self.said, self.files = scope, said, files
        """`said` holds only this command's text. `files` are all those of its post."""
        self.origin = self.source = source
        """Who wrote the outermost line, and who wrote the one that is running."""
        self.typed = bool(said)
        """A person wrote the line, so it may reach no hidden command."""
        self.arguments = Arguments("")
        self.opening: Opening | None = None
        self.called_as = ""
        self.only_shows = False
        self.of_the_game = False
        """It is a plugin's command, and not one of the table's own."""
        self.depth = 0
        self.output = Output()
        self.scratch: dict[type, Any] = {}
        self.ctx = scope.attempt.context_for(self)
        self.call("senescal_start")

    @property
    def audience(self) -> Audience:
        scope, output = self.scope, self.output
        if output.audience:
            return output.audience
        if output.in_confidence and not output.publicly:
            return self.confidants
        alone = scope.private and scope.is_narrator and not output.publicly
        return Audience(people=(scope.person.id,)) if alone else Audience(channel=scope.channel)

    @property
    def confidants(self) -> Audience:
        return Audience(narrators=True, people=(self.scope.person.id,))

    def call(self, hook: str | Callable[..., object], /, **arguments: object) -> Any:
        give_way()
        return self.scope.attempt.host.hooks.caller(hook, *self.scope.plugins_off)(**{"ctx": self.ctx} | arguments)

    def keep_secret(self) -> None:
        if not self.scope.person.id:
            raise Refusal(phrase("anonymous"))
        self.output.audience = self.confidants
        self.output.kept_secret = self.scope.attempt.request.secret = True

    def key(self, name: str) -> str:
        """The key of this channel's offer, board or timer of that name."""
        return keys.id_of(self.scope.channel, name)

    def new_offer(self, choices: Sequence[Choice], source: Source) -> Offer:
        return Offer(
            nonce=keys.new_id()[:NONCE_LENGTH],
            channel=self.scope.channel,
            choices=[StoredChoice.of(each, plain(self.scope.renderer().render(each.label))) for each in choices],
            source=source,
            secret=self.output.kept_secret,
            asker=self.scope.person.id,
            private=not self.audience.channel or (self.scope.private and not self.output.publicly),
            shown_at=(self.scope.attempt.now, len(self.output.sayings)),
        )

    def refusal_with(self, question: Text, choices: Sequence[Choice], source: Source) -> Refusal:
        """With buttons, which make the person's earlier ones of this kind stale."""
        if not (choices and self.scope.person.id):
            return Refusal(question)
        offer = self.new_offer(choices, source)
        return ChoiceWanted(question, offer, Buttons(self.choice_key, offer.nonce, choices, self.audience))

    @property
    def choice_key(self) -> str:
        return self.key(f"core.choose {self.scope.person.id}")

    def people_meant(self, name: str) -> list[str]:
        """By a mention, a handle or a character. These beat a display name, which anyone can take.

        An empty id stands for a character's name that no one player has.
        """
        people, spans = self.scope.people, self.said.spans if self.said else []
        mentions = [span.mention for span in spans if span.mention and fold(span.text) == fold(name)]
        found = [each for mention in mentions if (each := people.mentioned(self.scope.network, mention))]
        if name and not found:
            if name[0] == "@":
                return people.called(name)
            known = self.call("senescal_find_person", name=name)
            found = people.ids(known)[:1] if isinstance(known, str) else []
        return list(dict.fromkeys(found))
