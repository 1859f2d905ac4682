"""Choose what a room is sent next."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from senescal._model.letters import NONCE_LENGTH, Letter
from senescal._words.spans import Span, fits

PATIENCE_SECONDS = 30
"""After this long, an edit or a reaction no longer lets posts go first."""
BOARD_PATIENCE_SECONDS = 300
"""After this long, a board no longer waits for a lull."""
URGENT = ("post", "poll", "erase", "receipt")
REWRITES = ("edit", "board", "retract")


class Waiting(NamedTuple):
    entry_id: str
    letter: Letter


def joined(pieces: Iterable[Sequence[Span]]) -> list[Span]:
    return [span for spans in pieces for span in (Span("\n"), *spans)][1:]


def next_batch(queue: Sequence[Waiting], now: float, *, may_merge: bool) -> list[Waiting]:
    """Posts to send as one message, or letters of which only the last still matters."""
    if may_merge and (polls := [each for each in queue if each.letter.kind == "poll"]):
        return polls[:1]  # it belongs right under the message that was just sent
    urgent = [each for each in queue if each.letter.kind in URGENT]
    head = queue[0]
    if urgent and (not may_merge or head is urgent[0] or now - head.letter.at < PATIENCE_SECONDS):
        return _merged(urgent) if may_merge else urgent[:1]
    if head.letter.kind in REWRITES:
        return _rewrites_of(head.letter, queue)
    return [head]


def without_boards(queue: Sequence[Waiting], now: float) -> list[Waiting]:
    """What cannot wait for a lull. A board can, since it only repeats what the results have said."""
    if any(each.letter.kind == "board" and now - each.letter.at > BOARD_PATIENCE_SECONDS for each in queue):
        return list(queue)
    return [each for each in queue if each.letter.kind != "board"]


def stale_buttons(queue: Sequence[Waiting]) -> list[Waiting]:
    """Buttons that a later set has replaced. Under a rate limit they would only hold up what matters."""
    live = _live_offers(queue)
    buttons = [each for each in queue if each.letter.kind in ("react", "poll") and each.letter.offer]
    return [each for each in buttons if each.letter.offer not in live]


def _live_offers(queue: Sequence[Waiting]) -> set[str]:
    offers = sorted([each.letter for each in queue if each.letter.offer], key=lambda letter: letter.at)
    return set({letter.offer[:-NONCE_LENGTH]: letter.offer for letter in offers}.values())


def _merged(posts: Sequence[Waiting]) -> list[Waiting]:
    """A message shows the buttons of its last letter, so live buttons end it."""
    batch, spans, live = [posts[0]], posts[0].letter.spans, _live_offers(posts)
    for each in posts[1:] if posts[0].letter.merges else ():
        letter = each.letter
        # Chat may be edited, and an edit would take the buttons away.
        if batch[-1].letter.offer in live or (letter.buttons and any(held.letter.chat for held in batch)):
            break
        spans = joined([spans, letter.spans])
        # A message has one reply target, so a reply may only open one.
        if not letter.merges or letter.reply_to or letter.native or not fits(spans):
            break
        if letter.thread != batch[0].letter.thread:
            break
        batch.append(each)
    return batch


def _rewrites_of(first: Letter, queue: Sequence[Waiting]) -> list[Waiting]:
    found = []
    for each in queue:
        if (each.letter.message, each.letter.part) == (first.message, first.part):
            if each.letter.kind not in REWRITES:
                break
            found.append(each)
    return found
