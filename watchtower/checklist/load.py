"""From a worktree, a file or bytes to a `Checklist`."""

from pathlib import Path

from watchtower.checklist.document import Fault, compose
from watchtower.checklist.location import LOCATIONS, MAX_BYTES
from watchtower.checklist.model import Checklist
from watchtower.checklist.reader import Reader
from watchtower.errors import WatchtowerError


class BrokenChecklist(WatchtowerError):
    def __init__(self, name: str, faults: list[Fault]) -> None:
        more = f" ({len(faults) - 1} more: `watchtower validate`)" if len(faults) > 1 else ""
        super().__init__(f"{name}:{faults[0].line}: {faults[0].message}{more}")


def find(root: Path) -> Path | None:
    return next((root / name for name in LOCATIONS if (root / name).is_file()), None)


def locate(root: Path) -> Path:
    path = find(root)
    if path is None:
        raise WatchtowerError(f"no qa-dimensions.yaml in {root}; `watchtower init` drafts one")
    return path


def read_source(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def examine(source: bytes) -> tuple[Checklist, list[Fault], list[Fault]]:
    """The checklist, its faults and its doubts. With any fault, the checklist is unusable."""
    reader = Reader()
    try:
        checklist = reader.checklist(compose(source))
    except Fault as fault:
        checklist = Checklist({})
        reader.faults.append(fault)

    def in_order(found: list[Fault]) -> list[Fault]:
        return sorted(dict.fromkeys(found), key=lambda fault: fault.line)

    return checklist, in_order(reader.faults), in_order(reader.doubts)


def parse(source: bytes, name: str = "qa-dimensions.yaml") -> Checklist:
    checklist, faults, _ = examine(source)
    if faults:
        raise BrokenChecklist(name, faults)
    return checklist


def load(root: Path) -> Checklist:
    """The checklist of the worktree at `root`, which must have a valid one."""
    path = locate(root)
    return parse(read_source(path), path.relative_to(root).as_posix())


def load_if_present(root: Path) -> Checklist | None:
    return load(root) if find(root) else None
