import pytest

from tests.team.harness import Team


@pytest.fixture
def team(project):
    return Team(project)
