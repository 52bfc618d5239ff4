import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from markdown_it import MarkdownIt

from tests.health.samples import AGENT, EVENTS, ITEMS, checklist, event, lines, runs
from tests.sandbox import CHECKLIST
from watchtower.judge import choice
from watchtower.store import events as ledger


def logged(sandbox):
    return [json.loads(line) for line in (sandbox.root / EVENTS).read_text().splitlines()]


def report(sandbox):
    [path] = (sandbox.root / EVENTS).parent.glob("report-*.md")
    return path.read_text()


def test_a_first_run_writes_the_report_and_logs_itself(agents):
    first = agents.json("health", cwd=".claude")
    assert re.fullmatch(r"docs/checklist-health/report-\d{4}-\d\d-\d\d\.md", first["report"])
    assert (agents.root / first["report"]).is_file()
    assert agents.json("health") == first
    assert [one["issue_type"] for one in logged(agents)] == ["meta-analysis"] * 2
    assert (agents.root / AGENT).read_text() == checklist()


def test_the_report_and_the_console(agents):
    agents.write(".claude/agents/qa.md", checklist(list("abcdefghij"), "Audit (READ-DO) — 9 items"))
    missed = [event(run, -1, item_text="", issue_type="deadlock") for run in (1, 2)]
    alarm = event(3, 1, True, confirmed=False)
    agents.write(EVENTS, lines([*runs(12, hits={(0, 0), (1, 0), (2, 0)}), *missed, alarm]))
    screen = agents.watchtower("health").stdout
    assert "docs/checklist-health/report-" in screen
    assert "Data: sufficient (12 runs recorded or watched)" in screen
    assert re.findall(r"^\d\. (\w+)", screen, re.M) == ["Remove", "Add", "Correct"]
    text = report(agents)
    assert re.findall(r"^## (.*)", text, re.M) == [
        "Start Here",
        "Summary",
        "Hit Rates by Checklist",
        "Stale Items (Candidates for Review)",
        "Safety-Critical Items",
        "Coverage Gaps",
        "Suggested New Items",
        "Checklist Structure",
        "Recommendations",
    ]
    for expected in (
        "- Total checklists analyzed: 2\n- Total checklist items: 15\n",
        "- Data sufficiency: Sufficient (>=10 runs)",
        "### dev -- Before Merge (DO-CONFIRM)",
        "| # | Item | Hits | Opportunities | Hit Rate | Status |",
        "| 1 | No dead code remains | 3 | 12 | 25% | Active |",
        "| 3 | No secrets in the diff | 0 | 12 | 0% | Safety-Critical |",
        "- Item 2 raised 1 false alarm.",
        '- [dev/Before Merge] Item 5: "Screenshots attached" -- Consider: removal',
        "- **deadlock**: Found 2 times. No corresponding checklist item exists.",
        "| Agent | Checklist | Suggested Item | Rationale |",
        "- qa/Audit: the heading says 9 items, the list has 10 (.claude/agents/qa.md:1)",
        "- qa/Audit: 10 items, outside the usual 5 to 9",
    ):
        assert expected in text


def test_bad_lines_are_named_and_left_as_they_are(agents):
    before = (lines([event(0, 0, True)]) + '{"torn').encode()
    agents.write(EVENTS, before)
    warnings = agents.watchtower("health").stderr
    assert "line 2" in warnings and "only hits" in warnings
    assert "line 2" in report(agents)
    assert (agents.root / EVENTS).read_bytes().startswith(before + b"\n{")


def test_named_files_replace_the_defaults(agents):
    agents.write(".github/pr.md", "## Ready\n- [ ] Tested")
    result = agents.json("health", "pr.md", cwd=".github")
    assert [one["id"] for one in result["checklists"]] == ["pr/Ready"]
    missing = agents.watchtower("health", "gone.md", check=False)
    assert missing.returncode == 1 and "gone.md is not a file" in missing.stderr


def test_dimensions_take_their_runs_from_the_ledger(project):
    check = "[run] Validate the schema."
    project.store.record([ledger.shown("2026-01-01T00:00:00Z", "s", "data", [check], "step")])
    result = project.json("health", "--team")
    assert result["runs"] == 1
    assert [item["opportunities"] for item in result["checklists"][0]["items"]] == [1, 0]


def test_a_broken_dimensions_file_does_not_stop_the_rest(agents):
    agents.write("qa-dimensions.yaml", "dimensions: [")
    done = agents.watchtower("health", "--json")
    assert "qa-dimensions.yaml" in done.stderr
    assert len(json.loads(done.stdout)["checklists"]) == 1


def test_other_peoples_text_stays_text(agents):
    items = ["a | b `c | d`", r"\<img src=x> \[x](y) ``a`b`` `<i>`", "\x1b[31mred [bold]"]
    agents.write(AGENT, checklist(items, "<b>Ship</b> (DO-CONFIRM) — 9 items"))
    agents.write(EVENTS, lines([event(0, 9, issue_type="`<script>\n# x\x1b[2J")]))
    assert "\x1b" not in agents.watchtower("health").stdout
    page = MarkdownIt().enable("table").render(report(agents))
    assert not re.search(r"<(?:img|script|b>|i>|a )|\x1b", page)
    assert "<td>a | b <code>c </code>|<code> d</code></td>" in page


@pytest.mark.parametrize("command", [["health"], ["record", "dev"]], ids=lambda words: words[0])
@pytest.mark.parametrize("link", ["docs", "docs/checklist-health", EVENTS])
def test_nothing_is_written_through_a_link_that_leads_outside(agents, tmp_path, command, link):
    outside = tmp_path / "outside"
    outside.mkdir()
    (agents.root / link).parent.mkdir(parents=True, exist_ok=True)
    (agents.root / link).symlink_to(outside / "new" if link == EVENTS else outside)
    done = agents.watchtower(*command, check=False)
    assert done.returncode == 1 and "symbolic link" in done.stderr
    assert not list(outside.iterdir())


def test_nothing_is_written_through_a_link_into_the_git_directory(agents):
    (agents.root / EVENTS).parent.mkdir(parents=True)
    (agents.root / EVENTS).symlink_to("../../.git/description")
    assert "symbolic link" in agents.watchtower("health", check=False).stderr


def test_a_review_that_links_outside_is_not_read(agents, tmp_path):
    (tmp_path / "private.md").write_text("- W-1: Race on a\n- W-2: Race on b")
    (agents.root / "TECH_DEBT.md").symlink_to(tmp_path / "private.md")
    done = agents.watchtower("health", "--json")
    assert "skipped TECH_DEBT.md" in done.stderr
    assert json.loads(done.stdout)["gaps"] == []


def test_record_logs_every_item_and_health_counts_it(agents):
    done = agents.watchtower("record", "dev/Before Merge", "--hit", "2", "--false-alarm", "5")
    assert f"hit: 2. {ITEMS[1]}" in done.stdout
    assert [(one["item_index"], one["hit"], one["confirmed"]) for one in logged(agents)] == [
        (index, index in (1, 4), index == 1) for index in range(5)
    ]
    agents.watchtower("record", "before merge", "--later", "--missed", "time zone")
    result = agents.json("health")
    assert (result["runs"], result["unmatched"]) == (1, [])
    assert [item["opportunities"] for item in result["checklists"][0]["items"]] == [1] * 5
    assert [(gap["issue_type"], gap["count"]) for gap in result["gaps"]] == [("time zone", 1)]


def test_record_finds_a_checklist_outside_the_usual_files(agents):
    for name in ("a", "b"):
        agents.write(f"skills/{name}/SKILL.md", f"- [ ] Same\n- [ ] Only in {name}")
    agents.write(".github/pr.md", "## Ready\n- [ ] Tested")
    assert agents.json("record", "pr/Ready", "--run", "r")["events"] == 1
    assert "several" in agents.watchtower("record", "SKILL/Checklist", check=False).stderr
    agents.watchtower("record", "skills/b/SKILL/Checklist", "--hit", "1", "--run", "r")
    agents.watchtower("record", "Checklist", "--file", "skills/a/SKILL.md", "--run", "r")
    result = agents.json("health", "skills/a/SKILL.md", "skills/b/SKILL.md")
    assert result["runs"] == 1
    firsts = [one["items"][0] for one in result["checklists"]]
    assert [(item["hits"], item["opportunities"]) for item in firsts] == [(0, 1), (1, 1)]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["dev/Before Merg"], 1, "did you mean 'dev/Before Merge'"),
        (["dev", "--hit", "6"], 1, "has 5 items and no item 6"),
        (["dev", "--hit", "0"], 1, "count from 1"),
        (["dev", "--hit", "1", "--false-alarm", "1"], 2, "cannot be both"),
        (["dev", "--later", "--missed", "race"], 1, "no recorded run"),
        (["dev", "--later"], 2, "goes with --missed"),
        (["qa-dimensions/data"], 1, "watchtower catch data/N"),
    ],
)
def test_record_refuses_and_writes_nothing(agents, arguments, status, message):
    agents.write("qa-dimensions.yaml", CHECKLIST)
    done = agents.watchtower("record", *arguments, check=False)
    assert (done.returncode, message in done.stderr) == (status, True), done.stderr
    assert not (agents.root / EVENTS).exists()


def test_an_issue_found_later_starts_no_run(agents):
    agents.watchtower("record", "dev", "--run", "pr-1")
    later = "record", "dev", "--later", "--missed", "race", "--run"
    done = agents.watchtower(*later, "pr-l", check=False)
    assert (done.returncode, "no run 'pr-l'" in done.stderr) == (1, True)
    agents.watchtower(*later, "pr-1")
    assert [one["workflow_run_id"] for one in logged(agents)] == ["pr-1"] * 6


def test_runs_recorded_at_once_are_all_kept_whole(agents):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: agents.watchtower("record", "dev"), range(6)))
    events = logged(agents)
    assert [one["item_index"] for one in events] == [*range(5)] * 6
    assert len({one["workflow_run_id"] for one in events}) == 6


GROUP = {
    "issue_type": "unclear names",
    "issues": [1, 2],
    "covered_by": [],
    "checklist": "dev/Before Merge",
    "suggestion": "Names say what things are",
}


def judged(sandbox, answer):
    sandbox.write("docs/reviews/a.md", "- W-1: Race on a\n- W-2: Race on b\n- W-3: `x` is vague")
    sandbox.write("docs/reviews/b.md", "- W-1: Cryptic variable")
    command = [sys.executable, "-c", f"print({json.dumps(answer)!r})"]
    choice.save(sandbox.repo, choice.Choice(command=command))
    done = sandbox.watchtower("health", "--judge", "--json")
    gaps = json.loads(done.stdout)["gaps"]
    return {gap["issue_type"]: gap["count"] for gap in gaps}, done.stderr.splitlines()


def test_a_judge_groups_what_the_vocabulary_cannot(agents):
    assert judged(agents, {"groups": [GROUP]}) == ({"race conditions": 2, "unclear names": 2}, [])
    assert "| dev | Before Merge | Names say what things are |" in report(agents)


@pytest.mark.parametrize(
    "answer",
    [
        "Sorry",
        {"groups": 3},
        {"groups": [{"issue_type": "x"}]},
        {"groups": [GROUP, GROUP]},
        {"groups": [GROUP | {"issues": [1, 99]}]},
        {"groups": [GROUP | {"covered_by": ["dev/Before Merge/9"]}]},
        {"groups": [GROUP | {"checklist": "dev/Other"}]},
        {"groups": [GROUP | {"suggestion": "word " * 10}]},
    ],
)
def test_a_bad_answer_leaves_the_offline_result_and_one_warning(agents, answer):
    gaps, [warning] = judged(agents, answer)
    assert gaps == {"race conditions": 2}
    assert "offline result" in warning


def test_a_quoted_secret_in_an_item_is_not_sent_to_the_judge(agents, tmp_path):
    agents.write(AGENT, checklist(['Log in with password="hunter22"']))
    agents.write("docs/reviews/a.md", "- W-1: Race on a")
    sent = tmp_path / "sent"
    choice.save(agents.repo, choice.Choice(command=["tee", str(sent)]))
    agents.watchtower("health", "--judge")
    assert "Log in with password" in sent.read_text() and "hunter22" not in sent.read_text()


@pytest.mark.parametrize("markup", [">" * 5000, "[" * 5000, "*a " * 9000 + "b* " * 9000])
def test_markdown_that_the_parser_gives_up_on_stops_nothing(agents, markup):
    agents.write(".claude/agents/odd.md", f"{markup}\n\n## Ship\n- [ ] One\n")
    agents.write("docs/reviews/odd.md", markup)
    done = agents.watchtower("health", "--json")
    ids = [one["id"] for one in json.loads(done.stdout)["checklists"]]
    assert "dev/Before Merge" in ids and ("odd/Ship" in ids or "agents/odd.md" in done.stderr)


@pytest.mark.parametrize("name", [AGENT, EVENTS, "docs/reviews", "named.md"])
def test_no_command_reads_through_a_link_that_leads_outside(project, tmp_path, name):
    private = tmp_path / "outside/private.md"
    private.parent.mkdir()
    private.write_text("- [ ] W-1: Private race\n- [ ] W-2: Private race too\n")
    project.write(EVENTS, lines([event(0, 0, file="named.md")]))
    (link := project.root / name).parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(private.parent if name == "docs/reviews" else private)
    done = project.watchtower("health", "--dry-run", "--json")
    assert "symbolic link" in done.stderr
    assert "Private" not in done.stdout + project.watchtower("status", "--checks").stdout


@pytest.mark.parametrize("relative", [False, True])
def test_the_log_cannot_name_a_file_outside(project, tmp_path, relative):
    (tmp_path / "dev.md").write_text(checklist(["Private"]))
    file = "../dev.md" if relative else str(tmp_path / "dev.md")
    project.write(EVENTS, lines([event(0, 0, item_text=None, file=file)]))
    assert "Private" not in project.watchtower("health", "--json").stdout


def test_links_in_an_item_are_not_links_in_the_report(agents):
    agents.write(AGENT, checklist(["See https://example.com/x and www.example.com, @team"]))
    agents.watchtower("health")
    assert "See `https://example.com/x` and `www.example.com`" in report(agents)
