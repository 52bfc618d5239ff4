"""From mined passages to candidates, best first: placed in the repository, and repeats merged."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from posixpath import basename, splitext

from watchtower.census import scoring, worktree
from watchtower.census.candidates import Candidate, Reach
from watchtower.census.documents import is_document
from watchtower.census.history import changed_lines
from watchtower.census.links import IMPORT, distinctive_names
from watchtower.census.mining import Mined
from watchtower.census.passages import Passage
from watchtower.census.scope import Scope
from watchtower.census.scoring import Reading
from watchtower.git.history import is_partial_clone
from watchtower.git.repo import Repo
from watchtower.words import split_words

_POOL = 1_200  # candidates that are compared with each other
_COMPARED_FOR_SENSE = 50
_CHECKED_COMMITS = 80
_CHECKED_FOR_A_FILE = 6
_SMALL_CHANGE = 12  # lines
_REMARK = re.compile(r"(?:^|\s)(?:#|//+|/?\*+|--) \w+ \w")
_FILE_NAME = re.compile(r"(?<![\w./-])[\w./-]{1,200}\.[a-z]{1,5}\b", re.ASCII)
_SAME_WORDS = 0.8  # the share that makes a finding a repeat


class Surroundings:
    """Places a passage in its repository."""

    def __init__(self, mined: Mined, scope: Scope) -> None:
        self._target = scope.target
        self._mined = mined
        self._most_changes = max(mined.history.changes.values(), default=0)
        scripts = {name for name in scope.sources if splitext(name)[1] in ("", ".sh", ".bash")}
        self._helper_scripts = scripts if len(scripts) < len(scope.sources) / 2 else set()
        self._by_basename = defaultdict(list)
        for name in scope.tracked:
            self._by_basename[basename(name)].append(name)

    def candidate(self, reading: Reading) -> Candidate:
        passage, mined = reading.passage, self._mined
        file, reach, score = passage.file, self._reach(passage), reading.score
        if not passage.commit:
            score += scoring.of_company(passage, mined.passages[file], mined.vocabulary)
        if not is_document(file):
            name = file.removeprefix(self._target)  # who asks about `examples` wants examples
            changes = mined.history.changes[file]
            score += scoring.of_file(name, reach.lines, changes, self._most_changes)
            score -= scoring.HELPER_SCRIPT * (file in self._helper_scripts)
        return Candidate(reading, score, reach)

    def _reach(self, passage: Passage) -> Reach:
        links = self._mined.links
        name = next(distinctive_names(passage.symbol), "")
        return Reach(
            importers=links.importers(passage.file),
            users=tuple(file for file in links.users(name) if file != passage.file),
            named=tuple(file for file in self._named(passage.text) if file != passage.file),
            companions=tuple(self._mined.history.companions(passage.file)),
            lines=self._mined.lines.get(passage.file, 0),
        )

    def _named(self, text: str) -> Iterator[str]:
        for mention in dict.fromkeys(_FILE_NAME.findall(text)):
            known = self._by_basename.get(basename(mention), ())
            fitting = [name for name in known if f"/{name}".endswith(f"/{mention.lstrip('./')}")]
            if len(fitting) == 1:
                yield fitting[0]


def rank(repo: Repo, mined: Mined, surroundings: Surroundings) -> list[Candidate]:
    written = best_first(map(surroundings.candidate, mined.written))[:_POOL]
    messages = _worth_checking(best_first(map(surroundings.candidate, mined.messages)))
    if not is_partial_clone(repo):  # where reading an old patch would download it
        traced = (_traced(repo, mined, surroundings, message, written) for message in messages)
        messages = [one for one in traced if one]
    return _merge_repeats(best_first(written + messages))


def best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda one: (-one.score, one.passage.file, one.passage.line or 0))


def spread(candidates: list[Candidate]) -> list[Candidate]:
    """Keeps one decision, or one talkative document, from taking several places at the top."""
    better: defaultdict[str, list[Passage]] = defaultdict(list)
    said = [one.passage.terms for one in candidates]
    for place, one in enumerate(candidates):
        one.score -= scoring.repetition(said[place], said[: min(place, _COMPARED_FOR_SENSE)])
        one.score -= scoring.crowding(one.passage, better[one.passage.file])
        better[one.passage.file].append(one.passage)
    return best_first(candidates)


def _worth_checking(messages: list[Candidate]) -> list[Candidate]:
    """The best, but not all about the busiest file."""
    earlier: Counter[str] = Counter()
    chosen = []
    for one in messages:
        earlier[one.passage.file] += 1
        if earlier[one.passage.file] <= _CHECKED_FOR_A_FILE:
            chosen.append(one)
    return chosen[:_CHECKED_COMMITS]


def _traced(
    repo: Repo,
    mined: Mined,
    surroundings: Surroundings,
    message: Candidate,
    written: list[Candidate],
) -> Candidate | None:
    """A commit, on the file where most of its change survives, and weaker if little does.

    None if it only explains a comment that it wrote; that comment's candidate then cites it.
    """
    changed, surviving, first_lines = 0, {}, {}
    for file, name_then in mined.history.touched[message.passage.commit].items():
        lines = [line.strip() for line in worktree.lines(repo.root, file)]
        added, removed = changed_lines(repo, message.passage.commit, name_then)
        for one in written:
            if one.passage.file == file and _explains(message, one, added, lines):
                one.commits.append(message.passage)
                if len(one.commits) == 1:
                    one.score = max(one.score, message.score) + scoring.EXPLAINED_IN_COMMIT
                return None
        changed += len(added or removed)
        first_lines[file] = _uncommented_start(added, lines)
        surviving[file] = len(added.intersection(lines) if added else removed.difference(lines))
    # Code that was moved lives on in the file that received it.
    home = max(surviving, key=lambda f: (surviving[f] and f in mined.lines, surviving[f]))
    passage = replace(message.passage, file=home)
    undone = sum(surviving.values()) < changed / 3
    score = message.reading.score - scoring.SINCE_REWRITTEN * undone
    traced = surroundings.candidate(replace(message.reading, passage=passage, score=score))
    if changed <= _SMALL_CHANGE and surviving[home] > changed / 2 and first_lines[home]:
        traced.surviving_line = first_lines[home]
        traced.score += scoring.UNEXPLAINED_IN_CODE
    return traced


def _uncommented_start(added: set[str], lines: list[str]) -> int | None:
    """Where most of the added lines stand together, unless a comment is near them."""
    times = Counter(lines)  # a line that is there twice tells nothing
    numbers = [n for n, line in enumerate(lines, 1) if line in added and times[line] == 1]
    numbers = [n for n in numbers if not IMPORT.search(lines[n - 1])]
    if not numbers or len(numbers) > _SMALL_CHANGE:
        return None
    start = max(numbers, key=lambda n: sum(n <= m < n + 10 for m in numbers))
    near = [*lines[max(0, start - 5) : start + 3], *(lines[n - 1] for n in numbers)]
    return None if any(map(_REMARK.search, near)) else start


def _explains(message: Candidate, comment: Candidate, added: set[str], lines: list[str]) -> bool:
    passage = comment.passage
    wrote_it = added.intersection(lines[(passage.line or 1) - 1 : passage.line_end])
    return bool(wrote_it) and len(passage.terms & message.passage.terms) >= 3


def _merge_repeats(candidates: list[Candidate]) -> list[Candidate]:
    firsts: list[tuple[Candidate, set[str]]] = []
    for one in candidates:
        words = set(split_words(one.passage.text.lower())[:60])
        same = (
            first
            for first, said in firsts
            if len(words & said) > _SAME_WORDS * max(len(words), len(said))
        )
        if first := next(same, None):
            _absorb(first, one)
        else:
            firsts.append((one, words))
    return best_first(first for first, _ in firsts)


def _absorb(first: Candidate, repeat: Candidate) -> None:
    here, there = first.passage, repeat.passage
    if there.file == here.file and 0 < (there.line or 0) < (here.line or 0):
        # A reader meets the earlier copy first.
        first.reading, repeat.reading = repeat.reading, first.reading
        first.reach = repeat.reach._replace(named=first.reach.named)
    first.repeats.append(repeat.passage)
    first.score += scoring.REPEATED * (len(first.repeats) == 1)
    if repeat.passage.file not in (first.passage.file, *first.reach.named):
        first.reach = first.reach._replace(named=(*first.reach.named, repeat.passage.file))
