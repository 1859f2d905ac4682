"""Group what a handler said into messages, and word each one for its audience."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias, cast

from senescal._engine.command_line import comment_text
from senescal._engine.context import Context
from senescal._engine.output import Buttons, Saying
from senescal._engine.scope import Scope
from senescal._model.buttons import Offer
from senescal._model.events import Audience
from senescal._protocol.posts import File
from senescal._slicing import give_way
from senescal._words.spans import Span
from senescal._words.text import Text, italic, join, phrase

Target: TypeAlias = Audience | Literal["here", "asker"]


@dataclass
class Message:
    """What one command says to one audience."""

    to: Target
    lines: list[Text] = field(default_factory=list)
    file: File | None = None
    buttons: Buttons | None = None
    spans: list[Span] = field(default_factory=list)


def gather(ctx: Context, *, acted: bool) -> list[Message]:
    """One message for each audience, and one more for each file and for each further set of buttons."""
    here: Target = "asker" if ctx._output.kept_secret and not ctx.private else "here"
    aliases: dict[object, Target] = {"result": ctx.audience, "either": ctx.audience if acted else here, "here": here}
    items = [each for each in ctx._output.sayings if isinstance(each, Saying) or _is_live(ctx, each)]
    targets = [aliases.get(each.to, cast(Target, each.to)) for each in items if isinstance(each, Saying)]
    remaining, messages = iter(targets), list[Message]()
    for item in items if targets else ():
        if isinstance(item, Saying):
            to = next(remaining)
            messages.append(Message(to, [item.text], item.file))
        else:
            messages.append(Message(item.audience if item.audience in targets else targets[0], buttons=item))
    messages = _merged(messages)
    results = [each for each in messages if each.to == ctx.audience and each.lines and not each.file]
    if results and ctx.comment:
        results[0].lines.insert(0, italic(["«", comment_text(ctx.comment), "»"]))
    if results and ctx._output.overruled:
        results[-1].lines.append(italic(phrase("forced")))
    return messages


def _is_live(ctx: Context, buttons: Buttons) -> bool:
    offer = ctx.find(Offer, buttons.key)
    return bool(offer and offer.nonce == buttons.nonce)


def _merged(pieces: list[Message]) -> list[Message]:
    """Lines go with the next buttons for their audience, or else with the last. A file keeps its own message."""
    with_text = {each.to for each in pieces if each.lines and not each.file}
    messages: list[Message] = []
    last_buttons = {each.to: number for number, each in enumerate(pieces) if each.buttons}
    for number, piece in enumerate(pieces):
        give_way()
        own = [each for each in messages if each.to == piece.to and not (each.file and piece.to in with_text)]
        more_buttons = last_buttons.get(piece.to, -1) >= number
        if piece.file or not own:
            messages.append(piece)
        elif piece.buttons and not own[-1].buttons:
            own[-1].buttons = piece.buttons
        elif piece.buttons or (own[-1].buttons and own[-1].lines and more_buttons):
            messages.append(piece)
        else:
            next((each for each in own if not each.lines), own[-1]).lines += piece.lines
    return messages


def word(scope: Scope, messages: list[Message]) -> list[Span]:
    """Fill in each message's spans, and return the full working if any of it was hidden."""
    working: list[Text] = []
    for message in messages:
        choices = message.buttons.choices if message.buttons else ()
        labels = join(" · ", [[each.emoji, " ", each.label] for each in choices])
        text, to = join("\n", message.lines) or labels, message.to
        if isinstance(to, Audience):
            trusted = not to.channel and all(scope.people.ids(p)[0] in scope.table.narrators for p in to.people)
        else:
            trusted = scope.is_narrator and (scope.private or to == "asker")
        renderer = scope.renderer(secrets=trusted)
        message.spans = renderer.render(text)
        if renderer.met_secret and not trusted and isinstance(to, Audience):
            working.append(text)
    return scope.renderer(secrets=True).render(join("\n", working)) if working else []
