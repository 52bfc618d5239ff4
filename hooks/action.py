"""The last step of action.yml: writes the job summary and keeps one comment up to date.

The pull request's commits are fetched and compared, but never checked out or run.
"""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

MARK = "<!-- watchtower checklist -->"

_PAGE_SIZE = 100
# A check's number is left out of what identifies it, since adding a check above changes it.
_BOX = re.compile(r"^- \[([ xX])\] (.*)/\d+\)[ \r]*$", re.MULTILINE)
_FORBIDDEN = (403, 404)


def main() -> None:
    event = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())
    if "pull_request" not in event:
        sys.exit("::error::This is not a pull request; run the action `on: pull_request_target`.")
    number, base = event["pull_request"]["number"], event["pull_request"]["base"]["ref"]
    _run("git", "fetch", "--quiet", "--no-recurse-submodules", "origin", f"refs/pull/{number}/head")
    check = ("check", "--base", f"refs/remotes/origin/{base}", "--head", "FETCH_HEAD")
    checklist = _run(sys.executable, "-I", "-X", "utf8", "-m", "watchtower", *check)
    with open(os.environ["GITHUB_STEP_SUMMARY"], "a", encoding="utf-8") as summary:
        summary.write(checklist)
    try:
        _comment(number, f"{MARK}\n{checklist}")
    except HTTPError as error:
        if error.code not in _FORBIDDEN:
            raise
        print(
            "::warning::The token cannot comment, so the checklist is only in the job summary. "
            "Use `on: pull_request_target` and the permission `pull-requests: write`."
        )


def _run(*command: str) -> str:
    done = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8")
    if done.returncode:
        sys.exit(1)  # it has said why
    return done.stdout


def _comment(number: int, body: str) -> None:
    issues = f"repos/{os.environ['GITHUB_REPOSITORY']}/issues"
    ours = next(_our_comments(f"{issues}/{number}/comments"), None)
    if ours is None:
        if _BOX.search(body):
            _call("POST", f"{issues}/{number}/comments", body)
        return
    earlier = ours["body"].replace("\r\n", "\n")
    body = _with_ticks(body, earlier)
    if body.strip() != earlier.strip():
        _call("PATCH", f"{issues}/comments/{ours['id']}", body)


def _with_ticks(body: str, earlier: str) -> str:
    ticks = {check: tick for tick, check in _BOX.findall(earlier)}
    return _BOX.sub(lambda box: f"- [{ticks.get(box[2], ' ')}{box[0][4:]}", body)


def _our_comments(path: str) -> Iterator[dict[str, Any]]:
    """Anyone can write the mark, so the author must be the token's owner too."""
    try:
        login = _call("GET", "user")["login"]
    except HTTPError:
        login = None  # a workflow's or an app's token, which comments as a bot
    for page in count(1):
        comments = _call("GET", f"{path}?per_page={_PAGE_SIZE}&page={page}")
        for comment in comments:
            author = comment["user"] or {}
            is_ours = author.get("login") == login if login else author.get("type") == "Bot"
            if is_ours and comment["body"].startswith(MARK):
                yield comment
        if len(comments) < _PAGE_SIZE:
            return


def _call(method: str, path: str, body: str | None = None) -> Any:
    request = Request(
        f"{os.environ['GITHUB_API_URL']}/{path}",
        None if body is None else json.dumps({"body": body}).encode(),
        {"Accept": "application/vnd.github+json", "Content-Type": "application/json"},
        method=method,
    )
    request.add_unredirected_header("Authorization", f"Bearer {os.environ['GITHUB_TOKEN']}")
    with urlopen(request, timeout=30) as response:
        return json.load(response)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"::error::The comment was not updated: {error}. Run the job again.")
