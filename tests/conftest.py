import os

import pytest
from hypothesis import HealthCheck, settings

from tests.sandbox import CHECKLIST, Sandbox, sealed_environment

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def sealed(tmp_path, monkeypatch):
    """No test, in this process or a child, sees the machine's home, keys or repositories."""
    env = sealed_environment(tmp_path / "home") | {"GIT_CEILING_DIRECTORIES": str(tmp_path.parent)}
    for name in list(os.environ):
        if not name.startswith("PYTEST_"):
            monkeypatch.delenv(name)
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(tmp_path)
    return env


@pytest.fixture
def empty_repo(tmp_path, sealed):
    """A repository with no commit and no checklist."""
    return Sandbox.create(tmp_path / "repo", sealed)


@pytest.fixture
def project(empty_repo):
    """A repository whose one commit holds `CHECKLIST`. No hooks are installed."""
    empty_repo.write("qa-dimensions.yaml", CHECKLIST)
    empty_repo.git("add", ".")
    empty_repo.commit(message="Start")
    return empty_repo


@pytest.fixture
def hooked(project):
    """`project` after `watchtower init`, with no daemon."""
    project.watchtower("init", "--no-daemon")
    return project
