"""A person's post: relay its prose, and run its commands, one to a commit."""

from senescal._engine.commands.execution import Failure, carry_out, report, within_allowance
from senescal._engine.commands.lines import Typed, read_head
from senescal._engine.commands.posts import MOST_COMMANDS, Reading, command_in, part_of, put_together, read_post
from senescal._engine.prompts import files, questions
from senescal._engine.prompts.buttons import Answer, answer_in, choose, choose_by_number
from senescal._engine.rooms import mail
from senescal._engine.rooms.relay import relay, take_back_file
from senescal._engine.run import Run
from senescal._engine.scope import Scope
from senescal._model.events import Refusal
from senescal._model.letters import BY_BUTTON, MAP_SECONDS, Piece, Shown, shown_id
from senescal._model.moves import Line, Move
from senescal._model.prompts import Choice, Offer, Question
from senescal._protocol.arrivals import Said
from senescal._store import keys
from senescal._text.spans import Span, cut, plain
from senescal._text.text import Text, join, phrase
from senescal._text.typed import one_kind_of_break

OLDEST_COMMAND_SECONDS = keys.DAY
LATE_NOTICE_SECONDS = 3600
LATE_PIECE_SECONDS = 30
LONGEST_QUOTE = 80


async def on_message(scope: Scope, said: Said, failure: Failure | None) -> None:
    request = scope.attempt.request
    if request.resumed:
        move = request.resumed.model_copy(deep=True)
    else:
        move = Move(pieces=[_with_plain_breaks(each) for each in (said, *request.pieces)])
    ids = _message_ids(scope, move.pieces)
    is_known = said.edited or request.resumed
    stored = [await Shown.read(scope.attempt.store, keys.shown(each)) if is_known else None for each in ids]
    if said.edited and not (request.resumed or _is_a_change(stored[0], move.pieces[0])):
        return
    shown = [
        known or Shown(pieces=[Piece(message=message)], author=_author(piece), thread=piece.thread)
        for known, message, piece in zip(stored, ids, move.pieces, strict=True)
    ]
    if not is_known:  # Deleting a gallery takes back the copy of each of its files.
        shown[0].pieces += [
            Piece(message=message)
            for message, piece in zip(ids[1:], move.pieces[1:], strict=True)
            if piece.message_id == said.message_id
        ]
    step = Step(scope, move, shown, failure)
    await (step.go_on() if request.resumed else step.begin())
    await step.remember()


class Step:
    """One commit's share of a post: its next command and, the first time, its prose."""

    def __init__(self, scope: Scope, move: Move, shown: list[Shown], failure: Failure | None) -> None:
        self._scope, self._move, self._failure, self._request = scope, move, failure, scope.attempt.request
        self._pieces = list(zip(move.pieces, shown, strict=True))
        spans, self._bounds = put_together(move.pieces)
        self._files = [each.attachment for each in move.pieces if each.attachment]
        said, self._shown = next((each for each in self._pieces if each[0].spans), self._pieces[0])
        """The message that the post's commands are noted under."""
        self._said = said.model_copy(
            update={"spans": spans, "attachment": said.attachment or next(iter(self._files), None)}
        )
        scope.thread = self._shown.thread

    async def begin(self) -> None:
        scope, said, move = self._scope, self._said, self._move
        if await self._answers_a_prompt():
            return
        is_late = self._is_a_late_tail()
        reading = read_post(scope, said, in_secret=said.unseen or is_late)
        move.lines, move.has_prose = self._not_yet_run(reading.lines), bool(reading.prose()) or reading.has_stray_secret
        move.withholds_files = reading.secret_from is not None
        for number, ((_, shown), (start, _)) in enumerate(zip(self._pieces, self._bounds, strict=True)):
            shown.is_tail = is_late or (number > 0 and reading.continues_at(start))
        awaited = not reading.stretches and read_head(await files.command_awaiting(scope, said), scope.vocabulary())
        # Only running a command tells whether the file is for it, but prose is shown before a result.
        is_undecided = bool(self._files and (reading.stretches or awaited))
        scope.attempt.more = len(move.lines) > 1 and not self._failure
        if not is_undecided:
            await self._relay(reading)
        if awaited:
            await self._run(said, awaited)
        elif move.lines:
            await self._run_next()
        if is_undecided:
            move.withholds_files |= said.edited and not self._shown.prose
            with scope.attempt.mailing_first():
                await self._relay(reading)
        self._tell_what_is_withheld(reading)
        if said.place.private and not (reading.stretches or awaited or said.edited or said.inert):
            await _on_private_chat(scope, said, self._failure)

    async def go_on(self) -> None:
        self._scope.attempt.more = len(self._move.lines) > 1 and not self._failure
        await self._run_next()
        if self._move.lines or self._move.withholds_files:
            return
        with self._scope.attempt.mailing_first():
            for piece, shown in self._pieces:
                await self._relay_file(piece, shown)

    async def remember(self) -> None:
        scope, move, last = self._scope, self._move, self._move.pieces[-1]
        # An edit brings one piece alone, which would be read as if it were the whole post.
        is_in_pieces = sum(bool(piece.spans) for piece in move.pieces) > 1
        for piece, shown in self._pieces:
            shown.digest, shown.ran = _digest(piece.spans), shown.ran or is_in_pieces
            shown.file_withheld |= move.withholds_files and bool(piece.attachment)
            if not self._request.resumed:
                is_secret = move.ran_secret or any(line.secret for line in move.lines)
                shown.file = None if is_secret else files.file_in(piece)
            scope.attempt.transaction.put(keys.shown(shown.pieces[0].message), shown.dump(), MAP_SECONDS)
        if self._request.took_file or not self._request.resumed:
            await files.note_latest(scope, self._said, refused=bool(self._failure))
        if last.unfinished and move.withholds_files and not (last.edited or last.place.private):
            scope.room.open_secrets[scope.account_id] = (last.series, last.at)
        if (
            self._files
            and move.withholds_files
            and not (move.lines or move.file_taken or last.edited or last.place.private)
        ):
            self._tell(phrase("file-withheld", name=scope.person.name))
        self._request.left = move if move.lines else None

    # Prose

    def _is_a_late_tail(self) -> bool:
        """Whether it is more of a secret post, and came after that had stopped waiting for its pieces."""
        first = self._move.pieces[0]
        if first.edited or not (earlier := self._scope.room.open_secrets.pop(self._scope.account_id, None)):
            return False
        return earlier[0] == first.series and first.at - earlier[1] <= LATE_PIECE_SECONDS

    async def _relay(self, reading: Reading) -> None:
        """Each piece is relayed by itself, so that its edits and the replies to it find its copies."""
        files_wait = self._move.withholds_files or bool(self._move.lines)
        for (piece, shown), bounds in zip(self._pieces, self._bounds, strict=True):
            prose = reading.public_prose(*bounds)
            attachment = None if files_wait or shown.file_withheld else piece.attachment
            if prose or shown.prose or shown.parts or attachment:
                await relay(self._scope, piece.model_copy(update={"spans": prose, "attachment": attachment}), shown)
            shown.prose |= bool(prose or attachment)

    async def _relay_file(self, piece: Said, shown: Shown) -> None:
        """No command of the post took it. If its caption has gone ahead, it is a message of its own."""
        if not piece.attachment or piece.edited:
            return
        apart = Shown(pieces=[Piece(message=keys.id_of(shown.pieces[0].message))], thread=shown.thread)
        await relay(self._scope, piece.model_copy(update={"spans": []}), apart if shown.prose else shown)
        if shown.prose:
            shown.pieces += apart.pieces
            shown.file_withheld = True
        shown.prose = True

    def _tell_what_is_withheld(self, reading: Reading) -> None:
        said = self._said
        if reading.has_stray_secret and not (said.place.private and not reading.lines):
            notice = "secret-withheld"
        elif reading.secret_from is None or said.place.private:
            return
        elif reading.prose(reading.secret_from):
            notice = "prose-withheld"
        else:
            return
        self._tell(phrase(notice, name=self._scope.person.name))

    def _tell(self, text: Text) -> None:
        scope, said = self._scope, self._said
        if not said.unseen:
            mail.notify(scope, mail.here(scope), text, native=said.message_id)

    # Commands

    async def _answers_a_prompt(self) -> bool:
        """An answer that comes late, or from someone else, is told so and stays chat."""
        scope, said = self._scope, self._said
        answer = "" if said.edited or said.inert or self._files else await answer_in(scope, said)
        if not isinstance(answer, Answer):
            if answer and said.reply_to:
                self._tell(["⛔ ", answer])
            return bool(answer and said.reply_to and said.place.private)
        self._shown.ran = True
        if self._failure:
            await report(scope, self._failure, said.message_id)
        elif _in_time(scope, said.at) and within_allowance(scope.attempt, said.sender.account, said.at):
            await choose(scope, answer, typed=True)
        return True

    def _not_yet_run(self, lines: list[Line]) -> list[Line]:
        """After an edit, they must follow those that ran, and the one that was refused must have changed."""
        shown, digests = self._shown, [self._digest_of(line) for line in lines[: MOST_COMMANDS + 1]]
        done, following = shown.lines_run, digests[len(shown.lines_run) :]
        if (
            not shown.ran
            and following
            and all(each in (now, BY_BUTTON) for each, now in zip(done, digests, strict=False))
        ):
            return [] if following[0] == shown.line_refused else lines[len(done) :]
        if lines and shown.line_refused not in digests and (shown.line_refused or (following and not shown.ran)):
            self._tell(phrase("edit-not-run"))
        return []

    def _digest_of(self, line: Line) -> str:
        return keys.id_of(plain(self._said.spans)[line.start : line.end].strip())

    async def _run_next(self) -> None:
        scope, move, shown = self._scope, self._move, self._shown
        line, *rest = move.lines
        said = part_of(self._said, line.start, line.end)
        self._request.secret |= line.wraps_secret or said.unseen
        # An earlier command of the post may have switched this one's plugin off.
        name = plain(said.spans).split()[0][1:]
        typed = command_in(scope, said) or Typed(name, "", written=name)
        if line.is_offered and not self._failure:
            text = f"/{typed.written}{typed.rest}"
            choice = Choice("👉", text, text, [scope.person.id])
            raise Run(scope).refusal_with(phrase("command-in-mid-line"), [choice], "person")
        ran = await self._run(said, typed, rest)
        # The first command is the outer one, and the secret one inside it must have run too.
        if ran and line.wraps_secret and not any(each.secret for each in self._request.invoked[len(typed.meanings) :]):
            raise Refusal(phrase("secret-inside-a-command"))
        shown.lines_run += [self._digest_of(line)] * ran
        shown.line_refused = self._digest_of(line) if self._failure else ""
        move.lines, move.ran_secret = rest if ran else [], move.ran_secret or self._request.secret
        # A command that did not get to run might have taken the file.
        move.withholds_files |= move.ran_secret or (bool(rest) and not ran)
        if move.ran_secret and not (move.lines or said.place.private or said.unseen):
            self._cover_secret(may_erase=not move.has_prose and (ran or not rest))

    async def _run(self, said: Said, typed: Typed, following: list[Line] | None = None) -> bool:
        """It returns whether the command took effect."""
        scope, request, failure, ran = self._scope, self._request, self._failure, False
        request.line = f"/{typed.name} {typed.rest.strip(' ')}"
        files.note_command(scope, said, wants_file=bool(failure and failure.wants_file))
        if failure:
            if failure.wants_choice:
                failure.wants_choice.offer.mends = self._shown.pieces[0].message
            text = [failure.text, self._lines_not_run(following or [])]
            # A reply can only open a message, so it would part the refusal from the results before it.
            await report(scope, failure._replace(text=text), "" if request.resumed or said.unseen else said.message_id)
        elif _in_time(scope, said.at) and within_allowance(
            scope.attempt, said.sender.account or scope.room_id, said.at
        ):
            if len(self._shown.lines_run) == MOST_COMMANDS:
                raise Refusal(phrase("post-too-long", limit=MOST_COMMANDS))
            if typed.name.isdecimal():
                await choose_by_number(scope, int(typed.name))
            else:
                await carry_out(Run(scope, said, files=self._files), typed)
            ran = True
        if request.file_source:
            await take_back_file(scope, request.file_source)
        self._move.file_taken |= request.took_file
        untried = bool(typed.command and not request.command and not self._move.has_prose)
        self._move.withholds_files |= request.took_file or request.secret or untried
        return ran

    def _lines_not_run(self, following: list[Line]) -> Text:
        if not (following or self._request.resumed):
            return ""
        lines = [self._move.lines[0], *following][:MOST_COMMANDS]
        more = "…" if following[MOST_COMMANDS - 1 :] else ""
        return ["\n", phrase("lines-not-run"), "\n", join("\n", [*map(self._quoted, lines), more])]

    def _quoted(self, line: Line) -> Text:
        """Its first words. Of a secret command, only the name."""
        whole = plain(self._said.spans)[line.start : line.end]
        opening = whole.split()[0] if line.secret else whole.partition("\n")[0].strip()[:LONGEST_QUOTE]
        start = line.start + whole.index(opening)
        spans = [Span(each.text, each.styles) for each in cut(self._said.spans, start, start + len(opening))]
        return ["• ", spans, " …" if opening != whole.strip() else ""]

    def _cover_secret(self, *, may_erase: bool) -> None:
        """A post is not deleted if its prose, or lines that did not run, would be lost with it."""
        scope, now = self._scope, self._scope.attempt.now
        if_refused = scope.renderer().render(phrase("secret-not-deleted", name=scope.person.name))
        for number, native in enumerate(dict.fromkeys(each.message_id for each in self._move.pieces if may_erase)):
            spans = [] if number else if_refused
            scope.attempt.mail(scope.network, scope.room_id, kind="erase", native=native, spans=spans)
        url, notice = self._request.adapter.private_link(), "secret-answered"
        if now - scope.room.warned_of_secrets_at > keys.DAY or not (scope.person.id and may_erase):
            notice, scope.room.warned_of_secrets_at = "secret-in-a-room", now
        mail.notify(scope, mail.here(scope), [phrase(notice, name=scope.person.name), url and f" {url}"])


def _with_plain_breaks(said: Said) -> Said:
    return said.model_copy(update={"spans": [Span(one_kind_of_break(span.text), *span[1:]) for span in said.spans]})


def _message_ids(scope: Scope, pieces: list[Said]) -> list[str]:
    """Our id for each. The files of a gallery share one message, so their arrivals tell them apart."""
    natives = [
        each.id if number and each.message_id == pieces[0].message_id else each.message_id
        for number, each in enumerate(pieces)
    ]
    return [shown_id(scope.network, pieces[0].place.address, each) for each in natives]


def _is_a_change(shown: Shown | None, edit: Said) -> bool:
    return bool(shown and shown.author == _author(edit) and shown.digest != _digest(edit.spans) and not shown.is_tail)


def _author(said: Said) -> str:
    return said.sender.account or "anonymous"


def _digest(spans: list[Span]) -> str:
    return keys.id_of(repr(spans))


async def _on_private_chat(scope: Scope, said: Said, failure: Failure | None) -> None:
    """It may be the answer to a question."""
    text = plain(said.spans).strip()
    awaited = text and not said.attachment and questions.awaiting(scope, text)
    if failure:
        await report(scope, failure, said.message_id)
    elif not awaited:
        mail.notify(scope, mail.here(scope), phrase("private-file" if files.file_in(said) else "private-chatter"))
    elif _in_time(scope, said.at) and within_allowance(scope.attempt, said.sender.account, said.at):
        key, line = awaited
        offer = scope.records.get(Offer, key)
        scope.records.delete(Offer, key)
        scope.records.get(Question, key).message = ""
        scope.channel = offer.channel
        typed = read_head(line, scope.vocabulary(offer.source)) or Typed(line, "")
        await carry_out(Run(scope, source=offer.source), typed)


def _in_time(scope: Scope, sent_at: float) -> bool:
    now = scope.attempt.now
    if now - sent_at <= OLDEST_COMMAND_SECONDS:
        return True
    if now - scope.room.told_late_at > LATE_NOTICE_SECONDS:
        scope.room.told_late_at = now
        mail.notify(scope, mail.here(scope), phrase("commands-too-old"))
    return False
