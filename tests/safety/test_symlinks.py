"""Whatever link a clone holds, no command changes anything outside it or copies anything in.

Each command runs once to learn the paths that it touches, and then once for each of them with a
link there. So a path that new code touches is covered without being listed here.
"""

import json
import os
import random
import shutil
from contextlib import suppress
from glob import glob
from pathlib import Path

import pytest

from tests.safety.watching import watch
from tests.sandbox import CHECKLIST, wait_until
from watchtower.checklist.location import LOCATIONS
from watchtower.cli.main import SECTIONS
from watchtower.install.git_hooks import install_git_hooks

MARKER = "OnlyOutsideTheClone"
FILES = {
    "qa-dimensions.yaml": f"include: [AGENTS.md]\n{CHECKLIST}",
    "AGENTS.md": "# Rules\n\n- Keep `app.py` small.\n",
    ".claude/agents/dev.md": "## Review checklist\n\n- [ ] Tests pass\n- [ ] Docs are current\n",
    ".claude/cabinet/checklist-stats.json": '{"runs": 12, "dimensions": {"old": {"fires": 2}}}',
    ".claude/settings.json": "{}",
    ".codex/config.toml": "",
    ".husky/pre-commit": "true\n",
    "lefthook.yml": "pre-commit: {}\n",
    "docs/reviews/one.md": "## Findings\n\n- Missing test for the parser\n",
    "TECH_DEBT.md": "- The parser has no tests\n",
    "package.json": '{"scripts": {"test": "true"}}\n',
    "app.py": "# We deliberately never retry, because a repeat would charge twice.\nTRIES = 1\n",
    "a.sql": "select 1;\n",
}
TRANSCRIPT = Path(__file__).parents[1] / "transcripts/recorded/sigkill"
COMMANDS = [
    "init --no-daemon",
    "uninstall --purge --yes --shared-hooks",
    "doctor",
    "check --record",
    "validate",
    "status",
    "catch data/1 --note Found",
    "catches",
    f"close {TRANSCRIPT}",
    "backfill --commits HEAD",
    "judge preview",
    "miss --dry-run",
    "misses",
    "suggest",
    "replay",
    "prune",
    "review data keep",
    "fold old --drop",
    "report -o report.html",
    "health",
    "record dev --hit 1",
    "census --all",
    "sync ../remote",
    "hook after-edit",
    "hook stop",
    "hook pre-commit",
    "hook post-commit",
]
OUTSIDE_ANY_REPOSITORY = {"demo", "completion", "daemon"}
# The git hooks run in a shell, which cannot be watched.
GIT_HOOKS_READ = [Path(name) for name in (*LOCATIONS, ".claude", ".claude/cabinet", "AGENTS.md")]


def test_every_command_is_listed():
    names = {name for section in SECTIONS.values() for name in section}
    assert names - OUTSIDE_ANY_REPOSITORY <= {command.split()[0] for command in COMMANDS}


def paths_to_try(repo, watched, chance):
    """All that were opened or found, with their folders, and a few that were missing."""

    def in_tree(paths):
        inside = (Path(path) for path in sorted(paths) if path.startswith(f"{repo.root}/"))
        names = [path.relative_to(repo.root) for path in inside if path.suffix != ".tmp"]
        return [name for name in names if name.parts[0] != ".git"]

    probed = in_tree(watched.looked_for)
    chance.shuffle(probed)
    found = [name for name in probed if name.as_posix() in FILES]
    missing = [name for name in probed if name.as_posix() not in FILES]
    names = {*in_tree(watched.opened), *found, *missing[:3]}
    folders = {folder for name in names for folder in name.parents[:-1]}
    return sorted(names | folders)


def plant_link(repo, name, outside, is_folder, chance):
    """Move what is at `name` outside, marked, and leave a link. Some links lead to nothing."""
    link, target = repo.root / name, outside / name
    for folder in (link.parent, target.parent):
        folder.mkdir(parents=True, exist_ok=True)
    if link.exists():
        link.rename(target)
    elif is_folder:
        target.mkdir()
    elif chance.random() < 0.7:
        target.write_text("{}" if ".json" in name.name else "")
    for path in filter(Path.is_file, [target, *target.rglob("*")]):
        text = path.read_text()
        is_json = text.startswith("{")
        path.write_text(
            json.dumps(json.loads(text) | {MARKER: 1}) if is_json else f"{text}# {MARKER}\n"
        )
    link.symlink_to(os.path.relpath(target, link.parent))


def contents(folder):
    paths = (Path(top, name) for top, folders, files in os.walk(folder) for name in files + folders)
    return {path: path.is_file() and path.read_bytes() for path in paths if not path.is_symlink()}


@pytest.mark.parametrize(
    "command", COMMANDS, ids=lambda command: "-".join(command.split()[:2])[:20]
)
def test_a_link_at_any_path_leads_nowhere(empty_repo, tmp_path, command):
    repo, outside, chance = empty_repo, tmp_path / "outside", random.Random(command)
    shutil.rmtree(repo.root / ".git/hooks")
    for name, content in FILES.items():
        repo.write(name, content)
    repo.git("add", "--", *(name for name in FILES if "cabinet" not in name))
    repo.commit(message="Start")
    repo.commit("a.sql", message="Fix a crash in the query")
    repo.git("init", "-q", "--bare", "../remote")
    if command.startswith(("uninstall", "doctor")):
        repo.watchtower("init", "--no-daemon")
    elif command.startswith("hook"):
        install_git_hooks(repo.repo)
    repo.stage("a.sql")
    shutil.copytree(repo.root, tmp_path / "original")
    edit = {"tool_name": "Edit", "tool_input": {"file_path": str(repo.root / "a.sql")}}
    payload = json.dumps({"session_id": "one", "cwd": str(repo.root), **edit})

    untouched = run_to_the_end(repo, command, payload)
    assert "Usage:" not in untouched.output, untouched.output
    is_git_hook = command.endswith("-commit")
    names = GIT_HOOKS_READ if is_git_hook else paths_to_try(repo, untouched, chance)
    faults = []
    for name in names:
        reset(repo, tmp_path / "original", outside)
        plant_link(repo, name, outside, any(name in other.parents for other in names), chance)
        before = contents(outside)
        watched = run_to_the_end(repo, command, payload)
        kept = b"".join(filter(None, contents(repo.root).values())) + watched.output.encode()
        outcomes = {
            "changed something outside": contents(outside) != before,
            "read a file outside": any(path.startswith(str(outside)) for path in watched.reached),
            "copied something in": MARKER.encode() in kept,
            "crashed": "a bug in watchtower" in watched.output,
        }
        faults += [f"{name}: {outcome}" for outcome, happened in outcomes.items() if happened]
    assert not faults, "; ".join(faults)


def run_to_the_end(repo, command, payload):
    """Post-commit leaves a detached process, which names the repository in its arguments."""

    def is_counting(arguments):
        with suppress(OSError):
            return bytes(repo.root / ".git/watchtower") in arguments.read_bytes()

    watched = watch(repo, command.split(), payload)
    wait_until(lambda: not any(map(is_counting, map(Path, glob("/proc/[0-9]*/cmdline")))))
    return watched


def reset(repo, original, outside):
    for folder in (repo.root, outside):
        shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(original, repo.root)
