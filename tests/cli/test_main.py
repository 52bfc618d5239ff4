import re
from pathlib import Path

import click
import pytest

from tests.sandbox import WATCHTOWER
from watchtower import VERSION
from watchtower.cli.main import watchtower

CONTEXT = click.Context(watchtower)
COMMANDS = watchtower.list_commands(CONTEXT)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_a_summary_and_an_example_with_real_options(name):
    command = watchtower.get_command(CONTEXT, name)
    assert command.get_short_help_str(200) == command.get_short_help_str(70)
    examples = re.findall(rf"watchtower {name}\b(.*)", command.epilog)
    subcommands = getattr(command, "commands", {}).values()
    options = [p for one in (command, *subcommands) for p in one.params]
    known = {flag for option in options for flag in (*option.opts, *option.secondary_opts)}
    used = set(re.findall(r" (--[\w-]+)", re.sub('".*?"', "", " ".join(examples))))
    assert examples and used <= known


def test_help_opens_with_the_five_that_matter(empty_repo):
    first = empty_repo.watchtower("--help").stdout.split("Start here:\n")[1].split("\n\n")[0]
    assert [line.split()[0] for line in first.splitlines()] == COMMANDS[:5]


def test_version(empty_repo):
    assert empty_repo.watchtower("--version").stdout == f"watchtower {VERSION}\n"


def test_outside_a_repository_one_line_says_so(empty_repo):
    done = empty_repo.watchtower("status", "--json", cwd="..", check=False)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)


def test_completion_in_a_real_bash(empty_repo):
    script = """
        eval "$(watchtower completion bash)"
        COMP_WORDS=(watchtower status --si) COMP_CWORD=2
        _watchtower_completion watchtower
        echo "${COMPREPLY[@]}"
    """
    path = f"{Path(WATCHTOWER).parent}:{empty_repo.env['PATH']}"
    assert empty_repo.run("bash", "-c", script, env={"PATH": path}).stdout == "--since\n"


def test_the_demo_ends_in_a_catch_and_leaves_nothing_behind(empty_repo, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    shown = empty_repo.watchtower("demo", cwd="..", env={"TMPDIR": str(scratch)}).stdout
    assert "### data-coherence (severity: high)" in shown and "sample agent session" in shown
    assert "runs, 1 watched session, 1 catch" in shown
    assert not list(scratch.iterdir())
    assert [path.name for path in empty_repo.home.iterdir()] == [".gitconfig"]
    pid = re.search(r"pid (\d+)", shown)[1]
    assert empty_repo.run("ps", "-o", "stat=", "-p", pid, check=False).stdout.strip()[:1] in (
        "",
        "Z",
    )
