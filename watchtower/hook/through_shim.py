"""The git hooks for a hook manager that calls `watchtower hook …`, with or without `init`."""

import subprocess

from watchtower.git.repo import Repo
from watchtower.git.shell import shell_path
from watchtower.install.runner import runner_path, runner_script


def run_git_hook(name: str) -> None:
    repo = Repo.current()
    command = [shell_path(repo), "-c", runner_script(), runner_path(repo).as_posix(), name]
    subprocess.run(command, cwd=repo.root, env=repo.env)
