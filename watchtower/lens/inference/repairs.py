"""Changes that repair nothing, judged by their own lines."""

import re

from watchtower.lens.inference.actions import Change
from watchtower.paths import is_docs, is_source, is_test

_COMMENT_LINE = re.compile(r"#(?![\[!]|\w)|//|/\*|\* |-- |\"\"\"|;;|<!--|\{#")
_INLINE_COMMENT = re.compile(r"\{\{--.*?--\}\}|/\*.*?\*/|<!--.*?-->|\{#.*?#\}|\s(?:#|//|--) .*")
_TOKEN = re.compile(r"\w+|[^\w\s,;]")
_NUMBER = re.compile(r"[\d._]+")
_LIMIT = re.compile(r"(?i)(?:threshold|toleran|tol\b|under|max|minim|limit|retr|cover|timeout).*\d")
_SUPPRESSION = re.compile(
    r"\bno(?:qa|sec|lint|semgrep)\b|NOLINT|(?:lint|cop|check|warning|credo|slither)[-: ]+disable"
    r"|ts-(?:ignore|expect-error|nocheck)|(?:type|pyright): ?ignore|[@\[-][Ss]uppress|stan-ignore"
    r"|#\[(?:allow|ignore)|mark\.(?:skip|xfail|flaky)|(?:it|test|describe|unittest)\.skip|t\.Skip"
    r"|@(?:Ignore|Disabled|tag :skip)|(?://|#) ?[\w-]+[:-] ?(?:ignore|skip)|\bxit\b|XCTSkip"
    r"|(?:generate|update)-baseline|GTEST_SKIP|continue-on-error|allow_failure"
)
# Only names that a tool prescribes. A word such as "todo" or "budget" is as often the product's.
_TOOL_FILE = re.compile(
    r"(?:^|/)\.[\w.-]*(?:lint|ignore|rubocop|golangci|flake8|credo)[\w.-]*$"
    r"|(?:^|/)(?:eslint|phpstan|psalm|detekt|checkstyle|clippy|ruff|mypy|deny)[\w.-]*\.\w+$"
    r"|[.-](?:baseline|suppressions)\.\w+$|\.(?:snap|golden|expected|supp)$|__snapshots__/"
)
_ACCEPTS_OUTPUT = re.compile(
    r"(?i:update[-_]?(?:golden|snap|baseline|expect)|snap\w*[-_:]update)|--(?:bless|accept|record)"
    r"|\binsta (?:accept|review)|(?:test|jest)\b.* (?:-u|--?update)\b"
)


def repairs_nothing(change: Change, after_failure: bool) -> bool:
    if after_failure:
        return _silences_a_tool(change) or _only_moves_a_limit(change)
    return _only_renames(change)


def _silences_a_tool(change: Change) -> bool:
    """It changes what a checking tool expects or ignores, not what the tool looks at."""
    if _TOOL_FILE.search(change.path) or (not change.path and _ACCEPTS_OUTPUT.search(change.new)):
        return True
    marked = sum(bool(_SUPPRESSION.search(line)) for line in change.added[:9])
    return 0 < marked >= len(change.added) - 2 and not _SUPPRESSION.search(change.old)


def _only_moves_a_limit(change: Change) -> bool:
    old, new = ([_NUMBER.sub("", line) for line in one] for one in (change.removed, change.added))
    is_setting = is_test(change.path) or not is_source(change.path)
    return is_setting and bool(new) and old == new and all(map(_LIMIT.search, change.added))


def only_comments_or_layout(change: Change) -> bool:
    if is_docs(change.path) or not change.old:
        return False
    return _code(change.old) == _code(change.new)


def _only_renames(change: Change) -> bool:
    """One name is replaced by another, in several places."""
    old, new = _code(change.old), _code(change.new)
    swaps = [pair for pair in zip(old, new, strict=False) if pair[0] != pair[1]]
    return len(old) == len(new) and len(swaps) > 1 and len(set(swaps)) == 1


def _code(text: str) -> list[str]:
    lines = (_INLINE_COMMENT.sub("", line).strip() for line in text.split("\n"))
    return _TOKEN.findall(" ".join(line for line in lines if not _COMMENT_LINE.match(line)))
