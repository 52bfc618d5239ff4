import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from watchtower.cli.common import example, json_option, print_json
from watchtower.errors import warn
from watchtower.git import guard
from watchtower.git.repo import Repo

if TYPE_CHECKING:
    from watchtower.checklist.model import Checklist
    from watchtower.history.replay import Replay


@click.command(
    epilog=example("watchtower replay v2.0..HEAD", "watchtower replay --checklist draft.yaml")
)
@click.argument("revisions", metavar="[RANGE]", default="HEAD")
@click.option(
    "--checklist",
    "draft",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Replay this draft, beside the current checklist.",
)
@click.option("-n", "--last", type=click.IntRange(1, 10**9), metavar="N", help="Only N commits.")
@json_option
def command(revisions: str, draft: Path | None, last: int | None, as_json: bool) -> None:
    """Try the checklist on past commits.

    Shows how often each dimension would have fired, how many checks a commit would have shown,
    globs that matched nothing, dimensions that always fire together, and blind spots: where bug
    fixes land and no dimension matches.

    RANGE is any git range, by default all of HEAD. Merges are left out. Nothing is recorded.
    """
    from watchtower.git import history
    from watchtower.history.replay import Replay, run

    repo = Repo.current()
    checklists = _checklists(repo, draft)
    bounds = history.resolve_range(repo, revisions)
    present = history.paths_at(repo, bounds)
    replays = [Replay(checklist, present) for checklist in checklists]
    run(repo, replays, history.commits(repo, bounds, last))
    if repo.is_shallow():
        warn(
            "this clone is shallow, so its oldest commit seems to add every file; for the "
            "whole history, run `git fetch --unshallow`"
        )
    if as_json:
        compared = {"current": _as_json(replays[1])} if replays[1:] else {}
        print_json(_as_json(replays[0]) | compared)
    else:
        from watchtower.cli.replay_view import print_replay

        print_replay(*replays)


def _checklists(repo: Repo, draft: Path | None) -> list["Checklist"]:
    """The one to replay, then any to compare it with."""
    from watchtower.checklist.load import BrokenChecklist, load, load_if_present, parse, read_source

    if draft is None:
        return [load(repo.root)]
    in_worktree = Path(os.path.abspath(draft)).is_relative_to(repo.root)
    source = guard.read(repo.root, draft.absolute()) if in_worktree else read_source(draft)
    drafted = parse(source, str(draft), repo.root)
    try:
        current = load_if_present(repo.root)
    except BrokenChecklist as error:
        warn(f"nothing to compare with: {error}")
        current = None
    return [drafted, current] if current else [drafted]


def _as_json(replay: "Replay") -> dict[str, object]:
    from watchtower.masking import masked_line

    dead = {name: replay.dead_globs(name) for name in replay.fires}
    return {
        "commits": replay.commits,
        "dimensions": {
            name: {
                "fires": fires,
                "dead_globs": dead[name],
                "unchanged_globs": replay.unchanged_globs(name),
            }
            for name, fires in replay.fires.items()
        },
        "dead_globs": list(dict.fromkeys(glob for globs in dead.values() for glob in globs)),
        "checks_per_commit": replay.load()._asdict(),
        "together": [pair._asdict() for pair in replay.together()],
        "bug_fixes": replay.bug_fixes,
        "unmatched_fixes": replay.unmatched_fixes,
        "blind_spots": [
            spot._asdict()
            | {
                "latest": [
                    {"commit": sha, "subject": masked_line(text)} for sha, text in spot.latest
                ]
            }
            for spot in replay.blind_spots()
        ],
    }
