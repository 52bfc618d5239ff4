"""From a worktree, a file or bytes to a `Checklist`."""

from functools import cache
from pathlib import Path

from watchtower.checklist.document import Fault, compose
from watchtower.checklist.include import open_file, with_rule_files
from watchtower.checklist.location import MAX_BYTES, find_checklist
from watchtower.checklist.model import Checklist
from watchtower.checklist.reader import Reader
from watchtower.errors import WatchtowerError, warn


class BrokenChecklist(WatchtowerError):
    def __init__(self, name: str, faults: list[Fault]) -> None:
        more = f" ({len(faults) - 1} more: `watchtower validate`)" if len(faults) > 1 else ""
        super().__init__(f"{name}:{faults[0].line}: {faults[0].message}{more}")


def find(root: Path) -> Path | None:
    """In a sparse checkout the file may be tracked, and yet not be there."""
    found = find_checklist(str(root))
    return root / found[0] if found else None


def _missing(root: Path) -> WatchtowerError:
    return WatchtowerError(f"no qa-dimensions.yaml in {root}; `watchtower init` drafts one")


def read_source(path: Path) -> bytes:
    """For a file that the user names. `read_checklist` reads the one that a repository holds."""
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def read_checklist(root: Path) -> tuple[bytes, str]:
    """The bytes and the name of the worktree's checklist."""
    found = find_checklist(str(root))
    if found is None:
        raise _missing(root)
    try:
        return open_file(root, *found)[0], found[0]
    except OSError as error:
        raise BrokenChecklist(found[0], [Fault(1, error.strerror or str(error))]) from None


def examine(
    source: bytes, name: str = "qa-dimensions.yaml"
) -> tuple[Checklist, list[Fault], list[Fault]]:
    """The checklist, its faults and its doubts. With any fault, the checklist is unusable."""
    reader = Reader(name)
    try:
        checklist = reader.checklist(compose(source))
    except Fault as fault:
        checklist = Checklist({})
        reader.faults.append(fault)

    def in_order(found: list[Fault]) -> list[Fault]:
        return sorted(dict.fromkeys(found), key=lambda fault: fault.line)

    return checklist, in_order(reader.faults), in_order(reader.doubts)


def parse(source: bytes, name: str = "qa-dimensions.yaml", root: Path | None = None) -> Checklist:
    """Rule files are read from `root`. Without one, the checklist has only its own dimensions."""
    checklist, faults, _ = examine(source, name)
    if faults:
        raise BrokenChecklist(name, faults)
    if root:
        checklist = with_rule_files(checklist, root)
    for warning in checklist.skipped.values():
        _warn_once(root, warning)
    return checklist


@cache
def _warn_once(root: Path | None, message: str) -> None:
    warn(message)


def load(root: Path) -> Checklist:
    """The checklist of the worktree at `root`, which must have a valid one."""
    return parse(*read_checklist(root), root)


def load_if_present(root: Path) -> Checklist | None:
    return load(root) if find(root) else None
