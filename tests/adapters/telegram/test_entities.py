"""Spans to entities and back."""

from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from senescal.adapter import Span, Style, plain, tidy
from senescal_telegram._spans import to_entities, to_spans
from tests.support.servers.botapi.checks import check_text

LINK = "https://example.org/a"
EMPHASIS = ["bold", "italic", "quote", "spoiler", "strike", "underline"]

quick = settings(derandomize=True, database=None, deadline=None, max_examples=150)
texts = st.lists(st.sampled_from(["🧛🏽‍♀️", "🎲", "ñ", " ", "\n", "*<"]) | st.text(max_size=3), max_size=3).map("".join)
links = st.sampled_from(["", LINK, "https://example.org/b"])
mentions = st.sampled_from(["", "1", "2"])


def styles(names):
    return st.sets(st.sampled_from(names)).map(lambda chosen: tuple(sorted(chosen)))


showable = st.one_of(
    st.builds(Span, texts, styles(EMPHASIS), links, st.just("")),
    st.builds(Span, texts, styles(EMPHASIS), st.just(""), mentions),
    st.builds(
        Span,
        texts,
        st.sampled_from([("code",), ("pre",), ("code", "quote"), ("pre", "quote")]),
        st.just(""),
        st.just(""),
    ),
)
anything = st.builds(Span, texts, styles(get_args(Style)), links, mentions)


def hidden(spans):
    return ["spoiler" in span.styles for span in spans for _ in span.text]


@quick
@given(st.lists(showable, max_size=10))
def test_whatever_telegram_can_show_comes_back_the_same(spans):
    assert to_spans(*to_entities(spans)) == tidy(spans)


@quick
@given(st.lists(anything, max_size=10))
def test_any_mixture_is_legal_and_keeps_its_text_and_its_spoilers(spans):
    text, entities = to_entities(spans)
    check_text(text, [entity.to_dict() for entity in entities], known_users={1, 2}, caption=True)
    assert text == plain(spans)
    assert hidden(to_spans(text, entities)) == hidden(spans)


@pytest.mark.parametrize(
    ("span", "shown"),
    [
        (Span("x", ("command",)), Span("x", ("code",))),
        (Span("x", ("bold", "code")), Span("x", ("code",))),
        (Span("x", ("code", "pre")), Span("x", ("pre",))),
        (Span("x", ("code", "spoiler")), Span("x", ("spoiler",))),
        (Span("x", ("code",), LINK), Span("x", (), LINK)),
        (Span("x", (), LINK, "1"), Span("x", mention="1")),
        (Span("@ana", mention="@ana"), Span("@ana")),
    ],
)
def test_what_wins_when_two_formats_cannot_mix(span, shown):
    assert to_spans(*to_entities([span])) == [shown]


def test_a_quote_stays_one_block_whatever_it_holds():
    _, entities = to_entities([Span("a", ("quote",)), Span("b", ("code", "quote")), Span("c", ("quote",))])
    assert [(mark.type, mark.offset, mark.length) for mark in entities] == [
        ("blockquote", 0, 3),
        ("code", 1, 1),
    ]


def test_past_a_hundred_entities_spoilers_are_the_last_to_go():
    spans = [Span("a", ("bold",)), Span(" ")] * 150 + [Span("secreto", ("spoiler",))]
    text, entities = to_entities(spans)
    assert len(entities) == 100
    assert to_spans(text, entities)[-1] == Span("secreto", ("spoiler",))
