"""The repositories that a hook's call is about."""

from contextlib import suppress
from pathlib import Path

from watchtower.git.repo import NotARepository, Repo
from watchtower.hook.payload import Payload


def repositories(payload: Payload) -> list[Repo]:
    found = []
    for place in payload.places():
        with suppress(NotARepository):
            found.append(Repo.at(Path(place)))
    return list(dict.fromkeys(found))
