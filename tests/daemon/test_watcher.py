import errno
import shutil

import pytest
from watchdog.events import EventsLostEvent
from watchdog.observers import Observer

from tests.sandbox import wait_until
from watchtower.daemon.watcher import Watcher


@pytest.fixture
def watcher():
    watcher = Watcher(idle_seconds=1800)
    yield watcher
    watcher.stop()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "projects").mkdir()
    return tmp_path / "projects"


def write(folder, name="a.jsonl"):
    (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        file.write("{}\n")
    return str(path)


def test_events_report_a_write_in_a_new_folder_but_not_a_read(watcher, folder):
    old = write(folder)
    watcher.watch([str(folder)])
    (folder / "a.jsonl").read_bytes()
    new = write(folder, "slug/session/b.jsonl")
    seen = []
    wait_until(lambda: seen.extend(watcher.touched()) or new in seen)
    assert old not in seen


def test_events_resume_in_a_folder_that_was_deleted_and_made_again(watcher, folder):
    watcher.watch([str(folder)])
    watcher.scan(0)
    shutil.rmtree(folder)
    folder.mkdir()
    wait_until(lambda: watcher.watch([str(folder)]) or watcher.scan_is_due())
    path = write(folder)
    assert wait_until(watcher.touched) == [path]


def test_scans_take_over_when_watches_are_used_up(watcher, folder, monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "inotify watch limit reached")

    monkeypatch.setattr(Observer, "start", refuse)
    watcher.watch([str(folder)])
    assert watcher.polling
    path = write(folder)
    assert watcher.scan(0) == [path]
    assert watcher.scan(0) == []
    assert [write(folder)] == watcher.scan(0)


def test_lost_events_bring_a_scan_forward(watcher, folder):
    watcher.watch([str(folder)])
    watcher.scan(0)
    assert not watcher.scan_is_due()
    watcher.dispatch(EventsLostEvent(str(folder)))
    assert watcher.scan_is_due()


def test_a_scan_leaves_older_transcripts_alone(watcher, folder):
    write(folder)
    watcher.watch([str(folder)])
    assert watcher.scan(since=1e12) == []
