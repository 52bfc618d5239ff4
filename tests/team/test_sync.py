import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.team.harness import AT, Clone, converge
from watchtower.errors import WatchtowerError
from watchtower.store import events
from watchtower.team import batches, pool
from watchtower.team.remote import Remote

RUN = {"id": "a" * 20, "type": "run", "day": "2026-06-11", "fired": ["api"]}


def runs(count, *fired):
    return [events.run(AT, fired) for _ in range(count)]


def test_clones_syncing_at_once_converge_in_two_rounds_and_local_totals_stay_local(team):
    clones = [team.clone(f"c{n}").record(*runs(n + 1, "data")) for n in range(4)]
    with ThreadPoolExecutor(4) as threads:
        for _ in range(2):
            list(threads.map(lambda clone: clone.watchtower("sync"), clones))
    assert [clone.team().dimension("data").fires for clone in clones] == [10] * 4
    assert clones[0].json("status", "--team")["runs"] == 10
    assert clones[0].json("status")["runs"] == clones[0].totals()["runs"] == 1


def test_a_further_sync_sends_only_what_is_new(team):
    ann, bob = team.clone("ann").record(*runs(30)), team.clone("bob")
    converge(ann, bob)
    before = team.remote.git("for-each-ref").stdout
    assert ann.sync().sent == 0
    assert team.remote.git("for-each-ref").stdout == before

    ann.record(*runs(2)).sync()
    assert team.remote.git("show", f"{team.refs()[0]}:facts.jsonl").stdout.count("\n") == 2
    assert bob.sync().received == 2


def test_sync_leaves_hooks_tags_branches_and_fetch_head_alone(team):
    ann = team.clone("ann").record(*runs(1))
    team.clone("bob").record(*runs(1)).sync()
    team.remote.git("tag", "theirs")
    team.remote.git("branch", "new-branch")
    ann.git("tag", "-a", "-m", "Private", "mine")
    for setting in ("push.followTags", "push.gpgSign", "fetch.prune", "fetch.pruneTags"):
        ann.git("config", setting, "true")
    ann.git("config", "remote.origin.mirror", "true")
    ann.git("config", "remote.origin.tagOpt", "--tags")
    for hook in ("pre-push", "reference-transaction"):
        ann.write(f".git/hooks/{hook}", "#!/bin/sh\ntouch hook-ran\nexit 1\n", executable=True)
    ann.write(".git/FETCH_HEAD", "untouched")

    def other_refs(repo):
        return [x for x in repo.git("for-each-ref").stdout.split("\n") if "/watchtower/" not in x]

    before = other_refs(ann), other_refs(team.remote)
    assert ann.sync().received == 1
    assert (other_refs(ann), other_refs(team.remote)) == before
    assert (ann.root / ".git/FETCH_HEAD").read_text() == "untouched"
    assert ann.git("status", "--porcelain").stdout == ""
    team.remote.git("fsck", "--strict")


def test_a_dry_run_prints_what_the_sync_then_sends(team):
    ann = team.clone("ann").record(*runs(2, "data"))
    shown = ann.watchtower("sync", "--dry-run").stdout
    assert team.refs() == []
    assert not (ann.repo.data_dir / "team").exists()
    ann.sync()
    published = team.remote.git("show", f"{team.refs()[0]}:facts.jsonl").stdout
    assert shown == f"{published}Would send 2 facts to origin. Nothing was sent or fetched.\n"
    assert ann.json("sync", "--dry-run")["facts"] == []


@pytest.mark.parametrize("copied_after_a_sync", [True, False])
def test_a_copied_clone_loses_nothing_and_doubles_nothing(team, copied_after_a_sync):
    ann = team.clone("ann").record(*runs(3))
    if copied_after_a_sync:
        ann.sync()
    twin = Clone(shutil.copytree(ann.root, ann.root.with_name("twin")), ann.env)
    ann.record(*runs(1)).sync()
    twin.record(*runs(2)).sync()
    assert any("a copy of this clone" in w for w in twin.warnings) == copied_after_a_sync
    converge(ann, twin)
    assert ann.team().runs == twin.team().runs == 6
    assert (len(team.refs()), ann.warnings, twin.warnings) == (2, [], [])


def test_a_copy_that_wins_the_race_for_the_ref_is_not_overwritten(team, monkeypatch):
    ann = team.clone("ann").record(*runs(1))
    ann.sync()
    twin = Clone(shutil.copytree(ann.root, ann.root.with_name("twin")), ann.env).record(*runs(1))
    push = Remote.push

    def push_second(*arguments):
        twin.watchtower("sync")
        push(*arguments)

    monkeypatch.setattr(Remote, "push", push_second)
    ann.record(*runs(1)).sync()
    twin.watchtower("sync")
    assert ann.team().runs == twin.team().runs == 3


def test_a_refusing_remote_still_gives_the_teams_evidence_and_loses_none_of_ours(team):
    ann, bob = team.clone("ann").record(*runs(1)), team.clone("bob").record(*runs(2))
    bob.sync()
    hook = team.remote.write("hooks/pre-receive", "#!/bin/sh\necho Read only\nexit 1\n", True)
    refused = ann.watchtower("sync", check=False)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert "Read only" in refused.stderr
    assert ann.team().runs == 3
    hook.unlink()
    converge(ann, bob)
    assert (bob.team().runs, len(team.refs())) == (3, 2)


def test_a_missing_or_unreachable_remote_is_one_line(team):
    ann = team.clone("ann").record(*runs(1))
    assert "use one of: origin" in ann.watchtower("sync", "upstream", check=False).stderr
    team.remote.root.rename(team.remote.root.with_name("away"))
    failed = ann.watchtower("sync", check=False)
    assert (failed.returncode, failed.stderr.count("\n")) == (1, 1)
    assert "cannot fetch from origin" in failed.stderr
    assert ann.json("sync", "../away")["sent"] == 1


def test_a_deleted_ref_loses_nothing_and_is_published_again(team):
    ann, bob = team.clone("ann").record(*runs(2)), team.clone("bob")
    converge(ann, bob)
    team.remote.git("update-ref", "-d", team.refs()[0])
    bob.sync()
    assert bob.team().runs == 2
    assert ann.sync().sent == 2
    assert bob.sync().received == 0


def test_each_remote_is_sent_everything_under_one_name(team):
    ann = team.clone("ann").record(*runs(2))
    ann.git("init", "-q", "--bare", "../second.git")
    ann.sync()
    assert ann.sync("../second.git").sent == 2
    assert (ann.sync(str(team.remote.root)).sent, ann.warnings) == (0, [])


def test_a_shallow_partial_clone_syncs(team):
    team.project.commit("second.txt")
    team.project.git("push", "-q", team.remote.root, "main")
    team.remote.git("config", "uploadpack.allowFilter", "true")
    bob = team.clone("bob").record(*runs(2))
    bob.sync()
    bob.git("clone", "-q", "--depth=1", "--filter=blob:none", team.remote.root.as_uri(), "../ci")
    converge(Clone(bob.root.with_name("ci"), bob.env).record(*runs(1)), bob)
    assert bob.team().runs == Clone(bob.root.with_name("ci"), bob.env).team().runs == 3


@pytest.mark.parametrize(
    "line",
    [
        "{torn",
        "[]",
        "[" * 5000,
        RUN | {"id": "b" * 20, "type": "from-the-future"},
        RUN | {"id": "b" * 20, "type": ["run"]},
        RUN | {"id": "b" * 20, "day": "2026-13-45"},
        RUN | {"id": "b" * 20, "fired": ["\x1b[2Japi"]},
        RUN | {"id": "b" * 20, "fired": ["api", "api"]},
        RUN | {"id": "b" * 20, "fired": [["api"]]},
        {"id": "b" * 20, "type": "adopted-runs", "runs": -5},
        {"id": "b" * 20, "type": "adopted-runs", "runs": 10**18},
    ],
    ids=lambda line: json.dumps(line)[-30:],
)
def test_a_malformed_line_is_skipped_with_a_warning_and_the_rest_is_read(team, line):
    team.publish("v1/mallory", [line, RUN])
    ann = team.clone("ann")
    ann.sync()
    assert (ann.team().runs, ann.team().dimension("api").fires) == (1, 1)
    assert len(ann.warnings) == 1
    assert "skipped 1 entry in refs/watchtower/v1/mallory" in ann.warnings[0]


def test_newer_foreign_and_oversized_refs_are_named_and_left_alone(team, monkeypatch):
    monkeypatch.setattr(batches, "MOST_BYTES", 1000)
    blob = team.publish("v2/future", [RUN])
    team.publish("stray", [RUN])
    team.publish("v1/huge", [RUN] * 100)
    team.publish("v1/misnamed", [RUN], name="other.txt")
    team.remote.git("update-ref", "refs/watchtower/v1/blob", blob)
    ann = team.clone("ann").record(*runs(1))
    assert ann.sync().sent == ann.team().runs == 1
    reasons = ["stray: it is not", "blob: it is not", "huge: it holds over", "misnamed", "upgrade"]
    assert all(reason in warning for reason, warning in zip(reasons, ann.warnings, strict=True))
    assert len(team.refs()) == 6


def test_a_damaged_pool_is_named_and_a_sync_rebuilds_it(team):
    ann, bob = team.clone("ann").record(*runs(2)), team.clone("bob")
    converge(ann, bob)
    path = bob.write(f".git/watchtower/team/{pool.FILE_NAME}", "not a database" * 100)
    with pytest.raises(WatchtowerError, match="delete it and run `watchtower sync`"):
        bob.team()
    path.unlink()
    bob.sync()
    assert bob.team().runs == 2


COMPANY_RULE = """#!/bin/sh
read old new ref
git log --format=%ce "$new" --not --all | grep -qv @example.com || exit 0
echo Use a company address; exit 1
"""


def test_a_remote_that_wants_an_author_gets_one_only_when_the_user_gives_it(team):
    ann = team.clone("ann").record(*runs(1))
    team.remote.write("hooks/pre-receive", COMPANY_RULE, executable=True)
    refusal = ann.watchtower("sync", check=False).stderr
    assert "Use a company address" in refusal and "watchtower.syncAuthor" in refusal

    said = ann.watchtower("sync", env={"GIT_COMMITTER_EMAIL": "once@example.com"}).stderr
    assert "name once@example.com" in said
    ann.git("config", "watchtower.syncAuthor", "Ann Lee <ann@example.com>")
    ann.record(*runs(1)).sync()
    authors = team.remote.git("log", "--format=%an %ae", team.refs()[0]).stdout
    assert authors == "Ann Lee ann@example.com\nwatchtower once@example.com\n"


def test_an_address_in_the_environment_is_not_sent_to_a_remote_that_does_not_need_it(team):
    team.clone("ann").record(*runs(1)).watchtower("sync", env={"GIT_COMMITTER_EMAIL": "a@b.c"})
    assert team.remote.git("log", "--format=%ce", team.refs()[0]).stdout == "\n"


def test_with_a_push_url_evidence_comes_from_both_and_goes_to_the_fork(team):
    ann = team.clone("ann")
    team.clone("bob").record(*runs(1)).sync()
    ann.git("init", "-q", "--bare", "../fork.git")
    ann.git("remote", "set-url", "--push", "origin", "../fork.git")
    assert [ann.record(*runs(2)).sync().sent for _ in range(2)] == [2, 2]
    assert "Sent 0 facts to ../fork.git" in ann.watchtower("sync").stdout
    assert (ann.team().runs, len(team.refs())) == (5, 1)


def test_hooks_in_the_configuration_do_not_run(team):
    ann = team.clone("ann").record(*runs(1))
    ann.git("config", "hook.my.own.event", "reference-transaction")
    ann.git("config", "--add", "hook.my.own.event", "pre-push")
    ann.git("config", "hook.my.own.command", "touch hook-ran; :")
    ann.git("branch", "probe")
    if not (ann.root / "hook-ran").exists():
        pytest.skip("needs git 2.54")
    (ann.root / "hook-ran").unlink()
    assert ann.sync().sent == 1
    assert not (ann.root / "hook-ran").exists()


def test_many_facts_go_in_several_commits(team, monkeypatch):
    monkeypatch.setattr(batches, "_BATCH_BYTES", 500)
    ann, bob = team.clone("ann").record(*runs(40, "data")), team.clone("bob")
    converge(ann, bob)
    assert int(team.remote.git("rev-list", "--count", team.refs()[0]).stdout) > 3
    assert (bob.team().runs, bob.warnings) == (40, [])
