import re
from pathlib import Path

import pytest
import yaml

from tests.sandbox import WATCHTOWER

pytestmark = pytest.mark.e2e

PAGE = Path(__file__).parents[2] / "docs/pull-requests.md"
WORKFLOW = re.search(r"```yaml\n(.*?)```", PAGE.read_text(), re.DOTALL)[1]


def test_actionlint_accepts_it(project):
    project.write(".github/workflows/checklist.yml", WORKFLOW)
    assert project.run("actionlint").stdout == ""


def test_its_step_writes_the_job_summary(project):
    project.git("update-ref", "refs/remotes/origin/main", "HEAD")
    project.commit("a.sql")
    steps = yaml.safe_load(WORKFLOW)["jobs"]["checklist"]["steps"]
    (script,) = (step["run"] for step in steps if step.get("name") == "Job summary")
    summary = project.home / "summary.md"
    env = {
        "PATH": f"{Path(WATCHTOWER).parent}:{project.env['PATH']}",
        "GITHUB_BASE_REF": "main",
        "GITHUB_STEP_SUMMARY": str(summary),
        "RUNNER_TEMP": str(project.home),
    }
    project.run("bash", "-ec", script, env=env)
    assert "- [ ] [run] Validate the schema." in summary.read_text()
