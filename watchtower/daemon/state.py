"""What the daemon must remember across a restart. Closing is idempotent, so stale is safe."""

import json
import time
from dataclasses import dataclass, field
from pathlib import Path

from watchtower.daemon.log import log
from watchtower.errors import describe
from watchtower.files import write_atomically
from watchtower.settings import state_dir

VERSION = 1


@dataclass(slots=True)
class OpenSession:
    """A session in an initialised repository that has been written to since it was last closed."""

    offsets: dict[str, int] = field(default_factory=dict)  # how far each file has been tailed
    active_at: float = 0.0
    failures: int = 0
    retry_at: float = 0.0

    def due_at(self, idle_seconds: float) -> float:
        return max(self.active_at + idle_seconds, self.retry_at)


@dataclass
class State:
    caught_up_to: float = 0.0  # every transcript last changed before this has been dealt with
    sessions: dict[str, OpenSession] = field(default_factory=dict)

    @classmethod
    def load(cls) -> "State":
        """Without a usable file, the daemon catches up on everything since `init`."""
        try:
            stored = json.loads(_path().read_bytes())
            if stored["version"] != VERSION:
                raise ValueError(f"it has version {stored['version']}")
            sessions = {name: _session(**fields) for name, fields in stored["sessions"].items()}
            return cls(float(stored["caught_up_to"]), sessions)
        except FileNotFoundError:
            return cls()
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            log(f"starting afresh, since {_path()} is of no use: {describe(error)}")
            return cls()

    def save(self) -> None:
        """Failures are left out, so that a restart tries again at once."""
        sessions = {
            name: {"offsets": session.offsets, "active_at": session.active_at}
            for name, session in self.sessions.items()
        }
        stored = {"version": VERSION, "caught_up_to": self.caught_up_to, "sessions": sessions}
        write_atomically(_path(), json.dumps(stored).encode(), mode=0o600)


def _session(offsets: dict[str, int], active_at: float) -> OpenSession:
    return OpenSession(
        {path: int(offset) for path, offset in offsets.items()}, min(float(active_at), time.time())
    )


def _path() -> Path:
    return state_dir() / "daemon-state.json"
