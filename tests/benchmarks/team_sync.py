"""Fifty clones with 2,000 events each exchange them through one bare remote."""

import random
import statistics
import sys
from concurrent.futures import ThreadPoolExecutor

import yaml

from tests.benchmarks.measure import cost, report, scratch_repository
from tests.sandbox import WATCHTOWER, Sandbox
from watchtower import clock
from watchtower.store import events

EVENTS = 2000
AT_ONCE = 2
YEAR_START = 1_767_225_600
CHECKS = {
    f"area-{area}": [
        f"Confirm that rule {n} of area {area} still holds for old data." for n in range(4)
    ]
    for area in range(12)
}


def checklist():
    def dimension(name):
        checks = [{"tag": "review", "check": text} for text in CHECKS[name]]
        return {"paths": [f"{name}/"], "severity": "moderate", "checks": checks}

    return yaml.safe_dump({"dimensions": {name: dimension(name) for name in CHECKS}})


def history(seed, count):
    """Four events in five are commits; nearly all the rest are showings, and one in 100 a catch."""
    rng = random.Random(seed)
    for number in range(count):
        at = clock.timestamp(YEAR_START + rng.randrange(350 * 86_400))
        name, unique = rng.choice(list(CHECKS)), events.digest(seed, number)
        quoted = [f"[review] {text}" for text in CHECKS[name]]
        if number % 100 == 99:
            fields = {"dimension": name, "check": quoted[0], "date": at[:10], "note": "A bug."}
            yield events.catch(at, unique, state="recorded", **fields)
        elif number % 5 == 4:
            yield events.shown(at, f"session-{unique}", name, quoted, unique)
        else:
            yield events.run(at, rng.sample(list(CHECKS), rng.randrange(4)), unique)


def megabytes(folder, pattern="*"):
    return sum(path.stat().st_size for path in folder.rglob(pattern) if path.is_file()) / 1e6


def sync_all(clones):
    with ThreadPoolExecutor(AT_ONCE) as pool:
        return list(pool.map(lambda clone: cost(clone, WATCHTOWER, "sync"), clones))


def main(size=50):
    with scratch_repository() as first:
        remote = first.root.with_name("remote.git")
        first.git("init", "-q", "--bare", remote)
        clones = [Sandbox.create(remote.with_name(f"clone-{n}"), first.env) for n in range(size)]
        for number, clone in enumerate([*clones, first]):
            clone.git("remote", "add", "origin", remote)
            clone.write("qa-dimensions.yaml", checklist())
            clone.store.record(history(number, EVENTS if number < size else 0))

        for number in (1, 2):
            median = statistics.median(one.seconds for one in sync_all(clones))
            report(f"round {number}, median sync, {AT_ONCE} at once", f"{median:.2f} s")
        views = [clone.json("status", "--team") for clone in clones]
        agreeing = [v for v in views if (v["runs"], v["dimensions"]) == expected(views[0], size)]
        report("clones that hold every event after two rounds", f"{len(agreeing)} of {size}")
        report("a newcomer's first sync", cost(first, WATCHTOWER, "sync"))
        report("status --team", cost(clones[0], WATCHTOWER, "status", "--team", rounds=5))
        report("status", cost(clones[0], WATCHTOWER, "status", rounds=5))
        report("a sync with nothing new", cost(clones[0], WATCHTOWER, "sync", rounds=3))

        before = megabytes(remote / "objects")
        clones[0].store.record(history("later", 10))
        report("facts sent after 10 more events", clones[0].json("sync")["sent"])
        report(
            "growth of the remote", f"{(megabytes(remote / 'objects') - before) * 1e6:.0f} bytes"
        )
        report("facts that a teammate then receives", clones[1].json("sync")["received"])
        report("size of the remote", f"{before:.1f} MB")
        report("size of one clone's pool", f"{megabytes(first.repo.data_dir, '*.sqlite'):.1f} MB")


def expected(view, size):
    return size * EVENTS * 4 // 5, view["dimensions"]


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
