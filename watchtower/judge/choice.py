"""Which judge a repository has, and whether its sessions may be sent there.

Both are kept in the user's own settings and nowhere else, so that a clone can choose neither.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from watchtower.errors import WatchtowerError
from watchtower.files import locked, write_atomically
from watchtower.git.repo import Repo
from watchtower.judge.client import DEFAULT_SECONDS, ClaudeJudge, CommandJudge, Judge
from watchtower.settings import config_dir

FORMAT = 1


@dataclass
class Choice:
    on: bool = False
    command: list[str] = field(default_factory=list)  # empty for `claude -p`
    claude: str = "claude"  # where it was found, since a daemon's PATH may not have it
    seconds: float = DEFAULT_SECONDS

    @property
    def judge(self) -> Judge:
        if self.command:
            return CommandJudge(tuple(self.command), self.seconds)
        still_there = Path(self.claude).is_absolute() and Path(self.claude).exists()
        return ClaudeJudge((self.claude if still_there else "claude",), self.seconds)


def for_command(repo: Repo | None) -> Judge:
    """The judge for one `--judge`, which is consent enough."""
    return (read(repo) if repo else Choice()).judge


def for_sessions(repo: Repo) -> Judge | None:
    choice = read(repo)
    return choice.judge if choice.on else None


def settings_path() -> Path:
    return config_dir() / "judge.json"


def read(repo: Repo) -> Choice:
    return _read_all().get(_key(repo), Choice())


def is_saved(repo: Repo) -> bool:
    return _key(repo) in _read_all()


def save(repo: Repo, choice: Choice) -> None:
    with _editing() as choices:
        choices[_key(repo)] = choice


def forget(repo: Repo) -> None:
    with _editing() as choices:
        choices.pop(_key(repo), None)


@contextmanager
def _editing() -> Iterator[dict[str, Choice]]:
    with locked(settings_path().with_suffix(".lock")):
        yield (choices := _read_all())
        content = {"version": FORMAT, "repositories": choices}
        text = json.dumps(content, indent=2, default=asdict) + "\n"
        write_atomically(settings_path().resolve(), text.encode())


def _key(repo: Repo) -> str:
    return str(repo.common_dir.resolve())


def _read_all() -> dict[str, Choice]:
    path = settings_path()
    try:
        content = json.loads(path.read_bytes())
        if content["version"] > FORMAT:
            raise WatchtowerError(f"{path} is from a newer release; upgrade watchtower")
        return {key: _choice(**entry) for key, entry in content["repositories"].items()}
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (ValueError, LookupError, TypeError, AttributeError):
        raise WatchtowerError(
            f"{path} is damaged, so no judge is used; delete it and run `watchtower judge on` again"
        ) from None


def _choice(**entry: object) -> Choice:
    match asdict(Choice()) | entry:
        case {
            "on": bool(on),
            "command": list(command),
            "claude": str(claude),
            "seconds": int(seconds) | float(seconds),
        }:
            return Choice(on, [str(word) for word in command], claude, seconds)
    raise ValueError(entry)
