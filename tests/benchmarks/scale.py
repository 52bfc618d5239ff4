"""A huge change."""

from tests.benchmarks.ledgers import checklist_of
from tests.benchmarks.measure import cost, report, scratch_repository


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


if __name__ == "__main__":
    huge_change()
