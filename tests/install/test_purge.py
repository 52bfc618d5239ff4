import sys

from tests.sandbox import Sandbox


def traces(repo):
    """Every file, here or in the user's home, whose name or content speaks of watchtower."""
    files = [*repo.root.rglob("*"), *repo.home.rglob("*")]
    return [
        path
        for path in files
        if path.is_file()
        and "judge." not in path.name
        and b"watchtower" in bytes(path.relative_to(repo.root.parent)) + path.read_bytes()
    ]


def test_purge_lists_everything_and_removes_it_only_on_a_yes(hooked):
    hooked.commit("a.sql")
    hooked.watchtower("catch", "data/1", "--note", "A private note")
    hooked.watchtower("judge", "on", "--command", sys.executable)
    hooked.git("config", "watchtower.quiet", "true")
    hooked.git("init", "-q", "--bare", "../remote")
    hooked.watchtower("sync", "../remote")
    hooked.write(f"{hooked.totals_path}.corrupt-2026-01-01", "A private note")
    before = traces(hooked)

    refused = hooked.watchtower("uninstall", "--purge", check=False)
    assert refused.returncode == 1 and "--yes" in refused.stderr
    assert traces(hooked) == before
    places = [".git/watchtower/", "stats.json:", ".corrupt-", "refs/watchtower/:", "quiet"]
    for place in [*places, "judge.json", "state/watchtower", "git push REMOTE :refs/watchtower/v1"]:
        assert place in refused.stdout

    hooked.watchtower("uninstall", "--purge", "--yes")
    assert traces(hooked) == []
    assert str(hooked.root) not in (hooked.home / ".config/watchtower/judge.json").read_text()
    assert hooked.git("status", "--porcelain", "--ignored").stdout == ""
    assert (hooked.root / "qa-dimensions.yaml").exists()


def test_purge_spares_other_repositories_and_a_tracked_stats_file(hooked):
    other = Sandbox.create(hooked.root.with_name("other"), hooked.env)
    other.watchtower("init", "--no-daemon")
    hooked.watchtower("check", "--record", "a.sql")
    hooked.git("add", "-f", hooked.totals_path)
    hooked.watchtower("uninstall", "--purge", "--yes")
    assert hooked.totals()["runs"] == 1
    assert len(list(hooked.home.glob(".local/state/watchtower/repositories/*"))) == 1
