"""The lines that a change adds and removes, file by file.

The commit waits for this module, so it imports only `os` and `time`.
"""

import os
import time

from watchtower.git.spawn import git_output

# A larger file is taken for binary, which git decides without reading it.
MAX_FILE_BYTES = 1024 * 1024

_PATHS_AT_ONCE = 200
_DIFF = (
    *("--literal-pathspecs", "-c", f"core.bigFileThreshold={MAX_FILE_BYTES}", "diff", "-U0"),
    *("-M", "-l100", "--no-ext-diff", "--no-textconv", "--no-color", "--no-relative"),
    *("--no-prefix", "--submodule=short"),
    *("--output-indicator-old=>", "--output-indicator-new=>"),
)


def diff_lines(
    root: str,
    revisions: tuple[str, ...],
    paths: list[str],
    seconds: float | None = None,
    env: dict[str, str] | None = None,
) -> dict[str, bytes]:
    """What `git diff REVISIONS` changes in each path; nothing in a binary or merely moved file.

    A path is left out if git failed, or did not get to it within `seconds`.
    """
    found: dict[str, bytes] = {}
    deadline = None if seconds is None else time.monotonic() + seconds
    # By file name, so that both names of a moved file are compared in one batch.
    ordered = sorted(paths, key=os.path.basename)
    for start in range(0, len(ordered), _PATHS_AT_ONCE):
        batch = ordered[start : start + _PATHS_AT_ONCE]
        patch = git_output(root, (*_DIFF, *revisions, "--", *batch), deadline, env)
        if patch is None:
            break
        found |= dict.fromkeys(batch, b"")
        for one_file in patch.split(b"\ndiff --git "):
            rows = one_file.split(b"\n")
            lines = b"".join(row[1:] + b"\n" for row in rows if row.startswith(b">"))
            for path in {patch_path(row[4:]) for row in rows if row.startswith((b"--- ", b"+++ "))}:
                if path in found:
                    found[path] += lines
    return found


def uncommitted_lines(
    root: str, paths: list[str], seconds: float | None = None, env: dict[str, str] | None = None
) -> dict[str, bytes]:
    """As `diff_lines`, for the working tree against HEAD. All of an untracked file is added."""
    deadline = None if seconds is None else time.monotonic() + seconds
    found = diff_lines(root, ("HEAD",), paths, seconds, env)
    silent = [path for path in paths if not found.get(path)]
    for start in range(0, len(silent), _PATHS_AT_ONCE):
        batch = silent[start : start + _PATHS_AT_ONCE]
        listing = git_output(
            root, ("--literal-pathspecs", "ls-files", "-zo", "--", *batch), deadline, env
        )
        for path in batch if listing is None else ():
            found.pop(path, None)
        for path in os.fsdecode(listing or b"").split("\0")[:-1]:
            found[path] = _whole_text(os.path.join(root, path))
    return found


def _whole_text(path: str) -> bytes:
    """Git lists no device and follows no link to a folder, so only the file can be a link."""
    try:
        if os.path.islink(path) or os.path.getsize(path) > MAX_FILE_BYTES:
            return b""
        with open(path, "rb") as file:
            content = file.read(MAX_FILE_BYTES)
    except OSError:
        return b""
    return b"" if b"\0" in content[:8000] else content  # git's own test for a binary file


def patch_path(written: bytes) -> str:
    """A patch quotes an unusual name as C does, and ends one that has a space with a tab."""
    written = written.removesuffix(b"\t")
    if written.startswith(b'"'):
        written = written[1:-1].decode("unicode_escape").encode("latin-1")
    return os.fsdecode(written)
