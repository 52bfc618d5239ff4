import signal
import sys

import click

from watchtower.cli.common import example


@click.command("demo", epilog=example("watchtower demo"))
def command() -> None:
    """Watch the whole loop in a scratch repository.

    Real commits go through the real hooks, and the real daemon reads a sample agent session. It
    runs anywhere, under a HOME of its own, and leaves nothing behind.
    """
    from watchtower.cli.terminal import console
    from watchtower.demo.tour import run_tour

    # As exceptions, these signals still let the daemon be stopped.
    for number in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        signal.signal(number, lambda *_: sys.exit(1))
    out = console()
    run_tour(
        heading=lambda text: out.print(f"\n{text}\n", style="bold cyan"),
        output=lambda text: print(text.rstrip(), flush=True),
    )
