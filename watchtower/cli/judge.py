import math
import os
import shlex
import shutil
from pathlib import Path

import click

from watchtower import clock
from watchtower.cli.common import example, json_option, open_store, print_json
from watchtower.errors import WatchtowerError
from watchtower.git.repo import Repo
from watchtower.judge import choice
from watchtower.lens.judging import last_setback, settle
from watchtower.lens.questions import INSTRUCTIONS, SCHEMA, Question, open_questions
from watchtower.store.store import Store
from watchtower.text import counted, one_line

_SHELL_OPERATORS = {"|", "||", "&&", ";", "<", ">"}


@click.group(
    invoke_without_command=True,
    epilog=example(
        "watchtower judge preview", 'watchtower judge on --command "ollama run qwen3 --format json"'
    ),
)
@click.pass_context
def command(context: click.Context) -> None:
    """Let a model settle doubtful catches (off by default).

    The judge is sent only a short excerpt for each doubtful catch, with secrets masked. The
    setting is yours, for this repository, and is kept outside it.
    """
    if context.invoked_subcommand is None:
        context.invoke(status)


@command.command(epilog=example("watchtower judge on", "watchtower judge on --command ./ask.sh"))
@click.option(
    "--command", "line", metavar="CMD", help="A program that reads a prompt, prints JSON."
)
@click.option("--claude", is_flag=True, help="Go back from a command to `claude -p`.")
@click.option("--timeout", type=click.FloatRange(0.1, 3600), metavar="SECONDS", help="Default 120.")
def on(line: str | None, claude: bool, timeout: float | None) -> None:
    """Send this repository's doubtful catches to the judge."""
    if claude and line is not None:
        raise click.UsageError("choose --command or --claude, not both")
    if timeout and math.isnan(timeout):
        raise click.UsageError("--timeout takes a number of seconds")
    repo = Repo.current()
    chosen = choice.read(repo)
    if line is not None:
        chosen.command = _parse_command(line)
    elif claude or not chosen.command:
        chosen.command, chosen.claude = [], _locate("claude")
    chosen.on, chosen.seconds = True, timeout or chosen.seconds
    choice.save(repo, chosen)
    print(f"The judge is on: {_name(chosen)}")
    _print_waiting(repo, on=True)


@command.command(epilog=example("watchtower judge off"))
def off() -> None:
    """Send nothing more from this repository's sessions."""
    repo = Repo.current()
    chosen = choice.read(repo)
    if chosen.on:
        chosen.on = False
        choice.save(repo, chosen)
    print("The judge is off. Doubtful catches wait for you in `watchtower catches`.")


@command.command(epilog=example("watchtower judge status"))
@json_option
def status(as_json: bool) -> None:
    """Show which judge is set, and what waits for it."""
    repo = Repo.current()
    chosen, setback = choice.read(repo), last_setback(repo)
    if as_json:
        facts = {"on": chosen.on, "command": chosen.command or None, "timeout": chosen.seconds}
        print_json(facts | {"waiting": _waiting(repo), "last_error": setback.reason or None})
        return
    print(f"The judge is {'on' if chosen.on else 'off'}: {_name(chosen)}")
    print(f"The setting is in {one_line(str(choice.settings_path()))}.")
    if chosen.on and setback.failures and _waiting(repo):
        print(f"Last time it {one_line(setback.reason)}.")
        print(f"The daemon tries again after {clock.timestamp(setback.retry_at)}.")
    _print_waiting(repo, chosen.on)


@command.command(
    epilog=example("watchtower judge preview", "watchtower judge preview SESSION.jsonl")
)
@click.argument(
    "paths", metavar="[PATH]...", nargs=-1, type=click.Path(exists=True, path_type=Path)
)
def preview(paths: tuple[Path, ...]) -> None:
    """Print exactly what would be sent, and send nothing.

    With transcripts, or folders of them, it includes what closing them would add.
    """
    repo = Repo.current()
    judge, questions = choice.for_command(repo), _questions(repo, paths)
    for number, question in enumerate(questions, 1):
        text = judge.preview(INSTRUCTIONS, question.material, SCHEMA)
        print(f"--- Request {number} of {len(questions)}: {len(text):,} characters ---\n{text}")
    if not questions:
        print("No doubtful catch waits, so nothing would be sent.")


@command.command(epilog=example("watchtower judge run"))
def run() -> None:
    """Ask now about whatever waits, without the daemon."""
    repo = Repo.current()
    if (judge := choice.for_sessions(repo)) is None:
        raise WatchtowerError("the judge is off; `watchtower judge on` turns it on")
    verdicts = settle(open_store(repo), judge)
    caught = counted(sum(verdict.caught for verdict in verdicts), "catch", "catches")
    print(f"The judge found {caught} in {counted(len(verdicts), 'doubtful case')}.")


def _parse_command(line: str) -> list[str]:
    """Files get their full paths, since the judge runs in another folder."""
    try:
        words = [os.path.expanduser(word) for word in shlex.split(line)]
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--command") from None
    if not words or _SHELL_OPERATORS & set(words):
        advice = "name one program; for a pipeline, write sh -c '…'"
        raise click.BadParameter(advice, param_hint="--command")
    arguments = (os.path.abspath(word) if _names_file(word) else word for word in words[1:])
    return [_locate(words[0]), *arguments]


def _names_file(word: str) -> bool:
    return ("." in word or os.sep in word) and os.path.isfile(word)


def _locate(program: str) -> str:
    if found := shutil.which(program):
        return os.path.abspath(found)
    raise WatchtowerError(f"cannot find the program {program!r}; install it, or use --command")


def _name(chosen: choice.Choice) -> str:
    return one_line(shlex.join(chosen.command)) or "claude -p, under your login"


def _questions(repo: Repo, paths: tuple[Path, ...] = ()) -> list[Question]:
    if not paths:
        return open_questions(Store(repo).peek())
    from watchtower.checklist.load import load
    from watchtower.lens.close import Closer
    from watchtower.transcripts.sessions import find_sessions

    closer = Closer(Store(repo), load(repo.root), dry_run=True)
    return open_questions(closer.record(find_sessions(paths)))


def _waiting(repo: Repo) -> int:
    return sum(len(question.cases) for question in _questions(repo))


def _print_waiting(repo: Repo, on: bool) -> None:
    if waiting := _waiting(repo):
        fate = "the daemon or `watchtower judge run` sends" if on else "turning it on would send"
        print(
            f"Doubtful catches waiting: {waiting:,}. `watchtower judge preview` shows what {fate}."
        )
