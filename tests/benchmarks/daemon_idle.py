"""What the daemon costs while nothing happens, over 13,000 transcripts. Reads Linux's /proc."""

import os
import re
import time
from pathlib import Path

from tests.benchmarks.measure import report, scratch_repository
from tests.sandbox import CHECKLIST, wait_until
from tests.transcripts.writing import CATCH, RECORDED, Conversation, opencode_database
from watchtower.daemon.watcher import SCAN_SECONDS, Watcher

TRANSCRIPTS = 10_000
PROJECTS = 100
SECONDS = 30


def cpu_seconds(pid):
    """Its own and its finished children's."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid):
    return (
        int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6
    )


def write_transcripts(sandbox):
    """All are this repository's and all are still open, which is the most there is to hold."""
    for number in range(TRANSCRIPTS):
        folder = sandbox.home / f".claude/projects/project-{number % PROJECTS}"
        Conversation(sandbox, str(number), folder).turn(*CATCH[:2])


def write_other_clients_files(sandbox):
    """A thousand sessions each, of another repository, and OpenCode's copies of one."""
    gemini = next(RECORDED.glob("gemini-cli/chats/*")).read_bytes()
    copilot = (RECORDED / "copilot-cli/events.jsonl").read_bytes()
    cursor = '{"role": "user", "message": {"content": "Go."}}'
    opencode = opencode_database(sandbox.home / ".local/share/opencode").parent
    for number in range(1000):
        project = number % PROJECTS
        sandbox.write(sandbox.home / f".gemini/tmp/{project}/chats/session-{number}.jsonl", gemini)
        sandbox.write(sandbox.home / f".copilot/session-state/{number}/events.jsonl", copilot)
        folder = sandbox.home / f".cursor/projects/{project}/agent-transcripts/{number}"
        sandbox.write(folder / f"{number}.jsonl", cursor)
        sandbox.write(opencode / f"snapshot/objects/{number}/object")


def scan_share(sandbox):
    """The scan behind the file events is too rare to wait for, so it is timed and added."""
    watcher = Watcher(idle_seconds=1800)
    watcher.watch(sandbox.json("daemon", "status")["folders"])
    start = time.process_time()
    watcher.scan(since=0)
    watcher.stop()
    return (time.process_time() - start) / SCAN_SECONDS


def main():
    with scratch_repository() as sandbox:
        sandbox.write("qa-dimensions.yaml", CHECKLIST)
        sandbox.watchtower("init", "--no-daemon")
        write_transcripts(sandbox)
        write_other_clients_files(sandbox)
        sandbox.watchtower("daemon", "start")
        try:
            pid = sandbox.json("daemon", "status")["pid"]
            wait_until(lambda: sandbox.json("daemon", "status")["open_sessions"] == TRANSCRIPTS)
            report("daemon, catching up on 13,000 transcripts", f"{cpu_seconds(pid):.1f} s of CPU")
            time.sleep(3)
            before = cpu_seconds(pid)
            time.sleep(SECONDS)
            share = (cpu_seconds(pid) - before) / SECONDS + scan_share(sandbox)
            report("daemon, idle over 13,000 transcripts", f"{share:.2%} of a core")
            report("daemon, peak memory", f"{peak_megabytes(pid):.0f} MB")
        finally:
            sandbox.watchtower("daemon", "stop")


if __name__ == "__main__":
    main()
