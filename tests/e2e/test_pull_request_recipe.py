import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.e2e

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/pull-requests.md").read_text()
WORKFLOW = re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1]


def test_actionlint_accepts_the_workflow_and_the_action(project):
    local = WORKFLOW.replace("OWNER/watchtower/hooks@REF", "./hooks")
    assert local != WORKFLOW
    project.write("hooks/action.yml", (ROOT / "hooks/action.yml").read_text())
    project.write(".github/workflows/checklist.yml", WORKFLOW)
    project.write(".github/workflows/local.yml", local)
    assert project.run("actionlint").stdout == ""
