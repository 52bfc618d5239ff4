"""A model as the reviewer of files and the critic of candidates. Its citations are checked."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from watchtower.census import questions, ranking, scoring, worktree
from watchtower.census.candidates import Candidate, Draft, Tags, Verdict, shown
from watchtower.census.comments import MAX_LINES
from watchtower.census.mining import parse
from watchtower.census.passages import Passage, Setting
from watchtower.census.symbols import cut_between_definitions
from watchtower.judge.asking import Asker
from watchtower.judge.client import Json
from watchtower.masking import mask_secrets

_PIECE_CHARACTERS = 12_000
_CANDIDATES_AT_ONCE = 10
_CONTEXT_LINES = 15
_LINE_CHARACTERS = 400
_CITED_LINE = re.compile(r"(?<![\w./-])([\w./-]+\.[a-z]\w*):(\d{1,9})(?:-(\d{1,9}))?")
# An excerpt may start inside a key, where masking would not recognise it.
_PRIVATE_KEY = re.compile(r"(?<=PRIVATE KEY-----)(?<!END PRIVATE KEY-----)[^-]{40,}(?=-----END)")


class Piece(NamedTuple):
    file: str
    rows: range


@dataclass
class Panel:
    asker: Asker
    root: Path
    reviewed: list[Piece] = field(default_factory=list)

    def pieces(self, files: list[str], found: list[Candidate], budget: int) -> list[Piece]:
        """Those with the best findings, then the rest of `files`, up to `budget` characters."""
        ranks = defaultdict(list)
        for rank, one in enumerate(found):
            if one.passage.setting is not Setting.MANUAL:  # which is read last
                ranks[one.passage.file].append((rank, (one.line or 0) - 1))
        promising = [file for file in ranks if file in files]
        ranked = []
        for file in list(dict.fromkeys(promising + files))[: budget // 1_000]:
            lines = [line[:_LINE_CHARACTERS] for line in worktree.lines(self.root, file)]
            for rows in cut_between_definitions(lines, _PIECE_CHARACTERS) if lines else ():
                best = next((rank for rank, row in ranks[file] if row in rows), len(found))
                ranked.append((best, sum(len(lines[row]) + 1 for row in rows), Piece(file, rows)))
        chosen = []
        for _, size, piece in sorted(ranked, key=lambda entry: entry[0]):
            budget -= max(size, 1_000)
            if budget < 0:
                break
            chosen.append(piece)
        return chosen

    def review(
        self, pieces: list[Piece], found: list[Candidate], surroundings: ranking.Surroundings
    ) -> list[Candidate]:
        """`found`, with what the reviewer confirms moved up, and what it adds."""
        candidates = list(found)
        materials = [f"File: {file}\n{self._numbered(file, rows)}" for file, rows in pieces]
        for index, findings in self.asker.ask(questions.REVIEWER, materials, "Reviewing files"):
            self.reviewed.append(pieces[index])
            for passage, finding in self._located(pieces[index].file, findings):
                one = next((one for one in candidates if one.passage.overlaps(passage)), None)
                if not one:
                    candidates.append(one := surroundings.candidate(scoring.read(passage)))
                one.score += (
                    scoring.JUDGED_PRIORITY * finding.get("priority", 2) * (not one.reviewed)
                )
                one.reviewed = shown(finding["summary"], 500)
                one.tags = Tags(*(finding[name] for name in Tags._fields))
        return ranking.best_first(candidates)

    def criticise(self, promoted: list[Candidate]) -> None:
        """Replaces each heuristic verdict for which the critic gives a sound one."""
        starts = range(0, len(promoted), _CANDIDATES_AT_ONCE)
        batches = [promoted[start : start + _CANDIDATES_AT_ONCE] for start in starts]
        materials = ["\n\n".join(map(self._brief, batch)) for batch in batches]
        for index, answers in self.asker.ask(questions.CRITIC, materials, "Challenging candidates"):
            by_id = {one.id: one for one in batches[index]}
            for answer in answers:
                said = f"{answer['rationale']} {answer.get('next_step', '')}"
                if (one := by_id.get(answer["id"])) and self._cites_real_lines(said):
                    _take_verdict(one, answer)
                else:
                    self.asker.discarded += 1

    def _located(self, file: str, findings: list[Json]) -> Iterator[tuple[Passage, Json]]:
        lines = worktree.lines(self.root, file)
        try:
            written = parse(file, "\n".join(lines))[0] if findings else []
        except worktree.Unreadable:
            written = []
        for finding in findings:
            cited = _verified(file, lines, finding)
            if cited and self._cites_real_lines(finding["summary"]):
                yield next((one for one in written if one.overlaps(cited)), cited), finding
            else:
                self.asker.discarded += 1

    def _brief(self, candidate: Candidate) -> str:
        passage, line = candidate.passage, candidate.line
        parts = [questions.brief(candidate)]
        for message in [passage] if passage.commit else candidate.commits[:1]:
            parts.append(f"Commit {message.commit}: {shown(message.text, 1_000)}")
        if line:
            margin = 2 if passage.evidence == "document" else _CONTEXT_LINES
            rows = range(line - margin - 1, (passage.line_end or line) + margin)
            parts.append(f"{passage.file}:\n{self._numbered(passage.file, rows)}")
        for one in candidate.safeguards:
            excerpt = self._numbered(one.file, range(one.line - 6, one.line + 6))
            parts.append(f"A {one.kind} that may bear on it, {one.file}:\n{excerpt}")
        if not candidate.safeguards:
            parts.append("A search by name found no test, type check, lint or record for it.")
        return "\n".join(parts)

    def _numbered(self, file: str, rows: range) -> str:
        text = worktree.text(self.root, file).removesuffix("\n")
        lines = _PRIVATE_KEY.sub(lambda key: "\n" * key[0].count("\n"), text).split("\n")
        return "\n".join(
            f"{row + 1}| {_cut(lines[row])}"
            for row in rows
            if 0 <= row < len(lines) and lines[row].strip()
        )

    def _cites_real_lines(self, text: str) -> bool:
        return all(
            0 < int(first) <= int(last or first) <= len(worktree.lines(self.root, file))
            for file, first, last in _CITED_LINE.findall(text)
        )


def _cut(line: str) -> str:
    return mask_secrets(line)[:_LINE_CHARACTERS] if len(line) > _LINE_CHARACTERS else line


def _take_verdict(candidate: Candidate, answer: Json) -> None:
    rationale, next_step = (shown(answer.get(key, ""), 500) for key in ("rationale", "next_step"))
    candidate.verdict = Verdict(answer["verdict"], answer["angle"], rationale, next_step, "judge")
    candidate.priority = answer.get("priority", candidate.priority)
    if "check" in answer and "check_name" in answer:
        candidate.draft = Draft(shown(answer["check_name"], 60), shown(answer["check"], 280))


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
