"""Who imports a file, and who uses a name: how far a decision reaches."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from posixpath import basename, commonpath, dirname, splitext

_NAME = re.compile(r"[A-Za-z_]\w{3,60}", re.ASCII)
_DISTINCTIVE = re.compile(r"[a-z][A-Z]|[A-Za-z]_[A-Za-z]")  # `size` is everywhere by chance
_TYPE = re.compile(
    r"\b(?:class|struct|enum|protocol|interface|type|actor|record|module|trait) ([A-Z]\w{3,})"
)
IMPORT = re.compile(
    r"^[ \t]*(?:import|from|(?:pub )?use|# ?include|require_relative|source)\b.{1,200}"
    r"|\bfrom ['\"]\S{1,200}|\brequire[ (]['\"]\S{1,200}",
    re.MULTILINE,
)
_SEGMENT = re.compile(r"[\w-]+")
_STANDS_FOR_FOLDER = ("__init__", "index", "mod")
# These see their neighbours without importing them, so using a file's types is the evidence.
_IMPLICIT_IMPORTS = (".swift", ".java", ".go", ".kt", ".cs", ".rb", ".php")


def distinctive_names(code: str) -> Iterator[str]:
    return (name for name in _NAME.findall(code) if _DISTINCTIVE.search(name))


class Links:
    """Is told about every source file, and then answers."""

    def __init__(self) -> None:
        self._users: defaultdict[str, list[str]] = defaultdict(list)
        self._modules: defaultdict[str, list[str]] = defaultdict(list)
        self._imports: dict[str, list[str]] = {}
        self._types: dict[str, set[str]] = {}

    def add(self, file: str, text: str) -> None:
        for name in set(_NAME.findall(text)):
            if name[0].isupper() or _DISTINCTIVE.search(name):
                self._users[name].append(file)
        self._modules[basename(_module(file))].append(file)
        if file.endswith(_IMPLICIT_IMPORTS):
            self._types[file] = set(_TYPE.findall(text))
        else:
            self._imports[file] = IMPORT.findall(text)

    def users(self, name: str) -> list[str]:
        return self._users.get(name, [])

    def importers(self, file: str) -> int:
        return self._importers.get(file, 0)

    @cached_property
    def _importers(self) -> dict[str, int]:
        found = defaultdict(set)
        for importer, statements in self._imports.items():
            for statement in statements:
                for file in self._resolve(importer, statement):
                    found[file].add(importer)
        declarers = defaultdict(list)
        for file, types in self._types.items():
            for name in types:
                declarers[name].append(file)
        for name, files in declarers.items():
            if len(files) == 1:
                found[files[0]].update(self.users(name))
        return {file: len(importers - {file}) for file, importers in found.items()}

    def _resolve(self, importer: str, statement: str) -> Iterator[str]:
        """Of the files that an import could name, the one it spells best, then the nearest."""
        segments = set(_SEGMENT.findall(statement))
        for segment in segments & self._modules.keys():
            yield max(
                self._modules[segment][:50],
                key=lambda file: (
                    basename(dirname(_module(file))) in segments,
                    len(commonpath([file, importer])),
                    file.endswith(".h"),
                ),
            )


def _module(file: str) -> str:
    path = splitext(file)[0]
    return dirname(path) if basename(path) in _STANDS_FOR_FOLDER else path
