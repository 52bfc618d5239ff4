"""Checks about one identifier that fire on far more changes than touch it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from watchtower.checklist.display import address
from watchtower.checklist.mentions import CODE_SPAN
from watchtower.checklist.model import Checklist, Dimension, RuleFile
from watchtower.git import history
from watchtower.git.patches import Patch, patches
from watchtower.git.repo import GitError, Repo

RECENT_COMMITS = 500
FEWEST_FIRES = 5
LARGEST_SHARE = 0.25

_COMMITS_AT_ONCE = 50
_LONGEST_CHECK = 350  # a longer one is about more than one thing
_LONGEST_PLAIN_CHECK = 160
_IDENTIFIER = re.compile(r"([@$]?[A-Za-z_][\w:.-]*\w|[A-Z]+(?: [A-Z]+)+)(\(.*\)|\.?\*)?")
_IS_DISTINCT = re.compile(r"[_.:@-]|[a-z][A-Z]|[A-Z]{2} [A-Z]")
_FILE_NAME = re.compile(
    r"\.(?:[cm]?[jt]sx?|py|go|rs|rb|md[cx]?|json|ya?ml|toml|sql|sh|txt|css|html|h)$"
)
# What comes before an identifier whose use is the check's occasion, as in "never call `x`".
_IF_USED = re.compile(
    r"(?:\b(?:never|avoid|(?<!has )(?<!is )no|not|instead of|rather than|over|when|whenever"
    r"|before|if|every|each|any|all|us(?:age|es?) of|calls? to|direct|raw)\b|n't)"
    r"(?: [\w-]+){0,3} $",
    re.I,
)
# "Use `x`" is broken by a change that lacks x, so it cannot wait for x to appear.
_PRESCRIBED = re.compile(
    r"\b(?:us(?:e|es|ing)|prefer|run|call|via|through|with|see|add|set|import|extend|return"
    r"|include|pass|follow|update|always|in|into|to|as|e\.g)\b|:",
    re.I,
)
_ASKS_FOR_SOMETHING = re.compile(
    r"\b(?:must|should|needs?|requires?|only)\b|\?$"
    r"|^(?:check|confirm|ensure|verify|make sure|flag|review|wrap|guard|handle|validate|keep)\b",
    re.I,
)
_COMMAND = re.compile(
    r"`(?:npx|npm|pnpm|yarn|bun|git|make|pip|uv|cargo|go) |\b(?:[Rr]un|runs|running|pass|passes) `"
)
_AND_ALSO = re.compile(r",? ?(?:or|and|/)? ?")


@dataclass(frozen=True)
class Trigger:
    dimension: Dimension
    check: int  # its number
    contains: tuple[str, ...]
    fires: int  # commits that fired the dimension
    touches: int  # those of them that added or removed a line with one of the texts
    commits: int

    @property
    def address(self) -> str:
        return address(self.dimension.name, self.check)

    @property
    def narrowed(self) -> Dimension:
        """A dimension that can take the check's place."""
        old, name = self.dimension, re.sub(r"\W+", "-", self.contains[0]).strip("-").lower()
        checks = (old.checks[self.check - 1],)
        return Dimension(
            name, old.severity, old.paths, checks, old.exclude, 0, self.contains, old.unless_changed
        )


def identifiers(text: str) -> tuple[str, ...]:
    """What a change must mention for this check to matter; nothing if the text does not say."""
    if len(text) > _LONGEST_CHECK or _COMMAND.search(text):  # a diff does not show what was run
        return ()
    spans = list(CODE_SPAN.finditer(text))
    occasions: list[re.Match[str]] = []
    for span in spans:
        follows_one = occasions and _AND_ALSO.fullmatch(text, occasions[-1].end(), span.start())
        if follows_one or _IF_USED.search(text[: span.start()]):
            occasions.append(span)
    if len(spans) == 1 and len(text) <= _LONGEST_PLAIN_CHECK:
        before = text[: spans[0].start()]
        if _ASKS_FOR_SOMETHING.search(text) and not _PRESCRIBED.search(before):
            occasions = spans
    found = [_searchable(span[1]) for span in occasions]
    return tuple(dict.fromkeys(found)) if all(found) else ()


def _searchable(code: str) -> str:
    """Nothing for a file's name, or a word that is found everywhere."""
    parts = _IDENTIFIER.fullmatch(code)
    if not parts or _FILE_NAME.search(parts[1]):
        return ""
    if _IS_DISTINCT.search(parts[1]):
        return parts[1]
    return f"{parts[1]}(" if code.endswith(")") else ""


def narrower_triggers(
    repo: Repo, checklist: Checklist, most: int = RECENT_COMMITS
) -> list[Trigger]:
    """Over the last `most` commits, those that would spare the most showings first."""
    # Mending a scope that is ignored comes first, and changes these counts.
    misread = {name for name, file in checklist.rule_files.items() if file.ignored_scopes}
    candidates = [
        (dimension, number, _with_optional_chains(texts, checklist.rule_files.get(dimension.file)))
        for dimension in checklist.dimensions.values()
        if dimension.file not in misread
        for number, check in enumerate(dimension.checks, 1)
        if dimension.paths and not dimension.contains and (texts := identifiers(check.text))
    ]
    if not candidates or not repo.resolve("HEAD") or history.is_partial_clone(repo):
        return []
    commits = list(history.commits(repo, ["HEAD"], most))
    fired = {one.sha: set(checklist.fired_names(one.paths)) for one in commits}
    names = {dimension.name for dimension, _, _ in candidates}
    fires: Counter[str] = Counter()
    touches = [0] * len(candidates)
    for sha, lines in _changed_lines(repo, [sha for sha in fired if fired[sha] & names]):
        fires.update(fired[sha])
        everything = "".join(lines.values())
        for index, (dimension, _, texts) in enumerate(candidates):
            if dimension.name in fired[sha] and any(text in everything for text in texts):
                paths = [path for path in lines if any(text in lines[path] for text in texts)]
                touches[index] += dimension.name in checklist.reachable_names(paths)
    triggers = (
        Trigger(one, number, texts, fires[one.name], count, len(commits))
        for (one, number, texts), count in zip(candidates, touches, strict=True)
    )
    worthwhile = (
        t for t in triggers if t.fires >= FEWEST_FIRES and t.touches <= LARGEST_SHARE * t.fires
    )
    return sorted(worthwhile, key=lambda one: one.touches - one.fires)


def _with_optional_chains(texts: tuple[str, ...], file: RuleFile | None) -> tuple[str, ...]:
    """A rule about `a.b` whose file also writes `a?.b` must fire on both."""
    chained = (text.replace(".", "?.") for text in texts if "." in text)
    return (*texts, *(text for text in chained if file and text in file.text))


def _changed_lines(repo: Repo, hashes: list[str]) -> Iterator[tuple[str, dict[str, str]]]:
    for start in range(0, len(hashes), _COMMITS_AT_ONCE):
        batch = hashes[start : start + _COMMITS_AT_ONCE]
        for sha, patch in _readable_patches(repo, batch).items():
            lines: dict[str, list[str]] = {}
            for hunk in patch.hunks:
                lines.setdefault(hunk.path, []).extend((*hunk.removed, *hunk.added))
            yield sha, {path: "\n".join(rows) for path, rows in lines.items()}


def _readable_patches(repo: Repo, hashes: list[str]) -> dict[str, Patch]:
    """A commit whose files this clone lacks is passed over."""
    try:
        return patches(repo, ["--no-walk", *hashes])
    except GitError:
        singly = (_readable_patches(repo, [sha]) for sha in hashes if len(hashes) > 1)
        return {sha: patch for found in singly for sha, patch in found.items()}
