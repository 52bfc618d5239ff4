"""Rich, set up so that nobody's text is read as markup. Pass such text through `one_line`."""

import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TextIO, TypeVar, cast

from watchtower.text import one_line

if TYPE_CHECKING:  # rich takes 50 ms to import, which `progress` in a pipe need not pay
    from rich.console import Console
    from rich.table import Table

Item = TypeVar("Item")

_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


class _Unpadded:
    """A stream without the spaces with which rich fills each line."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self.flush = stream, stream.flush

    def write(self, text: str) -> int:
        return self._stream.write("\n".join(line.rstrip(" ") for line in text.split("\n")))


def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    stream = sys.stderr if stderr else sys.stdout
    if stream.isatty():
        return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    # In a pipe or log, leave wrapping to the reader.
    file = cast(TextIO, _Unpadded(stream))
    return Console(file=file, width=200, markup=False, emoji=False, highlight=False)


def table(*columns: str, numeric: Iterable[str] = ()) -> "Table":
    from rich.table import Table

    result = Table(box=None, pad_edge=False, header_style="bold")
    for name in columns:
        result.add_column(name, justify="right" if name in numeric else "left", overflow="fold")
    return result


def print_diff(lines: Iterable[str]) -> None:
    for line in lines:
        indent = line[: len(line) - len(line[1:].lstrip(" "))]
        text = indent + one_line(line[len(indent) :])
        console().print(text, style=_DIFF_STYLES.get(line[:1]), soft_wrap=True)


def progress(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    """`items`, with a progress bar when stderr is a terminal."""
    if not sys.stderr.isatty():
        return iter(items)
    from rich.progress import track

    return iter(track(items, description, total, console=console(stderr=True), transient=True))
