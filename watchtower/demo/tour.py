import json
import tempfile
import time
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from watchtower.demo.agent import SampleAgent
from watchtower.demo.scratch import Scratch
from watchtower.errors import WatchtowerError

_PATIENCE_SECONDS = 60

Show = Callable[[str], None]


def run_tour(heading: Show, output: Show) -> None:
    sample = yaml.safe_load(files("watchtower.demo").joinpath("sample.yaml").read_bytes())
    with tempfile.TemporaryDirectory(prefix="watchtower-", ignore_cleanup_errors=True) as folder:
        scratch = Scratch(Path(folder).resolve())
        try:
            _tour(scratch, sample, heading, output)
        finally:
            scratch.watchtower("daemon", "stop")
    heading("That repository and its daemon are gone. In one of yours: watchtower init")


def _tour(scratch: Scratch, sample: dict[str, Any], heading: Show, output: Show) -> None:
    for name, content in sample["files"].items():
        scratch.write(name, content)
    scratch.commit("Open the shop")
    heading("1. A scratch repository with a checklist. Set it up:")
    output(f"$ watchtower init\n{scratch.watchtower('init')}")

    heading("2. Real commits. The hook shows the checks that apply, if any do:")
    for commit in sample["commits"]:
        scratch.write(commit["path"], commit["content"])
        output(f'$ git commit -m "{commit["subject"]}"\n{scratch.commit(commit["subject"])}')

    heading("3. A sample agent session (scripted, no model). Its first change brings the checks:")
    agent = SampleAgent(scratch)
    for step in sample["session"]:
        output(agent.play(step))

    heading("4. The session goes idle, so the daemon verifies the sign-off and records the catch:")
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not json.loads(scratch.watchtower("catches", "--json"))["catches"]:
        if time.monotonic() > deadline:
            raise WatchtowerError("the daemon recorded no catch in the demo; please report this")
        time.sleep(0.3)
    output(f"$ watchtower status\n{scratch.watchtower('status')}")
