import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from watchtower.text import markdown_text, mask_secrets, one_line


def test_one_line_cannot_steer_a_terminal():
    hostile = "a\x1b[2J\x1b]0;title\x07b\r\n\tc\x9b\u202e\udcff"
    assert one_line(hostile) == "ab c\ufffd\ufffd\ufffd"
    assert one_line("abcdef", 4) == "abc…"


@given(st.text("a _*`[]()<>|\\&;#!~-\n", min_size=1).filter(str.strip))
def test_markdown_text_renders_as_itself_in_a_table_cell(text):
    tokens = MarkdownIt().enable("table").parse(f"| h |\n|---|\n| {markdown_text(text)} |\n")
    cell = [token for token in tokens if token.type == "inline"][1]
    assert [(child.type, child.content) for child in cell.children] == [("text", one_line(text))]


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        ("key {} here", "sk-ant-" + "a1" * 12),
        ("git clone https://bot:{}@example.com/x", "hunter22"),
        ("Authorization: Bearer {}", "abc123def456ghi"),
        ("DB_PASSWORD={} make", "hunter22"),
        ('"apiKey": "{}"', "two words"),
        ("password: {}", "hunter22"),
        ("{}", "AKIA" + "A" * 16),
        ("{}", "ghp_" + "x" * 36),
        ("{}", "-----BEGIN RSA PRIVATE KEY-----\nabc"),
    ],
)
def test_secrets_are_masked(template, secret):
    assert mask_secrets(template.format(secret)) == template.format("[masked]")


@pytest.mark.parametrize("text", ["token: expired", "token = next(lexer)", "Basic validation ran"])
def test_ordinary_words_are_not(text):
    assert mask_secrets(text) == text
