"""Why a hook would not reach watchtower."""

from typing import NamedTuple

from watchtower.errors import describe

RUN_INIT = "run `watchtower init`"


class Obstacle(NamedTuple):
    cause: str
    remedy: str = RUN_INIT

    @classmethod
    def of(cls, error: Exception) -> "Obstacle":
        cause, _, remedy = describe(error).partition("; ")
        return cls(cause, remedy or "repair it")

    def __str__(self) -> str:
        return f"{self.cause}; {self.remedy}"
