"""Findings that a person has dismissed, in a file that the team commits.

One JSON object a line, so that two branches' dismissals merge as text.
"""

import json
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

from watchtower import clock
from watchtower.census.candidates import Candidate, fingerprint, shown
from watchtower.errors import WatchtowerError, warn
from watchtower.files import append_lines, locked, path_to_generate, write_atomically
from watchtower.git import guard
from watchtower.git.repo import Repo

PATH = "docs/audit/census-dismissed.jsonl"
FORMAT = 1
_SAME_BUT_FOR_AN_EDIT = 0.9

Entry = dict[str, Any]


def load(repo: Repo) -> list[Entry]:
    entries = []
    for number, line in enumerate(_lines(repo), 1):
        if entry := _entry(line):
            entries.append(entry)
        elif line.strip():
            warn(f"{PATH}:{number} is not a dismissal that this release can read; it is ignored")
    return entries


def matching(entries: list[Entry], candidate: Candidate) -> Entry | None:
    """The same words anywhere, or nearly the same in the same file."""
    ids = {fingerprint(passage) for passage in (candidate.passage, *candidate.repeats)}
    for entry in entries:
        if entry["id"] in ids or (
            entry["file"] == candidate.passage.file and _is_an_edit(entry["quote"], candidate.quote)
        ):
            return entry
    return None


def _is_an_edit(before: str, after: str) -> bool:
    texts = SequenceMatcher(None, before, after, autojunk=False)
    ratios = (texts.real_quick_ratio, texts.quick_ratio, texts.ratio)
    return all(ratio() >= _SAME_BUT_FOR_AN_EDIT for ratio in ratios)


def remember(repo: Repo, candidates: list[Candidate]) -> None:
    """Note what each id stands for, so that dismissing one needs no second census."""
    seen = _seen(repo) | {one.id: [one.passage.file, one.quote] for one in candidates}
    with suppress(OSError):
        content = json.dumps({"version": FORMAT, "findings": seen})
        write_atomically(repo.data_dir / "census-findings.json", content.encode())


def dismiss(repo: Repo, ids: list[str], note: str) -> None:
    with locked(repo.data_dir / "census.lock"):
        seen, already = _seen(repo), {entry["id"] for entry in load(repo)}
        fresh = [one for one in dict.fromkeys(ids) if one not in already]
        if unknown := [one for one in fresh if one not in seen]:
            raise WatchtowerError(
                f"no finding has the id {unknown[0]}; run `watchtower census` for the current ids"
            )
        for one in fresh:
            file, quote = seen[one]
            entry = {"version": FORMAT, "id": one, "file": file, "quote": quote}
            entry |= {"note": shown(note, 600), "date": clock.today()}
            line = json.dumps(entry, ensure_ascii=False) + "\n"
            append_lines(path_to_generate(repo.root, PATH), line.encode(errors="backslashreplace"))


def restore(repo: Repo, ids: list[str]) -> None:
    with locked(repo.data_dir / "census.lock"):
        lines = [(_entry(line).get("id"), line) for line in _lines(repo)]
        if unknown := [one for one in ids if one not in dict(lines)]:
            raise WatchtowerError(f"{unknown[0]} is not dismissed; {PATH} lists those that are")
        kept = b"".join(line for one, line in lines if one not in ids)
        write_atomically(path_to_generate(repo.root, PATH), kept)


def _lines(repo: Repo) -> list[bytes]:
    with suppress(FileNotFoundError, NotADirectoryError):
        return guard.read(repo.root, path_to_generate(repo.root, PATH)).splitlines(keepends=True)
    return []


def _entry(line: bytes) -> Entry:
    with suppress(ValueError, RecursionError):
        match entry := json.loads(line):
            case {"version": 1, "id": str(), "file": str(), "quote": str()}:
                return dict(entry)
    return {}


def _seen(repo: Repo) -> dict[str, list[str]]:
    with suppress(OSError, ValueError):
        match json.loads((repo.data_dir / "census-findings.json").read_bytes()):
            case {"version": 1, "findings": dict(findings)}:
                return findings
    return {}
