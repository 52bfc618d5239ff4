import json

import pytest

from watchtower.checklist.dead_globs import checklist_warnings
from watchtower.checklist.globs import matches_by_glob, path_as_glob
from watchtower.checklist.load import load, parse
from watchtower.checklist.problems import find_problems
from watchtower.checklist.triggers import identifiers, narrower_triggers


def commit(repo, files):
    for name, content in files.items():
        (repo.root / name).unlink() if content is None else repo.write(name, content)
    repo.git("add", "-A")
    repo.commit()


def with_glob(glob):
    return parse(
        f"dimensions:\n d:\n  paths: {json.dumps(glob)}\n  severity: high\n  checks: A".encode()
    )


def problems(repo):
    repo.write("qa-dimensions.yaml", 'include: ["**/*.md", "**/*.mdc"]')
    return find_problems(repo.repo, load(repo.root))


def test_a_dead_glob_comes_with_its_likely_spelling(empty_repo):
    names = ("src/ui/a.ts", "src/Models/b.py", "web/Dockerfile", "ci.yaml", "pkg/db/c.sql")
    commit(empty_repo, dict.fromkeys(names, ""))
    for written, meant in {
        "**/*.ts,**/*.py": "`**/*.ts` and `**/*.py`",
        "*.ts *.py": "`*.ts` and `*.py`",
        "**/*.[jt]s": "`**/*.{j,t}s`",
        "**/*.@(ts|js)": "`**/*.{ts,js}`",
        "src/**/!(*.md)": "`src/**/*`",
        "*.{ts}": "`*.ts`",
        "src": "`src/**`",
        "src/*.ts": "`src/**/*.ts`",
        "src\\ui\\*": "`src/ui/*`",
        "Dockerfile": "`**/Dockerfile`",
        "db/": "`**/db/`",
        "src/models/**": "`src/Models/**`",
        "src/Model/**": "`src/Models/**`",
        "*.yml": "`*.yaml`",
        "ci.yaml/": "`ci.yaml`",
    }.items():
        (warning,) = checklist_warnings(empty_repo.repo, with_glob(written))
        assert (
            warning == f"qa-dimensions.yaml:3: `{written}` matches no tracked file; write {meant}"
        )
    (warning,) = checklist_warnings(empty_repo.repo, with_glob("lib/**"))
    assert warning.endswith("correct or remove it")
    assert checklist_warnings(empty_repo.repo, with_glob("src/")) == []


def test_validate_names_a_submodule_and_an_include_that_finds_nothing(project):
    project.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},vendor/lib")
    project.write(".cursor/rules/a.mdc", "- A.")
    source = (
        "include: .cursor/rules\ndimensions: {d: {paths: vendor/lib/**, severity: high, checks: A}}"
    )
    project.write("qa-dimensions.yaml", source)
    include, submodule = project.watchtower("validate").stderr.splitlines()
    assert include.endswith("includes no file; write `.cursor/rules/**`")
    assert "submodule" in submodule and submodule.endswith("write `vendor/lib`")


@pytest.mark.parametrize("glob", ["caf\u00e9/*", "cafe\u0301/*"])
def test_accents_match_however_they_are_stored(glob):
    paths = ["caf\u00e9/a", "cafe\u0301/b"]
    assert list(with_glob(glob).fired(paths)[0].matches) == paths


@pytest.mark.parametrize("path", ["a/[id]/{x,y}.ts", "*.md", "!a ", "a\\b\n"])
def test_a_path_as_a_glob_matches_that_path(path):
    glob = path_as_glob(path)
    assert matches_by_glob([glob], [path, f"deep/{path}", "a/[id]/x.ts"]) == {glob: {path}}


GONE = """\
- Register it in `src/routes.py`.
- Read [the guide](docs/guide.md).
- Keep `src/missing.py` in step.
- Run `npm run test:unit` first.
- Run `make schema` afterwards.
- Call `load_settings()` once.
- Put helpers in `tools/`.
"""
NOT_GONE = """\
- Start in `app.py`, `src/app` or `src/`, and read [this](https://example.com/a.md).
- Call `read_settings()`, then `useState`; run `npm run test` and `make lint`.
- Add a file such as `src/orders.py`, or `src/<name>/index.py`, or `src/foo.py`.
- Output is in `src/cache/index.json`, and the route is `/tools`.
- `src/routes.py` was removed. Never call `load_settings()`.
- Send `application/json` through `node/fs.js`.
```python
import src.routes  # src/routes.py
```
"""


def test_what_rules_name_and_the_project_no_longer_has(empty_repo):
    commit(
        empty_repo,
        {
            "AGENTS.md": GONE + NOT_GONE,
            ".gitignore": "cache/\n",
            "Makefile": "test lint:\n",
            "package.json": '{"scripts": {"test": "x"}}',
            "src/app.py": "def load_settings(): ...",
            "src/routes.py": "",
            "tools/a.sh": "",
        },
    )
    commit(
        empty_repo,
        {"src/app.py": "def read_settings(): ...", "src/routes.py": None, "tools/a.sh": None},
    )
    (empty_repo.root / "tools").rmdir()
    found = problems(empty_repo)
    assert [(one.kind, one.line, one.check) for one in found] == [
        ("dead-reference", number, number) for number in range(1, 8)
    ]
    assert found[5].detail == "`load_settings` is no longer in the code; `src/app.py` had it"


def test_a_duplicate_needs_a_change_that_brings_up_both(empty_repo):
    same = "- Close every connection that you open.\n"
    twice = "- Wrap each error with its cause.\n"
    files = {"AGENTS.md": same, "api/AGENTS.md": twice + same.upper(), "web/AGENTS.md": twice}
    commit(empty_repo, files)
    (found,) = problems(empty_repo)
    assert (found.kind, found.file, found.line, found.check) == ("duplicate", "api/AGENTS.md", 2, 2)
    assert "AGENTS.md/1" in found.detail


def test_a_copied_file_is_one_problem_and_only_if_a_client_loads_both(empty_repo):
    rules = "".join(f"- Keep to rule number {n} always.\n" for n in range(4))
    commit(
        empty_repo, {"CLAUDE.md": rules, ".cursor/rules/a.mdc": rules, ".claude/rules/a.md": rules}
    )
    (found,) = problems(empty_repo)
    assert (found.file, found.check) == ("CLAUDE.md", 0)
    assert found.detail == "4 of its 4 checks are also in .claude/rules/a.md"


def test_another_tools_key_comes_with_the_right_one(empty_repo):
    commit(empty_repo, {".claude/rules/a.md": "---\nglobs: src/**\n---\n- A."})
    (found,) = problems(empty_repo)
    assert (found.kind, found.line) == ("ignored-scope", 2)
    assert (found.glob, found.replacement) == ("globs", ("paths",))


def test_a_dead_glob_in_a_rule_file_is_mended_in_its_own_dialect(empty_repo):
    commit(
        empty_repo,
        {
            ".claude/rules/a.md": "---\npaths:\n  - app/[id]/**\n---\n- A.",
            ".claude/rules/b.md": "---\npaths: ./app/**\n---\n- B.",
            ".cursor/rules/c.mdc": "---\nglobs: *.ts\n---\nProse only.",
            "app/[id]/page.ts": "",
        },
    )
    assert [(one.kind, one.line, one.replacement) for one in problems(empty_repo)] == [
        ("dead-glob", 3, (r"app/\[id\]/**",)),
        ("dead-glob", 2, ("app/**",)),
        ("dead-glob", 2, ("**/*.ts",)),
    ]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Never read `process.env` directly.", ("process.env",)),
        ("Use `top-banner` instead of `top-0`.", ("top-0",)),
        ("`redis.call` must name its keys.", ("redis.call",)),
        ("Avoid `eval()` or `os.system`.", ("eval(", "os.system")),
        ("Highlight usage of `redis.call`; prefer `redis.set`.", ("redis.call",)),
        ("`source_uuid` - the provider's id", ()),
        ("Always log through `log_json`.", ()),
        ("`MANAGED_TABLES` is empty", ()),
        ("The database has no `ON DELETE`", ()),
        ("Run `npx tsx a.ts`, never `ts-node`.", ()),
        ("Verify that it passes `golangci-lint`.", ()),
        ("Never edit `schema.sql`.", ()),
        ("Avoid `any`; prefer `z.infer`.", ()),
    ],
)
def test_only_a_check_about_using_an_identifier_can_wait_for_it(text, found):
    assert identifiers(text) == found


def test_a_narrower_trigger_is_offered_with_its_counts(empty_repo):
    rules = "- Never read `process.env`.\n- Never call `db.query` in a loop.\n"
    commit(empty_repo, {"src/AGENTS.md": rules, "qa-dimensions.yaml": "include: src/AGENTS.md"})
    for number in range(7):
        commit(empty_repo, {"src/a.js": f"db.query({number})", "b.js": f"process.env.{number}"})
    commit(empty_repo, {"src/c.js": "process.env.HOME"})
    (trigger,) = narrower_triggers(empty_repo.repo, load(empty_repo.root))
    assert (trigger.address, trigger.fires, trigger.touches) == ("src/AGENTS.md/1", 9, 2)
    offered = trigger.narrowed
    assert (offered.paths, offered.contains) == (("src/**",), ("process.env",))


def test_a_narrower_trigger_fires_on_the_rules_own_example(empty_repo):
    rules = "- Never use `redis.call`.\n\n```js\nredis?.call('GET')\n```\n"
    commit(empty_repo, {"AGENTS.md": rules, "qa-dimensions.yaml": "include: AGENTS.md"})
    for number in range(7):
        commit(empty_repo, {"a.js": f"step({number})"})
    (trigger,) = narrower_triggers(empty_repo.repo, load(empty_repo.root))
    assert trigger.contains == ("redis.call", "redis?.call")
