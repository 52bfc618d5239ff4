import json
import os
import plistlib
import shutil
import subprocess
import sys

import pytest

from tests.sandbox import WATCHTOWER, Sandbox, wait_until
from watchtower import VERSION
from watchtower.daemon import control, registry, service
from watchtower.daemon.log import MOST_BYTES
from watchtower.processes import BOOTSTRAP, PACKAGE_PARENT
from watchtower.settings import state_dir


def launch(sandbox, *command):
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return subprocess.Popen(command, env=sandbox.env, **options)


@pytest.fixture
def older(served, tmp_path):
    """A running daemon from another installation, and the file that holds its version."""
    package = shutil.copytree(PACKAGE_PARENT / "watchtower", tmp_path / "old/watchtower")
    (package / "__init__.py").write_text('VERSION = "0.0.0"\n')
    first_on_path = BOOTSTRAP.replace("append(", "insert(0,")
    process = launch(served, sys.executable, "-c", first_on_path, package.parent, "daemon", "run")
    wait_until(control.running_pid)
    yield process, package / "__init__.py"
    process.kill()
    process.wait()


def test_racing_starts_leave_one_daemon(served):
    racers = [launch(served, WATCHTOWER, "daemon", "start") for _ in range(4)]
    assert [racer.wait() for racer in racers] == [0] * 4
    assert control.log_path().read_text().count("started") == 1
    assert "is running" in served.watchtower("daemon", "run", check=False).stderr
    assert served.json("daemon", "status")["pid"] == control.running_pid()
    assert str(served.root) in served.watchtower("daemon", "status").stdout


def test_sigterm_ends_it_cleanly(served):
    process = launch(served, WATCHTOWER, "daemon", "run")
    assert wait_until(control.running_pid) == process.pid
    assert control.stop()
    assert process.wait() == 0
    assert json.loads((state_dir() / "daemon-state.json").read_bytes())["version"] == 1
    assert not control.stop()


def test_a_card_left_behind_names_no_daemon(served):
    control.write_card(control.Card(os.getpid(), control.Build.installed(), []))
    control.lock_path().touch()
    assert control.running_pid() is None
    assert not control.stop()
    assert control.start() != os.getpid()


def test_it_ends_when_its_folder_is_deleted(served):
    process = launch(served, WATCHTOWER, "daemon", "run")
    wait_until(control.running_pid)
    shutil.rmtree(state_dir(), ignore_errors=True)
    assert process.wait(60) == 0


def test_an_older_release_gives_way_to_a_start(older):
    assert "outdated" in control.problems()[0][0]
    assert control.start() != older[0].pid
    assert older[0].wait() == 0
    assert control.running().build.release == VERSION


def test_an_upgrade_in_place_restarts_it(older):
    older[1].write_text('VERSION = "0.0.10"\n')  # a new length, or cached bytecode may serve
    wait_until(lambda: (card := control.running()) and card.build.release != "0.0.0")
    assert control.running_pid() == older[0].pid


def test_a_silent_daemon_is_reported_as_stuck(served):
    control.start()
    wait_until(lambda: os.utime(control.card_path(), (0, 0)) or control.problems())
    assert "stuck" in control.problems()[0][0]


def test_the_daemon_goes_with_the_last_repository(served, tmp_path, sealed):
    other = Sandbox.create(tmp_path / "other", sealed).repo
    registry.register(other, autostart=True)
    pid = control.start()
    registry.unregister(served.repo)
    assert (registry.registration(served.repo), control.running_pid()) == (None, pid)
    registry.unregister(other)
    assert control.running_pid() is None


def test_a_bad_idle_time_is_named(served):
    env = {"WATCHTOWER_IDLE_SECONDS": "soon"}
    for verb in ("run", "start"):
        done = served.watchtower("daemon", verb, env=env, check=False)
        assert done.returncode == 1
        assert "WATCHTOWER_IDLE_SECONDS is 'soon'" in done.stderr


def test_the_log_is_bounded(served):
    script = "from watchtower.daemon.log import log\nfor _ in range(2000): log('x' * 5000)"
    served.run(sys.executable, "-c", script)
    sizes = [path.stat().st_size for path in state_dir().glob("daemon.log*")]
    assert len(sizes) == 2
    assert max(sizes) <= MOST_BYTES


def test_install_writes_a_service_without_keys(served):
    env = {"ANTHROPIC_API_KEY": "dummy-key", "CODEX_HOME": "/codex"}
    told = served.watchtower("daemon", "install", env=env).stdout
    path = service.for_this_system().path
    assert str(path) in told
    assert "/codex" in path.read_text()
    assert "dummy-key" not in path.read_text()
    served.watchtower("daemon", "uninstall")
    assert not path.exists()


def test_services_keep_an_awkward_path_whole():
    command, env = ['/my "100%" $dir/<python>', "run"], {"PATH": "/a $b"}
    unit = service.systemd_unit(command, env).content.decode()
    assert 'ExecStart=/usr/bin/env "/my \\"100%%\\" $$dir/<python>" "run"\n' in unit
    assert 'Environment="PATH=/a $b"\n' in unit
    assert (
        plistlib.loads(service.launchd_agent(command, env).content)["ProgramArguments"] == command
    )
