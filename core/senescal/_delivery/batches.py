"""Batches of letters: choose what a room is sent next, and hand it to the adapter."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from senescal._delivery.pace import Pacer
from senescal._model import blobs
from senescal._model.letters import MAP_SECONDS, NONCE_LENGTH, Copy, Letter, Piece, Shown, shown_id
from senescal._protocol.adapter import Adapter
from senescal._protocol.arrivals import Place
from senescal._protocol.errors import Rejected, RoomClosed
from senescal._protocol.posts import File, Post
from senescal._store import Store, Transaction, keys
from senescal._text.spans import Span, fits, plain

T = TypeVar("T")

PATIENCE_SECONDS = 30
"""New posts overtake a waiting edit or reaction, until it has waited this long."""
BOARD_PATIENCE_SECONDS = 300
"""Under a rate limit, a board (such as the turn tracker) waits for a quiet moment, but no longer than this."""
URGENT = ("post", "poll", "erase", "receipt")
REWRITES = ("edit", "board", "retract")
ELSEWHERE = [Span("…")]
FILE_NAME_LENGTH = 80
MOST_REACTIONS_TO_A_QUESTION = 2
"""A question with more buttons gets no reactions: each costs a send, and the answer can be typed."""


class Waiting(NamedTuple):
    entry_id: str
    letter: Letter


def joined(pieces: Iterable[Sequence[Span]]) -> list[Span]:
    return [span for spans in pieces for span in (Span("\n"), *spans)][1:]


def next_batch(queue: Sequence[Waiting], now: float, *, may_merge: bool) -> list[Waiting]:
    """What to send next: posts to merge into one message, or edits of one message, of which only the last is sent."""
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
    """The queue without the boards that can still wait for a quiet moment. A board only repeats earlier results."""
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
    """The first posts that fit in one message. Only the last one's buttons show, so a post with buttons ends it."""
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


@dataclass
class Shipment:
    """Sends one batch, and notes in the message map where it went."""

    store: Store
    adapter: Adapter
    pacer: Pacer
    network: str
    room_id: str
    place: Place
    notes: Transaction = field(default_factory=Transaction)
    """The writes to commit when the batch leaves the outbox."""
    lost_file: bool = False

    async def deliver(self, letters: Sequence[Letter]) -> None:
        last = letters[-1]
        match last.kind:
            case "post":
                if not (last.question and await self._ask_in_place(last)):
                    await self._post(letters, letters[0].id)
            case "edit" | "board" | "retract":
                await self._rewrite(last)
            case "erase":
                await self._erase(last)
            case "poll":
                await self._poll(last)
            case "react":
                await self._paced(self.adapter.react, last.native, plain(last.spans), last.id)
            case "receipt":
                await self.adapter.acknowledge(last.native, plain(last.spans))

    async def notify(self, spans: Sequence[Span], thread: str) -> None:
        await self._paced(self.adapter.send, Post(keys.new_id(), spans, thread=thread))

    async def _paced(self, call: Callable[..., Awaitable[T]], *arguments: Any, **options: Any) -> T:
        return await self.pacer.call(self.place, lambda: call(self.place, *arguments, **options))

    async def _erase(self, letter: Letter) -> None:
        try:
            await self._paced(self.adapter.delete, letter.native, letter.id)
        except Rejected:
            if letter.spans:  # They tell its author that it is still there.
                self._queue(letter.model_copy(update={"kind": "post", "id": f"{letter.id}n", "message": letter.id}))

    async def _post(self, letters: Sequence[Letter], transaction: str) -> None:
        first, last, merged = letters[0], letters[-1], len(letters) > 1
        reply_to = first.native or (first.reply_to and await self._native(first.reply_to, 0))
        spans = joined([letter.spans for letter in letters])
        file = await self._file(first)
        spans = spans if file else [*spans, *first.without_file]
        post = Post(transaction, spans, reply_to, file, last.buttons, last.offer, thread=first.thread)
        if first.kind == "post":  # an edit that needs a new message stays quiet
            awaits = sorted({account for letter in letters for account in letter.awaits})
            post = replace(post, chat=any(letter.chat for letter in letters), awaits=awaits)
        try:
            native = await self._paced(self.adapter.send, post)
        except Rejected:
            # Whatever the network disliked, the words must arrive. Styles stay: they hide spoilers and mark quotes.
            words = [Span(span.text, span.styles) for span in spans]
            if file:
                words += first.without_file or [Span(f" [{file.name[-FILE_NAME_LENGTH:]}]")]
            post = replace(post, transaction=f"{transaction}p", spans=words, reply_to="", file=None, thread="")
            native = await self._paced(self.adapter.send, post)
        self.lost_file = bool(first.file and not post.file)
        pieces = [
            Piece(message=each.message, part=each.part, entry=each.entry, spans=each.spans if merged else [])
            for each in letters
        ]
        self._note(native, Shown(pieces=pieces, offer=last.offer, caption=bool(post.file), thread=post.thread))
        copy = Copy(address=self.place.address, native=native, thread=post.thread).dump()
        for letter in letters:
            self.notes.put(keys.copy(self.room_id, letter.message, letter.part), copy, MAP_SECONDS)
        if len(last.buttons) in self.adapter.poll_sizes:
            self._queue(last.model_copy(update={"kind": "poll", "id": f"{last.id}v", "native": native, "file": None}))
        else:
            self._queue_reactions(last, native)

    async def _ask_in_place(self, letter: Letter) -> bool:
        """Try to ask by editing the last question. Not where buttons are polls or reactions, which cannot be edited."""
        native = not self.adapter.buttons_are_reactions and await self._native(letter.message, 0)
        if not native:
            return False
        post = Post(letter.id, letter.spans, buttons=letter.buttons, offer=letter.offer)
        try:
            await self._paced(self.adapter.edit, native, post, caption=False)
        except Rejected:  # they deleted it
            return False
        self._note(native, Shown(pieces=[Piece(message=letter.message)], offer=letter.offer))
        return True

    async def _poll(self, letter: Letter) -> None:
        post = Post(letter.id, letter.spans, buttons=letter.buttons, offer=letter.offer, thread=letter.thread)
        try:
            native = await self._paced(self.adapter.send_poll, letter.native, post)
        except (Rejected, RoomClosed):  # a room may forbid polls and still take reactions
            self._queue_reactions(letter, letter.native)
        else:
            piece = Piece(message=letter.message, part=letter.part, entry=letter.entry)
            self._note(native, Shown(pieces=[piece], offer=letter.offer, thread=letter.thread))

    def _queue_reactions(self, letter: Letter, native: str) -> None:
        if letter.question and len(letter.buttons) > MOST_REACTIONS_TO_A_QUESTION:
            return
        for number, button in enumerate(letter.buttons if self.adapter.buttons_are_reactions else ()):
            fields: dict[str, Any] = {"native": native, "spans": [Span(button.emoji)], "offer": letter.offer}
            self._queue(Letter(kind="react", id=f"{letter.id}r{number}", at=letter.at, **fields))

    def _queue(self, letter: Letter) -> None:
        self.notes.push(keys.outbox(self.network, self.room_id), letter.dump(), keys.outboxes(self.network))

    async def _rewrite(self, letter: Letter) -> None:
        native = await self._native(letter.message, letter.part)
        shown = native and await Shown.read(self.store, self._shown_key(native))
        if not shown:
            grew = letter.kind == "edit" and letter.part and await self._native(letter.message, 0)
            if letter.kind == "board" or grew:
                await self._post([letter], letter.id)
            return
        ours = next((each for each in shown.pieces if (each.message, each.part) == (letter.message, letter.part)), None)
        if not ours:
            return
        ours.spans = letter.spans
        outgrown = not fits(joined([each.spans for each in shown.pieces]))
        if letter.kind == "retract" or outgrown:
            shown.pieces.remove(ours)
            self.notes.delete(keys.copy(self.room_id, letter.message, letter.part))
        if not shown.pieces:
            await self._remove(native, letter, caption=shown.caption)
            return
        try:
            post = Post(letter.id, joined([each.spans for each in shown.pieces]), chat=letter.kind != "board")
            await self._paced(self.adapter.edit, native, post, caption=shown.caption)
        except Rejected:
            # Someone deleted the message, so a board is posted again. So is a line that no longer fitted in it.
            outgrown |= letter.kind == "board"
        self._note(native, shown)
        if outgrown:
            await self._post([letter], f"{letter.id}n")

    async def _remove(self, native: str, letter: Letter, *, caption: bool) -> None:
        self.notes.delete(self._shown_key(native))
        try:
            await self._paced(self.adapter.delete, native, letter.id)
        except Rejected:  # Telegram deletes nothing older than two days, but still edits it
            await self._paced(self.adapter.edit, native, Post(f"{letter.id}e", ELSEWHERE), caption=caption)

    async def _native(self, message: str, part: int) -> str:
        copy = await Copy.read(self.store, keys.copy(self.room_id, message, part))
        return copy.native if copy and copy.address == self.place.address else ""

    async def _file(self, letter: Letter) -> File | None:
        file = letter.file
        if not file or (data := await blobs.read(self.store, file.blob)) is None:
            return None
        return File(file.name, data, file.mime, file.kind, spoiler=file.spoiler)

    def _shown_key(self, native: str) -> str:
        return keys.shown(shown_id(self.network, self.place.address, native))

    def _note(self, native: str, shown: Shown) -> None:
        self.notes.put(self._shown_key(native), shown.dump(), MAP_SECONDS)
