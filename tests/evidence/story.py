"""A project whose checklist changes while evidence comes in, read through the real commands."""

import json
from contextlib import chdir
from importlib import import_module
from itertools import count

from click.testing import CliRunner

from watchtower import clock
from watchtower.store import events


def quoted(text):
    return f"[review] {text}"


class Story:
    def __init__(self, sandbox, **dimensions):
        """Each dimension is a list of checks. A name that starts with `guard` is high severity."""
        self.sandbox, self.dimensions = sandbox, dimensions
        self._store, self._numbers = sandbox.store, count()
        self.save()
        sandbox.stage("src/a.py")
        sandbox.git("add", ".")
        sandbox.commit()

    def save(self, **changed):
        self.dimensions = {name: one for name, one in (self.dimensions | changed).items() if one}
        bodies = {
            name: {
                "paths": ["src/"],
                "severity": "high" if name.startswith("guard") else "moderate",
                "checks": checks,
            }
            for name, checks in self.dimensions.items()
        }
        self.sandbox.write("qa-dimensions.yaml", json.dumps({"dimensions": bodies}, indent=1))

    @property
    def _texts(self):
        return {name: [*map(quoted, checks)] for name, checks in self.dimensions.items()}

    def sessions(self, number, *names):
        for session in (f"s{next(self._numbers):04}" for _ in range(number)):
            at, texts = clock.timestamp(), self._texts
            shown = [events.shown(at, session, name, texts[name], session) for name in names]
            self._store.ledger.append(shown)

    def commits(self, number, *names, by_people=False):
        for _ in range(number):
            self._store.record_run(names, names if by_people else (), self._texts)

    def _check(self, address):
        name, _, number = address.partition("/")
        return {"dimension": name, "check": self._texts[name][int(number) - 1]}

    def catch(self, address, kind="catch", by_person=False):
        fields = {"date": clock.today(), "state": "recorded", **self._check(address)}
        fields |= {} if by_person else {"sessions": ["some-session"], "source": "inferred"}
        event = events.catch(clock.timestamp(), f"c{next(self._numbers)}", **fields)
        self._store.ledger.append([event | {"type": kind}])

    def miss(self, address="", **fields):
        fields |= self._check(address) if address else {}
        fix = f"{next(self._numbers):040x}"
        self._store.ledger.append([events.miss(clock.timestamp(), fix, **fields)])

    def run(self, name, *arguments):
        """In this process, which saves starting Python some hundreds of times."""
        with chdir(self.sandbox.root):
            command = import_module(f"watchtower.cli.{name}").command
            result = CliRunner().invoke(command, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json"))

    def records(self, *fields):
        """What `status` says of each check, by address."""
        status = self.json("status")
        lists = [*status["dimensions"].values(), *status["checklists"].values()]
        checks = [check for one in lists for check in one["checks"] if check["address"]]
        return {check["address"]: tuple(check[name] for name in fields) for check in checks}

    def candidates(self, *flags):
        return {one["target"]: one["reasons"] for one in self.json("prune", *flags)["candidates"]}

    def health(self, field, *files):
        lists = self.json("health", "--dry-run", *files)["checklists"]
        return {item["address"]: item[field] for one in lists for item in one["items"]}
