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
from watchtower.install.scripts import content_of, is_executable, reachable_part

BLOCK = re.compile(rb"^# >>> watchtower.*?^# <<< watchtower\r?\n", re.DOTALL | re.MULTILINE)

_CREATED = b"# Created by `watchtower init`. Your own commands can follow the block.\n"
_CHAIN_MARK = b"# watchtower moved the hook that was here"
_SHELL_SHEBANG = re.compile(rb"#! ?\S*/(?:env +)?(?:ba|da)?sh(?: +-[a-z]+)? *\n")
# Husky before version 9 runs the whole file a second time from this line.
_UP_TO_HUSKY_PREAMBLE = re.compile(rb"(?:.*\n){0,4}?\. .*_/husky\.sh.*\n")
_ANY_SHEBANG = re.compile(rb"(?:#!.*\n)?")


def has_block(path: Path, hook: str) -> bool:
    return _find_block(content_of(path), hook) is not None


def reaches_block(path: Path, hook: str) -> bool:
    return _find_block(reachable_part(content_of(path)), hook) is not None


def _find_block(script: bytes, hook: str) -> re.Match[bytes] | None:
    blocks = BLOCK.finditer(script)
    return next((block for block in blocks if f"set -- {hook}".encode() in block[0]), None)


def is_shell_script(path: Path) -> bool:
    runnable = not path.is_symlink() and is_executable(path)
    return runnable and bool(_SHELL_SHEBANG.match(content_of(path)))


def _shebang(path: Path) -> bytes:
    """pre-commit reads a `.legacy` hook's first line itself, and finds no /bin/sh on Windows."""
    looked_up = os.name == "nt" or path.suffix == ".legacy"
    return b"#!/usr/bin/env sh\n" if looked_up else b"#!/bin/sh\n"


def _after_shebang(script: bytes) -> bytes:
    return _ANY_SHEBANG.sub(b"", script, count=1)


def add_block(path: Path, hook: str, run_by_sh: bool = False) -> str:
    """Returns what was done. With `run_by_sh` the file is shell, whatever its first line says."""
    block, content = shim("block.sh", HOOK=hook).encode(), content_of(path)
    if present := _find_block(content, hook):
        return _renew_block(path, hook, present, block)
    if not os.path.lexists(path):
        write_atomically(path, _shebang(path) + _CREATED + block, 0o755)
        return "created"
    if run_by_sh or is_shell_script(path):
        write_atomically(path.resolve(), _with_block_on_top(content, block))
        return "a block added at the top; the rest runs as before"
    moved = _move_aside(path)
    chain = shim("chain.sh", MOVED=shlex.quote(f"../{moved.parent.name}/{moved.name}"))
    write_atomically(path, _shebang(path) + block + os.fsencode(chain), 0o755)
    return f"yours moved to {moved.parent.name}/ and still runs"


def _renew_block(path: Path, hook: str, present: re.Match[bytes], block: bytes) -> str:
    content = present.string
    before, after = content[: present.start()], content[present.end() :]
    if not reaches_block(path, hook):
        renewed = _with_block_on_top(before + after, block)
    elif present[0].replace(b"\r\n", b"\n") == block:
        renewed = content
    else:
        renewed = before + block + after
    is_ours = _after_shebang(content).startswith(_CREATED)
    if (is_ours or _CHAIN_MARK in content) and renewed.startswith(b"#!/bin/sh\n"):
        renewed = _shebang(path) + _after_shebang(renewed)
    if renewed != content:
        write_atomically(path.resolve(), renewed)
    if is_ours:
        path.chmod(0o755)
    return "already in place" if renewed == content else "its block renewed"


def _with_block_on_top(script: bytes, block: bytes) -> bytes:
    opening = _UP_TO_HUSKY_PREAMBLE.match(script) or _ANY_SHEBANG.match(script)
    cut = opening.end() if opening else 0
    return script[:cut] + block + script[cut:]


def remove_block(path: Path, still_called: bool = False) -> str:
    """Returns what was done. A file that a wrapper still calls must stay, or commits would fail."""
    rest = BLOCK.sub(b"", content_of(path))
    if _after_shebang(rest).replace(b"\r\n", b"\n") == _CREATED:
        if still_called:
            write_atomically(path.resolve(), _shebang(path))
            return "emptied, since another hook calls it"
        path.unlink()
        return "removed"
    if _CHAIN_MARK in rest:
        _move_back(path, rest)
    else:
        write_atomically(path.resolve(), rest)
    return "yours restored"


def _moved_path(path: Path) -> Path:
    folder = path.parent.resolve()
    return folder.with_name(f"{folder.name}.before-watchtower") / path.name


def _move_aside(path: Path) -> Path:
    moved = _moved_path(path)
    moved.parent.mkdir(exist_ok=True)
    if _is_link_to_sibling(moved):
        moved.unlink()
    elif os.path.lexists(moved):  # from an earlier `init`, whose hook has since been replaced
        moved.rename(moved.with_name(f"{moved.name}.{os.urandom(3).hex()}"))
    path.rename(moved)
    _redirect_links(path.parent, path, Path("..", moved.parent.name, moved.name))
    for sibling in path.parent.iterdir():  # a hook may load helpers from its own folder
        if sibling.suffix != ".sample":
            with suppress(OSError):
                (moved.parent / sibling.name).symlink_to(_link_target(moved.parent / sibling.name))
    return moved


def _move_back(path: Path, chain: bytes) -> None:
    # A hook manager may have renamed our file since, so the chain says which hook it stands for.
    name = re.search(rb"\.before-watchtower/([\w.-]+)", chain)
    moved = _moved_path(path.with_name(name[1].decode()) if name else path)
    if not os.path.lexists(moved):
        path.unlink()
        return
    moved.replace(path)
    for folder in (path.parent, moved.parent):
        _redirect_links(folder, moved, Path(moved.name))
    if all(map(_is_link_to_sibling, left := list(moved.parent.iterdir()))):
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


def _link_target(link: Path) -> Path:
    return Path("..", link.parent.name.removesuffix(".before-watchtower"), link.name)


def _is_link_to_sibling(link: Path) -> bool:
    return link.is_symlink() and link.readlink() == _link_target(link)
