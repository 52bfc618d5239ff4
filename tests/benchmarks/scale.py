"""A huge change, and a long ledger."""

from tests.benchmarks.ledgers import checklist_of, fill_ledger
from tests.benchmarks.measure import cost, report, scratch_repository, seconds
from tests.sandbox import WATCHTOWER, wait_until


def huge_change():
    with scratch_repository() as repo:
        repo.write("qa-dimensions.yaml", checklist_of(200))
        repo.watchtower("init", "--no-daemon")
        blob = repo.git("hash-object", "-w", "--stdin").stdout.strip()
        paths = (f"lib/area{n % 250}/part{n % 37}/file_{n}.ext{n % 211}" for n in range(30_000))
        index = "".join(f"100644 {blob}\t{path}\n" for path in paths)
        repo.git("update-index", "--index-info", stdin=index)
        hook = cost(repo, "git", "hook", "run", "pre-commit", rounds=5)
        report("pre-commit, 200 dimensions and 30,000 staged paths", f"{hook.seconds:.2f} s")
        repo.write("qa-dimensions.yaml", checklist_of(200) + "# edited\n")
        hook = cost(repo, "git", "hook", "run", "pre-commit")
        report("the same, just after the checklist was edited", f"{hook.seconds:.2f} s")


def long_ledger():
    with scratch_repository() as repo:
        repo.write("qa-dimensions.yaml", checklist_of(20))
        repo.watchtower("init", "--no-daemon")
        fill_ledger(repo, 100_000)
        report("status, 100,000 events", cost(repo, WATCHTOWER, "status", rounds=7))
        runs = repo.totals()["runs"]
        repo.commit("src/f1.py")
        delay = seconds(lambda: wait_until(lambda: repo.totals()["runs"] > runs))
        report("from a commit to its totals, 100,000 events", f"{delay:.2f} s")
        repo.watchtower("status")
        for derived in (repo.totals_path, repo.repo.data_dir / "tallies.cache"):
            derived.unlink()
        report("status that rebuilds totals and cache", cost(repo, WATCHTOWER, "status"))


if __name__ == "__main__":
    huge_change()
    long_ledger()
