"""Findings that a person has dismissed, in a file that the team commits.

One JSON object a line, so that two branches' dismissals merge as text.
"""

import json
from contextlib import suppress
from typing import Any

from rapidfuzz import fuzz

from watchtower import clock
from watchtower.census import worktree
from watchtower.census.candidates import Candidate, fingerprint, shown
from watchtower.errors import WatchtowerError, warn
from watchtower.files import append_lines, locked, write_atomically
from watchtower.git.repo import Repo

PATH = "docs/audit/census-dismissed.jsonl"
FORMAT = 1
_SAME_BUT_FOR_AN_EDIT = 90  # per cent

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
            entry["file"] == candidate.passage.file
            and fuzz.ratio(entry["quote"], candidate.quote) >= _SAME_BUT_FOR_AN_EDIT
        ):
            return entry
    return None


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
            append_lines(worktree.own_path(repo.root, PATH), line.encode(errors="backslashreplace"))


def restore(repo: Repo, ids: list[str]) -> None:
    with locked(repo.data_dir / "census.lock"):
        lines = [(_entry(line).get("id"), line) for line in _lines(repo)]
        if unknown := [one for one in ids if one not in dict(lines)]:
            raise WatchtowerError(f"{unknown[0]} is not dismissed; {PATH} lists those that are")
        kept = b"".join(line for one, line in lines if one not in ids)
        write_atomically(worktree.own_path(repo.root, PATH), kept)


def _lines(repo: Repo) -> list[bytes]:
    path = worktree.own_path(repo.root, PATH)
    return path.read_bytes().splitlines(keepends=True) if path.is_file() else []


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
