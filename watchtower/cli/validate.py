import sys
from importlib.resources import files
from pathlib import Path

import click

from watchtower.cli.common import example, json_option, print_json
from watchtower.git.repo import Repo
from watchtower.text import counted, one_line


@click.command("validate", epilog=example("watchtower validate", "watchtower validate draft.yaml"))
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--schema", is_flag=True, help="Print the checklist's JSON Schema, for editors.")
@json_option
def command(file: Path | None, schema: bool, as_json: bool) -> None:
    """List every fault in the checklist, by line.

    Exits 1 if there is one. Warnings mark what is legal but probably not what was meant.
    """
    from watchtower.checklist.load import examine, locate, read_source

    if schema:
        print(files("watchtower.checklist").joinpath("schema.json").read_text("utf-8"), end="")
        return
    root = Path() if file else Repo.current().root
    path = file or locate(root)
    name = one_line(str(file) if file else path.relative_to(root).as_posix())
    checklist, faults, doubts = examine(read_source(path))
    if as_json:
        lists = {"faults": list(map(vars, faults)), "warnings": list(map(vars, doubts))}
        print_json({"file": name, "valid": not faults, **lists})
    else:
        for fault in faults:
            print(f"{name}:{fault.line}: {fault.message}")
        for doubt in doubts:
            print(f"{name}:{doubt.line}: warning: {doubt.message}", file=sys.stderr)
        if not faults:
            checks = counted(sum(len(one.checks) for one in checklist.dimensions.values()), "check")
            print(f"{name} is valid: {counted(len(checklist.dimensions), 'dimension')}, {checks}.")
    sys.exit(1 if faults else 0)
