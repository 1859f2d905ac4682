"""Batches of letters: choose what a room is sent next, and hand it to the adapter."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from senescal._delivery.pace import Pacer
from senescal._model import blobs
from senescal._model.letters import MAP_SECONDS, NONCE_LENGTH, Copy, Letter, Piece, Shown, shown_id
from senescal._protocol.adapter import Adapter
from senescal._protocol.arrivals import Place
from senescal._protocol.errors import Rejected
from senescal._protocol.posts import File, Post
from senescal._store import Store, Transaction, keys
from senescal._text.spans import Span, fits, plain

T = TypeVar("T")

PATIENCE_SECONDS = 30
"""New posts overtake a waiting edit, until it has waited this long."""
BOARD_PATIENCE_SECONDS = 300
"""Under a rate limit, a board (such as the turn tracker) waits for a quiet moment, but no longer than this."""
URGENT = ("post", "erase", "receipt")
TIDYING = ("board", "buttons", "pin")
REWRITES = ("edit", "board", "retract")
ELSEWHERE = [Span("…")]
FILE_NAME_LENGTH = 80
MOST_REACTIONS = 4
"""A prompt with more choices gets no reactions, which would fill the screen."""


class Waiting(NamedTuple):
    entry_id: str
    letter: Letter


def joined(pieces: Iterable[Sequence[Span]]) -> list[Span]:
    return [span for spans in pieces for span in (Span("\n"), *spans)][1:]


def next_batch(
    queue: Sequence[Waiting], now: float, *, may_merge: bool, is_apart: Callable[[Letter], bool], longest: int
) -> list[Waiting]:
    """What to send next: posts to merge into one message, or edits of one message, of which only the last is sent."""
    urgent = [each for each in queue if each.letter.kind in URGENT]
    # Reactions and tidied buttons never go ahead of a message.
    head = next((each for each in queue if each.letter.kind in (*URGENT, *REWRITES)), queue[0])
    if urgent and (not may_merge or head is urgent[0] or now - head.letter.at < PATIENCE_SECONDS):
        return _merged(urgent, is_apart, longest) if may_merge else urgent[:1]
    head = head if urgent else queue[0]
    return _rewrites_of(head.letter, queue) if head.letter.kind in REWRITES else [head]


def without_boards(queue: Sequence[Waiting], now: float) -> list[Waiting]:
    """The queue without the boards that can still wait for a quiet moment. A board only repeats earlier results."""
    if any(each.letter.kind in TIDYING and now - each.letter.at > BOARD_PATIENCE_SECONDS for each in queue):
        return list(queue)
    return [each for each in queue if each.letter.kind not in TIDYING]


def needless(queue: Sequence[Waiting], adapter: Adapter) -> list[Waiting]:
    """Reactions that a later prompt has replaced, and what means nothing on this network."""
    live, meaningless = _live_offers(queue), ("poll", "buttons" if adapter.buttons_are_reactions else "react")
    return [
        each
        for each in queue
        if each.letter.kind in meaningless or (each.letter.kind == "react" and each.letter.offer not in live)
    ]


def reactions_of(letter: Letter) -> int:
    return len(letter.buttons) if len(letter.buttons) <= MOST_REACTIONS else 0


def _live_offers(queue: Sequence[Waiting]) -> set[str]:
    offers = sorted([each.letter for each in queue if each.letter.offer], key=lambda letter: letter.at)
    return set({letter.offer[:-NONCE_LENGTH]: letter.offer for letter in offers}.values())


def _merged(posts: Sequence[Waiting], is_apart: Callable[[Letter], bool], longest: int) -> list[Waiting]:
    """The first posts that fit in one message. Only the last one's buttons show, so a post with buttons ends it."""
    batch, spans, live = [posts[0]], posts[0].letter.spans, _live_offers(posts)
    for each in posts[1:] if posts[0].letter.merges and not is_apart(posts[0].letter) else ():
        letter = each.letter
        # Chat may be edited, and an edit would take the buttons away.
        if batch[-1].letter.offer in live or (letter.buttons and any(held.letter.chat for held in batch)):
            break
        spans = joined([spans, letter.spans])
        # A message has one reply target, so a reply may only open one.
        if not letter.merges or letter.reply_to or letter.native or not fits(spans, longest):
            break
        if letter.thread != batch[0].letter.thread or is_apart(letter):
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
    longest: int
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
            case "react":
                await self._react(last)
            case "buttons":
                await self._set_buttons(last)
            case "pin":
                await self._paced(self.adapter.pin, last.native, pinned=last.on)
            case "receipt":
                await self.adapter.acknowledge(last.native, plain(last.spans))

    async def notify(self, spans: Sequence[Span], thread: str) -> None:
        await self._paced(self.adapter.send, Post(keys.new_id(), spans, thread=thread))

    async def _paced(self, call: Callable[..., Awaitable[T]], *arguments: Any, **options: Any) -> T:
        return await self.pacer.call(self.place, lambda: call(self.place, *arguments, **options))

    async def _send(self, call: Callable[..., Awaitable[T]], *arguments: Any, post: Post, **options: Any) -> T:
        if post.speaker and self.adapter.has_voices(self.place):
            return await call(self.place, *arguments, post, **options)
        return await self._paced(call, *arguments, post, **options)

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
        if all(letter.speaker == first.speaker for letter in letters):
            post = replace(post, speaker=first.speaker)
        if first.kind == "post":  # an edit that needs a new message stays quiet
            awaits = sorted({account for letter in letters for account in letter.awaits})
            post = replace(post, chat=any(letter.chat for letter in letters), awaits=awaits)
        try:
            native = await self._send(self.adapter.send, post=post)
        except Rejected:
            # Whatever the network disliked, the words must arrive. Styles stay: they hide spoilers and mark quotes.
            words = [Span(span.text, span.styles) for span in spans]
            if file:
                words += first.without_file or [Span(f" [{file.name[-FILE_NAME_LENGTH:]}]")]
            post = replace(post, transaction=f"{transaction}p", spans=words, reply_to="", file=None, thread="")
            native = await self._send(self.adapter.send, post=post)
        self.lost_file = bool(first.file and not post.file)
        pieces = [
            Piece(message=each.message, part=each.part, entry=each.entry, spans=each.spans if merged else [])
            for each in letters
        ]
        shown = Shown(pieces=pieces, offer=last.offer, buttons=last.buttons, caption=bool(post.file))
        shown.thread, shown.speaker = post.thread, post.speaker and post.speaker._replace(portrait="")
        self._follow_pin(native, shown, first)
        self._note(native, shown)
        copy = Copy(address=self.place.address, native=native, thread=post.thread).dump()
        for letter in letters:
            self.notes.put(keys.copy(self.room_id, letter.message, letter.part), copy, MAP_SECONDS)
        if self.adapter.buttons_are_reactions:
            self._queue_reactions(last, native)
        elif last.offer:
            self.notes.put(keys.copy(self.room_id, last.offer, 0), copy, MAP_SECONDS)

    async def _ask_in_place(self, letter: Letter) -> bool:
        """Try to ask by editing the last question. Not where buttons are reactions, which cannot be edited."""
        native = not self.adapter.buttons_are_reactions and await self._native(letter.message, 0)
        if not native:
            return False
        post = Post(letter.id, letter.spans, buttons=letter.buttons, offer=letter.offer)
        try:
            await self._paced(self.adapter.edit, native, post, caption=False)
        except Rejected:  # they deleted it
            return False
        self._note(native, Shown(pieces=[Piece(message=letter.message)], offer=letter.offer, buttons=letter.buttons))
        if letter.offer:
            copy = Copy(address=self.place.address, native=native)
            self.notes.put(keys.copy(self.room_id, letter.offer, 0), copy.dump(), MAP_SECONDS)
        return True

    async def _set_buttons(self, letter: Letter) -> None:
        native = await self._native(letter.message, 0)
        shown = native and await Shown.read(self.store, self._shown_key(native))
        if shown and shown.offer == letter.message:  # A question's message may hold the next question by now.
            await self._paced(self.adapter.set_buttons, native, shown.buttons if letter.on else [], shown.offer)

    def _follow_pin(self, native: str, shown: Shown, letter: Letter) -> None:
        if shown.pinned != letter.on:
            shown.pinned = letter.on
            self._queue(Letter(kind="pin", id=f"{letter.id}i", at=letter.at, native=native, on=letter.on))

    async def _react(self, letter: Letter) -> None:
        for button in letter.buttons if self.pacer.can_spare(1) else ():
            react = partial(self.adapter.react, self.place, letter.native, button, letter.id)
            await self.pacer.call(self.place, react, extra=True)

    def _queue_reactions(self, letter: Letter, native: str) -> None:
        if not ((count := reactions_of(letter)) and self.pacer.can_spare(count)):
            return
        for number, button in enumerate(letter.buttons):
            fields: dict[str, Any] = {"native": native, "buttons": [button], "offer": letter.offer}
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
        outgrown = not fits(joined([each.spans for each in shown.pieces]), self.longest)
        if letter.kind == "retract" or outgrown:
            shown.pieces.remove(ours)
            self.notes.delete(keys.copy(self.room_id, letter.message, letter.part))
        if not shown.pieces:
            self._follow_pin(native, shown, letter)
            await self._remove(native, letter, caption=shown.caption)
            return
        try:
            spans = joined([each.spans for each in shown.pieces])
            post = Post(letter.id, spans, chat=letter.kind != "board", speaker=shown.speaker)
            await self._send(self.adapter.edit, native, post=post, caption=shown.caption)
        except Rejected:
            # Someone deleted the message, so a board is posted again. So is a line that no longer fitted in it.
            outgrown |= letter.kind == "board"
        self._follow_pin(native, shown, letter)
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
