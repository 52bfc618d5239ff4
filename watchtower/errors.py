import sys

from watchtower.text import one_line


class WatchtowerError(Exception):
    """An expected failure. Its message is one line that names the cause and the remedy."""


def warn(message: str) -> None:
    print(f"watchtower: {one_line(message)}", file=sys.stderr)


def describe(error: BaseException) -> str:
    """A failure in words for a user, who should not need a traceback."""
    if isinstance(error, WatchtowerError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return f"{type(error).__name__}: {error}"
