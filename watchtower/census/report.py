"""A census as a Markdown report and as JSON."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from pathlib import Path
from posixpath import basename, splitext

from jinja2 import Environment, StrictUndefined

from watchtower.census.audit import Census
from watchtower.census.candidates import Candidate
from watchtower.census.scope import UNREAD_LANGUAGE
from watchtower.files import path_to_generate, write_atomically
from watchtower.text import counted, markdown_text

_FOLDER = "docs/audit"
_RECORDS_SHOWN = 5
_NAMES_SHOWN = 20  # of files that were left out for one reason
_ANGLES = {
    "reader": "who would read it?",
    "enforced": "already enforced?",
    "frozen": "meant to change?",
    "monolith": "excuses a large module?",
    "bug": "really a bug?",
    "none": "no angle holds",
}
_FINALS = {"keep": "DR", "downgrade": "inline-comment", "drop": "skip"}


class _Verbatim(str):
    """The only text that the template does not escape."""


def write(root: Path, census: Census, checks: dict[str, str]) -> str:
    """Returns the report's path. Stamps are seconds, so a quick rerun takes the next free one."""
    moment = datetime.now(UTC)
    while (root / (name := f"{_FOLDER}/{moment:%Y-%m-%d-%H%M%S}-dr-gaps.md")).exists():
        moment += timedelta(seconds=1)
    text = render(census, checks, f"{moment:%Y-%m-%d %H:%M} UTC")
    write_atomically(path_to_generate(root, name), text.encode())
    return name


def render(census: Census, checks: dict[str, str], when: str) -> str:
    environment = Environment(
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: (
            value if type(value) is _Verbatim else markdown_text(str(value), keep_code=True)
        ),
    )
    template = environment.from_string(
        files(__package__).joinpath("report.md.j2").read_text("utf-8")
    )
    return template.render(
        census=census,
        when=when,
        summary=summary(census),
        tally=tally_line(census),
        number={one.id: number for number, one in enumerate(census.candidates, 1)},
        by_file=_grouped((one.passage.file, one) for one in census.candidates),
        elsewhere=census.mined.with_evidence,
        left_out=_grouped((reason, name) for name, reason in sorted(census.mined.left_out.items())),
        records_shown=_RECORDS_SHOWN,
        names_shown=_NAMES_SHOWN,
        checks=_Verbatim("".join(checks.values())),
        angles=_ANGLES,
        finals=_FINALS,
        unread=unread_line(census),
        verb=_decision_verb,
    )


def summary(census: Census) -> dict[str, str | int]:
    found = len(census.candidates)
    return {
        "Scope": census.scope.label,
        "Source files scanned": len(census.sources),
        "Documents scanned": len(census.documents),
        "Decision candidates": found + len(census.covered) + len(census.dismissed),
        "DR-covered (excluded)": len(census.covered),
        "Dismissed (excluded)": len(census.dismissed),
        "Net new candidates": found,
        "DR promotion candidates": len(census.promoted),
    }


def tally_line(census: Census) -> str:
    return " / ".join(f"{outcome} {count}" for outcome, count in census.tally.items())


def by_suffix(names: Iterable[str]) -> str:
    suffixes = Counter(splitext(name)[1] or basename(name) for name in names)
    commonest = ", ".join(f"{count:,} {suffix}" for suffix, count in suffixes.most_common(5))
    return commonest + ", …" * (len(suffixes) > 5)


def unread_line(census: Census) -> str:
    """Empty if every source file and document was read."""
    left_out = census.mined.left_out
    counts = {reason: f"{n:,}" for reason, n in Counter(left_out.values()).most_common()}
    if unread := [name for name, reason in left_out.items() if reason == UNREAD_LANGUAGE]:
        counts[UNREAD_LANGUAGE] = by_suffix(unread)
    reasons = (f"{reason} ({count})" for reason, count in counts.items())
    return f"Left out {counted(len(left_out), 'file')}: {'; '.join(reasons)}." if left_out else ""


def as_json(path: str, census: Census, checks: dict[str, str]) -> dict[str, object]:
    return {
        "report": path,
        "scope": census.scope.label,
        "tally": census.tally,
        "candidates": [_candidate(one, checks.get(one.id)) for one in census.candidates],
        "covered": [_located(one) | {"record": record} for one, record in census.covered],
        "dismissed": [_located(one) | {"id": entry["id"]} for one, entry in census.dismissed],
        "left_out": census.mined.left_out,
        "notes": census.notes,
    }


def _located(one: Candidate) -> dict[str, object]:
    passage = one.passage
    return {
        "id": one.id,
        "file": passage.file,
        "line": passage.line,
        "line_end": passage.line_end,
        "summary": one.summary,
    }


def _candidate(one: Candidate, check: str | None) -> dict[str, object]:
    return _located(one) | {
        "evidence": one.passage.evidence,
        "quote": one.quote,
        "commits": [message.commit for message in one.commits],
        "also_at": [passage.place for passage in one.repeats],
        **one.tags._asdict(),
        "promoted": one.tags.promoted,
        "verdict": one.verdict.outcome,
        "verdict_source": one.verdict.source,
        "challenge": one.verdict.angle,
        "rationale": one.verdict.rationale,
        "next_step": one.verdict.next_step,
        "gap": one.gap.kind if one.gap else None,
        "place": one.place,
        "symbol": one.subject or None,
        "safeguards": [
            {"kind": seen.kind, "file": seen.file, "line": seen.line}
            for seen in one.safeguards
            if seen.link
        ],
        "check": check,
    }


def _grouped(pairs: Iterable[tuple[str, object]]) -> dict[str, list[object]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return dict(groups)


def _decision_verb(one: Candidate) -> str:
    cues = one.reading.cues
    return (cues.get("verb") or cues.get("rule") or max(cues.values())).phrase if cues else "none"
