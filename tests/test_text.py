import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from watchtower.text import markdown_code, markdown_text, one_line

PARTS = [*"a _*`[]()<>|\\&;#!~-=\n.", "1", "@b", "http://", "www.", "a@b.c"]
texts = st.lists(st.sampled_from(PARTS), min_size=1).map("".join).filter(str.strip)
places = st.sampled_from(["| h |\n|---|\n| {} |\n", "{}\n", "### {}\n", "- {}\n"])


def rendered(place, markdown):
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(place.format(markdown))
    children = [token for token in tokens if token.type == "inline"][-1].children
    assert {child.type for child in children} <= {"text", "code_inline"}
    return "".join(child.content for child in children).replace("\u200b", "")


def test_one_line_cannot_steer_a_terminal():
    hostile = "a\x1b[2J\x1b]0;title\x07b\r\n\tc\x9b\u202e\udcff"
    assert one_line(hostile) == "ab c\ufffd\ufffd\ufffd"
    assert one_line("abcdef", 4) == "abc…"


@given(texts, places)
def test_text_and_code_render_as_themselves(text, place):
    assert rendered(place, markdown_text(text)) == one_line(text)
    assert rendered(place, markdown_code(text)) == one_line(text)


@given(texts, places)
def test_keeping_code_loses_only_backticks_and_spaces(text, place):
    ignored = str.maketrans("", "", "` ")
    shown = rendered(place, markdown_text(text, keep_code=True))
    assert shown.translate(ignored) == one_line(text).translate(ignored)


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("See https://example.com/a_b.", "See `https://example.com/a_b`."),
        ("(www.example.com)", "(`www.example.com`)"),
        ("Ask a@example.com", "Ask `a@example.com`"),
        ("Ask @team about #12", "Ask @\u200bteam about #\u200b12"),
        ("Run `a *b* @c` *now*", "Run `a *b* @c` \\*now\\*"),
    ],
)
def test_nothing_links_or_notifies(text, markdown):
    assert markdown_text(text, keep_code=True) == markdown
