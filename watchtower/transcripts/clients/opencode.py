"""OpenCode: every session is in one SQLite database, whose rows are updated in place."""

import os
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import orjson

from watchtower.transcripts.client import Client, HookSettings, Part
from watchtower.transcripts.records import Record, mapping, parse_record, string
from watchtower.transcripts.steps import Kind, Step
from watchtower.transcripts.tools import split_hook_context, tool_steps

_RULE_FILE = re.compile(r"^Instructions from: (.+)\n", re.MULTILINE)
_LONGEST_TURN_SECONDS = 86400  # a session's own time may stand still while its parts change
_PARTS = """
    SELECT part.id, part.message_id, part.time_created, session.directory, message.data, part.data
    FROM part
    JOIN message ON message.id = part.message_id
    JOIN session ON session.id = part.session_id
    WHERE part.session_id = ? AND part.time_updated >= ?
    ORDER BY message.time_created, message.id, part.id
"""


class OpenCode(Client):
    name = "opencode"
    title = "OpenCode"
    program = "opencode"
    home_variable = "XDG_DATA_HOME"
    home_default = ".local/share"
    transcript_folders = (".",)
    hooks = HookSettings(".opencode/plugins/watchtower.js", "plugin", {})

    def home(self) -> Path:
        return super().home() / "opencode"

    def parts_in_database(self, path: Path, since: float) -> Iterator[Part]:
        rows = list(_query(path, "SELECT id, parent_id, time_created, time_updated FROM session"))
        parents = {session: parent for session, parent, *_ in rows if parent}
        for session, _, created, updated in rows:
            if updated / 1000 < since - _LONGEST_TURN_SECONDS:
                continue
            line = [session]
            while (parent := parents.get(line[-1])) and parent not in line:
                line.append(parent)
            yield Part(path, line[-1], session if line[1:] else "", created / 1000)

    def locate(self, session: str) -> Iterable[Path]:
        return self.home().glob("opencode*.db") if session.startswith("ses") else ()

    def records(self, part: Part, offset: int = 0) -> Iterator[Record]:
        """An offset is a time, in milliseconds."""
        for row in _query(part.path, _PARTS, part.agent or part.session, offset):
            message = parse_record(row[4])
            place = dict(zip(("id", "messageID", "created", "cwd"), row, strict=False))
            is_summary = message.get("summary") is True
            yield (
                parse_record(row[5]) | place | {"role": message.get("role"), "summary": is_summary}
            )

    def blocks(self, part: Part, offset: int = 0) -> Iterator[bytes]:
        return map(orjson.dumps, self.records(part, offset))

    def extent(self, part: Part) -> tuple[int, float]:
        latest = "SELECT coalesce(max(time_updated), 0) FROM part WHERE session_id = ?"
        ((updated,),) = _query(part.path, latest, part.agent or part.session)
        return updated, updated / 1000

    def steps(self, records: Iterable[Record], part: Part, parts: Sequence[Part]) -> Iterator[Step]:
        for record in records:
            at, text = _seconds(record.get("created")), string(record.get("text"))
            step = Step(Kind.SAY, record["id"], at, string(record["cwd"]), text, agent=part.agent)
            if record.get("type") == "tool":
                yield from _call(record, step)
            elif text:
                yield replace(step, kind=_speaker(record))


def _query(path: Path, statement: str, *values: object) -> Iterator[Any]:
    # With no log beside it nobody is writing, and a plain read would leave one there.
    access = "mode=ro" if os.path.exists(f"{path}-wal") else "immutable=1"
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?{access}", uri=True)) as database:
            yield from database.execute(statement, values)
    except sqlite3.Error as error:
        raise OSError(None, f"not readable as OpenCode's database ({error})", str(path)) from None


def _seconds(milliseconds: object) -> float:
    return milliseconds / 1000 if type(milliseconds) is int else 0.0


def _speaker(record: Record) -> Kind:
    if record.get("type") == "reasoning":
        return Kind.THINK
    if record["summary"]:
        return Kind.SUMMARY
    if record["role"] == "user":
        return Kind.CONTEXT if record.get("synthetic") else Kind.USER
    return Kind.SAY


def _call(record: Record, step: Step) -> Iterator[Step]:
    state = mapping(record.get("state"))
    if state.get("status") not in ("completed", "error"):
        return
    times = mapping(state.get("time"))
    output, context = split_hook_context(string(state.get("output") or state.get("error")))
    step = replace(step, id=string(record.get("callID")), at=_seconds(times.get("end")) or step.at)
    done = replace(
        step,
        kind=Kind.TOOL,
        output=output,
        failed=state["status"] == "error" or bool(mapping(state.get("metadata")).get("exit")),
        began=_seconds(times.get("start")),
        reply=record["messageID"],
    )
    yield from tool_steps(string(record.get("tool")), mapping(state.get("input")), done)
    _, *loaded = _RULE_FILE.split(output.partition("</content>\n\n<system-reminder>")[2])
    for path, text in zip(loaded[::2], loaded[1::2], strict=True):
        yield replace(step, kind=Kind.RULES, path=path, text=text)
    if context:
        yield replace(step, kind=Kind.CONTEXT, text=context)


CLIENT = OpenCode()
