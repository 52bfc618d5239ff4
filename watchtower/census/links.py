"""Which files use a name: how far a decision reaches."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

_NAME = re.compile(r"[A-Za-z_]\w{3,60}", re.ASCII)
_DISTINCTIVE = re.compile(r"[a-z][A-Z]|[A-Za-z]_[A-Za-z]")  # `size` is everywhere by chance
FILE_NAME = re.compile(r"(?<![\w./-])[\w./-]{1,200}\.[a-z]{1,5}\b", re.ASCII)


def distinctive_names(code: str) -> Iterator[str]:
    return (name for name in _NAME.findall(code) if _DISTINCTIVE.search(name))


class Links:
    """Is told about every source file, and then answers."""

    def __init__(self) -> None:
        self._users: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, file: str, code: str) -> None:
        for name in filter(_DISTINCTIVE.search, set(_NAME.findall(code))):
            self._users[name].append(file)

    def users(self, name: str) -> list[str]:
        return self._users.get(name, [])

    def starting_with(self, start: str) -> list[str]:
        names = self._sorted
        return names[bisect(names, start) : bisect(names, f"{start}~")]

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self._users)
