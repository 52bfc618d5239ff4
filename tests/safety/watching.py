"""Runs a command in a forked process, and reports each path that its Python code touches."""

import multiprocessing
import os
import pkgutil
import sys
from contextlib import suppress
from typing import NamedTuple

import watchtower

_CHANGES = ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.chmod", "os.truncate")


class Watched(NamedTuple):
    output: str
    opened: set[str]  # or changed; with links not followed
    reached: set[str]  # the same, with links followed
    looked_for: set[str]


def watch(repo, arguments, stdin=""):
    # Forking from a process that has imported everything saves most of each run's time.
    context = multiprocessing.get_context("forkserver")
    modules = pkgutil.walk_packages(watchtower.__path__, "watchtower.")
    context.set_forkserver_preload([__name__, *(module.name for module in modules)])
    receiver, sender = context.Pipe(duplex=False)
    (repo.home / "stdin").write_text(stdin)
    process = context.Process(target=_run, args=(repo.root, repo.env, arguments, sender))
    process.start()
    sender.close()
    paths = receiver.recv()
    process.join()
    return Watched((repo.home / "output").read_text(errors="replace"), *paths)


def _run(root, env, arguments, sender):
    from watchtower.__main__ import main

    os.environ.clear()
    os.environ.update(env)
    os.chdir(root)
    os.dup2(os.open(f"{env['HOME']}/stdin", os.O_RDONLY), 0)
    output = os.open(f"{env['HOME']}/output", os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
    os.dup2(output, 1)
    os.dup2(output, 2)
    sys.stdin = os.fdopen(0)
    sys.argv = ["watchtower", *arguments]
    opened, reached, looked_for = set(), set(), set()

    def audit(event, details):
        if event != "open" and event not in _CHANGES:
            return
        if sys._getframe(1).f_code.co_name.startswith("_rmtree"):
            return  # its names are relative to an open folder
        for path in map(os.path.abspath, _paths(details[: 2 if event == "os.rename" else 1])):
            opened.add(path)
            if event == "open" and os.path.exists(path):
                reached.add(os.path.realpath(path))

    def noting(function):
        def call(path, *rest, **options):
            looked_for.update(map(os.path.abspath, _paths([path])))
            return function(path, *rest, **options)

        return call

    def finish(status=0, leave=os._exit):
        sys.stdout.flush()
        sender.send((opened, reached, looked_for))
        leave(status)

    os.stat, os.lstat, os._exit = noting(os.stat), noting(os.lstat), finish
    sys.addaudithook(audit)
    with suppress(SystemExit):
        main()
    finish()


def _paths(values):
    return [os.fsdecode(value) for value in values if isinstance(value, str | bytes | os.PathLike)]
