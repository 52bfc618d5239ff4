import json
import re
import shlex
import time

import pytest

from tests.sandbox import CHECKLIST
from watchtower import clock
from watchtower.store import events
from watchtower.store.store import TOTALS_PATH

VALIDATE = "[run] Validate the schema."


def days_ago(days):
    return clock.timestamp(time.time() - days * 86_400)


def catch(identity, days, state="recorded", check=VALIDATE, note="A bug."):
    fields = {"dimension": "data", "check": check, "date": days_ago(days)[:10], "note": note}
    return events.catch(days_ago(days), identity, state=state, **fields)


@pytest.fixture
def used(hooked):
    hooked.write(TOTALS_PATH, '{"runs": 4, "dimensions": {"data": {"fires": 2}}}')
    hooked.store.record(
        [
            *(events.run(days_ago(days), ["data"]) for days in (40, 9, 1)),
            *(events.run(days_ago(1), fired) for fired in (["api"], ["apis"], [])),
            events.shown(days_ago(40), "old", "data", [VALIDATE], "1"),
            events.shown(days_ago(1), "new", "data", [VALIDATE], "2"),
            catch("a", 40, check="[run] As it was once worded."),
            catch("b", 1, note="[bold]x[/] \x1b[2J :smile:"),
            catch("c", 1, state="pending"),
        ]
    )
    return hooked


def numbers(row):
    return [row[key] for key in ("severity", "fires", "fire_rate", "shown", "catches")]


def test_json(used):
    status = used.json("status")
    assert (status["runs"], status["orphans"], status["pending"]) == (10, ["apis"], 1)
    assert status["daemon"] == {"running": False, "pid": None}
    data, docs = status["dimensions"]["data"], status["dimensions"]["docs"]
    assert (numbers(data), data["last_fired"]) == (["high", 5, 0.5, 4, 2], days_ago(1)[:10])
    assert (numbers(docs), docs["last_fired"]) == (["info", 0, 0, 0, 0], None)
    assert data["weekly_fires"] == [0, 0, 1, 0, 0, 0, 1, 1]
    assert [(one["address"], one["shown"], one["catches"]) for one in data["checks"]] == [
        ("data/1", 2, 1),
        ("data/2", 0, 0),
        (None, 0, 1),
    ]


@pytest.mark.parametrize("since", ["30d", "4w", "2 weeks ago", days_ago(9)[:10]])
def test_since_leaves_out_older_and_undated_counts(used, since):
    status = used.json("status", "--since", since)
    assert (status["runs"], numbers(status["dimensions"]["data"])) == (5, ["high", 2, 0.4, 1, 1])
    assert "for lack of dates: 4 adopted runs" in used.watchtower("status", "--since", since).stdout


def test_an_ambiguous_date_is_refused(project):
    done = project.watchtower("status", "--since", "01/02/2026", check=False)
    assert done.returncode == 2 and "2026-06-30" in done.stderr


def test_the_screen(used):
    lines = [" ".join(line.split()) for line in used.watchtower("status").stdout.splitlines()]
    assert lines[0] == "repo: 10 runs, 2 watched sessions, 2 catches (1 more pending)"
    assert lines[3] == f"data high 5 50% 4 2 {days_ago(1)[:10]} █ █▃"
    assert f"{days_ago(1)[:10]} data [bold]x[/] :smile:" in lines
    assert "apis (1 fire, 0 catches). Probably renamed to api: `watchtower fold apis api`" in lines
    assert lines[-2] == "Git hooks: on Agent hooks: Claude Code Daemon: not running"
    assert lines[-1].startswith("Next: `watchtower catches`")


def test_each_stage_names_the_next_step(empty_repo):
    def next_step():
        return empty_repo.watchtower("status").stdout.splitlines()[-1]

    assert "drafts a checklist" in next_step()
    empty_repo.write("qa-dimensions.yaml", "dimensions: [")
    assert "watchtower validate" in next_step()
    empty_repo.write("qa-dimensions.yaml", CHECKLIST)
    assert "commits are not being counted" in next_step()
    empty_repo.watchtower("init", "--no-daemon")
    assert "make a commit" in next_step()
    empty_repo.commit("a.sql")
    assert "9 more runs" in next_step()
    empty_repo.store.record(events.run(days_ago(0), []) for _ in range(9))
    assert "`watchtower prune` goes through 2 pruning candidates" in next_step()


def test_the_next_step_counts_candidates_as_prune_does_whatever_the_period(hooked):
    hooked.commit("a.sql", "api/a.py", "docs/a.md")
    checks = hooked.json("check", "docs/a.md")["dimensions"][0]["checks"]
    shown = (events.shown(days_ago(40), f"s{n}", "docs", checks, str(n)) for n in range(10))
    hooked.store.record([*shown, *(events.run(days_ago(40), []) for _ in range(10))])
    assert len(hooked.json("prune")["candidates"]) == 1
    assert "1 pruning candidate," in hooked.watchtower("status", "--since", "7d").stdout


def test_commits_that_no_hook_saw_and_an_older_set_up_are_named(hooked):
    hooked.git("-c", "core.hooksPath=/dev/null", "commit", "-q", "--allow-empty", "-m", "Unseen")
    settings = hooked.root / ".claude/settings.local.json"
    content = json.loads(settings.read_text())
    del content["hooks"]["PostToolUse"]
    settings.write_text(json.dumps(content))
    said = hooked.watchtower("status").stdout
    assert "No hook saw 1 commit; `watchtower backfill --commits`" in said
    assert "run `watchtower init` again" in said


def test_three_hundred_rules_fit_on_a_screen(empty_repo):
    for number in range(50):
        rules = "".join(f"- Rule {number}.{n}.\n" for n in range(6))
        empty_repo.write(f".claude/rules/area-{number}.md", rules)
    empty_repo.write("qa-dimensions.yaml", "include: [.claude/rules/]")
    lines = empty_repo.watchtower("status").stdout.splitlines()
    assert len(lines) < 24 and "and 40 more (--all lists them)" in lines


def test_the_advice_for_an_orphan_works_whatever_its_name(project):
    project.store.record([events.run(days_ago(1), ["-x y"])])
    advice = re.search("`watchtower (fold --drop[^`]*)`", project.watchtower("status").stdout)
    project.watchtower(*shlex.split(advice[1]))
    assert project.json("status")["orphans"] == []
