"""A clone that still runs release 0.1.0, taken from this project's own history."""

import json
import sys
from pathlib import Path

import pytest

from tests.sandbox import Sandbox
from tests.team.harness import AT, catch
from watchtower.store import events

RELEASE = "6b6f7fc"
TEAM_VIEW = """
import json
from watchtower.cli.evidence import read_tallies
from watchtower.git.repo import Repo
for team in (False, True):
    tallies = read_tallies(Repo.current(), team)
    print(json.dumps([tallies.runs, sorted(catch.dimension for catch in tallies.recorded())]))
"""


@pytest.fixture
def old(tmp_path, sealed):
    """Runs Python with that release's code in a clone."""
    source, archive = Sandbox(Path(__file__).parents[2], sealed), tmp_path / "release.zip"
    if source.git("archive", "-o", archive, RELEASE, "watchtower", check=False).returncode:
        pytest.skip("needs the project's history")
    return lambda clone, *words: clone.run(sys.executable, *words, env={"PYTHONPATH": str(archive)})


def test_both_releases_sync_with_each_other_without_a_warning(team, old):
    ann, bob = team.clone("ann"), team.clone("bob")
    ann.watchtower("init", "--no-daemon", "--no-agent-hooks")
    ann.commit("a.sql", "a.md", message="Fix\n\nCaught-by: data/1 One\nRaised-by: docs/1 Two")
    ann.record(events.miss(AT, "fix"), events.review(AT, "api", "keep", "Cheap", share=True))
    ann.watchtower("sync")
    bob.record(events.run(AT, ["api"]), catch("theirs", dimension="api"))
    assert old(bob, "-m", "watchtower", "--version").stdout.split()[-1] == "0.1.0"
    assert old(bob, "-m", "watchtower", "sync").stderr == ""
    assert ann.watchtower("sync").stderr == ""

    def seen_by_old(clone):
        return [json.loads(line) for line in old(clone, "-c", TEAM_VIEW).stdout.splitlines()]

    assert seen_by_old(bob) == [[1, ["api"]], [2, ["api", "data"]]]
    assert (ann.team().runs, len(ann.team().recorded())) == (2, 2)
    # Going back to the old release, and upgrading, each keep everything.
    assert seen_by_old(ann) == [[1, ["data"]], [2, ["api", "data"]]]
    assert bob.sync().sent == 0
    upgraded = bob.team()
    assert (upgraded.runs, len(upgraded.recorded_raised()), len(upgraded.misses)) == (2, 1, 1)
