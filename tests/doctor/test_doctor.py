import json
import shutil

import pytest

from watchtower.files import locked
from watchtower.store import events
from watchtower.store.store import TOTALS_PATH


def trouble(repo):
    """The exit status, and what is not fine."""
    done = repo.watchtower("doctor", "--json", check=False)
    findings = [one for one in json.loads(done.stdout)["findings"] if one["level"] != "ok"]
    # The sample checklist's globs match nothing in these repositories.
    findings = [
        one for one in findings if (one["subject"], one["level"]) != ("checklist", "warning")
    ]
    assert all(one["remedy"] for one in findings)
    return done.returncode, " | ".join(one["message"] for one in findings)


@pytest.fixture
def counting(hooked):
    hooked.store.record([events.run("2026-07-01T10:00:00Z", ["data"])])
    return hooked


def test_a_healthy_installation(hooked):
    hooked.commit("a.sql")
    assert trouble(hooked) == (0, "")


def test_before_init(project):
    assert trouble(project)[0] == 1


FAULTS = {
    "broken checklist": ("echo '\t' >> qa-dimensions.yaml", 1, "qa-dimensions.yaml:19"),
    "hook overwritten": ("echo '#!/bin/sh' > .git/hooks/post-commit", 1, "post-commit does not"),
    "hook disabled": ("chmod -x .git/hooks/pre-commit", 1, "pre-commit does not"),
    "hooksPath set later": ("git config core.hooksPath .githooks", 1, "core.hooksPath leads"),
    "agent hooks gone": ("rm .claude/settings.local.json", 1, "in the agent's settings"),
    "agent hooks off": (
        """sed -i.bak '1s/{/{"disableAllHooks": true,/' .claude/settings.local.json""",
        1,
        "in the agent's settings",
    ),
    "stats tracked": (f"git add -f {TOTALS_PATH}", 0, "is tracked"),
    "shortfall": (f"echo '{{\"runs\": 0}}' > {TOTALS_PATH}", 0, "shortfall"),
    "another writer": (f"sed -i.bak '/\"runs\"/s/1/5/' {TOTALS_PATH}", 0, "another writer"),
    "newer schema": (f"echo '{{\"schema_version\": 9}}' > {TOTALS_PATH}", 1, "schema_version 9"),
}


@pytest.mark.parametrize(("spoil", "status", "message"), FAULTS.values(), ids=FAULTS)
def test_each_fault_is_found(counting, spoil, status, message):
    counting.run("sh", "-c", spoil)
    found = trouble(counting)
    assert found[0] == status and message in found[1]


def test_stats_adopted_before_we_began_are_not_another_writer(project):
    project.write(TOTALS_PATH, '{"runs": 7}')
    project.watchtower("init", "--no-daemon")
    project.commit("a.sql")
    assert trouble(project) == (0, "")


def test_a_commit_that_went_past_the_hooks(hooked):
    hooked.git("-c", "core.hooksPath=/dev/null", "commit", "--allow-empty", "-m", "Unseen")
    status, message = trouble(hooked)
    assert status == 1 and "1 commit of yours since `init` went uncounted" in message
    hooked.watchtower("backfill", "--commits")
    assert trouble(hooked) == (0, "")


def test_totals_held_back_by_a_lock(counting):
    counting.store.ledger.append([events.run("2026-07-01T10:00:00Z", [])])
    with locked(counting.store.lock_path):
        assert trouble(counting) == (1, "the totals are behind the ledger")


def test_a_daemon_that_should_run_but_does_not(project):
    try:
        project.watchtower("init")
        assert trouble(project) == (0, "")
    finally:
        project.watchtower("daemon", "stop")
    assert trouble(project) == (1, "not running, so a killed agent's session stays open")
    shutil.rmtree(project.home / ".local")
    assert "does not know this repository" in trouble(project)[1]
