"""A repository with a HOME of its own, so that the demo touches nothing of the user's."""

import os
import subprocess
from pathlib import Path

from watchtower.errors import WatchtowerError
from watchtower.processes import own_command

_INHERITED = ("PATH", "LANG", "LC_ALL", "SYSTEMROOT", "LD_LIBRARY_PATH")


class Scratch:
    def __init__(self, folder: Path) -> None:
        self.root, self.home = folder / "shop", folder / "home"
        self.env = {name: os.environ[name] for name in _INHERITED if name in os.environ} | {
            "HOME": str(self.home),
            "USERPROFILE": str(self.home),
            "GIT_CONFIG_NOSYSTEM": "1",
            "WATCHTOWER_IDLE_SECONDS": "1",
        }
        self.root.mkdir()
        self.home.mkdir()
        (self.home / ".gitconfig").write_text("[user]\nname = Demo\nemail = demo@example.com\n")
        self.run("git", "init", "-q", "-b", "main")

    def write(self, name: str, content: str) -> None:
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_bytes(content.encode())

    def commit(self, subject: str, session: str = "") -> str:
        """What git and its hooks printed."""
        self.run("git", "add", "-A")
        return self.run("git", "commit", "-m", subject, CLAUDE_CODE_SESSION_ID=session)

    def watchtower(self, *arguments: str, stdin: str = "") -> str:
        return self.run(*own_command(*arguments), stdin=stdin)

    def run(self, *command: str, stdin: str = "", **env: str) -> str:
        done = subprocess.run(
            command,
            cwd=self.root,
            env=self.env | env,
            input=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        if done.returncode:
            raise WatchtowerError(f"the demo could not go on: {done.stdout}")
        return done.stdout
