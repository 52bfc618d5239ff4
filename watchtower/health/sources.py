"""Gathers the checklists to analyse: the files named, or else a repository's usual ones."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from watchtower.checklist import load
from watchtower.errors import WatchtowerError, describe
from watchtower.health import markdown
from watchtower.health.definitions import find_checklists
from watchtower.health.locations import AGENT_FILES, Warn, readable, shown
from watchtower.health.model import Checklist, Item


@dataclass
class Definitions:
    checklists: list[Checklist] = field(default_factory=list)
    copies: dict[str, str] = field(default_factory=dict)  # a file, and the one that it repeats


def read_definitions(root: Path, named: Sequence[Path], warn: Warn) -> Definitions:
    """A named file must be readable. A default one that is not is skipped with a warning."""
    files = []
    for path in dict.fromkeys(path.parent.resolve() / path.name for path in named):
        files.append(_read(path, shown(root, path)))
        if not files[-1]:
            warn(
                f"no checklist in {shown(root, path)}: it needs checkboxes, or a list under a "
                "heading that says checklist, outside comments and code blocks"
            )
    for path in [] if named else _defaults(root, warn):
        try:
            files.append(_read(path, shown(root, path)))
        except (WatchtowerError, OSError) as error:
            warn(f"skipped a file: {describe(error)}")
    return _combine([checklists for checklists in files if checklists])


def _defaults(root: Path, warn: Warn) -> list[Path]:
    dimensions = load.find(root)
    return readable(root, [*root.glob(AGENT_FILES), *filter(None, [dimensions])], warn)


def _read(path: Path, name: str) -> list[Checklist]:
    if not path.is_file():
        raise WatchtowerError(f"{name} is not a file; name a Markdown file that holds a checklist")
    if path.suffix not in (".yaml", ".yml"):
        return find_checklists(markdown.read(path, name), name)
    return [
        Checklist(
            "qa-dimensions",
            one.name,
            name,
            one.line,
            tuple(Item(check.quoted, one.line) for check in one.checks),
            "dimension",
        )
        for one in load.parse(load.read_source(path), name).dimensions.values()
    ]


def _combine(files: list[list[Checklist]]) -> Definitions:
    """A copy under the same stem counts once. Under another it is another agent's, and stays."""
    definitions = Definitions()
    originals: dict[object, Checklist] = {}
    for checklists in files:
        first = checklists[0]
        content = tuple((one.name, *(item.text for item in one.items)) for one in checklists)
        original = originals.setdefault(content, first)
        if original is not first:
            definitions.copies[first.file] = original.file
        if original is first or original.agent != first.agent:
            definitions.checklists += checklists
    definitions.checklists = _with_distinct_ids(definitions.checklists)
    return definitions


def _with_distinct_ids(checklists: list[Checklist]) -> list[Checklist]:
    files = defaultdict(set)
    for one in checklists:
        files[one.short_id].add(one.file)
    return [replace(one, has_namesake=len(files[one.short_id]) > 1) for one in checklists]
