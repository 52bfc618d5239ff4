import json
import signal
import sys
from pathlib import Path

import click

from watchtower.cli.common import example, json_option, print_json
from watchtower.daemon import control, registry
from watchtower.files import write_atomically
from watchtower.text import counted, one_line


@click.group("daemon", epilog=example("watchtower daemon status"))
def command() -> None:
    """Run the watcher that closes idle agent sessions.

    One daemon serves all your initialised repositories. It closes a session whose client was
    killed or left open, once it has been idle for WATCHTOWER_IDLE_SECONDS (default 1800).
    """


@command.command(epilog=example("WATCHTOWER_IDLE_SECONDS=60 watchtower daemon run"))
def run() -> None:
    """Run the daemon in the foreground."""
    from watchtower.daemon import loop

    loop.run()


@command.command(epilog=example("watchtower daemon start"))
def start() -> None:
    """Start the daemon, or replace an outdated one."""
    before, pid = control.running_pid(), control.start()
    print(f"The daemon {'was already running' if pid == before else 'started'} (pid {pid}).")


@command.command(epilog=example("watchtower daemon stop"))
def stop() -> None:
    """Stop the daemon, until an agent session revives it."""
    print("The daemon stopped." if control.stop() else "The daemon is not running.")


@command.command(epilog=example("watchtower daemon status --json"))
@json_option
def status(as_json: bool) -> None:
    """Say whether the daemon runs, and what it watches."""
    card, problems = control.running(), control.problems()
    repositories = [known.root for known in registry.registrations() if known.exists()]
    if as_json:
        print_json(
            {
                "running": card is not None,
                "pid": card.pid if card else None,
                "repositories": repositories,
                "folders": card.folders if card else [],
                "polling": bool(card and card.polling),
                "open_sessions": card.open_sessions if card else 0,
                "problems": [finding for finding, _ in problems],
                "log": str(control.log_path()),
            }
        )
    elif card is None:
        print("The daemon is not running; `watchtower daemon start` starts it.")
    else:
        sessions = counted(card.open_sessions, "open session")
        print(f"The daemon is running (pid {card.pid}), with {sessions}.")
        verb = "Polls" if card.polling else "Watches"
        rows = [
            *((verb, folder) for folder in card.folders if Path(folder).is_dir()),
            *(("Serves", root) for root in repositories),
            ("Log", str(control.log_path())),
            *(("Problem", f"{finding}; {remedy}") for finding, remedy in problems),
        ]
        print("\n".join(f"  {label:8} {one_line(value)}" for label, value in rows))


@command.command(epilog=example("watchtower daemon install"))
def install() -> None:
    """Write a systemd user unit or a launchd agent."""
    from watchtower.daemon.service import for_this_system

    service = for_this_system()
    write_atomically(service.path, service.content)
    print(f"Wrote {service.path}. To start it now and at every login:")
    print(f"  watchtower daemon stop && {service.enable}")


@command.command(epilog=example("watchtower daemon uninstall"))
def uninstall() -> None:
    """Remove the unit or agent that `install` wrote."""
    from watchtower.daemon.service import for_this_system

    service = for_this_system()
    if service.path.exists():
        service.path.unlink()
        print(f"Removed {service.path}. If you had enabled it:\n  {service.disable}")
    else:
        print(f"There is no {service.path}.")


@command.command(hidden=True)
def close() -> None:
    """The daemon's child: reads {session: [file]}, and prints the sessions that are done."""
    from watchtower.daemon.closing import close_sessions

    for session in close_sessions(json.load(sys.stdin)):
        print(json.dumps(session))


@command.command(hidden=True)
def judge() -> None:
    """The daemon's child: puts the doubtful catches that still wait to the judge."""
    from watchtower.daemon.closing import judge_everywhere

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # unwinding ends the judge's program
    judge_everywhere()
