from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.e2e.play_client import HOMES, play
from tests.sandbox import wait_until
from tests.transcripts.writing import FAULTY, FIXED, MIGRATION, SIGN_OFF, recorded_catches
from watchtower.daemon import control

pytestmark = pytest.mark.e2e

CHECK = "[review] Confirm that a migration handles existing rows."


def story(project):
    path = project.root / MIGRATION
    path.parent.mkdir(parents=True, exist_ok=True)
    return [
        {"write": path, "content": FAULTY},
        {"edit": path, "old": FAULTY, "new": FIXED},
        {"command": "git add db && git commit -m 'Add order status' -- db"},
        {"text": SIGN_OFF},
    ]


def set_up(project, *programs, flags=("--no-daemon",), **options):
    for program in programs:
        (project.home / HOMES[program]).mkdir(parents=True)
    # Gemini CLI's shell does not read the user's git settings.
    project.git("config", "user.name", "Test")
    project.git("config", "user.email", "test@example.com")
    project.watchtower("init", *flags, **options)


@pytest.mark.parametrize("program", HOMES)
def test_it_is_shown_the_checks_and_its_run_and_catch_count_once(project, program):
    set_up(project, program)
    requests = play(project, program, story(project))
    assert [request.count(CHECK) for request in requests] == [0, 1, 1, 1]
    (catch,) = wait_until(lambda: recorded_catches(project))
    assert (catch["check"], catch["source"]) == (CHECK, "declared")
    wait_until(lambda: project.totals()["runs"])
    project.watchtower("backfill")
    project.watchtower("backfill", "--commits", "HEAD~..")
    status = project.json("status")
    data = status["dimensions"]["data"]
    assert (status["runs"], data["fires"], data["shown"], data["catches"]) == (1, 1, 1, 1)
    project.watchtower("doctor")
    project.watchtower("uninstall")
    left = project.git("ls-files", "--others").stdout.split()
    assert not [name for name in left if "watchtower" in name or "settings" in name]


@pytest.mark.parametrize("program", HOMES)
def test_without_hooks_the_daemon_closes_its_session(project, program):
    set_up(project, program, flags=["--no-agent-hooks"], env={"WATCHTOWER_IDLE_SECONDS": "2"})
    try:
        write, *rest = story(project)
        play(project, program, [write, {"read": project.root / "qa-dimensions.yaml"}, *rest])
        assert wait_until(lambda: recorded_catches(project))[0]["check"] == CHECK
    finally:
        control.stop()


def test_two_clients_at_once_are_each_credited_with_their_own_work(project):
    set_up(project, "gemini", "copilot")

    def meet(own, other):
        wait = f"until test -f {project.home / other}; do sleep 0.1; done"
        return {"command": f"touch {project.home / own}; {wait}"}

    write, *rest = story(project)
    readme = project.root / "README.md"
    documenting = [
        {"write": readme, "content": "See [it](setup.md)."},
        meet("b", "a"),
        {"edit": readme, "old": "setup.md", "new": "docs/setup.md"},
        {"text": "Written.\n\nCaught-by: docs/1 The link to setup.md led nowhere."},
    ]
    with ThreadPoolExecutor() as pool:
        first = pool.submit(play, project, "gemini", [write, meet("a", "b"), *rest])
        second = pool.submit(play, project, "copilot", documenting)
    assert "(docs/1)" not in first.result()[-1]
    assert "(data/1)" not in second.result()[-1]
    wait_until(lambda: len(project.json("catches")["catches"]) == 2)
    dimensions = project.json("status")["dimensions"]
    assert [(dimensions[n]["shown"], dimensions[n]["catches"]) for n in ("data", "docs")] == [
        (1, 1)
    ] * 2
