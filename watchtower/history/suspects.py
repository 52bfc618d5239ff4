"""The commits that could have brought in the bug which a fix repairs, and what points to each."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from watchtower.git import history
from watchtower.git.patches import BlamedLine, Hunk, Patch, blame, literal, patches
from watchtower.git.repo import GitError, Repo
from watchtower.paths import is_product
from watchtower.words import content_stems

MOST_FILES = 8
MOST_HUNKS = 40  # in one file
_NEARBY_LINES = 4
_LATEST_COMMITS = 4  # to the same files; blame cannot see a commit that only removed lines
_MOST_REFORMATTINGS = 3  # of one line, one after another
_MESSAGE_CHARACTERS = 1_500
_MOST_LINES = 200  # of a suspect, to take words from

_IDENTIFIER = re.compile(r"[^\W\d]\w{3,}")
_COMMENT = re.compile(r"\s*(?://|/\*|\*(?: |/|$)|(?:#|--)(?: |$))|\W*$")
_IMPORT = re.compile(r"\s*(?:import |from \S+ import|#\s*include|use |using |require\b)")
_LAYOUT = re.compile(r"""[\s"'`,;(){}\\]""")

Blame = dict[str, dict[int, BlamedLine]]  # by path, then by line, as they were before the fix


class Clues(NamedTuple):
    """What points to one commit. `tracing.json` holds a weight for each."""

    any_commit: float  # always 1: weighs a suspect against "none of them"
    fix_only_adds: float
    wrote_changed_lines: float  # its share of the code that the fix changes
    newest_of_those: float
    wrote_other_changed_lines: float  # comments, imports and layout
    wrote_nearby_lines: float  # its share, where the fix only adds
    wrote_at_hunks: float  # the share of the fix's hunks that are in or beside its lines
    blamed: float
    newest_blamed: float
    removed_what_the_fix_restores: float
    age: float
    shared_names: float  # identifiers on the lines of both
    changed_the_same_names: float
    subject_in_its_code: float  # words of the fix's subject
    message_in_its_subject: float
    shared_message_words: float


@dataclass
class _Lines:
    """How many of the lines in and around a fix one commit wrote."""

    changed: int = 0
    other: int = 0
    nearby: float = 0
    hunks: set[tuple[str, int]] = field(default_factory=set)


def find_suspects(
    repo: Repo, sha: str, fix: Patch, ignored: Collection[str] = ()
) -> dict[str, Clues]:
    """Newest first. `ignored` are commits that the project has declared to be cosmetic."""
    hunks = _telling_hunks(fix.hunks)
    if not hunks:
        return {}
    blamed = {path: _blame(repo, sha, path, own) for path, own in hunks.items()}
    known = patches(repo, ["--no-merges", f"-n{_LATEST_COMMITS}", f"{sha}^"], literal(hunks))
    latest = list(known)
    skipped: set[str] = set()
    for rounds_left in range(_MOST_REFORMATTINGS, -1, -1):
        known |= _patches_of(repo, blamed)
        cosmetic = list(_cosmetic_lines(blamed, known, ignored)) if rounds_left else []
        newly = {blamed[path][number].commit for path, number in cosmetic} - skipped
        if not newly:
            break
        skipped |= newly
        for path in {path for path, _ in cosmetic}:
            deeper = _blame(repo, sha, path, hunks[path], sorted(skipped))
            blamed[path] |= {n: line for n, line in deeper.items() if (path, n) in cosmetic}
    lines = _count_lines(hunks, blamed)
    suspects = [one for one in known if one in lines or (one in latest and one not in skipped)]
    suspects.sort(key=lambda one: -known[one].time)  # ties stay in the order of the log
    fix = fix._replace(hunks=[hunk for own in hunks.values() for hunk in own])
    return _clues(fix, {one: known[one] for one in suspects}, lines)


def _telling_hunks(hunks: list[Hunk]) -> dict[str, list[Hunk]]:
    """By the file's name before the fix. Tests, documents and comments count only when alone."""
    hunks = [hunk for hunk in hunks if hunk.old_path]
    hunks = [hunk for hunk in hunks if is_product(hunk.path)] or hunks
    hunks = [hunk for hunk in hunks if _code(hunk.removed) != _code(hunk.added)] or hunks
    by_path = defaultdict(list)
    for hunk in hunks:
        by_path[hunk.old_path or ""].append(hunk)
    return {path: own[:MOST_HUNKS] for path, own in islice(by_path.items(), MOST_FILES)}


def _span(hunk: Hunk) -> range:
    """The lines that the hunk replaces; for an addition, the empty range at its place."""
    first = hunk.old_start + (not hunk.removed)
    return range(first, first + len(hunk.removed))


def _blame(
    repo: Repo, sha: str, path: str, hunks: list[Hunk], skip: Iterable[str] = ()
) -> dict[int, BlamedLine]:
    spans = [
        (max(1, span.start - _NEARBY_LINES), span.stop - 1 + _NEARBY_LINES)
        for span in map(_span, hunks)
    ]
    try:
        return blame(repo, f"{sha}^", path, spans, skip)
    except GitError:
        if history.is_partial_clone(repo):
            raise
        return {}  # an empty file, or a submodule


def _patches_of(repo: Repo, blamed: Blame) -> dict[str, Patch]:
    lines = [line for own in blamed.values() for line in own.values()]
    commits, paths = sorted({ln.commit for ln in lines}), sorted({ln.path for ln in lines})
    return patches(repo, ["--no-walk", "--sparse", *commits], literal(paths)) if lines else {}


def _cosmetic_lines(
    blamed: Blame, known: dict[str, Patch], ignored: Collection[str]
) -> Iterator[tuple[str, int]]:
    """Those whose commit changed only their layout: wrapping, quotes, commas or brackets."""
    reformatted = {
        (sha, hunk.path, number)
        for sha, patch in known.items()
        for hunk in patch.hunks
        if hunk.removed and _code(hunk.removed) == _code(hunk.added) != ""
        for number in range(hunk.new_start, hunk.new_start + len(hunk.added))
    }
    for path, lines in blamed.items():
        for number, line in lines.items():
            if line.commit in ignored or (line.commit, line.path, line.number) in reformatted:
                yield path, number


def _count_lines(hunks: dict[str, list[Hunk]], blamed: Blame) -> dict[str, _Lines]:
    counts: defaultdict[str, _Lines] = defaultdict(_Lines)
    for path, own in hunks.items():
        for hunk in own:
            span, kept = _span(hunk), _code_lines(hunk.added)
            only_layout = _code(hunk.removed) == _code(hunk.added)
            for number in range(span.start - _NEARBY_LINES, span.stop + _NEARBY_LINES):
                if not (line := blamed[path].get(number)):
                    continue
                code = "" if _IMPORT.match(line.text) else _code([line.text])
                if span.start - 1 <= number <= span.stop:
                    counts[line.commit].hunks.add((path, span.start))
                if number not in span:
                    distance = max(span.start - number, number - span.stop + 1)
                    counts[line.commit].nearby += (1 if code else 0.3) / distance
                elif code and (only_layout or code not in kept):
                    counts[line.commit].changed += 1
                else:
                    counts[line.commit].other += 1
    return dict(counts)


def _clues(fix: Patch, suspects: dict[str, Patch], lines: dict[str, _Lines]) -> dict[str, Clues]:
    changed = sum(one.changed for one in lines.values())
    nearby = sum(one.nearby for one in lines.values())
    newest_changed = next((sha for sha in suspects if lines.get(sha, _Lines()).changed), None)
    newest_blamed = next((sha for sha in suspects if sha in lines), None)
    fix_removes, fix_adds = _net_lines(fix)
    fix_changes = _changed_names(fix)
    changes = {sha: _changed_names(patch) for sha, patch in suspects.items()}
    names = _overlaps(_names([*fix_removes.values(), *fix_adds.values()]), changes)
    net = {sha: _net_lines(patch) for sha, patch in suspects.items()}
    in_code = _overlaps(_subject(fix), {sha: _code_words(*net[sha]) for sha in suspects})
    subjects = _overlaps(_words(fix), {sha: _subject(one) for sha, one in suspects.items()})
    messages = _overlaps(_words(fix), {sha: _words(one) for sha, one in suspects.items()})
    found = {}
    for sha, patch in suspects.items():
        own = lines.get(sha, _Lines())
        restored = fix_adds.keys() & net[sha][0].keys()
        found[sha] = Clues(
            any_commit=1,
            fix_only_adds=not changed,
            wrote_changed_lines=own.changed / (changed or 1),
            newest_of_those=sha == newest_changed,
            wrote_other_changed_lines=own.other > 0,
            wrote_nearby_lines=0 if changed else own.nearby / (nearby or 1),
            wrote_at_hunks=len(own.hunks) / len(fix.hunks),
            blamed=sha in lines,
            newest_blamed=sha == newest_blamed,
            removed_what_the_fix_restores=len(restored) / (len(fix_adds) or 1),
            # In weeks: one commit of the last few days is no likelier than another.
            age=math.log1p(max(0, fix.time - patch.time) / (7 * 86_400)),
            shared_names=names[sha],
            changed_the_same_names=len(fix_changes & changes[sha]) / (len(fix_changes) or 1),
            subject_in_its_code=in_code[sha],
            message_in_its_subject=subjects[sha],
            shared_message_words=messages[sha],
        )
    return found


def _overlaps(wanted: frozenset[str], held: dict[str, frozenset[str]]) -> dict[str, float]:
    """How much of `wanted` each suspect holds. What several hold is divided among them."""
    holders = Counter(word for words in held.values() for word in words & wanted)
    return {
        sha: math.log1p(math.fsum(1 / holders[word] for word in words & wanted))
        for sha, words in held.items()
    }


def _code(lines: Iterable[str]) -> str:
    """Without comment lines and layout."""
    return _LAYOUT.sub("", "".join(line for line in lines if not _COMMENT.match(line)))


def _code_lines(lines: Iterable[str]) -> dict[str, str]:
    return {code: line for line in lines if (code := _code([line]))}


def _net_lines(patch: Patch) -> tuple[dict[str, str], dict[str, str]]:
    """The code that a patch removes and adds, without what it only moves."""
    removed = _code_lines(line for hunk in patch.hunks for line in hunk.removed)
    added = _code_lines(line for hunk in patch.hunks for line in hunk.added)
    for moved in removed.keys() & added.keys():
        del removed[moved], added[moved]
    return removed, added


def _names(lines: Iterable[str]) -> frozenset[str]:
    code = (line for line in lines if not _COMMENT.match(line))
    return frozenset(_IDENTIFIER.findall(" ".join(code)))


def _changed_names(patch: Patch) -> frozenset[str]:
    return frozenset().union(*(_names(one.removed) ^ _names(one.added) for one in patch.hunks))


def _code_words(removed: dict[str, str], added: dict[str, str]) -> frozenset[str]:
    lines = (line for own in (removed, added) for line in islice(own.values(), _MOST_LINES))
    return content_stems(" ".join(lines))


def _subject(patch: Patch) -> frozenset[str]:
    return content_stems(patch.message[:_MESSAGE_CHARACTERS].partition("\n")[0])


def _words(patch: Patch) -> frozenset[str]:
    return content_stems(patch.message[:_MESSAGE_CHARACTERS])
