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
from watchtower.census.history import History, changed_lines
from watchtower.census.languages import is_source
from watchtower.census.links import distinctive_names
from watchtower.census.records import Records
from watchtower.git.history import is_partial_clone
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
_COMMENT = re.compile(r"\s*(?:#(?!\[)|//|/?\*|--)")
_TEST_TITLE = re.compile(r"\s*(?:(?:t\.)?(?:it|test)\b|.*\b(?:def|func|fn|fun|function|void) \w)")
_TEST_LINES = 6  # on each side of a mention
_MOST_MENTIONS = 40  # that are read, of one name
_FEW_MENTIONS = 8  # a name that tests use more often is part of their set-up
_SAME_SUBJECT = 4  # words shared by a finding and a test
_MOST_TESTS = 2

Mentions = dict[str, list[tuple[str, int]]]  # for each name, files and rows


def attach(
    repo: Repo, tracked: list[str], records: Records, history: History, found: list[Candidate]
) -> None:
    """Gives each candidate its `safeguards`, the closest first."""
    root = repo.root
    tested = {} if is_partial_clone(repo) else history.tests  # a patch would be downloaded
    for one in found:
        one.subject = _subject(root, one)
    wanted = {name for one in found for name in _names(one)}
    tests = _mentions(root, [name for name in tracked if _holds_tests(name)], wanted)
    settings = [name for name in tracked if _sets_lints(name)]
    lints = _mentions(root, settings, wanted)
    recorded = _mentions(root, [one.path for one in records.all if not one.retired], wanted)
    for one in found:
        one.safeguards = [
            *_type_checks(root, one),
            *_first_mention("lint", lints, one),
            *_tests_of_its_commit(repo, tested, one),
            *_tests(root, tests, one),
            *_first_mention("record", recorded, one),
        ]
        if near := records.nearest(one.passage.terms):
            one.safeguards.append(Safeguard("record", *near, name="", is_close=False))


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
        text = worktree.text(root, file)
        if wanted.isdisjoint(_NAME.findall(text)):
            continue
        lines = text.split("\n")
        is_mixed = file.endswith(".rs") and not paths.is_test(file)
        skipped = _COMMENT if paths.is_test(file) or is_mixed else None
        for row in sorted(inline_tests(file, lines)) if is_mixed else range(len(lines)):
            for name in wanted.intersection(_NAME.findall(lines[row])):
                if len(mentions[name]) < _MOST_MENTIONS and not (
                    skipped and skipped.match(lines[row])
                ):
                    mentions[name].append((file, row))
    return mentions


def _type_checks(root: Path, one: Candidate) -> Iterator[Safeguard]:
    passage = one.passage
    for number, line in enumerate(worktree.lines(root, passage.file) if passage.context else (), 1):
        if _TYPE_CHECK.search(line) and not _COMMENT.match(line):
            is_named = passage.symbol in _NAME.findall(line)
            if is_named or number == (passage.line_end or 0) + 1:
                yield Safeguard("type", passage.file, number, passage.symbol * is_named, True)
                return


def _first_mention(kind: str, mentions: Mentions, one: Candidate) -> Iterator[Safeguard]:
    for name in distinctive_names(one.subject):
        for file, row in mentions[name][:1]:
            if file != one.passage.file:
                yield Safeguard(kind, file, row + 1, name, is_close=True)


def _tests_of_its_commit(repo: Repo, tested: dict[str, str], one: Candidate) -> Iterator[Safeguard]:
    for message in (one.passage, *one.commits[:1]):
        if test := tested.get(message.commit):
            added, lines = (
                changed_lines(repo, message.commit, test)[0],
                worktree.lines(repo.root, test),
            )
            rows = (n for n, line in enumerate(map(str.strip, lines)) if line in added)
            titles = (n for n in rows if _TEST_TITLE.match(lines[n]))
            if (row := next(titles, None)) is not None:
                yield Safeguard("test", test, row + 1, "", is_close=True, commit=message.commit)


def _tests(root: Path, mentions: Mentions, one: Candidate) -> list[Safeguard]:
    """A test is close if it names what the comment stands over, or shares the comment's words."""
    own_stems = content_stems(basename(one.passage.file).partition(".")[0])
    ranked = []
    for name in _names(one):
        is_distinctive = any(distinctive_names(name))
        is_its_symbol = name == one.passage.symbol and len(mentions[name]) <= _FEW_MENTIONS
        words, lines = one.passage.terms - content_stems(name), {}
        for file, row in mentions[name]:
            # `run` is named everywhere, so only the file's own tests can mean this one.
            if not (is_distinctive or own_stems <= content_stems(file)):
                continue
            if file not in lines:
                lines[file] = worktree.lines(root, file)
            around = lines[file][max(0, row - _TEST_LINES) : row + _TEST_LINES + 1]
            shared = len(words & content_stems("\n".join(around)[:2_000]))
            same_subject = shared >= max(_SAME_SUBJECT, len(words) / 4)
            is_close = is_its_symbol or (same_subject and name == one.subject)
            is_import = lines[file][row].lstrip().startswith(("import ", "from ", "use "))
            is_close &= not is_import
            test = Safeguard("test", file, row + 1, name, is_close)
            ranked.append(((not is_close, is_import, -shared), test))
    chosen: list[Safeguard] = []
    for _, test in sorted(ranked):
        if all(test.file != c.file or abs(test.line - c.line) > 2 * _TEST_LINES for c in chosen):
            chosen.append(test)
    return chosen[:_MOST_TESTS]
