"""Keeps other people's text inert and free of secrets wherever it is shown or stored."""

import re

_TERMINAL_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)")
# Controls, direction overrides, and the surrogates that stand for undecodable bytes.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKDOWN_SYNTAX = re.compile(r"[\\`*\[\]<>|~$]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^[#+-]")
_SECRET_NAME = r"(?:secret|token|passw(?:or)?d|pwd|api[_-]?key|access[_-]?key|private[_-]?key)"
_SECRET = re.compile(
    "|".join(
        (
            r"-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|\Z)",
            r"\b(?:sk|pk|rk)[-_](?:ant-|proj-|live_|test_)?[\w-]{16,}",
            r"\b(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|npm_|pypi-|hf_|AIza)[\w-]{16,}",
            r"\b(?:AKIA|ASIA)[0-9A-Z]{16}\b",
            r"(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*",
            r"(?P<url>://[^\s:/@]{0,200}:)[^\s/]{1,200}(?=@)",
            r"(?P<header>\b(?:Bearer|Basic) )(?=[\w.~+/=-]{0,200}[\d=])[\w.~+/=-]{12,}",
            rf"(?P<quoted>(?i:{_SECRET_NAME})\w{{0,20}}[\"']?\s{{0,3}}(?:=>|:=|[:=])\s{{0,3}}[\"'])"
            r"[^\"'\n]{4,}",
            rf"(?P<bare>(?i:{_SECRET_NAME})\w{{0,20}}(?:=|: (?=\S{{0,200}}\d)))[^\s\"'&,;()]{{4,}}",
        )
    )
)


def one_line(text: str, limit: int | None = None) -> str:
    """`text` on one line that cannot steer a terminal, cut to `limit` characters."""
    spaced = " ".join(_TERMINAL_SEQUENCE.sub("", text).split())
    line = _UNPRINTABLE.sub("\ufffd", spaced)
    return line if limit is None or len(line) <= limit else line[: limit - 1].rstrip() + "…"


def markdown_text(text: str) -> str:
    """`text` as one line of Markdown that renders literally, in a table cell too."""
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", one_line(text))


def mask_secrets(text: str) -> str:
    """Replace well-known credential shapes. Mask before cutting: half a key is not recognised."""
    return _SECRET.sub(lambda m: (m[m.lastgroup] if m.lastgroup else "") + "[masked]", text)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """`1 run`, `2 runs`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
