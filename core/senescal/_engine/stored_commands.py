"""Commands that nobody types: a button's, and a timer's."""

from senescal._delivery.arrivals import Pressed
from senescal._delivery.letters import NONCE_LENGTH, RECEIPTS
from senescal._engine import mail
from senescal._engine.commanding import Failure, carry_out, report, stored_command, within_allowance
from senescal._engine.companions import Offer, StoredChoice, Timer
from senescal._engine.messages import read_shown
from senescal._engine.people import Person
from senescal._engine.publishing import follow_companions
from senescal._engine.stage import Stage
from senescal._engine.work import Work
from senescal._store import keys
from senescal._words.text import Text, phrase


async def on_press(stage: Stage, pressed: Pressed, failure: Failure | None) -> None:
    toast: Text = ""
    if failure:
        await report(stage, failure)
    else:
        toast = await _press(stage, pressed)
    if pressed.receipt:
        spans = stage.renderer().render(toast)
        stage.work.mail(stage.network, stage.room_id + RECEIPTS, kind="receipt", native=pressed.receipt, spans=spans)


async def _press(stage: Stage, pressed: Pressed) -> Text:
    """Run the button's command, or return why not."""
    shown = None if pressed.offer else await read_shown(stage, pressed.message_id)
    token = shown.offer if shown else pressed.offer
    key, nonce = token[:-NONCE_LENGTH], token[-NONCE_LENGTH:]
    offer = stage.records.find(Offer, key) if key.isalnum() else None
    if not offer or offer.nonce != nonce:
        return phrase("button-stale")
    choice = next((each for each in offer.choices if _is_theirs(stage, each, pressed.emoji)), None)
    if not choice:
        return phrase("button-not-yours")
    press = f"{stage.person.id} {choice.emoji}"
    if press in offer.presses or (not stage.private and offer.channel != stage.channel):
        return phrase("button-stale")
    if within_allowance(stage, pressed.sender.account, pressed.at):
        if offer.each:
            offer.presses.append(press)
        else:
            stage.records.delete(Offer, key)
        stage.channel = offer.channel
        await carry_out(stage, stored_command(stage, choice.command))
    return ""


def _is_theirs(stage: Stage, choice: StoredChoice, emoji: str) -> bool:
    same_emoji = choice.emoji.replace("\ufe0f", "") == emoji.replace("\ufe0f", "")
    theirs = choice.people is None or not set(choice.people).isdisjoint(stage.people.ids(stage.person.id))
    return same_emoji and theirs


async def on_timer(member: str, work: Work, failure: Failure | None) -> None:
    table_id, _, key = member.partition(":")
    stage = Stage(work, table_id, await work.draft(keys.table(table_id)), work.visit.network)
    timer = stage.records.find(Timer, key)
    if not timer or timer.network != stage.network:
        work.transaction.score(keys.timers(stage.network), member, None)
        return
    if timer.due > work.now:
        return
    stage.records.delete(Timer, key)
    stage.channel = timer.channel
    stage.person = Person(stage.people.ids(timer.person)[0], stage.people.name(timer.person))
    typed = stored_command(stage, timer.command)
    if typed.command and not failure:
        await carry_out(stage, typed, audience=timer.audience)
        return
    if failure:
        work.outcome.error = failure.error
        mail.notify(stage, await mail.destinations(stage, timer.audience), ["⏰ ", failure.text])
    follow_companions(stage, work.seal(stage.records))
