"""`watchtower hook NAME`: runs `main` of the module for NAME, and never fails."""

from contextlib import suppress
from importlib import import_module

from watchtower.errors import describe, warn

HOOKS = ("pre-commit", "post-commit", "session-start", "stop", "session-end")
# What the hooks leave to a detached process.
BACKGROUND_JOBS = ("count", "close-session")


def run_hook(arguments: list[str]) -> None:
    name = arguments[0] if arguments else ""
    try:
        if name in HOOKS or name in BACKGROUND_JOBS:
            import_module(f"watchtower.hook.{name.replace('-', '_')}").main(arguments[1:])
        else:
            warn(f"no hook named {name!r}; use one of: {', '.join(HOOKS)}")
    except Exception as error:
        with suppress(OSError):
            warn(f"{name} skipped: {describe(error)}")
