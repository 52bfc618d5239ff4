import pytest

from watchtower.daemon import control, registry


@pytest.fixture
def served(project, monkeypatch):
    """`project`, registered, for a daemon that finds a session idle after a moment."""
    project.env["WATCHTOWER_IDLE_SECONDS"] = "0.4"
    monkeypatch.setenv("WATCHTOWER_IDLE_SECONDS", "0.4")
    registry.register(project.repo, autostart=False)
    yield project
    control.stop()
