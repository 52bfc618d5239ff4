import pytest


@pytest.fixture
def counts(hooked):
    """The runs, and the fires of each dimension that has any."""

    def current():
        status = hooked.json("status")
        fires = {name: row["fires"] for name, row in status["dimensions"].items() if row["fires"]}
        return status["runs"], fires

    return current
