"""Adds our block to one hook file, and takes it out again.

A shell script gets the block after its first line: nothing of its own can `exit` before that,
and its name, folder and exit status stay as they are. Any other hook moves, under the same name,
to a folder beside the hooks folder, where `basename $0` and relative links still work.
"""

import os
import re
import shlex
from contextlib import suppress
from pathlib import Path

from watchtower.files import write_atomically
from watchtower.install.runner import shim

UNCHANGED = "already in place"

_CREATED = b"#!/bin/sh\n# Created by `watchtower init`. Your own commands can follow the block.\n"
BLOCK = re.compile(rb"^# >>> watchtower.*?^# <<< watchtower\r?\n", re.DOTALL | re.MULTILINE)
_SHELL_SHEBANG = re.compile(rb"#! ?\S*/(?:env +)?(?:ba|da)?sh(?: +-[a-z]+)? *\n")
# Husky before version 9 runs the whole file a second time from this line.
_UP_TO_HUSKY_PREAMBLE = re.compile(rb"(?:.*\n){0,4}?\. .*_/husky\.sh.*\n")
_ANY_SHEBANG = re.compile(rb"(?:#!.*\n)?")
_CHAIN_MARK = b"# watchtower moved the hook that was here"


def content_of(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def has_block(path: Path) -> bool:
    is_alias = path.is_symlink() and path.resolve().parent == path.parent.resolve()
    return not is_alias and bool(BLOCK.search(content_of(path)))


def is_shell_script(path: Path) -> bool:
    runnable = not path.is_symlink() and os.access(path, os.X_OK)
    return runnable and bool(_SHELL_SHEBANG.match(content_of(path)))


def moved_path(path: Path) -> Path:
    folder = path.parent.resolve()
    return folder.with_name(f"{folder.name}.before-watchtower") / path.name


def add_block(path: Path, hook: str, run_by_sh: bool = False) -> str:
    """Returns what was done. With `run_by_sh` the file is shell, whatever its first line says."""
    block, content = shim("block.sh", HOOK=hook).encode(), content_of(path)
    if has_block(path):
        updated = BLOCK.sub(lambda _: block, content)
        if updated != content:
            write_atomically(path.resolve(), updated)
        if content.startswith(_CREATED):
            path.chmod(0o755)
        return UNCHANGED
    if not os.path.lexists(path):
        write_atomically(path, _CREATED + block, 0o755)
        return "created"
    if run_by_sh or is_shell_script(path):
        opening = _UP_TO_HUSKY_PREAMBLE.match(content) or _ANY_SHEBANG.match(content)
        cut = opening.end() if opening else 0
        write_atomically(path.resolve(), content[:cut] + block + content[cut:])
        return "a block added at the top; the rest runs as before"
    moved = _move_aside(path)
    chain = shim("chain.sh", MOVED=shlex.quote(f"../{moved.parent.name}/{moved.name}"))
    write_atomically(path, b"#!/bin/sh\n" + block + os.fsencode(chain), 0o755)
    return f"yours moved to {moved.parent.name}/ and still runs"


def remove_block(path: Path) -> str:
    """Returns what was done."""
    rest = BLOCK.sub(b"", content_of(path))
    if rest == _CREATED:
        path.unlink()
        return "removed"
    if _CHAIN_MARK in rest:
        _move_back(path, rest)
    else:
        write_atomically(path.resolve(), rest)
    return "yours restored"


def _move_aside(path: Path) -> Path:
    moved = moved_path(path)
    moved.parent.mkdir(exist_ok=True)
    if _is_mirror(moved):
        moved.unlink()
    elif os.path.lexists(moved):  # from an earlier `init`, whose hook has since been replaced
        moved.rename(moved.with_name(f"{moved.name}.{os.urandom(3).hex()}"))
    path.rename(moved)
    _redirect_links(path.parent, path, Path("..", moved.parent.name, moved.name))
    for sibling in path.parent.iterdir():  # a hook may load helpers from its own folder
        if sibling.suffix != ".sample":
            with suppress(OSError):
                (moved.parent / sibling.name).symlink_to(
                    _mirror_target(moved.parent / sibling.name)
                )
    return moved


def _move_back(path: Path, chain: bytes) -> None:
    # A hook manager may have renamed our file since, so the chain says which hook it stands for.
    name = re.search(rb"\.before-watchtower/([\w.-]+)", chain)
    moved = moved_path(path.with_name(name[1].decode()) if name else path)
    if not os.path.lexists(moved):
        path.unlink()
        return
    moved.replace(path)
    for folder in (path.parent, moved.parent):
        _redirect_links(folder, moved, Path(moved.name))
    if all(map(_is_mirror, left := list(moved.parent.iterdir()))):
        for link in left:
            link.unlink()
        moved.parent.rmdir()


def _redirect_links(folder: Path, old: Path, new: Path) -> None:
    """One script often serves several hooks, which are links to it."""
    for link in filter(Path.is_symlink, list(folder.iterdir())):
        target = folder / link.readlink()
        if (target.parent.resolve(), target.name) == (old.parent.resolve(), old.name):
            link.unlink()
            link.symlink_to(new)


def _mirror_target(link: Path) -> Path:
    return Path("..", link.parent.name.removesuffix(".before-watchtower"), link.name)


def _is_mirror(link: Path) -> bool:
    return link.is_symlink() and link.readlink() == _mirror_target(link)
