"""Senescal's plugin API. What `__all__` lists keeps working in every later release; the rest is internal."""

from senescal._delivery.protocol import File
from senescal._engine.companions import Choice
from senescal._engine.context import Context
from senescal._engine.events import Audience, Event, PeopleJoined, Refusal
from senescal._engine.people import Person
from senescal._engine.records import Record
from senescal._host.declarations import Limit, Option, command
from senescal._host.hookspecs import hookimpl, hookspec
from senescal._words.text import Text, bold, code, italic, join, link, mention, phrase, quote, secret, spoiler, strike
from senescal._words.typed import fold, suggest

__all__ = [
    "Audience",
    "Choice",
    "Context",
    "Event",
    "File",
    "Limit",
    "Option",
    "PeopleJoined",
    "Person",
    "Record",
    "Refusal",
    "Text",
    "bold",
    "code",
    "command",
    "fold",
    "hookimpl",
    "hookspec",
    "italic",
    "join",
    "link",
    "mention",
    "phrase",
    "quote",
    "secret",
    "spoiler",
    "strike",
    "suggest",
]
