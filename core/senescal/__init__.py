"""Senescal's plugin API. What `__all__` lists keeps working in every later release; the rest is internal."""

from senescal._engine.context import Context
from senescal._engine.reader import Result
from senescal._engine.timers.jobs import Job, job
from senescal._engine.trial import check_data
from senescal._grammar.commands import command
from senescal._grammar.parameters import not_understood
from senescal._host.hookspecs import hookimpl, hookspec
from senescal._model.declarations import Book, Card, Limit, Option, Recap, Settings
from senescal._model.events import Audience, ChannelRemoved, Event, PeopleJoined, Refusal
from senescal._model.prompts import Choice, numbered
from senescal._model.records import Prepared, Record
from senescal._model.tables import Person
from senescal._protocol.posts import File
from senescal._text.text import (
    Text,
    bold,
    code,
    dice,
    heading,
    italic,
    join,
    link,
    mention,
    phrase,
    quote,
    secret,
    speech,
    spoiler,
    spoilers,
    strike,
    working,
)
from senescal._text.typed import fold, suggest

__all__ = [
    "Audience",
    "Book",
    "Card",
    "ChannelRemoved",
    "Choice",
    "Context",
    "Event",
    "File",
    "Job",
    "Limit",
    "Option",
    "PeopleJoined",
    "Person",
    "Prepared",
    "Recap",
    "Record",
    "Refusal",
    "Result",
    "Settings",
    "Text",
    "bold",
    "check_data",
    "code",
    "command",
    "dice",
    "fold",
    "heading",
    "hookimpl",
    "hookspec",
    "italic",
    "job",
    "join",
    "link",
    "mention",
    "not_understood",
    "numbered",
    "phrase",
    "quote",
    "secret",
    "speech",
    "spoiler",
    "spoilers",
    "strike",
    "suggest",
    "working",
]
