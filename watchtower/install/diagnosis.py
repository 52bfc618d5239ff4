from watchtower.git.repo import Repo
from watchtower.install.git_hooks import find_obstacles


def git_hooks_in_place(repo: Repo) -> bool:
    return not find_obstacles(repo)
