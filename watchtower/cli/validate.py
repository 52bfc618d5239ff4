import sys
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

import click

from watchtower.cli.common import example, json_option, print_json
from watchtower.git.repo import NotARepository, Repo
from watchtower.text import counted, one_line

if TYPE_CHECKING:
    from watchtower.checklist.model import Checklist


@click.command("validate", epilog=example("watchtower validate", "watchtower validate draft.yaml"))
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--schema", is_flag=True, help="Print the checklist's JSON Schema, for editors.")
@json_option
def command(file: Path | None, schema: bool, as_json: bool) -> None:
    """List every fault in the checklist, by line.

    Exits 1 if there is one. Warnings mark what is legal but probably not what was meant, such as
    a glob that matches no file, and rule files that cannot be read.
    """
    from watchtower.checklist.load import read_checklist, read_source
    from watchtower.checklist.validation import validate

    if schema:
        print(files("watchtower.checklist").joinpath("schema.json").read_text("utf-8"), end="")
        return
    repo = None
    with suppress(NotARepository):  # a named file can be checked anywhere
        repo = Repo.current()
    source, name = (
        (read_source(file), one_line(str(file))) if file else read_checklist(Repo.current().root)
    )
    checklist, faults, warnings = validate(source, name, repo)
    if as_json:
        lists = {"faults": faults, "warnings": warnings}
        remarks = {key: [one._asdict() for one in listed] for key, listed in lists.items()}
        print_json({"file": name, "valid": not faults, **remarks})
    else:
        for fault in faults:
            print(f"{name}:{fault.line}: {fault.message}")
        for one in warnings:
            print(f"{one_line(one.file)}:{one.line}: warning: {one.message}", file=sys.stderr)
        if not faults:
            print(f"{name} is valid: {_contents(checklist)}.")
    sys.exit(1 if faults else 0)


def _contents(checklist: "Checklist") -> str:
    checks = counted(sum(len(one.checks) for one in checklist.dimensions.values()), "check")
    contents = f"{counted(len(checklist.dimensions), 'dimension')}, {checks}"
    if not checklist.include:
        return contents
    files = checklist.rule_files.keys()
    contents += f", {counted(len(files), 'rule file')}"
    prose = files - {one.file for one in checklist.dimensions.values()}
    return contents + (f" ({len(prose)} with no list items, so no checks)" if prose else "")
