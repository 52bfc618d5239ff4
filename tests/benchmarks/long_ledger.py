"""Memory and time with a long ledger: `status`, a rebuild of the totals, and `sync`."""

import sys

from tests.benchmarks.ledgers import checklist_of, fill_ledger
from tests.benchmarks.measure import cost, report, scratch_repository, seconds
from tests.sandbox import WATCHTOWER, Sandbox, wait_until


def delete_derived(repo):
    for derived in (repo.totals_path, repo.repo.data_dir / "tallies.cache"):
        derived.unlink()


def measure(count):
    def run(label, *arguments, where=None, rounds=1):
        report(
            f"{count:,} events, {label}", cost(where or repo, WATCHTOWER, *arguments, rounds=rounds)
        )

    with scratch_repository() as repo:
        teammate = Sandbox.create(repo.root.with_name("teammate"), repo.env)
        repo.git("init", "-q", "--bare", "../remote.git")
        for clone in (repo, teammate):
            clone.write("qa-dimensions.yaml", checklist_of(20))
            clone.git("remote", "add", "origin", "../remote.git")
        repo.watchtower("init", "--no-daemon")
        fill_ledger(repo, count)
        delete_derived(repo)
        run("status that rebuilds totals and cache", "status")
        run("status", "status", rounds=3)
        delete_derived(repo)
        run("first sync, after that same rebuild", "sync")
        run("sync with nothing new", "sync", rounds=3)

        runs = repo.totals()["runs"]
        repo.commit("src/f1.py")
        delay = seconds(lambda: wait_until(lambda: repo.totals()["runs"] > runs))
        report(f"{count:,} events, from a commit to its totals", f"{delay:.2f} s")
        run("sync of that commit", "sync")
        run("a teammate's first sync", "sync", where=teammate)
        assert teammate.json("status", "--team")["runs"] == runs + 1


if __name__ == "__main__":
    for size in sys.argv[1:] or (100_000, 1_000_000):
        measure(int(size))
