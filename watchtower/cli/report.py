import os
from pathlib import Path

import click

from watchtower import clock
from watchtower.cli.common import example, json_option, print_json, team_option
from watchtower.files import path_to_generate
from watchtower.git.repo import Repo
from watchtower.store.store import DEFAULT_REPORT
from watchtower.text import one_line


@click.command(epilog=example("watchtower report --open", "watchtower report --team -o qa.html"))
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Where to write it, or - for stdout. Default: .git/watchtower/report.html",
)
@click.option("--open", "show", is_flag=True, help="Open it in the browser.")
@team_option
@json_option
def command(output: Path | None, show: bool, team: bool, as_json: bool) -> None:
    """Write the evidence as one HTML page.

    The page works offline. It shows fires against catches, the trend, each catch with its
    evidence, pruning candidates and past verdicts. Notes and evidence may quote code and agent
    sessions, so read it before you share it.
    """
    from watchtower.audit.report import render_report
    from watchtower.cli.reading import assessment_of, checklist_to_judge, evidence_of

    to_stdout = output == Path("-")
    if to_stdout and (show or as_json):
        raise click.UsageError("--open and --json need a file; drop `-o -`")
    repo = Repo.current()
    evidence = evidence_of(repo, checklist_to_judge(repo), team)
    title = (repo.main_root or repo.root).name
    page = render_report(title, evidence, assessment_of(repo, evidence), clock.today(), team)
    if to_stdout:
        click.echo(page.encode())
        return
    path = Path(os.path.abspath(output or repo.data_dir / DEFAULT_REPORT))
    if path.is_relative_to(repo.root) and not path.is_relative_to(repo.data_dir):
        path_to_generate(repo.root, path)  # a clone can plant a link under a likely name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(page.encode())
    if as_json:
        print_json({"report": str(path)})
    else:
        print(f"Wrote {one_line(str(path))}")
    if show:
        click.launch(path.as_uri())
