import sys

import click

from watchtower.cli.common import example, json_option, open_store, print_json
from watchtower.doctor.findings import Level
from watchtower.git.repo import Repo
from watchtower.text import one_line


@click.command("doctor", epilog=example("watchtower doctor"))
@json_option
def command(as_json: bool) -> None:
    """Check that everything is being recorded.

    Each finding comes with its remedy. Exits 1 when evidence is being missed.
    """
    from watchtower.doctor.diagnosis import diagnose

    findings = diagnose(open_store(Repo.current()))
    healthy = all(finding.level != Level.FAILING for finding in findings)
    if as_json:
        print_json({"healthy": healthy, "findings": list(map(vars, findings))})
    else:
        for finding in findings:
            print(f"{finding.level:<9}{finding.subject:<13}{one_line(finding.message)}")
            if finding.remedy:
                print(f"{'':<22}→ {one_line(finding.remedy)}")
    sys.exit(0 if healthy else 1)
