"""Run the real Claude Code against a script of assistant turns, cut off from the network.

    python -m tests.e2e.play_claude --claude BIN --repo DIR --home DIR --script turns.json

The client gets a network namespace with only loopback (Linux; needs `unshare` and `ip`), an
empty environment, HOME set to --home and a dummy API key. The file system is NOT isolated:
scripted tool calls really run. Stdout, stderr and the exit status are the client's. Request
bodies, which are what the model saw, go to --requests, one per line. For the script format
see scripted_api.py.
"""

import argparse
import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from pathlib import Path

from tests.e2e.scripted_api import ScriptedApi

PROJECT_ROOT = Path(__file__).parents[2]


def installed(program: str) -> str:
    path = shutil.which(program)
    assert path, f"{program} is not on PATH; `make e2e` installs it"
    return path


def play(sandbox, turns, *options, check=True):
    """Run the client in a `Sandbox` until it exits. `options` are this program's own."""
    script = sandbox.home / "turns.json"
    script.write_text(json.dumps(turns))
    where = ("--repo", sandbox.root, "--home", sandbox.home, "--script", script)
    command = (sys.executable, "-m", __name__, "--claude", installed("claude"), *where, *options)
    return sandbox.run(*command, cwd=PROJECT_ROOT, check=check)


def isolate_network() -> None:
    """Restart this program in a new network namespace, then bring its loopback up."""
    if os.environ.get("PLAY_ISOLATED") != str(os.getpid()):
        as_root = [] if os.geteuid() == 0 else ["--map-root-user"]
        command = ["unshare", "-n", *as_root, sys.executable, *sys.orig_argv[1:]]
        os.execvpe("unshare", command, {**os.environ, "PLAY_ISOLATED": str(os.getpid())})
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    interfaces = [name for _, name in socket.if_nameindex()]
    if interfaces != ["lo"]:
        sys.exit(f"not isolated: found network interfaces {interfaces}")


def client_env(home: Path, api_url: str) -> dict[str, str]:
    """The client's whole environment. Nothing is inherited."""
    return {
        "PATH": os.defpath,
        "HOME": str(home),
        "SHELL": "/bin/bash",
        "LANG": "C.UTF-8",
        "TMPDIR": str(home / "tmp"),
        "CLAUDE_CODE_TMPDIR": str(home / "tmp"),
        "ANTHROPIC_BASE_URL": api_url,
        "ANTHROPIC_API_KEY": "dummy-key",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "DISABLE_TELEMETRY": "1",
        "DISABLE_ERROR_REPORTING": "1",
        "DISABLE_AUTOUPDATER": "1",
    }


def parse_args() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--claude", type=Path, required=True, help="the claude executable")
    parser.add_argument("--repo", type=Path, required=True, help="the working directory")
    parser.add_argument("--home", type=Path, required=True, help="a throwaway HOME")
    parser.add_argument("--script", type=Path, required=True, help="JSON list of turns")
    parser.add_argument("--prompt", default="Make the change and commit it.")
    parser.add_argument("--allow", default="Bash,Read,Grep,Glob,Edit,Write,Agent")
    parser.add_argument("--env", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--requests", type=Path, help="default: HOME/requests.jsonl")
    parser.add_argument("--timeout", type=float, default=120, help="seconds until it is killed")
    parser.add_argument("extra", nargs="*", help="after --: more arguments for claude")
    return parser.parse_args()


def main() -> int:
    args = parse_args()
    isolate_network()
    home = args.home.resolve()
    (home / "tmp").mkdir(parents=True, exist_ok=True)
    with ScriptedApi(json.loads(args.script.read_text(encoding="utf-8"))) as api:
        threading.Thread(target=api.serve_forever, daemon=True).start()
        env = client_env(home, api.url) | dict(pair.split("=", 1) for pair in args.env)
        command = [args.claude.resolve(), "-p", "--allowedTools", args.allow, *args.extra]
        try:
            status = subprocess.run(
                command, input=args.prompt.encode(), cwd=args.repo, env=env, timeout=args.timeout
            ).returncode
        except subprocess.TimeoutExpired:
            print(f"claude was killed after {args.timeout:g} s", file=sys.stderr)
            status = 124
        finally:
            api.shutdown()
            lines = "".join(json.dumps(request) + "\n" for request in api.requests)
            (args.requests or home / "requests.jsonl").write_text(lines, encoding="utf-8")
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    sys.exit(main())
