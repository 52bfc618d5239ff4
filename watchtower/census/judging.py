"""A model as the reviewer of each file and the critic of each candidate. Neither is believed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from watchtower.census import questions, ranking, scoring, worktree
from watchtower.census.candidates import Candidate, Tags, Verdict, shown
from watchtower.census.comments import MAX_LINES, parse
from watchtower.census.mining import Progress
from watchtower.census.passages import Passage, Setting
from watchtower.judge.client import Json, Judge, JudgeError
from watchtower.text import mask_secrets

MAX_FILES = 20
_LINES_AT_ONCE = 1_500
_CANDIDATES_AT_ONCE = 20
_CITED_LINE = re.compile(r"(?<![\w./-])([\w./-]+\.[a-z]\w*):(\d{1,9})(?:-(\d{1,9}))?")


@dataclass
class Panel:
    judge: Judge
    root: Path
    progress: Progress
    discarded: int = 0

    def review(
        self, files: list[str], found: list[Candidate], surroundings: ranking.Surroundings
    ) -> list[Candidate]:
        """Copies of `found`, with what the reviewer confirms moved up and what it adds."""
        candidates = list(map(replace, found))
        for file in self.progress(files, "Reviewing files"):
            for passage, finding in self._findings(file):
                one = next((one for one in candidates if one.passage.overlaps(passage)), None)
                if not one:
                    candidates.append(one := surroundings.candidate(scoring.read(passage)))
                one.score += scoring.FOUND_BY_JUDGE * (not one.reviewed)
                one.reviewed = shown(finding["summary"], 280)
                one.tags = Tags(*(finding[name] for name in Tags._fields))
        return ranking.best_first(candidates)

    def criticise(self, promoted: list[Candidate]) -> None:
        """Replace each heuristic verdict for which the critic gives a sound one."""
        ids = [one.id for one in promoted]
        for first in self.progress(ids[::_CANDIDATES_AT_ONCE], "Challenging candidates"):
            batch = promoted[ids.index(first) :][:_CANDIDATES_AT_ONCE]
            material = "\n\n".join(questions.brief(one, self._excerpt(one)) for one in batch)
            by_id = {one.id: one for one in batch}
            for answer in self._ask(questions.CRITIC, material):
                if (one := by_id.get(answer["id"])) and self._cites_real_lines(answer["rationale"]):
                    rationale = shown(answer["rationale"], 280)
                    one.verdict = Verdict(answer["verdict"], answer["angle"], rationale, "judge")
                else:
                    self.discarded += 1

    def _findings(self, file: str) -> Iterator[tuple[Passage, Json]]:
        lines = self._lines(file)
        comments = parse(file, "\n".join(lines)).passages
        for start in range(0, len(lines), _LINES_AT_ONCE):
            material = f"File: {file}\n{_numbered(lines, start, start + _LINES_AT_ONCE)}"
            for finding in self._ask(questions.REVIEWER, material):
                cited = _verified(file, lines, finding)
                if cited and self._cites_real_lines(finding["summary"]):
                    yield next((one for one in comments if one.overlaps(cited)), cited), finding
                else:
                    self.discarded += 1

    def _ask(self, question: questions.Question, material: str) -> list[Json]:
        items = self.judge.ask(question.instructions, material, question.schema)[question.key]
        if not isinstance(items, list):
            raise JudgeError(f"answered with {question.key} that are not a list")
        sound = [item for item in items if question.accepts(item)]
        self.discarded += len(items) - len(sound)
        return sound

    def _excerpt(self, candidate: Candidate) -> str:
        passage = candidate.passage
        if not (passage.line and passage.line_end):
            return passage.text
        return _numbered(self._lines(passage.file), max(0, passage.line - 4), passage.line_end + 12)

    def _cites_real_lines(self, text: str) -> bool:
        return all(
            0 < int(first) <= int(last or first) <= len(self._lines(file))
            for file, first, last in _CITED_LINE.findall(text)
        )

    def _lines(self, file: str) -> list[str]:
        with suppress(worktree.Unreadable):
            return worktree.text(self.root, file).removesuffix("\n").split("\n")
        return []


def _numbered(lines: list[str], start: int, end: int) -> str:
    return "\n".join(f"{n}| {line[:400]}" for n, line in enumerate(lines[start:end], start + 1))


def _verified(file: str, lines: list[str], finding: Json) -> Passage | None:
    """The cited lines, if they exist and hold the quote."""
    line, line_end = finding["line"], finding["line_end"]
    if not 0 < line <= line_end <= min(len(lines), line + MAX_LINES - 1):
        return None
    cited = "\n".join(lines[line - 1 : line_end])
    quote, actual = ("".join(re.findall(r"\w", t)) for t in (finding["quote"], mask_secrets(cited)))
    if len(quote) < 4 or quote not in actual:
        return None
    return Passage(file, line, line_end, cited, Setting.NAMING, cited)
