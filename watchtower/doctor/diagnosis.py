"""Runs every check."""

from collections.abc import Iterator

from watchtower.checklist.dead_globs import checklist_warnings
from watchtower.checklist.load import BrokenChecklist, load_if_present
from watchtower.doctor.agents import check_agent_hooks, check_daemon
from watchtower.doctor.commits import check_git_hooks, check_recent_commits, check_submodules
from watchtower.doctor.findings import Finding, Level
from watchtower.doctor.stats import check_stats
from watchtower.errors import WatchtowerError
from watchtower.git.repo import Repo
from watchtower.install.obstacles import RUN_INIT, Obstacle
from watchtower.store.store import Store
from watchtower.text import counted


def diagnose(store: Store) -> list[Finding]:
    """A check that cannot finish is a finding too, and does not hide the others."""
    repo, findings = store.repo, []
    for subject, check in (
        ("checklist", _check_checklist(repo)),
        ("git hooks", check_git_hooks(repo)),
        ("commits", check_recent_commits(store)),
        ("submodules", check_submodules(repo)),
        ("agent hooks", check_agent_hooks(repo)),
        ("daemon", check_daemon(repo)),
        ("stats", check_stats(store)),
    ):
        try:
            for finding in check:
                findings.append(finding)
        except (WatchtowerError, OSError) as error:
            findings.append(Finding(subject, Level.FAILING, *Obstacle.of(error)))
    return findings


def _check_checklist(repo: Repo) -> Iterator[Finding]:
    try:
        checklist = load_if_present(repo.root)
    except BrokenChecklist as error:
        remedy = "`watchtower validate` lists every fault"
        yield Finding("checklist", Level.FAILING, str(error), remedy)
        return
    if checklist is None:
        yield Finding("checklist", Level.FAILING, "there is no qa-dimensions.yaml", RUN_INIT)
    elif not checklist.dimensions:
        message = "it has no dimensions, so nothing is ever shown"
        yield Finding("checklist", Level.WARNING, message, "`watchtower suggest` drafts some")
    else:
        dimensions = counted(len(checklist.dimensions), "dimension")
        yield Finding("checklist", Level.OK, f"valid, {dimensions}")
    if checklist and (warnings := checklist_warnings(repo, checklist)):
        cause, _, remedy = warnings[0].partition("; ")
        more = f" ({len(warnings) - 1} more: `watchtower validate`)" if warnings[1:] else ""
        yield Finding("checklist", Level.WARNING, cause + more, remedy)
