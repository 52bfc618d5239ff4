import pytest

from tests.health.samples import AGENT, checklist, event
from watchtower.checklist.markdown import parse
from watchtower.health.concepts import classify, concepts
from watchtower.health.findings import find_findings
from watchtower.health.issues import from_findings

LEAK, RACE = "Socket leak in the poller", "Race on the counter"
LAYOUTS = {
    "ids in a list": f"- **[W-1]** {LEAK}\n  - Fix: close it\n- **[W-2]** {RACE}",
    "ids in bold": f"**[H-1] {LEAK}**\n- File: a.py\n\n**Fix:**\n- Close\n\n**[H-2] {RACE}**",
    "ids in headings": f"## Network\n### 🔴 P1-1: {LEAK}\n1. Step\n### F02 — {RACE}",
    "severity tags": f"### [P0] CRITICAL: {LEAK}\nText\n### Minor: {RACE}",
    "numbered headings": f"## Issues found\n### 1. {LEAK}\n- a\n### 2. {RACE}\n## Verdict\n- No",
    "plain headings": f"## Findings\n### {LEAK}\nText.\n### {RACE}\nText.",
    "bullets by severity": f"## Must fix\n- {LEAK}\n## High\nNone.\n## Nits\n1. {RACE}",
    "bullets by file": f"## Findings\n### a.py\n- {LEAK}\n### b.py\n- {RACE}\n- No dead code",
    "a table": f"| # | Severity | Finding |\n|-|-|-|\n| 1 | High | {LEAK} |\n| 2 | Low | {RACE} |",
    "praise": f"## Strengths\n### S-1: Fast\n## Problems\n- {LEAK}\n- {RACE}\n- Unused names: none",
    "advice": f"## Findings\n- W-1: {LEAK}\n- W-2: {RACE}\n## Must fix\n- Start with W-2",
    "paragraphs": f"## Major\nNone.\n## Minor\n{LEAK}\n\n{RACE}\n\nThat is all.",
    "bullets by topic": f"## Network\n- {LEAK}\n- No injection risk\n## State\n- {RACE}",
    "prose": f"There is no dead code. Test coverage is good.\n\n{LEAK}\n\n{RACE}",
}


def findings(source, file="docs/reviews/a.md"):
    return find_findings(parse(source), file)


@pytest.mark.parametrize("source", LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_gives_the_same_findings(source):
    assert [one.title for one in findings(source)] == [LEAK, RACE]


@pytest.mark.parametrize(
    ("text", "is_finding"),
    [
        ("No tests for the parser", True),
        ("No input validation on the upload", True),
        ("No timeout on the request", True),
        ("None check is missing", True),
        ("No hardcoded secrets", False),
        ("No SQL injection found", False),
        ("No error handling issues", False),
        ("None.", False),
        ("Unused imports: 0", False),
        ("PASS: locks are released", False),
        ("Tenant isolation ✅", False),
    ],
)
def test_naming_a_problem_to_deny_it_is_no_finding(text, is_finding):
    assert bool(findings(f"## Findings\n- {text}")) is is_finding


def test_a_failed_criterion_is_a_finding():
    table = (
        "| Gate | Status | Actual |\n|-|-|-|\n| Test coverage | FAIL | 15% |\n| Lint | PASS | 0 |"
    )
    assert [one.title for one in findings(table)] == ["Test coverage: FAIL, 15%"]


def test_the_debt_register_needs_no_heading_that_says_findings():
    source = f"# Debt\n<!-- ### [TD-0] Format -->\n## 1. {LEAK}\n- a\n## Resolved\n- {RACE}"
    assert [one.title for one in findings(source, "TECH_DEBT.md")] == [LEAK, RACE]


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ("W-1: Unused import in a.py", "W-1: Unused import in b.py", 2),
        ("W-1: Unused import in a.py", "W-4: Unused import in src/a.py", 1),
        ("W-1: Unused import `os`", "W-1: Unused import `re`", 2),
        ("W-1: Unused import\n  - File: a.py", "W-1: Unused import\n  - File: b.py", 2),
        ("W-1: Swallowed error in checkout", "W-1: Swallowed error in the importer", 2),
        ("W-1: Swallowed error in checkout", "W-1: Race in checkout", 2),
        ("W-1: Swallowed error in checkout", "L-3: Checkout swallows errors (carried over)", 1),
        ("W-1: Swallowed error in checkout", "W-1 is still open", 1),
        ("M-1: `find_root()` is duplicated", "H-7: Nine copy-pasted `find_root` helpers", 1),
    ],
)
def test_a_finding_carried_forward_counts_once(first, second, count):
    both = findings(f"- {first}") + findings(f"- {second}", "docs/reviews/b.md")
    assert len(both) == 2
    assert len(from_findings(both)) == count


@pytest.mark.parametrize(
    ("title", "concept"),
    [
        ("`Tuple` is imported but never used", "dead code"),
        ("API key is hard-coded in settings", "leaked secrets"),
        ("Hard-coded currency", "hard-coded values"),
        ("`render()` is ~440 lines", "oversized functions and files"),
        ("Empty debug.log in the repository root", "stray files"),
        ("Query built by string concatenation", "injection"),
        ("Prefer dependency injection", None),
    ],
)
def test_findings_are_matched_by_concept(title, concept):
    assert getattr(classify(title), "name", None) == concept


@pytest.mark.parametrize("concept", concepts(), ids=lambda concept: concept.name)
def test_a_suggestion_is_under_ten_words_and_closes_its_gap(concept):
    assert len(concept.suggest.split()) < 10
    assert concept.checked.search(concept.suggest)


def counts(gaps):
    return {gap["issue_type"]: gap["count"] for gap in gaps}


def test_gaps_draw_on_events_reviews_and_debt_and_keep_covered_ones_apart(health, agents):
    agents.write("docs/reviews/a.md", f"- W-1: Unused import in a.py\n- W-2: {RACE}\n- W-3: {LEAK}")
    agents.write("docs/reviews/old/b.md", "## Findings\n- Unreachable branch in b.py")
    agents.write("docs/reviews/README.md", "## Findings\n- Memory leak, for example")
    agents.write("TECH_DEBT.md", "### [TD-1] Deadlock when two workers start")
    result = health([event(0, index, issue_type="race-condition") for index in range(5)])
    assert counts(result["gaps"]) == {"race-condition": 3}
    assert result["gaps"][0]["citations"] == [
        "docs/checklist-health/events.jsonl run run-0",
        "TECH_DEBT.md:1 TD-1",
        "docs/reviews/a.md:2 W-2",
    ]
    assert counts(result["recurring"]) == {"dead code": 2}
    assert result["recurring"][0]["covered_by"] == ["dev/Before Merge/1"]
    assert [one["checklist"] for one in result["suggestions"]] == ["dev/Before Merge"]


def test_a_review_that_cites_the_register_adds_no_finding(health, agents):
    agents.write("TECH_DEBT.md", "### TD-1: Test coverage gap in the importer")
    agents.write("docs/reviews/a.md", "- TD-1: Importer, still waiting")
    [gap] = health()["gaps"]
    assert (gap["count"], len(gap["citations"])) == (1, 2)


def test_an_issue_that_an_item_caught_is_no_gap(health):
    assert health([event(run, 0, True, issue_type="race") for run in range(3)])["gaps"] == []


def test_a_projects_own_kind_of_issue_is_found_by_its_wording(health, agents):
    agents.write("docs/reviews/a.md", "- W-1: Feature flag left on for checkout")
    agents.write("docs/reviews/b.md", "- W-1: Nobody owns the search feature flags")
    assert (counts(health()["gaps"]), health()["suggestions"]) == ({"feature flag": 2}, [])
    agents.write("docs/reviews/c.md", "- W-1: Feature flag defaults to on")
    assert health()["suggestions"][0]["text"] == "Checked for feature flag problems"


def test_a_part_of_the_product_is_not_a_kind_of_issue(health, agents):
    agents.write("docs/reviews/a.md", "- W-1: Balance sheet is ugly\n- W-2: Balance sheet race")
    agents.write("docs/reviews/b.md", "- W-1: Balance sheet omits loans")
    assert health()["gaps"] == []


def test_a_suggestion_goes_where_such_things_are_verified(health, agents):
    lists = {
        "SIGN IN (DO-CONFIRM)": ["Read about dead code", "Read about lint"],
        "Design (DO-CONFIRM)": ["Errors are handled"],
        "Clean-up (DO-CONFIRM)": ["No dead code"],
    }
    agents.write(AGENT, "".join(checklist(items, name) for name, items in lists.items()))
    agents.write("docs/reviews/a.md", "- W-1: Bytecode in git\n- W-2: Stray log file")
    assert [one["checklist"] for one in health()["suggestions"]] == ["dev/Clean-up"]


def test_a_long_issue_type_still_gives_a_short_suggestion(health):
    [suggestion] = health([event(0, 0, issue_type="very " * 30 + "odd")])["suggestions"]
    assert len(suggestion["text"].split()) < 10
