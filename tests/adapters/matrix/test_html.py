import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from senescal.adapter import Span, plain, tidy
from senescal_matrix._html import from_html, to_body, to_html

quick = settings(derandomize=True, max_examples=300, deadline=None, database=None)

STYLES = ["bold", "code", "italic", "pre", "quote", "spoiler", "strike", "underline"]
AWKWARD = [" ", "  ", "\n", "\r", "\t", "\xa0", "\0", "<", ">", "&", "&nbsp;", "<br>", "<![", '"', "🎲", "a"]
FRAGMENTS = [
    *AWKWARD,
    *["<b>", "</b>", "<p>", "</p>", "<pre>", "</pre>", "<ol start='x'>", "<li>", "<td>", "<!--", "-->", "<?"],
    *["<a href='javascript:x'>", "<a href>", "<a href='https://a.example'>", "<a ", "</", "&#", "&#xd800;"],
    *["<script>", "<mx-reply>", "<blockquote data-exact>", "<img alt>", "<!x", "='"],
]

texts = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=3), max_size=5).map("".join)
styles = st.sets(st.sampled_from(STYLES), max_size=3).filter(lambda chosen: not {"pre", "code"} <= chosen)
targets = st.sampled_from([("", ""), ("", ""), ('https://a.example/?a=1&copy="2"', ""), ("", "@a/b?:c.example")])
spans = st.builds(lambda text, chosen, target: Span(text, tuple(sorted(chosen)), *target), texts, styles, targets)


@quick
@given(st.lists(spans, max_size=6).map(tidy))
def test_text_and_formatting_survive_the_round_trip(original):
    assert from_html(to_html(original)) == original


@quick
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join))
def test_hostile_html_comes_out_as_tidy_text_with_safe_links(html):
    result = from_html(html)
    assert result == tidy(result)
    assert {span.link for span in result} <= {"", "https://a.example"}
    assert from_html(to_html(result)) == result


@pytest.mark.parametrize("unit", ["<b>", "<a ", "<!--", "</", "<![", "<a b='", "</i><u>", "<ol><li>", "&#1", "<?"])
def test_a_huge_repetition_is_read_without_recursion_or_rescanning(unit):
    assert plain(from_html("start" + unit * 30_000)).startswith("start")


def test_an_absurd_character_reference_gives_nothing_so_the_body_is_used():
    assert plain(from_html("&#" + "9" * 5000 + ";")) in ("", "\ufffd")


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<h1>Title</h1>\n<p>one<br />\ntwo</p>\n<p>three</p>\n", "Title\n\none\ntwo\n\nthree"),
        ("<ul>\n<li>a</li>\n<li>b</li>\n</ul>\n<ol start='3'><li>c<li>d</ol>", "• a\n• b\n3. c\n4. d"),
        ("a<blockquote>b</blockquote>c", "a\nb\nc"),
        ("<pre><code>x\n  y\n</code></pre>\n", "x\n  y"),
        ("<mx-reply><blockquote>old<br>words</blockquote></mx-reply>!t 5", "!t 5"),
        ("<script>alert(1)</script><img src='x' alt='wolf'> &lt;b&gt; R&D", "wolf <b> R&D"),
    ],
)
def test_other_clients_html_reads_as_lines(html, text):
    assert plain(from_html(html)) == text


def test_a_pill_is_a_mention_and_a_script_is_no_link():
    html = '<a href="https://matrix.to/#/%40ana%3Aa.example?via=b">Ana</a><a href="javascript:x">y</a>'
    assert from_html(html) == [Span("Ana", mention="@ana:a.example"), Span("y")]
    assert to_html([Span("y", link="javascript:x")]) == "y"


def test_the_plain_body_hides_spoilers_and_their_links():
    body = to_body([Span("It was "), Span("Lucita", ("spoiler",), link="https://lucita.example")])
    assert body == "It was ███"


def test_a_command_is_respelt_for_matrix():
    command = [Span("/t 5/6", ("command",))]
    assert (to_body(command), to_html(command)) == ("!t 5/6", "<code>!t 5/6</code>")
