"""Random histories, after which all four commands agree with each other and with what happened."""

import html
import random
import re
from dataclasses import dataclass
from itertools import count

import pytest

from tests.evidence.story import Story, quoted


@dataclass
class Check:
    words: list[str]
    shown: int = 0
    catches: int = 0
    raised: int = 0
    misses: int = 0

    @property
    def text(self):
        return " ".join(self.words)


class History:
    """Plays random steps, and keeps the true record of each check as it goes."""

    def __init__(self, sandbox, seed):
        self.chance, self._numbers = random.Random(seed), count()
        self.truth = {name: [self._new(), self._new()] for name in ("one", "two", "guard")}
        self.story = Story(sandbox, **self._texts())
        self.story.commits(1)

    def _word(self):
        return f"w{next(self._numbers)}"

    def _new(self):
        return Check([self._word() for _ in range(4)])

    def _texts(self):
        return {name: [one.text for one in checks] for name, checks in self.truth.items()}

    def step(self):
        name = self.chance.choice(list(self.truth))
        checks = self.truth[name]
        index = self.chance.randrange(len(checks))
        check, address = checks[index], f"{name}/{index + 1}"
        steps = "show show show commit catch raise miss reword move rename replace add verdict"
        match self.chance.choice(steps.split()):
            case "show":
                self.story.sessions(times := self.chance.randint(1, 8), name)
                for one in checks:
                    one.shown += times
            case "commit":
                self.story.commits(self.chance.randint(1, 4), name)
            case "catch":
                self.story.catch(address)
                check.catches += 1
            case "raise":
                self.story.catch(address, kind="raised")
                check.raised += 1
            case "miss":
                self.story.miss(address, dimensions=[name])
                check.misses += 1
            case "verdict":
                self.story.run("review", self.chance.choice([name, address]), "keep")
            case edit:
                self._edit(edit, name, index)

    def _edit(self, edit, name, index):
        checks = self.truth[name]
        if edit == "reword":
            checks[index].words = [*checks[index].words[1:], self._word()]
        elif edit == "move" and len(checks) > 1:
            self.chance.choice(list(self.truth.values())).insert(0, checks.pop(index))
        elif edit == "rename":
            self.truth[new := f"{name[:5]}{next(self._numbers)}"] = self.truth.pop(name)
        elif edit == "replace":
            checks[index] = self._new()
        elif edit == "add":
            checks.append(self._new())
        self.story.dimensions = {}
        self.story.save(**self._texts())
        self.story.commits(1)
        if edit == "rename" and name in self.story.json("status")["orphans"][::2]:
            self.story.run("fold", name, new)

    def by_address(self):
        every = self.truth.items()
        return {f"{name}/{n}": one for name, checks in every for n, one in enumerate(checks, 1)}


@pytest.mark.parametrize("seed", range(12))
def test_all_four_commands_agree(empty_repo, seed):
    history = History(empty_repo, seed)
    for _ in range(40):
        history.step()
    story, truth = history.story, history.by_address()

    numbers = {key: (one.shown, one.catches, one.raised, one.misses) for key, one in truth.items()}
    assert story.records("shown", "catches", "raised", "misses") == numbers

    lists = story.json("health", "--dry-run")["checklists"]
    items = {item["address"]: item for one in lists for item in one["items"]}
    page = html.unescape(story.run("report", "-o", "-"))
    for address, check in truth.items():
        item = items[address]
        assert (item["hits"], item["raised"], item["misses"]) == numbers[address][1:]
        assert item["opportunities"] == max(check.shown, check.catches)
        said = rf"{re.escape(quoted(check.text))} <small>Shown in (\d+) [a-z ]+: (\d+) catch"
        assert re.search(said, page).groups() == (str(check.shown), str(check.catches))

    prune = story.json("prune")
    silent = [one["target"] for one in prune["candidates"] if "no-catches" in one["reasons"]]
    proposed = {key for key in truth if key in silent or key.partition("/")[0] in silent}
    removable = {address for address, item in items.items() if item["removable"]}
    assert proposed <= removable if prune["held_back"] else proposed == removable
    for address, check in truth.items():
        is_silent = check.shown >= 10 and not any(numbers[address][1:])
        reviewed = {address, address.partition("/")[0]} & set(prune["recently_reviewed"])
        if not reviewed:
            assert (address in removable) is (is_silent and not address.startswith("guard"))
        assert address not in removable or items[address]["status"] == "stale"
    total = len(prune["candidates"]) + prune["held_back"]
    assert f"<dt>Pruning candidates</dt><dd>{total}</dd>" in page
    assert all(f"<h3>{one['target']} " in page for one in prune["candidates"])
