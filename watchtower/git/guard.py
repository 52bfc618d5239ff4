"""The one check on paths whose content a repository controls.

A clone can hold a symbolic link to anywhere: `~/.gitconfig`, `.git/config`, `/dev/zero`. Links
are followed only as far as the working tree, or a place that the user has named in
`watchtower.trustedPath`. The commit waits for this module, so it imports only what `os` does.
"""

import io
import os
import stat

StrPath = str | os.PathLike[str]

DEFAULT_LIMIT = 8 * 1024 * 1024
TRUST_SETTING = "watchtower.trustedPath"


class Refused(OSError):
    """`filename` is the path from the root, `strerror` the cause and the remedy."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(None, reason, name)

    def __str__(self) -> str:
        return f"{self.filename}: {self.strerror}"


class TooLarge(Refused):
    pass


def resolve(root: StrPath, name: StrPath) -> str:
    """Where `name` really is. It need not exist; if it does, it is a regular file or a folder."""
    top = os.path.realpath(root)
    target = os.path.realpath(os.path.join(root, name))
    if not _is_within(top, target) and not _is_trusted(top, target):
        raise Refused(
            _from_root(root, name),
            "a symbolic link leads out of the working tree; remove it or, if you made it, "
            f"allow its target with `git config --add {TRUST_SETTING} PATH`",
        )
    if os.path.exists(target) and not (os.path.isfile(target) or os.path.isdir(target)):
        raise Refused(_from_root(root, name), "not a regular file; remove it")
    return target


def resolve_output(root: StrPath, name: StrPath) -> str:
    """As `resolve`, for a file that watchtower generates: a link must not aim it at a source."""
    target = resolve(root, name)
    if os.path.islink(os.path.join(root, name)) and _is_within(os.path.realpath(root), target):
        raise Refused(_from_root(root, name), "a symbolic link to another file; remove the link")
    return target


def open_file(root: StrPath, name: StrPath, limit: int = DEFAULT_LIMIT) -> io.BufferedReader:
    """Open a regular file of at most `limit` bytes for reading."""
    target = resolve(root, name)
    status = os.stat(target)
    if not stat.S_ISREG(status.st_mode):
        raise Refused(_from_root(root, name), "not a regular file; remove it")
    if status.st_size > limit:
        size = f"{limit >> 20:,} MiB" if limit >> 20 else f"{limit >> 10:,} KiB"
        raise TooLarge(_from_root(root, name), f"larger than {size}; make it smaller")
    return open(target, "rb")


def read(root: StrPath, name: StrPath, limit: int = DEFAULT_LIMIT) -> bytes:
    with open_file(root, name, limit) as file:
        return file.read()


def _is_within(top: str, target: str) -> bool:
    """Git's own folder is no part of a working tree."""
    prefix, path = (os.path.normcase(os.path.join(one, "")) for one in (top, target))
    return path.startswith(prefix) and ".git" not in path[len(prefix) :].lower().split(os.sep)


def _is_trusted(top: str, target: str) -> bool:
    import subprocess  # slow, but only a link that leaves the working tree gets here

    query = ["git", "config", "-z", "--type=path", "--get-all", TRUST_SETTING]
    listed = os.fsdecode(subprocess.run(query, cwd=top, capture_output=True).stdout)
    places = (os.path.realpath(os.path.join(top, one)) for one in listed.split("\0") if one)
    return any(_is_within(place, target) for place in places)


def _from_root(root: StrPath, name: StrPath) -> str:
    return os.fspath(name).removeprefix(os.path.join(root, ""))
