"""Gather what a handler said into messages, and word each for its audience."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias, cast

from senescal._engine.run import Buttons, Run, Saying
from senescal._engine.scope import Scope
from senescal._model.events import Audience
from senescal._model.prompts import Offer
from senescal._protocol.posts import File
from senescal._slicing import give_way
from senescal._text.layout import with_working_last
from senescal._text.render import Renderer
from senescal._text.spans import Span
from senescal._text.text import Speech, Text, italic, join, phrase, spoilers

Target: TypeAlias = Audience | Literal["here", "asker"]


@dataclass
class Message:
    """What one command says to one audience."""

    to: Target
    lines: list[Saying] = field(default_factory=list)
    file: File | None = None
    buttons: Buttons | None = None
    spans: list[Span] = field(default_factory=list)
    call: list[Span] = field(default_factory=list)
    """What follows the result, for whoever must answer it."""

    @property
    def is_speech(self) -> bool:
        return bool(self.lines) and isinstance(self.lines[0].text, Speech)


def gather(run: Run, *, acted: bool) -> list[Message]:
    """One message for each audience, and one more for each file, each speech and each further set of buttons."""
    here: Target = "asker" if run.output.kept_secret and not run.scope.private else "here"
    aliases: dict[object, Target] = {"result": run.audience, "either": run.audience if acted else here, "here": here}
    items = [each for each in run.output.sayings if isinstance(each, Saying) or _is_live(run, each)]
    targets = [aliases.get(each.to, cast(Target, each.to)) for each in items if isinstance(each, Saying)]
    remaining, messages = iter(targets), list[Message]()
    for item in items if targets else ():
        if isinstance(item, Saying):
            messages.append(Message(next(remaining), [item], item.file))
        else:
            messages.append(Message(item.audience if item.audience in targets else targets[0], buttons=item))
    messages = _merged(messages)
    if run.scope.attempt.dice._rolled:  # With no dice to go ahead of, an outcome reads best after its cause.
        for message in messages:
            message.lines.sort(key=lambda line: line.place != "first")
    results = [each for each in messages if each.to == run.audience and each.lines and not each.file]
    if results and run.arguments.comment:
        results[0].lines.insert(1, Saying(italic(["«", spoilers(run.arguments.comment), "»"]), "result"))
    if results and run.output.overruled:
        results[-1].lines.append(Saying(italic(phrase("forced")), "result"))
    return messages


def _is_live(run: Run, buttons: Buttons) -> bool:
    offer = run.scope.records.find(Offer, buttons.key)
    return bool(offer and offer.nonce == buttons.nonce)


def _merged(pieces: list[Message]) -> list[Message]:
    """Lines go with the next buttons for their audience, or else with the last."""
    with_text = {each.to for each in pieces if each.lines and not each.file}
    messages: list[Message] = []
    last_buttons = {each.to: number for number, each in enumerate(pieces) if each.buttons}
    for number, piece in enumerate(pieces):
        give_way()
        own = [each for each in messages if each.to == piece.to and not (each.file and piece.to in with_text)]
        own = [each for each in own if not each.is_speech]
        more_buttons = last_buttons.get(piece.to, -1) >= number
        if piece.file or piece.is_speech or not own:
            messages.append(piece)
        elif piece.buttons and not own[-1].buttons:
            own[-1].buttons = piece.buttons
        elif piece.buttons or (own[-1].buttons and own[-1].lines and more_buttons):
            messages.append(piece)
        else:
            next((each for each in own if not each.lines), own[-1]).lines += piece.lines
    return messages


def word(scope: Scope, messages: list[Message]) -> list[Span]:
    """Fill in each message's spans, and return the whole of those in which something was hidden."""
    unabridged: list[Text] = []
    for message in messages:
        to = message.to
        if isinstance(to, Audience):
            trusted = not to.channel and all(scope.people.ids(p)[0] in scope.table.narrators for p in to.people)
        else:
            trusted = scope.is_narrator and (scope.private or to == "asker")
        renderer = scope.renderer(secrets=trusted)
        text = join("\n", [each.text for each in message.lines if each.place != "last"])
        message.spans = _laid_out(renderer, text)
        if renderer.met_secret and not trusted and isinstance(to, Audience):
            unabridged.append(_laid_out(scope.renderer(secrets=True), text))
        call = join("\n", [each.text for each in message.lines if each.place == "last"])
        message.call = renderer.render(call if message.lines else phrase("choose"))
    return scope.renderer().render(join("\n", unabridged))


def _laid_out(renderer: Renderer, text: Text) -> list[Span]:
    return with_working_last(renderer.render(text), renderer.render(phrase("working-title")))
