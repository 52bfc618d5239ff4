"""From mined passages to candidates, best first: placed in the repository, and repeats merged."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from posixpath import basename

from rapidfuzz import fuzz, process

from watchtower.census import features, scoring, worktree
from watchtower.census.candidates import Candidate, Reach, wording
from watchtower.census.grammars import is_source
from watchtower.census.history import changed_lines
from watchtower.census.links import distinctive_names
from watchtower.census.mining import Mined
from watchtower.census.passages import Passage, Setting
from watchtower.census.scope import Scope
from watchtower.census.scoring import Reading
from watchtower.census.words import terms
from watchtower.git.history import is_partial_clone
from watchtower.git.repo import Repo

_POOL = 1_200  # candidates that are compared with each other
_COMPARED_FOR_SENSE = 50
_CHECKED_COMMITS = 50
_CHECKED_FOR_A_FILE = 4
_FILE_NAME = re.compile(r"(?<![\w./-])[\w./-]{1,200}\.[a-z]{1,5}\b", re.ASCII)
_DECLARING = (Setting.CONSTANT, Setting.TYPE, Setting.FUNCTION)


class Surroundings:
    """Places a passage in its repository."""

    def __init__(self, mined: Mined, scope: Scope) -> None:
        self._target = scope.target
        self._mined = mined
        self._most_changes = max(mined.history.changes.values(), default=0)
        self._by_basename = defaultdict(list)
        for name in scope.tracked:
            self._by_basename[basename(name)].append(name)

    def candidate(self, reading: Reading) -> Candidate:
        reach = self._reach(reading)
        measured = self.measure(reading.passage, reach)
        return Candidate(reading, reading.score + scoring.weigh(measured), reach)

    def measure(self, passage: Passage, reach: Reach) -> features.Features:
        file, mined = passage.file, self._mined
        measured: features.Features = {}
        if not passage.commit:
            measured |= features.of_company(passage, mined.passages[file], mined.vocabulary)
        if is_source(file):
            standing = features.Standing(
                file.removeprefix(self._target),  # who asks about `examples` wants examples
                reach.lines,
                reach.importers,
                mined.history.changes[file],
                self._most_changes,
            )
            measured |= features.of_file(passage, standing)
        return measured

    def _reach(self, reading: Reading) -> Reach:
        passage, links = reading.passage, self._mined.links
        name = next(distinctive_names(passage.context), "") * (passage.setting in _DECLARING)
        return Reach(
            importers=links.importers(passage.file),
            name=name,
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
        traced = (_traced(repo, mined, message, written) for message in messages)
        messages = [surroundings.candidate(reading) for reading in traced if reading]
    return _merge_repeats(best_first(written + messages))


def best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda one: (-one.score, one.passage.file, one.passage.line or 0))


def spread(candidates: list[Candidate]) -> list[Candidate]:
    """Keeps one decision, or one talkative document, from taking several places at the top."""
    better: defaultdict[str, list[Passage]] = defaultdict(list)
    said = [terms(one.passage.text) for one in candidates]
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
    repo: Repo, mined: Mined, message: Candidate, written: list[Candidate]
) -> Reading | None:
    """A commit, on the file where most of its change survives, and weaker if little does.

    None if it only explains a comment that it wrote; that comment's candidate then cites it.
    """
    changed, surviving = 0, {}
    for file, name_then in mined.history.touched[message.passage.commit].items():
        lines = _lines_today(repo, file)
        added, removed = changed_lines(repo, message.passage.commit, name_then)
        for one in written:
            if one.passage.file == file and _explains(message, one, added, lines):
                one.commits.append(message.passage)
                if len(one.commits) == 1:
                    one.score = max(one.score, message.score) + scoring.EXPLAINED_IN_COMMIT
                return None
        changed += len(added or removed)
        surviving[file] = len(added.intersection(lines) if added else removed.difference(lines))
    # Code that was moved lives on in the file that received it.
    home = max(surviving, key=lambda f: (surviving[f] and f in mined.lines, surviving[f]))
    passage = replace(message.passage, file=home)
    undone = sum(surviving.values()) < changed / 3
    score = message.reading.score - scoring.SINCE_REWRITTEN * undone
    return replace(message.reading, passage=passage, score=score)


def _explains(message: Candidate, comment: Candidate, added: set[str], lines: list[str]) -> bool:
    passage = comment.passage
    wrote_it = added.intersection(lines[(passage.line or 1) - 1 : passage.line_end])
    return bool(wrote_it) and len(terms(passage.text) & terms(message.passage.text)) >= 3


def _lines_today(repo: Repo, file: str) -> list[str]:
    with suppress(worktree.Unreadable):
        return [line.strip() for line in worktree.text(repo.root, file).split("\n")]
    return []


def _merge_repeats(candidates: list[Candidate]) -> list[Candidate]:
    firsts: list[Candidate] = []
    wordings: list[str] = []
    for one in candidates:
        words = wording(one.passage)[:300]
        if same := process.extractOne(words, wordings, scorer=fuzz.ratio, score_cutoff=87):
            _absorb(firsts[same[2]], one)
        else:
            firsts.append(one)
            wordings.append(words)
    return best_first(firsts)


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
