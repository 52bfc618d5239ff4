from pathlib import Path

import click

from watchtower import clock
from watchtower.cli.common import example, json_option, print_json
from watchtower.git.repo import Repo
from watchtower.text import counted, one_line


@click.command(
    "record",
    epilog=example(
        "watchtower record 'reviewer/Before Merge' --hit 2 --false-alarm 5",
        "watchtower record 'reviewer/Before Merge' --later --missed 'race condition'",
        "watchtower record pull_request_template/Checklist",
    ),
)
@click.argument("name", metavar="CHECKLIST")
@click.option("--hit", "hits", metavar="N", type=int, multiple=True, help="Item N caught an issue.")
@click.option(
    "--false-alarm",
    "false_alarms",
    metavar="N",
    type=int,
    multiple=True,
    help="Item N flagged something that was no issue.",
)
@click.option(
    "--missed", metavar="TYPE", multiple=True, help="An issue of this type got past the checklist."
)
@click.option("--later", is_flag=True, help="Add --missed to the latest run; start no new one.")
@click.option("--run", metavar="ID", help="One id for all the checklists of a workflow run.")
@click.option("--file", type=click.Path(path_type=Path), help="The file, if several have this id.")
@json_option
def command(
    name: str,
    hits: tuple[int, ...],
    false_alarms: tuple[int, ...],
    missed: tuple[str, ...],
    later: bool,
    run: str | None,
    file: Path | None,
    as_json: bool,
) -> None:
    """Record one run of a Markdown checklist.

    CHECKLIST is an id from `watchtower health`, FILE-STEM/NAME, or a name that only one checklist
    has. Items count from 1. Record the runs that catch nothing too: hit rates depend on them.
    """
    from watchtower.cli.reading import usable_checklist
    from watchtower.evidence.run_log import read_log
    from watchtower.health import recording

    if both := set(hits) & set(false_alarms):
        raise click.UsageError(f"item {min(both)} cannot be both a hit and a false alarm")
    if later and (hits or false_alarms or not missed):
        raise click.UsageError("--later goes with --missed, and not with --hit or --false-alarm")
    if not all(map(one_line, missed)):
        raise click.UsageError("--missed needs the type of the issue, such as 'race condition'")
    repo, now = Repo.current(), clock.timestamp()
    checklist = recording.find_checklist(repo, usable_checklist(repo), name, file)
    run = one_line(run or "")
    if later:
        run = recording.earlier_run_id(read_log(repo.root), checklist, run)
        events = []
    else:
        run = run or recording.new_run_id(now)
        events = recording.run_events(checklist, hits, false_alarms)
    events += [recording.missed_event(checklist, one) for one in missed]
    recording.append(repo, events, run, now)
    if as_json:
        print_json({"checklist": checklist.id, "run": run, "events": len(events)})
        return
    size = "" if later else f" ({counted(len(checklist.checks), 'item')})"
    print(one_line(f"{'Added to' if later else 'Recorded'} run {run} of {checklist.id}{size}"))
    for number, event in enumerate(events, 1):
        if event.hit:
            outcome = "hit" if event.confirmed else "false alarm"
            print(f"  {outcome}: {number}. {one_line(event.text, 100)}")
        elif event.missed:
            print(f"  missed: {event.missed}")
