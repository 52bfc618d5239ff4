import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

from watchtower.cli.common import example

_SHELLS = {"bash": BashComplete, "zsh": ZshComplete, "fish": FishComplete}


@click.command(
    "completion",
    epilog=example(
        'eval "$(watchtower completion bash)"    # in ~/.bashrc',
        'eval "$(watchtower completion zsh)"     # in ~/.zshrc',
        "watchtower completion fish > ~/.config/fish/completions/watchtower.fish",
    ),
)
@click.argument("shell", type=click.Choice(list(_SHELLS)))
@click.pass_context
def command(context: click.Context, shell: str) -> None:
    """Print the script that turns on tab completion."""
    root = context.find_root().command
    print(_SHELLS[shell](root, {}, "watchtower", "_WATCHTOWER_COMPLETE").source())
