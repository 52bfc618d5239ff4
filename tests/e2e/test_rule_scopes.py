"""Our reading of `.claude/rules` against what the real Claude Code gives its model."""

import re

import pytest

from tests.e2e.play_claude import play
from watchtower.checklist.load import load

pytestmark = pytest.mark.e2e

GLOBS = """
    *.ts /*.ts **/*.ts **.ts src src/ /src src/* src/** src/**/* src/**/*.ts src/**.ts ./src/**
    ./src/*.ts SRC/** **/*.TS deep deep/** src/deep **/deep/** *.{ts,tsx} {src,app}/**
    **/*.[jt]s app/[id]/** app/(shop)/** **/*.@(ts|md) a.?s README.md ** **/* * */** .github/**
    **/*.yml !src/** {*.md,src/*.ts}
""".split()  # noqa: SIM905
FRONT_MATTER = [
    *(f"paths:\n  - '{glob}'" for glob in GLOBS),
    "paths: **/*.ts",
    "paths: *.md, src/**/*.{ts,tsx}",
    "paths: 'README.md,app/**'",
    'paths: "README.md", "app/**"',
    'paths: ["README.md", "app/**"]',
    "paths: [README.md, app/**]",
    "paths: [**/*.md, app/**]",
    "paths: [\n  'README.md',\n  'app/**',\n]",
    "paths:\n- README.md # why\n- app/**",
    "paths:\n  - **/*.ts",
    "paths:\n  - *.md",
    "paths:\n  - 'README.md, app/**'",
    "paths:\n  - '**/*.ts'\n  - '!src/deep/**'",
    "paths:\n  - 'src/**'\n  - '!**/*.ts'",
    "paths:\n  - '**'\n  - 'src/**'",
    "paths:\n\t- 'app/**'",
    "paths: app/** # why",
    "paths: |\n  README.md\n  app/**",
    "paths: app/** README.md",
    r"paths: 'app/\[id\]/**'",
    "description: Rules: the API\npaths:\n  - 'app/**'",
    "description: Rules: the API\npaths: ['app/**']",
    "globs: app/**",
    "paths:\n  - '**/*.ts'\n  - '!**/b.ts'",
    "paths:\n  - '**/*.ts'\n  - '!src/deep/**/*'",
    "description: `a` rule\npaths:\n  - app/**",
    "description: `a` rule\npaths: [app/**]",
    "description: a\ndescription: b\npaths: app/**",
    "paths: {src,app}/**",
    "paths: []",
    "paths:",
]
FILES = [
    "a.ts",
    "README.md",
    "src/a.ts",
    "src/deep/b.ts",
    "pkg/src/c.tsx",
    "app/[id]/page.tsx",
    "app/(shop)/README.md",
    ".github/ci.yml",
]


@pytest.mark.parametrize("file", FILES)
def test_a_rule_fires_for_a_file_if_reading_the_file_loads_it(empty_repo, file):
    rules = {f".claude/rules/{n}.md": f"---\n{one}\n---\n" for n, one in enumerate(FRONT_MATTER)}
    rules |= {
        ".claude/rules/nested/plain.md": "",
        ".claude/rules/windows.md": "---\r\npaths:\r\n  - app/**\r\n---\r\n",
        ".claude/rules/marked.md": "\ufeff---\npaths: app/**\n---\n",
        ".claude/rules/late.md": "\n---\npaths: app/**\n---\n",
        "pkg/.claude/rules/plain.md": "",
        "pkg/.claude/rules/scoped.md": "---\npaths: src/*.tsx\n---\n",
        "CLAUDE.md": "",
        "src/CLAUDE.md": "",
    }
    for name, opening in rules.items():
        empty_repo.write(name, f"{opening}\n- Follow RULE:{name}:END.\n")
    empty_repo.write("qa-dimensions.yaml", 'include: ["**/.claude/rules/", "**/CLAUDE.md"]')
    read = {"tool": "Read", "input": {"file_path": str(empty_repo.write(file, "text\n"))}}

    play(empty_repo, [{"blocks": [read]}])

    loaded = re.findall(r"RULE:(\S+?):END", (empty_repo.home / "requests.jsonl").read_text())
    fired = load(empty_repo.root).fired_names([file])
    assert "CLAUDE.md" in loaded
    assert {(name, rules[name], name in loaded) for name in set(loaded) ^ set(fired)} == set()
