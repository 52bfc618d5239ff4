"""Cursor: `projects/SLUG/agent-transcripts/SESSION/SESSION.jsonl`, with `subagents/` beside it.

Its records have no ids, times, directories or tool results.
"""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from watchtower.transcripts.client import Client, HookSettings, Part
from watchtower.transcripts.records import Record, mapping, mappings, string
from watchtower.transcripts.steps import Kind, Step
from watchtower.transcripts.tools import as_arguments, speaker_of, tool_steps
from watchtower.transcripts.vocabulary import unnamed_call_prefix

_QUERY = re.compile(r"<user_query>(.*)</user_query>", re.DOTALL)


class Cursor(Client):
    name = "cursor"
    title = "Cursor"
    program = "cursor-agent"
    home_variable = "CURSOR_CONFIG_DIR"
    home_default = ".cursor"
    transcript_folders = ("projects",)
    records_times = False
    lag_seconds = 1.0
    hooks = HookSettings(
        ".cursor/hooks.json",
        "list",
        {
            "sessionStart": "session-start",
            "postToolUse": "after-edit",
            "stop": "stop",
            "sessionEnd": "session-end",
        },
    )

    def identify(self, path: Path, record: Record) -> Part | None:
        if "type" in record or "role" not in record or not mapping(record.get("message")):
            return None
        if path.parent.name == "subagents":
            return Part(path, path.parent.parent.name, path.stem)
        return Part(path, path.stem)

    def locate(self, session: str) -> Iterable[Path]:
        for folder in self.folders()[0].glob("*/agent-transcripts"):
            yield from (folder / session, folder / f"{session}.jsonl")

    def companions(self, part: Part) -> Iterable[Path]:
        return [folder for folder in part.path.parents[:2] if folder.name == part.session]

    def starting_directory(self, part: Part) -> str:
        above = (one.parent.name for one in part.path.parents if one.name == "agent-transcripts")
        return _folder_named(_slug(next(above, "")), part.path.anchor)

    def steps(self, records: Iterable[Record], part: Part, parts: Sequence[Part]) -> Iterator[Step]:
        cwd = self.starting_directory(part)
        calls: Counter[str] = Counter()
        for number, record in enumerate(records):
            identity = f"{part.agent or part.session}-{number}"
            for block in mappings(mapping(record.get("message")).get("content")):
                text = string(block.get("text")).replace("[REDACTED]", "").strip()
                step = Step(Kind.SAY, identity, 0.0, cwd, text, agent=part.agent)
                if block.get("type") == "tool_use":
                    call = replace(step, kind=Kind.TOOL, reply=identity)
                    made = list(
                        tool_steps(
                            string(block.get("name")), as_arguments(block.get("input")), call
                        )
                    )
                    yield from _named(made, part, calls)
                    if not cwd and made[0].kind is Kind.EDIT:
                        cwd = os.path.dirname(made[0].path)
                elif text and record.get("role") == "user":
                    query = found[1].strip() if (found := _QUERY.search(text)) else text
                    yield replace(step, kind=speaker_of(query), text=query)
                elif text:
                    yield step


def _named(steps: list[Step], part: Part, calls: Counter[str]) -> Iterator[Step]:
    """With the id that `after-edit` gave the same call, so that its notes can date them."""
    if steps[0].kind not in (Kind.EDIT, Kind.COMMAND):
        return iter(steps)
    prefix = unnamed_call_prefix(part.session, steps[0].text or os.path.basename(steps[0].path))
    identity = f"{prefix}{calls[prefix]}"
    calls[prefix] += 1
    return (replace(step, id=identity) for step in steps)


def _slug(name: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", name.lower()))


def _folder_named(slug: str, inside: str) -> str:
    """A slug loses a path's punctuation, so the folders that exist have to tell."""
    with suppress(OSError):
        for name in sorted(os.listdir(inside)) if slug else ():
            path, start = os.path.join(inside, name), _slug(name)
            if start == slug:
                return path
            if (
                start
                and slug.startswith(f"{start}-")
                and (found := _folder_named(slug[len(start) + 1 :], path))
            ):
                return found
    return ""


CLIENT = Cursor()
