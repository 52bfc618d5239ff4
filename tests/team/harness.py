"""Clones of one bare remote, synced in this process because a start-up for each would be slow."""

import json

from tests.sandbox import Sandbox
from watchtower.checklist.load import load_if_present
from watchtower.cli.common import read_tallies
from watchtower.store import events
from watchtower.team.remote import Remote
from watchtower.team.sync import Sync

AT = "2026-06-11T09:30:00Z"
CHECK = "[run] Validate the schema."


def catch(identity, at=AT, **fields):
    known = {"dimension": "data", "check": CHECK, "date": at[:10], "state": "recorded"}
    return events.catch(at, identity, **known | {"source": "inferred"} | fields)


class Clone(Sandbox):
    warnings = ()

    def record(self, *new_events):
        self.store.record(new_events)
        return self

    def sync(self, name="origin"):
        self.warnings, store = [], self.store
        checklist = load_if_present(self.root)
        sync = Sync(store, checklist.quoted_checks if checklist else {}, self.warnings.append)
        return sync.run(Remote(store.repo, name))

    def team(self):
        return read_tallies(self.repo, team=True)


class Team:
    def __init__(self, project):
        self.project = project
        self.remote = Sandbox(project.root.with_name("remote.git"), project.env)
        project.git("clone", "-q", "--bare", project.root, self.remote.root)

    def clone(self, name):
        self.project.git("clone", "-q", self.remote.root, self.project.root.with_name(name))
        return Clone(self.project.root.with_name(name), self.project.env)

    def refs(self):
        listing = self.remote.git("for-each-ref", "--format=%(refname)", "refs/watchtower")
        return listing.stdout.split()

    def publish(self, ref, lines, name="facts.jsonl"):
        """What a teammate with a broken or different program might push."""
        text = "".join((x if isinstance(x, str) else json.dumps(x)) + "\n" for x in lines)
        blob = self.remote.git("hash-object", "-w", "--stdin", stdin=text).stdout.strip()
        tree = self.remote.git("mktree", stdin=f"100644 blob {blob}\t{name}\n").stdout.strip()
        commit = self.remote.git("commit-tree", "-m", "Evidence", tree).stdout.strip()
        self.remote.git("update-ref", f"refs/watchtower/{ref}", commit)
        return blob


def converge(*clones):
    for clone in (*clones, *clones):
        clone.sync()
