"""Files that do one job for different platforms or backends, and so have the same bugs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, product
from posixpath import basename, commonpath

from watchtower.checklist.globs import path_as_glob
from watchtower.checklist.model import Check, Dimension
from watchtower.git.repo import Repo
from watchtower.history.drafts import Suggestion, name_after, varied
from watchtower.history.fixes import MOST_PATHS, Edit, Fix, can_fail, is_tidying, read_edits
from watchtower.history.past import Past, PastCommit
from watchtower.paths import is_source, is_stylesheet
from watchtower.text import counted, in_prose
from watchtower.words import content_stems, split_words

_FEWEST_SHARED = 3
_LEAST_SHARE = 0.25  # of the fixes to the file that has fewer
_FOLLOWS_WITHIN = 10  # fixes
_MOST_FILES = 4
_MOST_PAIRS = 20
_MOST_FIRES = 12  # for each change that was needed in more than one file
_SHORTEST_LINE = 12  # shorter ones, such as `return nil`, are alike by chance

_VARIANT = re.compile(
    r"(?<![a-z])(?:unix|posix|win(?:dows|32)?|linux|darwin|macos|\w*bsd|android|ios|x11|wayland"
    r"|mysql|postgres(?:ql)?|sqlite3?|bash|zsh|fish|a?sync|h(?:ttp)?[123]1?|v\d)(?![a-z])"
)

Pair = tuple[str, str]


def find_siblings(repo: Repo, past: Past, fixes: list[Fix]) -> list[Suggestion]:
    fixes = [fix for fix in fixes if fix.says_so]
    fixes += _other_changes(repo, past, {fix.commit for fix in fixes})
    shared: defaultdict[Pair, dict[int, int]] = defaultdict(dict)
    for pair, later, earlier in _repeated(fixes):
        if not all(map(is_stylesheet, pair)):
            shared[pair].setdefault(later, earlier)
    fixed = Counter(path for fix in fixes for path in fix.edits)
    groups: list[tuple[set[str], dict[int, int]]] = []
    for pair, both in sorted(shared.items(), key=lambda item: -len(item[1])):
        share = _LEAST_SHARE / 2 if _are_named_alike(*pair) else _LEAST_SHARE
        enough = max(_FEWEST_SHARED, share * min(fixed[path] for path in pair))
        if sum(1 if fixes[number].says_so else 0.6 for number in both) < enough:
            continue
        group = next((one for one in groups if one[0].intersection(pair)), None)
        if not group:
            groups.append((set(pair), both))
        elif len(group[0].union(pair)) <= _MOST_FILES:
            group[0].update(pair)
            group[1].update(both)
    drafts = [
        _draft(sorted(files), both, fixes)
        for files, both in groups
        if sum(not files.isdisjoint(one.paths) for one in past.commits) <= _MOST_FIRES * len(both)
    ]
    return varied(drafts, lambda one: one.kind, 0.8)


def _other_changes(repo: Repo, past: Past, known: set[PastCommit]) -> list[Fix]:
    """The latest other commits to files that are named alike and often change together."""
    present = {path for path in past.present if is_source(path) and can_fail(path)}
    changes: Counter[str] = Counter()
    together = defaultdict(list)
    for commit in past.commits:
        if len(commit.paths) <= MOST_PATHS and not commit.is_routine:
            own = sorted(present.intersection(commit.paths))
            changes.update(own)
            for pair in combinations(own, 2):
                together[pair].append(commit)
    often = (
        pair
        for pair, commits in together.items()
        if len(commits) >= max(5, 0.4 * min(changes[path] for path in pair))
        and _are_named_alike(*pair)
    )
    pairs = sorted(often, key=lambda pair: -len(together[pair]))[:_MOST_PAIRS]
    commits = [
        one
        for one in dict.fromkeys(one for pair in pairs for one in together[pair][:20])
        if one not in known and not is_tidying(one.subject)
    ]
    found = read_edits(repo, commits, {path for pair in pairs for path in pair})
    return [Fix(one, "", found[one.sha], 0.3, False) for one in commits if one.sha in found]


def _are_named_alike(one: str, other: str) -> bool:
    """All but one word of their paths is the same, and so is a word of their names."""
    words, others = set(split_words(one)), set(split_words(other))
    return (
        len(words - others) <= 1 and len(others - words) <= 1 and bool(_common_name([one, other]))
    )


def _common_name(files: list[str]) -> str:
    words = [split_words(basename(path).partition(".")[0]) for path in files]
    return "-".join(word for word in words[0] if all(word in other for other in words)).lower()


def _repeated(fixes: list[Fix]) -> Iterator[tuple[Pair, int, int]]:
    """Two files that got the same fix, with the later and the earlier fix, which may be one."""
    lines = [{path: _new_lines(edit) for path, edit in fix.edits.items()} for fix in fixes]
    for later, own in enumerate(lines):
        for one, other in combinations(sorted(own), 2):
            are_variants = _VARIANT.sub("*", one) == _VARIANT.sub("*", other)
            if are_variants or _are_same(own[one], own[other]):
                yield (one, other), later, later
        for earlier, before in enumerate(lines[later + 1 : later + _FOLLOWS_WITHIN], later + 1):
            for one, other in product(own.keys() - before.keys(), before.keys() - own.keys()):
                if _are_same(own[one], before[other]) and (
                    content_stems(fixes[later].words) & content_stems(fixes[earlier].words)
                ):
                    yield (min(one, other), max(one, other)), later, earlier


def _new_lines(edit: Edit) -> set[str]:
    return {line for line in edit.added if len(line) >= _SHORTEST_LINE}.difference(edit.removed)


def _are_same(one: set[str], other: set[str]) -> bool:
    return len(one & other) > 0.4 * max(len(one), len(other))


def _draft(files: list[str], both: dict[int, int], fixes: list[Fix]) -> Suggestion:
    late = sorted(later for later, earlier in both.items() if later != earlier)
    real = [fixes[number] for number in sorted(both) if fixes[number].says_so]
    summary = f"{len(both)} changes had to be made in more than one of these files"
    summary += f", {counted(len(real), 'bug fix', 'bug fixes')} among them" if real else ""
    if late:
        summary += f"; {counted(len(late), 'time')} one file was fixed only later"
    evidence = [
        f"{fixes[later].commit.cited} (repeats {fixes[both[later]].commit.sha[:10]})"
        for later in late
    ]
    evidence += [fixes[number].commit.cited for number in sorted(both) if number not in late]
    folder = commonpath(files)
    names = in_prose([f"`{path.removeprefix(folder).lstrip('/')}`" for path in files])
    others = "others need" if files[2:] else "other needs"
    text = f"{names} often need the same change: see whether the {others} this one."
    common = _common_name(files)
    name = f"{common or name_after(folder) or name_after(files[0])}-parity"
    checks = (Check("review", text),)
    dimension = Dimension(name, "moderate", tuple(map(path_as_glob, files)), checks)
    worth = 2 * (sum(fixes[number].weight for number in both) + len(late)) ** 0.5
    worth *= 1 if common else 0.7  # files that are named alike are more surely one design
    return Suggestion("siblings", dimension, summary, evidence, worth)
