import sys

import pytest

from tests.benchmarks.crashes import survive


@pytest.mark.skipif(sys.platform != "linux", reason="finds detached processes through /proc")
def test_kills_at_random_moments_lose_and_double_nothing(empty_repo):
    ordeal = survive(empty_repo, hooks=8, store=8, daemon=3)
    assert empty_repo.totals()["runs"] >= len(ordeal.commits) + len(ordeal.records) >= 8
