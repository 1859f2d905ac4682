"""For declaring what a command takes: the types of parameter, and what it needs to write a new one."""

from senescal._grammar.names import clean_name, match_name, near_name
from senescal._grammar.parameters import (
    FreeText,
    Named,
    NewName,
    Number,
    OneOf,
    Parameter,
    Reading,
    Unclear,
    did_you_mean,
    which_of,
)
from senescal._grammar.wordings import Wording
from senescal._grammar.words import ADD, BECAUSE, DELETE, END, LIST, NEW, START, Words, in_language

__all__ = [
    "ADD",
    "BECAUSE",
    "DELETE",
    "END",
    "LIST",
    "NEW",
    "START",
    "FreeText",
    "Named",
    "NewName",
    "Number",
    "OneOf",
    "Parameter",
    "Reading",
    "Unclear",
    "Wording",
    "Words",
    "clean_name",
    "did_you_mean",
    "in_language",
    "match_name",
    "near_name",
    "which_of",
]
