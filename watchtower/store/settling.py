"""A person's word on a catch or a raised problem."""

from collections.abc import Iterable

from watchtower import clock
from watchtower.errors import WatchtowerError
from watchtower.store import events
from watchtower.store.catches import RECORDED, REJECTED, WITHDRAWN, Catch
from watchtower.store.declarations import superseded
from watchtower.store.store import Store
from watchtower.store.tallies import Tallies


def find(catches: Iterable[Catch], prefix: str) -> Catch:
    """The one whose id starts with `prefix`."""
    matches = [c for c in catches if prefix and c.id.lower().startswith(prefix.lower())]
    matches = [catch for catch in matches if catch.id == prefix] or matches
    if not matches:
        raise WatchtowerError(
            f"no catch has the id {prefix!r}; `watchtower catches --all` lists them"
        )
    if len(matches) > 1:
        raise WatchtowerError(f"{len(matches)} catches start with {prefix!r}; give more of the id")
    return matches[0]


def decide(store: Store, catches: Iterable[Catch], confirm: bool, by_agent: bool) -> Tallies:
    if by_agent:
        action = "confirm" if confirm else "reject"
        raise WatchtowerError(f"only a person can {action} a catch; run this in your own terminal")
    now = clock.timestamp()
    return store.record(
        events.decision(now, catch.id, RECORDED if confirm else REJECTED) for catch in catches
    )


def forget(store: Store, tallies: Tallies, catches: Iterable[Catch]) -> Tallies:
    """Each goes with the withdrawn duplicates that were merged into it, which hold its words."""
    for catch in catches:
        merged = superseded(catch.id, "")["evidence"][0]["text"]
        duplicates = [
            other.id
            for other in tallies.of_kind(catch.kind).values()
            if other.state == WITHDRAWN and any(link["text"] == merged for link in other.evidence)
        ]
        for identity in (catch.id, *duplicates):
            tallies = store.forget(identity)
    return tallies
