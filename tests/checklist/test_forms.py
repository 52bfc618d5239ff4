"""Each form of rule file: its scope, in the spellings that people use, and its checks."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from watchtower.checklist.include import assemble
from watchtower.checklist.model import Checklist

PATHS = ["a.ts", "b.md", "src/a.ts", "src/deep/b.tsx", "pkg/src/c.ts", "app/[id]/page.tsx"]
CLAUDE, CURSOR = ".claude/rules/r.md", ".cursor/rules/r.mdc"
COPILOT = ".github/instructions/r.instructions.md"
EVERYTHING = " ".join(PATHS)


def read(files):
    def opener(name):
        content = files[name]
        return lambda: (content.encode() if isinstance(content, str) else content, name)

    return assemble(Checklist({}, {"**": 1}), {name: opener(name) for name in files})


def scope(checklist):
    return " ".join(path for path in PATHS if checklist.fired_names([path]))


def rule(front_matter):
    return f"---\n{front_matter}\n---\n# Title\n\n- Keep it short.\n"


def texts(name, content):
    return [check.text for check in read({name: content}).dimensions[name].checks]


@pytest.mark.parametrize(
    ("name", "front_matter", "fired_by"),
    [
        (CLAUDE, "paths: '*.ts'", "a.ts src/a.ts pkg/src/c.ts"),
        (CLAUDE, "paths: /*.ts, *.md", "a.ts b.md"),
        (CLAUDE, "paths:\n  - SRC/**", "src/a.ts src/deep/b.tsx pkg/src/c.ts"),
        (CLAUDE, "paths:\n  - src/*", "src/a.ts src/deep/b.tsx"),
        (CLAUDE, "paths: ['**/*.ts', '!**/c.ts']", "a.ts src/a.ts"),
        (CLAUDE, "paths: app/[id]/**", ""),
        (CLAUDE, r"paths: app/\[id\]/**", "app/[id]/page.tsx"),
        (f"pkg/{CLAUDE}", "paths: src/*.ts", "pkg/src/c.ts"),
        (CURSOR, "globs: *.ts", "a.ts"),
        (CURSOR, "globs: *.md,src/**/*.{ts,tsx},", "b.md src/a.ts src/deep/b.tsx"),
        (CURSOR, 'globs: ["*.md", "pkg/**"] # why\nalwaysApply: false', "b.md pkg/src/c.ts"),
        (CURSOR, "globs:\n  - *.md\n  - 'pkg/'", "b.md pkg/src/c.ts"),
        (CURSOR, 'globs: "*.md", "pkg/**"', "b.md pkg/src/c.ts"),
        (CURSOR, "globs:\nalwaysApply: true", EVERYTHING),
        (CURSOR, "description: When: asked\nglobs: []", ""),
        (f"pkg/{CURSOR}", "globs: **/*.ts", "pkg/src/c.ts"),
        (f"pkg/{CURSOR}", "globs: pkg/src/*.ts", "pkg/src/c.ts"),
        (COPILOT, "applyTo: '*.tsx'", "src/deep/b.tsx app/[id]/page.tsx"),
        (COPILOT, "applyTo: '{*.md,src/*}'", "b.md src/a.ts"),
        (COPILOT, "applyTo: 'src/**.ts, **/*.[m]d'", "b.md src/a.ts"),
        (COPILOT, "applyTo: src/**/!(*.tsx)", "src/a.ts"),
        (COPILOT, "applyTo: src/", ""),
        (COPILOT, "description: All", EVERYTHING),
        ("pkg/AGENTS.md", "title: Ours", "pkg/src/c.ts"),
        ("src/.claude/CLAUDE.md", "title: Ours", "src/a.ts src/deep/b.tsx"),
        ("pkg/.cursor/BUGBOT.md", "title: Ours", "pkg/src/c.ts"),
        (".cursor/BUGBOT.md", "title: Ours", EVERYTHING),
        (".github/copilot-instructions.md", "title: Ours", EVERYTHING),
        ("docs/review.md", "title: Ours", EVERYTHING),
        ("docs/review.md", "paths: [src/]", "src/a.ts src/deep/b.tsx"),
    ],
)
def test_scope(name, front_matter, fired_by):
    checklist = read({name: rule(front_matter)})
    assert scope(checklist) == fired_by
    assert checklist.rule_files[name].ignored_scopes == ()


@pytest.mark.parametrize(
    ("name", "front_matter", "fired_by", "cause"),
    [
        (CLAUDE, "globs: src/**", EVERYTHING, "ignores `globs:`"),
        (CLAUDE, "paths:\n  - **/*.ts", EVERYTHING, "every session"),
        (CLAUDE, "paths: [pkg/**, '!**/*.ts']", "pkg/src/c.ts", "still loads"),
        (CURSOR, "globs: src/**\nalwaysApply: true", EVERYTHING, "alwaysApply"),
        (CURSOR, "paths: src/**", "", "ignores `paths:`"),
        (".cursor/rules/r.md", "globs: pkg/**", "pkg/src/c.ts", "only `.mdc`"),
        (".github/instructions/r.md", "applyTo: pkg/**", "pkg/src/c.ts", "rename"),
    ],
)
def test_a_scope_that_its_own_tool_ignores(name, front_matter, fired_by, cause):
    checklist = read({name: rule(front_matter)})
    assert scope(checklist) == fired_by
    (ignored,) = checklist.rule_files[name].ignored_scopes
    assert cause in ignored.detail


RULES = """\
---
paths:
  - src/**
---
Intro.

- **Never** log a `token`,
  even in part.
  - Nested detail.

- Errors:
  - Wrap them.
  - Name the file.

```md
- In a code block.
```
<!--
- In a comment.
-->
1. [run] make test
- [ ] Ticked by hand

> - In a quotation.
"""


@pytest.mark.parametrize("saved", [RULES, "\ufeff" + RULES.replace("\n", "\r\n")])
def test_checks_are_the_top_level_items_with_their_lines(saved):
    dimension = read({CLAUDE: saved}).dimensions[CLAUDE]
    assert [(one.quoted, one.line, one.last_line) for one in dimension.checks] == [
        ("[review] Never log a `token`, even in part.", 7, 9),
        ("[review] Errors: Wrap them; Name the file", 11, 13),
        ("[run] make test", 21, 21),
        ("[review] Ticked by hand", 22, 22),
    ]
    assert dimension.spelling(dimension.paths[0]) == ("src/**", 3)
    assert (dimension.file, dimension.always_on) == (CLAUDE, False)


def test_a_template_gives_its_checks_but_not_its_choices():
    template = (
        "## Type of change\n- [ ] Docs\n- [ ] Other\n\n"
        "## What is it?\n- [ ] Bug fix (non-breaking)\n- [ ] New feature\n- [ ] Tooling\n\n"
        "## Risk\n- [ ] Low\n- [ ] Medium risk\n- [ ] High (data)\n\n"
        "## Issues\n- Fixes #\n-\n\n## Checklist\n- [ ] I added tests\n"
    )
    for name in (".github/PULL_REQUEST_TEMPLATE.md", ".gitlab/merge_request_templates/Default.md"):
        assert texts(name, template) == ["I added tests"]


def test_coderabbit_has_a_dimension_for_each_path():
    settings = """\
reviews:
  path_instructions:
    - path: "src/**"
      instructions: |
        Look for:
        - Missing awaits.
        - Leaked handles.
    - path: "*.{md,ts}"
      instructions: >
        Follow the
        style guide.
"""
    checklist = read({".coderabbit.yaml": settings})
    assert {
        name: [(check.text, check.line, check.last_line) for check in one.checks]
        for name, one in checklist.dimensions.items()
    } == {
        ".coderabbit.yaml#src/**": [("Missing awaits.", 6, 6), ("Leaked handles.", 7, 7)],
        ".coderabbit.yaml#*.{md,ts}": [("Follow the style guide.", 9, 11)],
    }
    assert scope(checklist) == "a.ts b.md src/a.ts src/deep/b.tsx"
    assert checklist.find_check(".coderabbit.yaml#src/**/2")[1].text == "Leaked handles."


def test_an_imported_file_is_loaded_with_the_instructions():
    files = {"CLAUDE.md": "@AGENTS.md `@b.md`", "AGENTS.md": "- See @docs/a.md."}
    dimensions = read(files | {"docs/a.md": "- A.", "b.md": "- B."}).dimensions
    assert {name: "claude-code" in one.loaded_by for name, one in dimensions.items()} == {
        "AGENTS.md": True,
        "docs/a.md": True,
        "b.md": False,
    }
    assert dimensions["docs/a.md"].always_on and not dimensions["b.md"].always_on


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (".coderabbit.yaml", "reviews: [", "not valid YAML"),
        (CURSOR, rule("globs: " + "{a,b}" * 9), "256 alternatives"),
        (CURSOR, rule("unless_changed: " + "a" * 1001), "1,000 characters"),
        pytest.param(CLAUDE, "- A.\n" * 5_001, "5,000 lines", id="long"),
        pytest.param(CLAUDE, rule("paths: " + "a," * 10_001), "front matter", id="wide"),
        (CLAUDE, "- A rule.".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_broken_file_costs_one_warning(name, content, cause):
    checklist = read({name: content, "AGENTS.md": "- Fine."})
    assert list(checklist.dimensions) == ["AGENTS.md"]
    (warning,) = checklist.skipped.values()
    assert name in warning and cause in warning


def test_files_past_the_limit_cost_one_warning():
    checklist = read({f"{n:03}/AGENTS.md": "- Fine." for n in range(310)})
    (warning,) = checklist.skipped.values()
    assert len(checklist.dimensions) == 300 and "(10 in all)" in warning


@settings(max_examples=300)
@given(
    st.sampled_from([CLAUDE, f"pkg/{CURSOR}", COPILOT, "a.md"]),
    st.lists(st.sampled_from([*"*/{},[]()!|\\\"'#-^a.: \t", "**", "\n  - ", "\n"]), max_size=12),
)
def test_any_front_matter_is_read_or_set_aside(name, pieces):
    value = "".join(pieces)
    keys = ("paths", "globs", "applyTo", "contains", "unless_changed")
    checklist = read({name: rule("\n".join(f"{key}: {value}" for key in keys))})
    assert (name in checklist.rule_files) != (name in checklist.skipped)
    assert set(checklist.fired_names(PATHS)) <= {name}
