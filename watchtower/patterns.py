"""Regular expressions that are compiled when they are first used.

A command uses few of those in the modules that it imports, and compiling the rest took a tenth of
the time of `status`.
"""

import re
from typing import cast


class _LazyPattern:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> object:
        found = vars(self)[name] = getattr(re.compile(self._source, self._flags), name)
        return found


def lazy_pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Call its methods; the functions of `re` do not accept it."""
    return cast(re.Pattern[str], _LazyPattern(source, flags))
