"""Which files a step changed: as the hook noted it or, failing that, as the step's text tells."""

import posixpath
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from watchtower.checklist.location import LOCATIONS
from watchtower.checklist.showings import Changed
from watchtower.lens.inference.actions import Change, clip
from watchtower.lens.inference.places import Places
from watchtower.paths import is_local
from watchtower.transcripts.shell import Call
from watchtower.transcripts.steps import Kind, Step

_MOST_FILES = 100  # of one step
_MOST_SCRIPTS = 20
_REFUSED = re.compile(r"requires? approval|[Pp]ermission (?:to|for) |want to proceed|was blocked")
_WRITING_TOOL = re.compile(r"mcp__\S*(?:write|edit|replace|insert|patch|(?:create|move)_\w*file)")
_WRITES = re.compile(r"write_(?:text|bytes)\(|writeFile|open\([^\n]*['\"][wa]b?['\"]|File\.write")
_SUBSTITUTION = re.compile(r"(?<![\w/])s([/|#])(.+?)(?<!\\)\1(.*?)(?<!\\)\1", re.DOTALL)
_LITERAL = re.compile(
    r"""'''(.*?)'''|\"""(.*?)\"""|'((?:[^'\\\n]|\\.)*+)'|"((?:[^"\\\n]|\\.)*+)\"""", re.DOTALL
)
_FILE_NAME = re.compile(r"[\w./-]*(?:\w\.[a-z]\w{0,9}|\w/\w[\w-]*)|[A-Z]{4,}|[A-Z]\w+file")
_TEXT_METHOD = re.compile(r"\.(?!open|Path|\w*File)\w+\(\s*r?$")


class ChangeReader:
    def __init__(self, places: Places, noted: Iterable[Changed]) -> None:
        self._places = places
        self._noted = deque(sorted(noted))
        self._scripts: dict[str, str] = {}  # those that the agent wrote to change files, by name

    def read(self, step: Step, calls: Sequence[Call]) -> list[Change]:
        """The changes to files that ship."""
        if step.kind is Kind.EDIT:
            self._remember_script(step.path, step.new)
            found = [Change(step.path, step.old, step.new, replaces_file=not step.old)]
        elif step.failed and _REFUSED.search(step.output[:200]):
            found = []
        elif step.kind is Kind.TOOL:
            found = [] if step.failed else list(_tool_changes(step))
        else:
            # A failed command is taken to have failed in its last call.
            done = calls[:-1] if step.failed else calls
            found = [change for call in done for change in self._call_changes(call)]
        by_path = self._by_path(found)
        while self._noted and (self._noted[0][1] == step.id or self._noted[0][0] <= step.at):
            _, _, path, before, after = self._noted.popleft()
            by_path.pop("", None)
            by_path.setdefault(path, Change(path)).hashes = before, after
        if any(map(_restores_files, calls)) and not found and not any(c.is_run for c in calls):
            return []  # what the hook saw is git's doing, which reverts.py follows
        return [change for path, change in by_path.items() if _ships(path)][:_MOST_FILES]

    def _by_path(self, found: list[Change]) -> dict[str, Change]:
        by_path: dict[str, Change] = {}
        for change in found:
            if (path := self._places.relative(change.path)) is not None:
                whole = by_path.setdefault(path, Change(path, replaces_file=change.replaces_file))
                whole.old = clip(f"{whole.old}\n{change.old}" if whole.old else change.old)
                whole.new = clip(f"{whole.new}\n{change.new}" if whole.new else change.new)
        return by_path

    def _call_changes(self, call: Call) -> Iterator[Change]:
        words = " ".join(call.words)
        for path in () if _restores_files(call) else call.written:
            self._remember_script(path, call.here_document)
            if "rm" in (call.program, call.git):
                yield Change(path, replaces_file=True)
            elif call.program in ("sed", "perl") and (swaps := _SUBSTITUTION.findall(words)):
                yield from (Change(path, _plain(old), _plain(new)) for _, old, new in swaps)
            else:
                yield Change(path, new=call.here_document or words)
        if call.program.startswith(("python", "node", "ruby", "uv", "bun", "deno")):
            script = call.here_document or words
            used = [text for name, text in self._scripts.items() if name in script]
            if used or _WRITES.search(script):
                yield from _script_changes("\n".join([*used, script]), call)

    def _remember_script(self, path: str, text: str) -> None:
        """Only one that is no part of the project, which may write files when it is used."""
        inside = self._places.relative(path)
        if (inside is None or not _ships(inside)) and _WRITES.search(text):
            self._scripts[posixpath.basename(path).partition(".")[0]] = text[:20_000]
            if len(self._scripts) > _MOST_SCRIPTS:
                del self._scripts[next(iter(self._scripts))]


def _script_changes(script: str, call: Call) -> list[Change]:
    """Strings belong to the file named last. Two with only a comma between are old and new."""
    changes: list[Change] = []
    path, end = call.folder, 0
    for literal in _LITERAL.finditer(script):
        text, before = literal[literal.lastindex or 0], script[end : literal.start()]
        end = literal.end()
        last = changes[-1] if changes and before.strip(" \n\tr") == "," else None
        if last and last.new and not last.old:
            last.old, last.new = last.new, _plain(text)
        elif len(text) < 200 and _FILE_NAME.fullmatch(text) and not _TEXT_METHOD.search(before):
            path = call.resolve(text)
            changes.append(Change(path))
        elif len(text) > 2:
            changes.append(Change(path, new=_plain(text)))
    return [change for change in changes if change.path != call.folder] or changes


def _tool_changes(step: Step) -> Iterator[Change]:
    name, _, arguments = step.text.partition(" ")
    if _WRITING_TOOL.match(name) and (path := re.search(r'path":"([^"]+)"', arguments)):
        yield Change(posixpath.join(step.cwd, path[1]), new=_plain(arguments))


def _restores_files(call: Call) -> bool:
    return bool(call.git) and (call.git not in ("mv", "rm", "apply") or "-R" in call.words)


def _plain(escaped: str) -> str:
    return escaped.replace("\\n", "\n").replace("\\", "")


@lru_cache(maxsize=1000)
def _ships(path: str) -> bool:
    return not is_local(path) and path not in LOCATIONS
