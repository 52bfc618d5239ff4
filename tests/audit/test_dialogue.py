"""`prune` on a terminal."""

import shlex
import signal
import sys

import pytest

from tests.audit.evidence import HOSTILE, catch, runs, showings, verdict
from tests.audit.terminal import Terminal
from tests.sandbox import Sandbox
from watchtower import clock
from watchtower.store import events

MENU, ORPHAN_MENU, APPLY, NOTE = "[k]eep", "[f]old", "Apply this edit?", "Note"
STYLE = """\
  style:  # everyone's pet
    paths: ['src/']
    severity: info
    checks:
      - Names are clear.
      - Lines are short.  # since 2019
      - Imports are sorted.
"""
STYLE_CHECKS = "Names are clear", "Lines are short", "Imports are sorted"
CHECKLIST = f"""\
# Owned by the platform team.
dimensions:
  storage:
    paths: ['db/']
    severity: high
    checks: [Back up first.]

{STYLE}"""


@pytest.fixture
def shop(empty_repo):
    """`style` is the one candidate."""
    empty_repo.write("qa-dimensions.yaml", CHECKLIST)
    empty_repo.commit("src/a.py", "db/schema.sql")
    seen = showings(12, "style", [f"[review] {text}." for text in STYLE_CHECKS])
    empty_repo.store.record([*runs(12, "storage", "style"), *seen, catch("storage")])
    return empty_repo


def text(sandbox):
    return (sandbox.root / "qa-dimensions.yaml").read_text()


def verdicts(sandbox):
    return [(r["target"], r["verdict"], r["note"]) for r in sandbox.totals()["pruning_reviews"]]


def test_keep_is_recorded_and_not_asked_again(shop):
    with Terminal(shop, "prune") as terminal:
        terminal.answer(MENU, "what?")
        terminal.answer(MENU, "Keep")
        terminal.answer(NOTE, "cheap")
        assert terminal.finish() == 0
    assert "Shown in 12 watched sessions" in terminal.screen
    assert "one in four" in terminal.screen
    assert (text(shop), verdicts(shop)) == (CHECKLIST, [("style", "keep", "cheap")])
    with Terminal(shop, "prune") as terminal:
        assert terminal.finish() == 0
    assert "Skipped for a verdict in the last 90 days: style" in terminal.screen


@pytest.mark.parametrize(
    ("answers", "old", "new", "recorded"),
    [
        ({MENU: "r"}, "\n" + STYLE, "", "removed"),
        (
            {MENU: "t", "Checks to remove": "2-3"},
            "      - Lines are short.  # since 2019\n      - Imports are sorted.\n",
            "",
            "trimmed",
        ),
        ({MENU: "v", "Severity": "Moderate"}, "info", "moderate", "severity-changed"),
        ({MENU: "p", "Globs": '"*.py", lib/'}, "'src/'", "'*.py', 'lib/'", "paths-fixed"),
    ],
)
def test_an_edit_is_shown_and_applied_on_a_yes(shop, answers, old, new, recorded):
    with Terminal(shop, "prune") as terminal:
        for prompt, keys in answers.items():
            terminal.answer(prompt, keys)
        terminal.wait_for(APPLY)
        assert "--- qa-dimensions.yaml" in terminal.screen
        assert text(shop) == CHECKLIST
        terminal.answer(APPLY, "y")
        terminal.answer(NOTE, "")
        assert terminal.finish() == 0
    assert text(shop) == CHECKLIST.replace(old, new)
    assert verdicts(shop) == [("style", recorded, "")]


def test_pressing_enter_changes_nothing(shop):
    with Terminal(shop, "prune") as terminal:
        terminal.answer(MENU, "t")
        terminal.answer("Checks to remove", "1 2 3")
        terminal.answer(MENU, "r")
        terminal.answer(APPLY, "")
        terminal.answer(MENU, "")
        assert terminal.finish() == 0
    assert "a dimension needs one check" in terminal.screen
    assert "-      - Names are clear." in terminal.screen
    assert (text(shop), verdicts(shop)) == (CHECKLIST, [])


@pytest.mark.parametrize("key", ["\x03", "\x04"], ids=["ctrl-c", "ctrl-d"])
def test_an_interruption_changes_nothing(shop, key):
    with Terminal(shop, "prune") as terminal:
        terminal.answer(MENU, "r")
        terminal.answer(APPLY, "y")
        terminal.answer(NOTE, key, enter="")
        assert terminal.finish() == 1
    assert "Traceback" not in terminal.screen
    assert (text(shop), verdicts(shop)) == (CHECKLIST, [])


def test_a_file_saved_meanwhile_is_left_alone(shop):
    saved = CHECKLIST.replace("      - Names are clear.\n", "")
    with Terminal(shop, "prune") as terminal:
        terminal.answer(MENU, "r")
        terminal.wait_for(APPLY)
        shop.write("qa-dimensions.yaml", saved)
        terminal.answer(APPLY, "y")
        terminal.answer(NOTE, "")
        terminal.answer(MENU, "t")  # the numbers on the screen no longer mean the same checks
        terminal.answer(MENU, "q")
        assert terminal.finish() == 0
    assert terminal.screen.count("changed meanwhile") == 2
    assert (text(shop), verdicts(shop)) == (saved, [])


def test_an_edit_whose_verdict_cannot_be_recorded_is_not_made(shop):
    with Terminal(shop, "prune") as terminal:
        terminal.answer(MENU, "r")
        terminal.answer(APPLY, "y")
        shop.store.ledger.path.unlink()
        shop.store.ledger.path.mkdir()
        terminal.answer(NOTE, "")
        assert terminal.finish() == 1
    assert text(shop) == CHECKLIST


KILLED_AT_THE_EDIT = """\
import os, signal

def replace(source, target, replace=os.replace):
    is_edit = str(target).endswith("qa-dimensions.yaml")
    if not is_edit or {renamed}:
        replace(source, target)
    if is_edit:
        os.kill(os.getpid(), signal.SIGKILL)

os.replace = replace
"""


@pytest.mark.parametrize("renamed", [False, True])
def test_a_kill_at_the_edit_loses_no_verdict(shop, tmp_path, renamed):
    (tmp_path / "sitecustomize.py").write_text(KILLED_AT_THE_EDIT.format(renamed=renamed))
    with Terminal(
        Sandbox(shop.root, shop.env | {"PYTHONPATH": str(tmp_path)}), "prune"
    ) as terminal:
        terminal.answer(MENU, "r")
        terminal.answer(APPLY, "y")
        terminal.answer(NOTE, "Noise")
        assert terminal.finish() == -signal.SIGKILL
    assert shop.json("prune")["still_present"] == ([] if renamed else ["style"])
    assert verdicts(shop) == [("style", "removed", "Noise")]
    assert (STYLE in text(shop)) is not renamed


def test_an_orphan_is_folded_before_its_new_name_is_judged(shop):
    shop.write("qa-dimensions.yaml", CHECKLIST.replace("storage:", "storage-layer:"))
    shop.store.record([*runs(1, "gone"), verdict("gone", 2, "removed")])
    with Terminal(shop, "prune") as terminal:
        terminal.answer(ORPHAN_MENU, "f")
        terminal.answer("Into [storage-layer]", "")
        terminal.answer(MENU, "q")
        assert terminal.finish() == 0
    assert "1 pruning candidate after" in terminal.screen
    assert shop.totals()["dimensions"]["storage-layer"]["fires"] == 12


def test_an_orphan_that_only_a_teammate_has_is_asked_about_too(shop):
    shop.git("clone", "-q", "--bare", ".", "../origin")
    shop.git("clone", "-q", "../origin", "../theirs")
    teammate = Sandbox(shop.root.with_name("theirs"), shop.env)
    teammate.store.record(runs(3, "old-storage"))
    teammate.watchtower("sync")
    shop.watchtower("sync", "../origin")
    with Terminal(shop, "prune", "--team") as terminal:
        terminal.wait_for("[s]kip")
        assert "old-storage (3 fires" in terminal.screen
        terminal.answer(ORPHAN_MENU, "f")
        terminal.answer("Into [storage]", "")
        terminal.answer(MENU, "q")
        assert terminal.finish() == 0
    assert shop.json("status", "--team")["dimensions"]["storage"]["fires"] == 15


def test_other_peoples_text_cannot_steer_the_terminal(shop):
    shop.write("qa-dimensions.yaml", CHECKLIST.replace("since 2019", "[red]\u202e"))
    shop.store.record(runs(1, HOSTILE))
    with Terminal(shop, "prune") as terminal:
        terminal.answer(ORPHAN_MENU, "d")
        terminal.answer(MENU, "r")
        terminal.answer(APPLY, "n")
        terminal.answer(MENU, "q")
        assert terminal.finish() == 0
    assert not {"\x1b", "\x07", "\u202e"} & set(terminal.screen)
    assert terminal.screen.count("[red]") == 4  # the orphan, its two remedies, and the diff


@pytest.mark.parametrize("flag", ["--list", "--json"])
def test_listing_asks_nothing(shop, flag):
    with Terminal(shop, "prune", flag) as terminal:
        assert terminal.finish() == 0
    assert "no-catches" in terminal.screen


def test_single_checks_are_removed_one_after_another(shop):
    shop.store.record([catch("style", check="[review] Imports are sorted.")])
    with Terminal(shop, "prune", "--share") as terminal:
        for _ in range(2):
            terminal.answer(MENU, "r")
            terminal.answer(APPLY, "y")
            terminal.answer(NOTE, "The formatter does it")
        assert terminal.finish() == 0
    assert text(shop).endswith("    checks:\n      - Imports are sorted.\n")
    assert [one[:2] for one in verdicts(shop)] == [
        ("[review] Names are clear.", "removed"),
        ("[review] Lines are short.", "removed"),
    ]
    assert shop.json("prune")["candidates"] == shop.json("prune")["still_present"] == []


def test_a_check_sharpened_in_the_editor_keeps_its_record(shop):
    named = {"dimension": "storage", "check": "[review] Back up first."}
    shop.store.record([events.miss(clock.timestamp(), "a" * 40, **named)])
    editor = "import sys, pathlib as p; f = p.Path(sys.argv[1]); f.write_text(f.read_text()"
    editor += ".replace('Back up first', 'Restore the dump once'))"
    shop.env["EDITOR"] = shlex.join([sys.executable, "-c", editor])
    with Terminal(shop, "prune") as terminal:
        terminal.answer(MENU, "s")
        terminal.answer("[k]eep, [e]dit", "e")
        terminal.answer(APPLY, "y")
        assert terminal.finish() == 0
    [check] = shop.json("status")["dimensions"]["storage"]["checks"][:1]
    assert (check["text"], check["misses"]) == ("[review] Restore the dump once.", 1)
    assert shop.json("prune")["sharpen"] == []


RULE = """\
---
paths: ["src/**/*.py", "lib/api/**"]
---
# Rules

- Keep functions short.
- Run `scripts/lint.sh` before you commit:
  - on every file
- Never read `os.environ` in a handler.
"""


@pytest.mark.parametrize("saved_as", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_a_rule_file_is_repaired_where_it_stands(empty_repo, saved_as):
    name = ".claude/rules/python.md"
    rule = empty_repo.write(name, saved_as(RULE))
    empty_repo.write("qa-dimensions.yaml", f"include: [{name}]\n")
    empty_repo.commit("scripts/lint.sh", "scripts/test.sh", "pkg/lib/api/a.py")
    empty_repo.git("rm", "-q", "scripts/lint.sh")
    empty_repo.git("add", ".")
    for _ in range(6):
        empty_repo.commit("src/a.py")
    problems = empty_repo.json("health", "--dry-run")["problems"]
    assert [(one["line"], one["kind"]) for one in problems] == [
        (2, "dead-glob"),
        (7, "dead-reference"),
    ]
    assert empty_repo.json("prune")["problems"] == problems
    assert "scripts/lint.sh" in empty_repo.watchtower("report", "-o", "-").stdout
    with Terminal(empty_repo, "prune") as terminal:
        for keys in "frn":
            terminal.answer(MENU, keys)
            terminal.answer(APPLY, "y")
        assert terminal.finish() == 0
    repaired = RULE[: RULE.index("- Run")].replace("lib/api", "**/lib/api")
    assert rule.read_bytes().decode() == saved_as(repaired)
    fired = empty_repo.json("check", "src/a.py")["dimensions"]
    assert {one["name"] for one in fired} == {name, "os-environ"}
    assert "os.environ" in text(empty_repo).partition("contains:")[2].splitlines()[0]


def test_what_a_killed_edit_left_behind_is_cleared_away(shop):
    ours, theirs = (shop.write(f"qa-dimensions.yaml.{part}.tmp") for part in ("0a" * 6, "mine"))
    shop.watchtower("prune", "--list")
    assert (ours.exists(), theirs.exists()) == (False, True)


def test_a_scope_under_another_tools_key_is_fixed(empty_repo):
    rule = empty_repo.write(".claude/rules/a.md", "---\nglobs: src/**\n---\n- Be brief.\n")
    empty_repo.write("qa-dimensions.yaml", "include: [.claude/rules/]\n")
    empty_repo.commit("src/a.py")
    with Terminal(empty_repo, "prune") as terminal:
        terminal.answer(MENU, "f")
        terminal.answer(APPLY, "y")
        assert terminal.finish() == 0
    assert rule.read_text() == "---\npaths: src/**\n---\n- Be brief.\n"
