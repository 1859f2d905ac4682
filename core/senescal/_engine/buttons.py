"""Run the command of a button that was pressed."""

from senescal._engine.command_line import Typed, read_head
from senescal._engine.commands import Failure, carry_out, report, within_allowance
from senescal._engine.context import Context
from senescal._engine.scope import Scope
from senescal._model.buttons import Offer, StoredChoice
from senescal._model.letters import NONCE_LENGTH, RECEIPTS
from senescal._protocol.arrivals import Pressed
from senescal._words.text import Text, first_key, phrase


async def on_press(scope: Scope, pressed: Pressed, failure: Failure | None) -> None:
    attempt = scope.attempt
    toast: Text = ""
    shown = None if pressed.offer else await scope.shown(pressed.message_id)
    scope.thread = shown.thread if shown else ""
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
    choice = next((each for each in offer.choices if _is_theirs(scope, each, pressed.emoji)), None)
    if not choice:
        return phrase("button-not-yours")
    press = f"{scope.person.id} {choice.emoji}"
    if press in offer.presses or (not scope.private and offer.channel != scope.channel):
        return phrase("button-stale")
    if within_allowance(scope.attempt, pressed.sender.account or scope.room_id, pressed.at):
        if offer.each:
            offer.presses.append(press)
        else:
            scope.records.delete(Offer, key)
        scope.channel = offer.channel
        typed = read_head(choice.command, scope.commands(offer.source)) or Typed(choice.command, "")
        ctx = Context(scope, source=offer.source)
        ctx._typed = offer.source == "person"
        if offer.secret:
            ctx.keep_secret()
        await carry_out(ctx, typed)
    return ""


def _is_theirs(scope: Scope, choice: StoredChoice, emoji: str) -> bool:
    same_emoji = choice.emoji.replace("\ufe0f", "") == emoji.replace("\ufe0f", "")
    if choice.for_narrators:
        return same_emoji and scope.is_narrator
    theirs = choice.people is None or not set(choice.people).isdisjoint(scope.people.ids(scope.person.id))
    return same_emoji and theirs
