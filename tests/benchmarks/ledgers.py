"""A checklist and a ledger of any size."""

import random
import time

from watchtower import clock
from watchtower.store import events

YEAR = 365 * 86_400


def checklist_of(dimensions):
    return "dimensions:\n" + "".join(
        f"  d{n}:\n"
        f"    paths: ['src/f{n}.py', '**/area{n}/**', '*.ext{n}']\n"
        f"    severity: high\n"
        f"    checks: [{{tag: review, check: Look at area {n}.}}]\n"
        for n in range(dimensions)
    )


def fill_ledger(repo, count):
    """Over a year, for 20 dimensions: 80% commits, 19% showings and 1% catches with evidence."""
    chance, start = random.Random(0), time.time() - YEAR

    def event(number):
        at, area = clock.timestamp(start + YEAR * number / count), chance.randrange(20)
        name, check, kind = f"d{area}", f"[review] Look at area {area}.", chance.random()
        if kind < 0.8:
            origin = {"commit": chance.randbytes(20).hex(), "occasion": events.digest(number)}
            fired = [f"d{n}" for n in chance.sample(range(20), 2)]
            return events.run(at, fired, **origin, work=events.digest("work", number))
        if kind < 0.99:
            return events.shown(at, events.digest(number // 10), name, [check], str(number))
        fields = {"dimension": name, "check": check, "date": at[:10], "state": "recorded"}
        evidence = [{"role": "exposed", "at": at, "text": "output " * 25}] * 4
        return events.catch(at, events.digest(number), **fields, note="A bug.", evidence=evidence)

    for first in range(0, count, 10_000):
        repo.store.ledger.append(map(event, range(first, min(count, first + 10_000))))
    repo.store.tallies()
