"""`watchtower hook NAME`, which never fails."""

from contextlib import suppress
from importlib import import_module

from watchtower.errors import describe, warn
from watchtower.hook.payload import BadPayload

GIT_HOOKS = ("pre-commit", "post-commit")
# These two kinds are each `main` of the module of that name.
AGENT_HOOKS = ("session-start", "after-edit", "stop", "session-end")
BACKGROUND_JOBS = ("count", "count-unhooked", "close-session")


def run_hook(arguments: list[str]) -> None:
    name = arguments[0] if arguments else ""
    try:
        if name in GIT_HOOKS:
            from watchtower.hook.through_shim import run_git_hook

            run_git_hook(name)
        elif name in AGENT_HOOKS or name in BACKGROUND_JOBS:
            import_module(f"watchtower.hook.{name.replace('-', '_')}").main(arguments[1:])
        else:
            warn(f"no hook named {name!r}; use one of: {', '.join(GIT_HOOKS + AGENT_HOOKS)}")
    except Exception as error:
        with suppress(OSError):
            warn(f"{name} skipped: {error if isinstance(error, BadPayload) else describe(error)}")
