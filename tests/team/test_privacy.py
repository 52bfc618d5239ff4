import json
import re

from tests.sandbox import TOTALS_PATH
from tests.team.harness import AT, CHECK, catch
from watchtower.store import events
from watchtower.team.facts import FIELDS, OPTIONAL_FIELDS

FOREIGN_TOTALS = {
    "runs": 4,
    "private-top-key": "private value",
    "dimensions": {
        "data": {
            "fires": 2,
            "last_fired": "private/date.txt",
            "owner": "private owner",
            "catches": [
                {"date": "private", "check": "private/src.py had a bug", "note": "private note"},
                {"date": "2026-01-02", "check": CHECK, "id": "private", "source": "inferred"},
            ],
        }
    },
    "pruning_reviews": [
        {"date": "2026-01-03", "target": "src/private.py", "verdict": "keep"},
        {"date": "2026-01-03", "target": "data", "verdict": "private verdict"},
    ],
}


def test_no_note_path_or_name_reaches_the_remote(team):
    """Everything private contains the word, and every object that a sync added is searched."""
    ann = team.clone("private-folder")
    ann.git("config", "user.name", "Private Person")
    ann.git("config", "user.email", "private@example.com")
    ann.write(TOTALS_PATH, json.dumps(FOREIGN_TOTALS))
    ann.watchtower("init", "--no-daemon", "--no-agent-hooks")
    ann.commit("migrations/private.sql", message="Private\n\nCaught-by: data/2 private trailer")
    ann.watchtower("catch", "data/1", "--note", "private note on src/private.py")
    ann.watchtower("review", "api", "keep", "--note", "private reason")
    ann.watchtower("review", "src/private/gone.py", "removed")
    evidence = [{"role": "exposed", "at": AT, "text": "private transcript"}]
    ann.record(
        events.shown(AT, "private-session", "data", [CHECK, "[run] private words"], "private-step"),
        catch(
            "private-id", evidence=evidence, sessions=["private-session"], details={"private": 1}
        ),
        catch("doubt", state="pending", dimension="private-pending"),
        events.header(AT, "private-event") | {"type": "private-kind"},
        catch("private-raised", kind="raised", note="private", sessions=["private-session"]),
        events.miss(AT, "private-fix", introduced_by="private", check="private", note="private"),
        events.link(AT, "data", "[run] private words", "data", CHECK),
    )
    ann.watchtower("sync")

    objects = team.remote.git("rev-list", "--objects", "--glob=refs/watchtower/*").stdout
    # Printed as text, since a raw tree holds its hashes as bytes, which can spell anything.
    names = [line.split()[0] for line in objects.splitlines()]
    contents = [team.remote.git("cat-file", "-p", name).stdout for name in names]
    published = "".join([objects, *contents, *team.refs()])
    head = ann.git("rev-parse", "HEAD").stdout[:10]
    for secret in ("private", "@", head, "09:30"):
        assert secret not in published.lower()
    people = re.findall(r"^(?:author|committer) (.*>)", published, re.MULTILINE)
    assert set(people) == {"watchtower <>"}
    # A host or user can have any name, so a commit is shown to have no room for one.
    shape = r"tree \w+\n(?:\w+ watchtower <> \d+ \+0000\n){2}\nWatchtower evidence\n"
    (commit,) = (content for content in contents if content.startswith("tree "))
    assert re.fullmatch(shape, commit)
    assert all(re.fullmatch(r"refs/watchtower/v1/[0-9a-f]+", ref) for ref in team.refs())

    files = [f"{team.refs()[0]}:{name}" for name in ("facts.jsonl", "later-facts.jsonl")]
    for fact in map(json.loads, team.remote.git("show", *files).stdout.splitlines()):
        allowed = {"id", "type", *FIELDS[fact["type"]], *OPTIONAL_FIELDS.get(fact["type"], ())}
        assert fact.keys() <= allowed
    bob = team.clone("bob")
    bob.sync()
    tallies = bob.team()
    assert (tallies.runs, tallies.dimension("data").fires, len(tallies.recorded())) == (5, 3, 5)
    assert [review.target for review in tallies.reviews] == ["api"]


def test_credentials_in_a_url_are_not_printed(team):
    ann = team.clone("ann")
    shown = ann.watchtower("sync", "--dry-run", "https://ann:hunter2@git.invalid/shop.git").stdout
    assert "to https://git.invalid/shop.git." in shown
