"""The command group, and the one place where failures become messages."""

import os
import sys
import traceback
from contextlib import suppress
from importlib import import_module

import click

from watchtower import VERSION, clock
from watchtower.errors import WatchtowerError, describe, warn
from watchtower.files import write_atomically
from watchtower.git.guard import Refused
from watchtower.settings import state_dir

# Each is `command` in the module of that name, which is imported only when it is needed.
SECTIONS = {
    "Start here": ("demo", "init", "check", "status", "prune"),
    "Catches": ("catch", "catches", "close", "backfill", "judge"),
    "Misses": ("miss", "misses"),
    "Improve the checklist": ("validate", "suggest", "replay", "review", "fold", "report"),
    "Audits": ("health", "record", "census"),
    "Teams": ("sync",),
    "Upkeep": ("doctor", "daemon", "uninstall", "completion", "hook"),
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in SECTIONS.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"watchtower.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        widest = max(map(len, self.list_commands(ctx)))
        for title, names in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [
                        (name.ljust(widest), command.get_short_help_str(70))
                        for name in names
                        if (command := self.get_command(ctx, name))
                    ]
                )


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="`watchtower COMMAND --help` shows a command's options and an example.",
)
@click.version_option(VERSION, message="watchtower %(version)s")
def watchtower() -> None:
    """Show the checks that apply to a change, and learn which of them catch bugs."""


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        watchtower(prog_name="watchtower")
    except (WatchtowerError, Refused) as error:
        warn(str(error))
    except OSError as error:
        warn(f"{describe(error)}; check the path, its permissions and the free space")
    except Exception as error:
        from watchtower.masking import mask_secrets

        log = state_dir() / "crash.log"
        with suppress(OSError):
            trace = mask_secrets(traceback.format_exc())
            write_atomically(log, os.fsencode(f"{clock.timestamp()}\n{trace}"))
        warn(f"a bug in watchtower ({mask_secrets(describe(error))}); please report it with {log}")
    sys.exit(1)
