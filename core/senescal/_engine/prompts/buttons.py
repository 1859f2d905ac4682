"""Run the command of a button that was pressed, or chosen by its number with `/1`."""

from senescal._engine.commands.execution import Failure, carry_out, report, within_allowance
from senescal._engine.commands.lines import Typed, read_head
from senescal._engine.run import Run
from senescal._engine.scope import Scope
from senescal._model.events import Refusal
from senescal._model.letters import BY_BUTTON, MAP_SECONDS, NONCE_LENGTH, RECEIPTS, Shown
from senescal._model.prompts import Offer, Question, StoredChoice
from senescal._protocol.arrivals import Pressed
from senescal._store import keys
from senescal._text.text import Text, first_key, phrase


async def on_press(scope: Scope, pressed: Pressed, failure: Failure | None) -> None:
    attempt = scope.attempt
    toast: Text = ""
    shown = None if pressed.offer else await scope.shown(pressed.message_id)
    scope.thread = shown.thread if shown else pressed.thread
    if failure:
        await report(scope, failure)
    else:
        toast = await _press(scope, pressed, shown.offer if shown else pressed.offer)
        attempt.outcome.refused, attempt.outcome.cause = bool(toast), first_key(toast)
    if pressed.receipt:
        spans = scope.renderer().render(toast)
        attempt.mail(scope.network, scope.room_id + RECEIPTS, kind="receipt", native=pressed.receipt, spans=spans)


async def _press(scope: Scope, pressed: Pressed, token: str) -> Text:
    """Run the button's command, or return why not."""
    key, nonce = token[:-NONCE_LENGTH], token[-NONCE_LENGTH:]
    offer = scope.records.find(Offer, key) if key.isalnum() else None
    if not offer or offer.nonce != nonce:
        return phrase("button-stale")
    offer.follow_role(scope.table.narrators, scope.people)
    if not (choice := _their_choice(scope, offer, pressed.emoji)):
        return phrase("button-not-yours")
    if not _is_open(scope, offer, choice):
        return phrase("button-stale")
    if within_allowance(scope.attempt, pressed.sender.account or scope.room_id, pressed.at):
        await _choose(scope, key, offer, choice)
    return ""


async def choose_by_number(scope: Scope, number: int) -> None:
    """Press that button of the latest prompt that awaits the sender."""
    offers = {key: each for key, each in scope.records.every(Offer).items() if _awaits(scope, each)}
    # A private chat's own buttons come before those that only a room shows.
    here = {key: each for key, each in offers.items() if each.private or each.asker == scope.person.id}
    waiting = [(each.shown_at, key) for key, each in ((scope.private and here) or offers).items()]
    if not waiting:
        raise Refusal(phrase("nothing-to-choose"))
    offer = scope.records.get(Offer, key := max(waiting)[1])
    if offer.passed_over:  # They may mean this one or an earlier one.
        raise Refusal(phrase("nothing-to-choose"))
    if offer.private and not (offer.secret or (scope.place and scope.place.private)):
        raise Refusal(phrase("choose-in-private"))
    emoji = list(dict.fromkeys(each.emoji for each in offer.choices))
    if not 1 <= number <= len(emoji):
        raise Refusal(phrase("no-such-choice", count=len(emoji)))
    if not (choice := _their_choice(scope, offer, emoji[number - 1])):
        raise Refusal(phrase("button-not-yours"))
    if not _is_open(scope, offer, choice):
        raise Refusal(phrase("button-stale"))
    if question := scope.records.find(Question, key):
        question.message = ""
    await _choose(scope, key, offer, choice)


async def _choose(scope: Scope, key: str, offer: Offer, choice: StoredChoice) -> None:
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
    same = (each for each in offer.choices if each.emoji.replace("\ufe0f", "") == emoji.replace("\ufe0f", ""))
    return next((each for each in same if _is_theirs(scope, each)), None)


def _is_theirs(scope: Scope, choice: StoredChoice) -> bool:
    if choice.for_narrators:
        return scope.is_narrator
    return choice.people is None or not set(choice.people).isdisjoint(scope.people.ids(scope.person.id))
