"""Finds sessions, whichever client wrote them, and reads each as one stream of steps."""

import heapq
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

import orjson

from watchtower.errors import describe, warn
from watchtower.transcripts.client import Client, Part, clients
from watchtower.transcripts.files import is_database, transcript_files
from watchtower.transcripts.records import blocks, records
from watchtower.transcripts.steps import Kind, Step

_RECORDS_TO_IDENTIFY = 1000
_DIRECTORY_FIELD = re.compile(rb'cwd": ?("[^"\\\n]*(?:\\.[^"\\\n]*)*")')


@dataclass(frozen=True)
class Session:
    id: str
    parts: tuple[Part, ...]  # the main agent's first, unless it is gone
    reader: Client = field(repr=False)

    @property
    def client(self) -> str:
        return self.reader.name

    @property
    def files(self) -> tuple[Path, ...]:
        return tuple(part.path for part in self.parts)

    def steps(
        self,
        offsets: Mapping[str, int] | None = None,
        call_times: Mapping[str, float] | None = None,
    ) -> Iterator[Step]:
        """Every agent's steps in order. `offsets` says how far into each part to start.

        `call_times`, which our hooks noted, dates the steps of a client that records no times.
        """
        streams = [
            (part.began, self._steps(part, offsets or {}, call_times or {})) for part in self.parts
        ]
        orphaned = bool(self.parts[0].agent)
        for step in streams[0][1] if len(streams) == 1 else _by_time(streams):
            if step.agent and step.kind is Kind.USER:  # its prompt, which the parent holds too
                if not orphaned:
                    continue
                step.kind = Kind.DELEGATE
            yield step

    def _steps(
        self, part: Part, offsets: Mapping[str, int], call_times: Mapping[str, float]
    ) -> Iterator[Step]:
        found = self.reader.records(part, offsets.get(part.agent + part.sequel, 0))
        steps = self.reader.steps(found, part, self.parts)
        if self.reader.records_times:
            return steps
        return _dated(steps, call_times, self.reader.extent(part)[1])

    def _blocks(self) -> Iterator[bytes]:
        return (block for part in self.parts for block in self.reader.blocks(part))

    def mentions(self, markers: Sequence[bytes]) -> bool:
        """Whether any of `markers` occurs in the raw files. Much cheaper than reading steps."""
        side_files = (path for part in self.parts for path in self.reader.side_files(part))
        every_block = chain(self._blocks(), *map(blocks, side_files))
        return any(marker in block for block in every_block for marker in markers)

    def directories(self) -> set[str]:
        """Every working directory that the session names."""
        named = {found for block in self._blocks() for found in directories_in(block, self.reader)}
        return named | {self.reader.starting_directory(self.parts[0])} - {""}


def _dated(steps: Iterator[Step], call_times: Mapping[str, float], last: float) -> Iterator[Step]:
    """A step that no hook saw comes a second after the latest one that a hook did see."""
    at = min(call_times.values(), default=last) - 1
    for step in steps:
        step.at = call_times.get(step.id, at)
        at = step.at + 1 if step.id in call_times else at
        yield step


def directories_in(block: bytes, client: Client) -> Iterator[str]:
    for quoted in set(_DIRECTORY_FIELD.findall(block)) - {b'""'}:
        with suppress(orjson.JSONDecodeError):
            yield client.directory(orjson.loads(quoted))


def _by_time(streams: list[tuple[float, Iterator[Step]]]) -> Iterator[Step]:
    """Merge, opening no file before its time has come: a session can have hundreds.

    At equal times a subagent's work goes after its launch and before its report.
    """
    heads: dict[int, Step] = {}
    queue = [(began, False, index) for index, (began, _) in enumerate(streams)]
    heapq.heapify(queue)
    while queue:
        index = heapq.heappop(queue)[2]
        if index in heads:
            yield heads.pop(index)
        if step := next(streams[index][1], None):
            heads[index] = step
            heapq.heappush(queue, (step.at, step.kind is Kind.REPORT, index))


def identify(path: Path, since: float = 0.0) -> list[tuple[Client, Part]]:
    """Who wrote `path` and for which sessions; none if it is not a transcript."""
    try:
        if is_database(path.name):
            database = Path(str(path).removesuffix("-wal"))
            return [
                (one, part) for one in clients() for part in one.parts_in_database(database, since)
            ]
        for record in islice(records(path), _RECORDS_TO_IDENTIFY):
            for client in clients():
                if part := client.identify(path, record):
                    return [(client, part)]
    except FileNotFoundError:
        pass
    except OSError as error:
        warn(f"skipped {describe(error)}")
    return []


def _size(part: Part) -> int:
    try:
        return part.path.stat().st_size
    except OSError:
        return -1


def _assemble(client: Client, parts: list[Part]) -> Session:
    """Transcripts only grow, so of several copies the largest has everything."""
    fullest = {(part.agent, part.sequel): part for part in sorted(parts, key=_size)}
    ordered = sorted(fullest.values(), key=lambda part: (bool(part.agent), part.began, part.agent))
    return Session(parts[0].session, tuple(ordered), client)


def find_sessions(paths: Iterable[Path]) -> list[Session]:
    """The sessions that `paths` (files or folders) belong to, each with all of its files."""
    seen: set[Path] = set()
    found: dict[tuple[Client, str], list[Part]] = {}

    def collect(places: Iterable[Path]) -> None:
        for path in (file for place in places for file in transcript_files(place.absolute())):
            for client, part in identify(path) if path not in seen else ():
                found.setdefault((client, part.session), []).append(part)
            seen.add(path)

    paths = list(paths)
    collect(paths)
    wanted = list(found)
    # A folder that was searched has already given up everything beside its transcripts.
    searched = {path.absolute() for path in paths if path.is_dir()}
    for client, session in wanted:
        part = found[client, session][0]
        if searched.isdisjoint(part.path.parents) or all(p.agent for p in found[client, session]):
            collect(client.companions(part))
    return [_assemble(key[0], found[key]) for key in wanted]


def all_sessions() -> list[Session]:
    """Every session in the clients' own folders."""
    return find_sessions(folder for client in clients() for folder in client.folders())


def session_by_id(session_id: str, *hints: Path) -> Session | None:
    """The session, wherever the client has moved it. `hints` are where it was last seen."""
    hinted = find_sessions(filter(Path.is_file, hints))
    whole = (one for one in hinted if one.id == session_id and not one.parts[0].agent)
    if session := next(whole, None):
        return session
    places = list({path: None for one in hinted for path in one.files})
    if re.fullmatch(r"[\w-]{1,200}", session_id):
        places += [place for client in clients() for place in client.locate(session_id)]
    named = (one for one in find_sessions(places) if one.id == session_id)
    return next(chain(named, (one for one in hinted if not is_database(one.files[0].name))), None)
