"""Run the command of a button that was pressed, or chosen by its number or its label."""

from dataclasses import dataclass

from senescal._engine.commands.execution import Failure, carry_out, report, within_allowance
from senescal._engine.commands.lines import Typed, read_head
from senescal._engine.rooms import mail
from senescal._engine.run import Run
from senescal._engine.scope import Scope
from senescal._model.events import Refusal
from senescal._model.letters import BY_BUTTON, MAP_SECONDS, NONCE_LENGTH, RECEIPTS, Shown, shown_id
from senescal._model.prompts import Offer, Question, StoredChoice
from senescal._protocol.arrivals import Pressed, Said
from senescal._protocol.posts import Button
from senescal._store import keys
from senescal._text.spans import plain
from senescal._text.text import Text, first_key, phrase
from senescal._text.typed import fold


@dataclass
class Answer:
    key: str
    offer: Offer
    choice: StoredChoice


async def on_press(scope: Scope, pressed: Pressed, failure: Failure | None) -> None:
    attempt = scope.attempt
    toast: Text = ""
    shown = None if pressed.offer else await scope.shown(pressed.message_id)
    scope.thread = shown.thread if shown else pressed.thread
    if failure:
        await report(scope, failure)
    else:
        match _look_up(scope, shown.offer if shown else pressed.offer, pressed.emoji):
            case Answer() as answer:
                if within_allowance(attempt, pressed.sender.account or scope.room_id, pressed.at):
                    await choose(scope, answer)
            case reason:
                toast = reason
        attempt.outcome.refused, attempt.outcome.cause = bool(toast), first_key(toast)
    if pressed.receipt:
        spans = scope.renderer().render(toast)
        attempt.mail(scope.network, scope.room_id + RECEIPTS, kind="receipt", native=pressed.receipt, spans=spans)
    elif toast:
        await _explain_once(scope, pressed, toast)


async def _explain_once(scope: Scope, pressed: Pressed, reason: Text) -> None:
    """A reaction that was never one of the message's buttons is only a reaction."""
    shown = await scope.shown(pressed.message_id)
    if (
        not shown
        or scope.person.id in shown.told
        or not any(_same(each.emoji, pressed.emoji) for each in shown.buttons)
    ):
        return
    shown.told.append(scope.person.id)
    key = keys.shown(shown_id(scope.network, pressed.place.address, pressed.message_id))
    scope.attempt.transaction.put(key, shown.dump(), MAP_SECONDS)
    mail.notify(scope, mail.here(scope), ["⛔ ", scope.person.name, ": ", reason])


def _look_up(scope: Scope, token: str, emoji: str) -> Answer | Text:
    """The sender's choice, or why they cannot make it."""
    key, nonce = token[:-NONCE_LENGTH], token[-NONCE_LENGTH:]
    offer = scope.records.find(Offer, key) if key.isalnum() else None
    if not offer or offer.nonce != nonce:
        return phrase("button-stale")
    offer.follow_role(scope.table.narrators, scope.people)
    if not (choice := _their_choice(scope, offer, emoji)):
        return phrase("button-not-yours")
    return Answer(key, offer, choice) if _is_open(scope, offer, choice) else phrase("button-stale")


async def answer_in(scope: Scope, said: Said) -> Answer | Text:
    """What a bare number or label chooses, as a reply to its prompt or in private. Empty if it is neither."""
    wanted = fold(plain(said.spans)).rstrip(".")
    if said.reply_to and (shown := await scope.shown(said.reply_to)) and shown.buttons:
        token, buttons = shown.offer, shown.buttons
    elif said.place.private and (key := _latest(scope)) and not (offer := scope.records.get(Offer, key)).passed_over:
        token, buttons = key + offer.nonce, offer.buttons
    else:
        return ""
    if (question := scope.records.find(Question, token[:-NONCE_LENGTH])) and question.typed and wanted.isdecimal():
        return ""  # The number may be the very answer that is asked for.
    meant = [each for each in buttons if wanted and wanted in _spellings(each)]
    return _look_up(scope, token, meant[0].emoji) if len(meant) == 1 else ""


def _spellings(button: Button) -> set[str]:
    label = fold(button.label)
    return {
        str(button.number or ""),
        label,
        label.partition(" (")[0],
        fold(button.emoji),
        fold(f"{button.emoji} {label}"),
    }


def _latest(scope: Scope) -> str:
    """The key of the latest prompt that awaits the sender. A private chat's own come before a room's."""
    offers = {key: each for key, each in scope.records.every(Offer).items() if _awaits(scope, each)}
    here = {key: each for key, each in offers.items() if each.private or each.asker == scope.person.id}
    waiting = [(each.shown_at, key) for key, each in ((scope.private and here) or offers).items()]
    return max(waiting)[1] if waiting else ""


async def choose_by_number(scope: Scope, number: int) -> None:
    """Press that button of the latest prompt that awaits the sender."""
    # After a refusal that they have passed over, they may mean its buttons or earlier ones.
    if not (key := _latest(scope)) or (offer := scope.records.get(Offer, key)).passed_over:
        raise Refusal(phrase("nothing-to-choose"))
    if offer.private and not (offer.secret or (scope.place and scope.place.private)):
        raise Refusal(phrase("choose-in-private"))
    if not 1 <= number <= len(offer.buttons):
        raise Refusal(phrase("no-such-choice", count=len(offer.buttons)))
    answer = _look_up(scope, key + offer.nonce, offer.buttons[number - 1].emoji)
    if not isinstance(answer, Answer):
        raise Refusal(answer)
    await choose(scope, answer, typed=True)


async def choose(scope: Scope, answer: Answer, *, typed: bool = False) -> None:
    key, offer, choice = answer.key, answer.offer, answer.choice
    if typed and (question := scope.records.find(Question, key)):
        question.message = ""
    if offer.each:
        offer.presses.append(f"{scope.person.id} {choice.emoji}")
    else:
        scope.records.delete(Offer, key)
    if offer.mends and (shown := await Shown.read(scope.attempt.store, keys.shown(offer.mends))):
        shown.lines_run, shown.line_refused = [*shown.lines_run, BY_BUTTON], ""
        scope.attempt.transaction.put(keys.shown(offer.mends), shown.dump(), MAP_SECONDS)
    scope.channel = offer.channel
    run = Run(scope, source=offer.source)
    run.typed = offer.source == "person"
    run.output.publicly = not (offer.private or scope.is_narrator)
    if offer.secret:
        run.keep_secret()
    await carry_out(run, read_head(choice.command, scope.vocabulary(offer.source)) or Typed(choice.command, ""))


def _awaits(scope: Scope, offer: Offer) -> bool:
    """Buttons that anyone may press await only whoever asked for them."""
    asked = offer.asker in scope.people.ids(scope.person.id)
    theirs = [each for each in offer.choices if _is_theirs(scope, each) and (each.people is not None or asked)]
    return bool(offer.shown_at) and any(_is_open(scope, offer, each) for each in theirs)


def _is_open(scope: Scope, offer: Offer, choice: StoredChoice) -> bool:
    return f"{scope.person.id} {choice.emoji}" not in offer.presses and (
        scope.private or offer.channel == scope.channel
    )


def _their_choice(scope: Scope, offer: Offer, emoji: str) -> StoredChoice | None:
    same = (each for each in offer.choices if _same(each.emoji, emoji))
    return next((each for each in same if _is_theirs(scope, each)), None)


def _is_theirs(scope: Scope, choice: StoredChoice) -> bool:
    if choice.for_narrators:
        return scope.is_narrator
    return choice.people is None or not set(choice.people).isdisjoint(scope.people.ids(scope.person.id))


def _same(emoji: str, other: str) -> bool:
    return emoji.replace("\ufe0f", "") == other.replace("\ufe0f", "")
