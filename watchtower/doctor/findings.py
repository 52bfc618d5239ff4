"""One line of `watchtower doctor`."""

from dataclasses import dataclass
from enum import StrEnum


class Level(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAILING = "failing"  # something is not being recorded


@dataclass(frozen=True)
class Finding:
    subject: str
    level: Level
    message: str
    remedy: str = ""
