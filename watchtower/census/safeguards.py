"""The tests, type checks, lint settings and records that name what a finding is about."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from posixpath import basename

from watchtower import paths
from watchtower.census import symbols, worktree
from watchtower.census.candidates import Candidate, Safeguard
from watchtower.census.comments import inline_tests
from watchtower.census.history import Edit, History, edits, gist
from watchtower.census.languages import is_source
from watchtower.census.links import distinctive_names
from watchtower.census.records import Records
from watchtower.git.repo import Repo
from watchtower.words import content_stems

_NAME = re.compile(r"\w{3,}")
_LINT_SETTINGS = re.compile(
    r"(?:lint|clippy|rubocop|semgrep|phpstan|psalm|detekt|checkstyle|bannedsymbols|ruff|flake8)"
    r"[^/]*$|(?:^|/)(?:deny\.toml|biome\.jsonc?)$",
    re.IGNORECASE,
)
_TYPE_CHECK = re.compile(
    r"(?i:static_assert|const_assert|assert_?never)|\bconst _: |^var _ | satisfies [A-Z]"
)
_COMMENT_OR_IMPORT = re.compile(r"\s*(?:#(?!\[)|//|/?\*|--|import |from |use |\w+,$)")
_TEST_TITLE = re.compile(r"\s*(?:(?:t\.|@)?(?:it|test|Run)\b|(?:\w+ ){0,3}(?:def|fu?n\w*|void) )")
_TEST_LINES = 6  # on each side of a mention
_MOST_MENTIONS = 40  # that are read, of one name
_FEW_MENTIONS = 8  # a name that tests use more often is part of their set-up
_MOST_TESTS = 2

Mentions = dict[str, list[tuple[str, int]]]  # for each name, files and rows


def attach(
    repo: Repo, tracked: list[str], records: Records, history: History, found: list[Candidate]
) -> None:
    """Gives each candidate its `safeguards`, the closest first."""
    root = repo.root
    commits = {message.commit for one in found for message in (one.passage, *one.commits[:1])}
    tested = edits(repo, {c: {t: t} for c, t in history.tests.items() if c in commits})
    for one in found:
        one.subject = _subject(root, one)
    wanted = {name for one in found for name in _names(one)}
    tests = _mentions(root, list(filter(_holds_tests, tracked)), wanted)
    lints = _mentions(root, list(filter(_sets_lints, tracked)), wanted)
    recorded = _mentions(root, [one.path for one in records.all if not one.retired], wanted)
    for one in found:
        one.safeguards = [
            *_type_checks(root, one),
            *_first_mention("lint", lints, one),
            *_tests_of_its_commit(root, tested, one),
            *_tests(root, tests, one),
            *_first_mention("record", recorded, one),
        ]
        if near := records.nearest(one.passage.terms):
            one.safeguards.append(Safeguard("record", *near))


def _subject(root: Path, one: Candidate) -> str:
    lines, line = worktree.lines(root, one.passage.file), one.line
    if one.passage.symbol or not line or line > len(lines) or one.passage.evidence == "document":
        return one.passage.symbol
    return symbols.declared(lines[line - 1]).name or symbols.enclosing(lines, line - 1)


def _names(one: Candidate) -> list[str]:
    """What it is about, then the names in its own words."""
    names = [one.subject, *distinctive_names(one.passage.text)]
    return [name for name in dict.fromkeys(names) if name][:6]


def _holds_tests(name: str) -> bool:
    is_ours = not (paths.is_vendored(name) or paths.is_generated(name))
    return is_ours and (name.endswith(".rs") or (paths.is_test(name) and is_source(name)))


def _sets_lints(name: str) -> bool:
    """A baseline lists what a lint is told to ignore."""
    if not _LINT_SETTINGS.search(name) or "baseline" in name or paths.is_docs(name):
        return False
    return paths.is_own(name) and not (is_source(name) and "/" in name)


def _mentions(root: Path, files: list[str], wanted: set[str]) -> Mentions:
    mentions: Mentions = defaultdict(list)
    for file in files:
        lines, is_code = worktree.lines(root, file), _holds_tests(file)
        is_mixed = is_code and not paths.is_test(file)
        for row in sorted(inline_tests(file, lines)) if is_mixed else range(len(lines)):
            for name in wanted.intersection(_NAME.findall(lines[row])):
                is_idle = is_code and _COMMENT_OR_IMPORT.match(lines[row])
                if len(mentions[name]) < _MOST_MENTIONS and not is_idle:
                    mentions[name].append((file, row))
    return mentions


def _type_checks(root: Path, one: Candidate) -> Iterator[Safeguard]:
    passage = one.passage
    for number, line in enumerate(worktree.lines(root, passage.file) if passage.context else (), 1):
        if _TYPE_CHECK.search(line) and not _COMMENT_OR_IMPORT.match(line):
            if passage.symbol in _NAME.findall(line):
                yield Safeguard("type", passage.file, number, f"names `{passage.symbol}`")
            elif number == (passage.line_end or 0) + 1:
                yield Safeguard("type", passage.file, number, "stands under it")


def _first_mention(kind: str, mentions: Mentions, one: Candidate) -> Iterator[Safeguard]:
    for name in distinctive_names(one.subject):
        for file, row in mentions[name][:1]:
            if file != one.passage.file:
                yield Safeguard(kind, file, row + 1, f"names `{name}`")


def _tests_of_its_commit(
    root: Path, tested: dict[str, dict[str, Edit]], one: Candidate
) -> Iterator[Safeguard]:
    for message in (one.passage, *one.commits[:1]):
        for test, edit in tested.get(message.commit, {}).items():
            for number, line in enumerate(worktree.lines(root, test), 1):
                if gist(line) in edit.added and _TEST_TITLE.match(line):
                    yield Safeguard("test", test, number, f"came with commit {message.commit}")
                    break


def _tests(root: Path, mentions: Mentions, one: Candidate) -> list[Safeguard]:
    """Those that name what the comment stands over, then those that share most of its words."""
    own_stems = content_stems(basename(one.passage.file).partition(".")[0])
    ranked = []
    for name in _names(one):
        is_its_symbol = name == one.passage.symbol and len(mentions[name]) <= _FEW_MENTIONS
        lines = {file: worktree.lines(root, file) for file in dict(mentions[name])}
        for file, row in mentions[name]:
            # `run` is named everywhere, so only the file's own tests can mean this one.
            if any(distinctive_names(name)) or own_stems <= content_stems(file):
                around = lines[file][max(0, row - _TEST_LINES) : row + _TEST_LINES + 1]
                shared = len(one.passage.terms & content_stems("\n".join(around)[:2_000]))
                test = Safeguard("test", file, row + 1, f"names `{name}`" * is_its_symbol)
                ranked.append((not is_its_symbol, -shared, test))
    return [test for *_, test in sorted(ranked)[:_MOST_TESTS]]
