import pytest

from tests.health.samples import AGENT, EVENTS, checklist, lines
from watchtower.checklist.load import load_if_present
from watchtower.checklist.model import Checklist
from watchtower.health.actions import recommend
from watchtower.health.analysis import analyse
from watchtower.health.report import as_json
from watchtower.store.tallies import Tallies


@pytest.fixture
def agents(empty_repo):
    """A repository with one agent file, of one checklist."""
    empty_repo.write(AGENT, checklist())
    return empty_repo


@pytest.fixture
def health(agents):
    """The JSON result for these events, without the cost of a process."""
    repo = agents.repo

    def result(events=None, tallies=None, files=()):
        if events is not None:
            agents.write(EVENTS, events if isinstance(events, str | bytes) else lines(events))
        dimensions = load_if_present(repo.root) or Checklist({})
        analysis = analyse(repo, dimensions, tallies or Tallies(), files, "2026-03-01")
        return as_json(analysis, recommend(analysis), "")

    return result
