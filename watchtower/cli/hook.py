import click

from watchtower.cli.common import example
from watchtower.hook.dispatch import AGENT_HOOKS, GIT_HOOKS, run_hook


@click.command("hook", epilog=example("watchtower hook pre-commit"))
@click.argument("name", type=click.Choice(GIT_HOOKS + AGENT_HOOKS))
def command(name: str) -> None:
    """Entry points for hook managers and coding agents.

    `init` wires these up; call them yourself only from a hook manager that it does not know.
    Agents send their JSON on stdin. A hook always exits 0.
    """
    run_hook([name])
