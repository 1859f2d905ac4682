"""Remove one person from an installation, and leave the games they played in standing."""

import re
from dataclasses import dataclass, field

from senescal._builtin.whispers import whisper
from senescal._host.host import Host
from senescal._model.deletion import delete_table, drop_shown
from senescal._model.edit import Edit
from senescal._model.journal import PRIVATE_STACK, load_entry, load_line
from senescal._model.letters import RECEIPTS, Shown
from senescal._model.notes import Note, note_key, note_numbers
from senescal._model.prompts import Board, Offer, Question
from senescal._model.records import Draft, Row
from senescal._model.tables import Handle, Member, Table, own_table, place_id
from senescal._model.timers import Timer
from senescal._operations.stores import Track, atomically, read_draft, untracked
from senescal._operations.tables import table_ids
from senescal._protocol.arrivals import Place
from senescal._protocol.errors import SetupError
from senescal._store import Store, Transaction, keys
from senescal._text.spans import Span
from senescal._text.typed import display_name, person_name

NOBODY = "?"
PAGE = 1000


@dataclass
class Subject:
    accounts: dict[str, Member] = field(default_factory=dict)
    """By id: the one that was named, and those joined to it with /soy."""
    names: set[str] = field(default_factory=set)
    tables: set[str] = field(default_factory=set)


async def find_subject(store: Store, typed: str, track: Track = untracked) -> Subject:
    """By account or handle, with or without `network:` before it."""
    ids, seated = await table_ids(store), []
    advance = track("Searching tables", len(ids))
    for table_id in ids:
        members = (await read_draft(store, keys.table(table_id))).every(Member)
        seated += [(table_id, key, member) for key, member in members.items()]
        advance(1)
    matches = {key: member for _, key, member in seated if _answers_to(member, typed)}
    if not matches:
        raise SetupError(
            f"Nobody here has the account {typed!r}. Give a Matrix id, a Telegram @username or its number."
        )
    theirs = {next(iter(matches))}
    while joined := {each for _, key, member in seated if key in theirs for each in member.same_person} - theirs:
        theirs |= joined
    if matches.keys() - theirs:
        options = ", ".join(f"{each.network}:{each.account} ({display_name(each.name)})" for each in matches.values())
        raise SetupError(f"Several people have gone by {typed!r}. Give one account: {options}.")
    subject = Subject()
    for table_id, key, member in seated:
        if key in theirs:
            subject.accounts[key] = member
            subject.names.update((display_name(member.name), person_name(member.name)))
            subject.tables.add(table_id)
    return subject


def _answers_to(member: Member, typed: str) -> bool:
    wanted = typed.strip().casefold().removeprefix(f"{member.network}:").lstrip("@")
    return bool(wanted) and wanted in (member.account.casefold().lstrip("@"), member.handle.casefold().lstrip("@"))


async def forget(store: Store, subject: Subject, host: Host, track: Track = untracked) -> None:
    # Member records are removed last, so that a run that was cut off can find the person again.
    await _forget_messages(store, subject, track)
    await atomically(store, lambda edit: _forget_person(edit, subject, host))


async def _forget_messages(store: Store, subject: Subject, track: Track) -> None:
    """Remove their messages from the message map, which records who wrote each one."""
    authors = {member.account for member in subject.accounts.values()}
    known = await store.keys(keys.shown(""))
    advance = track("Searching messages", len(known))
    for start in range(0, len(known), PAGE):
        page, transaction = known[start : start + PAGE], Transaction()
        for key, stored in zip(page, await store.values(page), strict=True):
            shown = Shown.load(stored, Row("value", key)) if stored else Shown()
            # A merged message keeps the text of each line, which starts with its author's name.
            if shown.author in authors or any(_unnamed(each.spans, subject) != each.spans for each in shown.pieces):
                transaction.delete(key)
        await store.commit(transaction)
        advance(len(page))


async def _forget_person(edit: Edit, subject: Subject, host: Host) -> None:
    alone = set()
    edit.transaction.leaves_no_trace = True
    for member_id, member in subject.accounts.items():
        room_id = place_id(member.network, Place(member.account, private=True))
        alone.add(own_table(room_id))
        await edit.wipe(keys.account(member_id))
        await edit.wipe(keys.room(room_id))
        for outbox in (keys.outbox(member.network, room_id), keys.outbox(member.network, room_id + RECEIPTS)):
            edit.transaction.delete(outbox)
            edit.transaction.score(keys.outboxes(member.network), outbox, None)
        await drop_shown(edit, member.network, room_id, lambda shown: True)
        for key in await edit.store.keys(keys.copies(room_id)):
            edit.transaction.delete(key)
    for table_id in alone:
        await delete_table(edit, table_id)
    for table_id in subject.tables - alone:
        records = await edit.draft(keys.table(table_id))
        _unseat(records, subject)
        _forget_in_plugins(records, subject, host)
        await _rewrite_logs(edit, table_id, subject)
        # An undo would put their name back on a board.
        for stack in (*records.get(Table).channels, PRIVATE_STACK):
            edit.transaction.delete(keys.undo(table_id, stack))


def _forget_in_plugins(records: Draft, subject: Subject, host: Host) -> None:
    own = Draft(records.document, host.record_name)  # An operator's records are named after their plugin.
    for kind in host.personal_kinds():
        for key, record in own.every(kind).items():
            if not record.forget(subject.accounts):
                own.delete(kind, key)
    for name, stored in own.changes().items():
        records.overwrite(name, stored)


def _unseat(records: Draft, subject: Subject) -> None:
    table = records.get(Table)
    table.narrators = [each for each in table.narrators if each not in subject.accounts]
    table.secrets_from = {each: at for each, at in table.secrets_from.items() if each not in subject.accounts}
    for member_id in subject.accounts:
        records.delete(Member, member_id)
        for number in note_numbers(records, member_id):
            records.delete(Note, note_key(member_id, number))
    for key, handle in records.every(Handle).items():
        if handle.member in subject.accounts:
            records.delete(Handle, key)
    for key, question in records.every(Question).items():
        if question.person in subject.accounts:
            records.delete(Question, key)
            records.delete(Offer, key)
    for key, timer in records.every(Timer).items():
        if timer.job and timer.person in subject.accounts:
            records.delete(Timer, key)  # The running bot takes it off the index.
    for board in records.every(Board).values():
        board.spans = _unnamed(board.spans, subject)


async def _rewrite_logs(edit: Edit, table_id: str, subject: Subject) -> None:
    for message, line in (await edit.store.fields(keys.chat(table_id))).items():
        if load_line(table_id, message, line).person in subject.accounts:
            edit.transaction.set_field(keys.chat(table_id), message, None)
    # A stream's entries cannot be changed, so it is written again under the same numbers.
    journal = keys.journal(table_id)
    edit.transaction.delete(journal)
    async for stored in edit.store.walk(journal, page=PAGE):
        entry = load_entry(table_id, stored)
        if theirs := entry.person in subject.accounts:
            entry.person, entry.name = "", NOBODY
            if entry.command == whisper.names[0] or not (entry.events or entry.chapter):
                # What they only wrote goes, unless a room has read it.
                entry.passages = [each for each in entry.passages if each.audience.channel]
        entry.working = _unnamed(entry.working, subject, in_sentences=theirs)
        for passage in entry.passages:
            passage.spans = _unnamed(passage.spans, subject, in_sentences=theirs)
        edit.transaction.append(journal, entry.dump(), stored.id)


def _unnamed(spans: list[Span], subject: Subject, *, in_sentences: bool = False) -> list[Span]:
    """Blank out the person's name. Only their own results are searched word by word: elsewhere "Rosa" may be a rose."""
    names = "|".join(map(re.escape, sorted(subject.names, key=len, reverse=True)))
    name = re.compile(rf"(?<!\w)(?:{names})(?!\w)" if in_sentences else rf"\A(?:{names})\Z")
    return [
        Span(NOBODY, span.styles)
        if span.mention in subject.accounts
        else span._replace(text=name.sub(NOBODY, span.text))
        for span in spans
    ]
