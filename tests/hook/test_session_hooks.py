import pytest

from tests.sandbox import CHECKLIST, Sandbox, wait_until
from tests.transcripts.writing import CATCH, Conversation, recorded_catches
from watchtower.daemon import control, registry
from watchtower.hook import session_end, session_start
from watchtower.hook.payload import MAX_BYTES


@pytest.fixture
def started(monkeypatch, tmp_path):
    """Runs a hook in this process, and returns what it would have left to the background."""

    def run(hook, talk):
        jobs = []
        monkeypatch.setattr(hook, "start_detached", lambda *job: jobs.append(job))
        (tmp_path / "payload").write_text(talk.payload())
        with (tmp_path / "payload").open() as stdin:
            monkeypatch.setattr("sys.stdin", stdin)
            hook.main([])
        return jobs

    return run


def test_session_end_records_the_catch_where_init_never_ran(project):
    done = Conversation(project).turn(*CATCH).hook("session-end")
    assert done.stdout + done.stderr == ""
    assert len(wait_until(lambda: recorded_catches(project))) == 1
    assert control.running_pid() is None


def test_session_end_finds_a_moved_transcript_from_a_removed_worktree(hooked):
    talk = Conversation(hooked).turn(*CATCH)
    talk.hook("session-end", transcript_path=hooked.home / "gone.jsonl", cwd=hooked.root / "gone")
    assert len(wait_until(lambda: recorded_catches(hooked))) == 1


def test_a_session_is_closed_in_each_repository_whatever_befalls_another(hooked, tmp_path, sealed):
    others = [Sandbox.create(tmp_path / name, sealed) for name in ("broken", "second")]
    talk = Conversation(hooked).turn(*CATCH)
    for other in others:
        other.write("qa-dimensions.yaml", CHECKLIST if other is others[1] else "dimensions: [")
        registry.register(other.repo, autostart=False)
        talk.repo = other.root
        talk.turn(*CATCH)
    hooked.watchtower("hook", "close-session", talk.id, talk.path, others[0].root)
    assert [len(recorded_catches(one)) for one in (hooked, *others)] == [1, 0, 1]
    assert "qa-dimensions.yaml:1" in control.log_path().read_text()


def test_session_start_revives_the_daemon(project):
    registry.register(project.repo, autostart=True)
    try:
        assert Conversation(project).hook("session-start").stdout == ""
        wait_until(control.running_pid)
        assert control.start() == control.running_pid()
    finally:
        control.stop()


def test_session_start_starts_nothing_without_leave(project, started):
    assert started(session_start, Conversation(project)) == []
    registry.register(project.repo, autostart=False)
    assert started(session_start, Conversation(project)) == []


def test_session_start_follows_a_moved_repository_and_client(project, started, monkeypatch):
    registry.register(project.repo, autostart=True)
    project.root = project.root.rename(project.root.with_name("moved"))
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(project.home / "work"))
    assert started(session_start, Conversation(project)) == [("daemon", "start")]
    assert str(project.home / "work/projects") in registry.registration(project.repo).folders


def test_a_judges_own_session_sets_nothing_off(project, started, monkeypatch):
    registry.register(project.repo, autostart=True)
    talk = Conversation(project).turn({"write": "a.sql"})
    assert started(session_end, talk)
    monkeypatch.setenv("WATCHTOWER_JUDGE", "1")
    assert started(session_end, talk) == started(session_start, talk) == []
    assert talk.hook("stop", env={"WATCHTOWER_JUDGE": "1"}).stdout == ""


@pytest.mark.parametrize("hook", ["session-start", "stop", "session-end"])
@pytest.mark.parametrize("sent", ["", "[1]", " " * (MAX_BYTES + 1)], ids=["none", "list", "huge"])
def test_bad_input_gives_one_line_and_success(project, hook, sent):
    done = project.watchtower("hook", hook, stdin=sent)
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
