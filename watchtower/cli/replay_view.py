"""How `replay` prints its findings."""

from rich.console import RenderableType
from rich.padding import Padding

from watchtower.cli.terminal import console, table
from watchtower.evidence.wording import percent
from watchtower.history.replay import Replay
from watchtower.masking import masked_line
from watchtower.text import counted, one_line

_MOST_SPOTS = 6
_MOST_FIXES = 3


def print_replay(replay: Replay, current: Replay | None = None) -> None:
    if not replay.commits:
        print("No commits to replay.")
        return
    out = console()
    out.print(f"Replayed {counted(replay.commits, 'commit')}, without merges.\n")
    out.print(_comparison(replay, current) if current else _fire_rates(replay), "")
    if current:
        out.print(f"Current: {_summary(current)}\nDraft: {_summary(replay)}")
    else:
        out.print(_summary(replay))
    unchanged = {name: replay.unchanged_globs(name) for name in replay.fires}
    dead = {
        name: [glob for glob in replay.dead_globs(name) if glob not in globs]
        for name, globs in unchanged.items()
    }
    for title, items in (
        ("Dead globs: they match no file, and no path in these commits", _globs(dead)),
        ("Unchanged in this range: their files exist", _globs(unchanged)),
        ("Always together: one dimension could hold the checks of both", _together(replay)),
        ("Blind spots: bug fixes landed here and no dimension matches", _blind_spots(replay)),
    ):
        if items:
            out.print(f"\n{title}", style="bold")
            out.print(*(Padding.indent(item, 2) for item in items))


def _fire_rates(replay: Replay) -> RenderableType:
    numeric = ("Checks", "Fires", "Rate")
    rows = table("Dimension", "Severity", *numeric, numeric=numeric)
    for name, fires in sorted(replay.fires.items(), key=lambda item: -item[1]):
        dimension = replay.checklist.dimensions[name]
        rate = percent(fires, replay.commits)
        checks = str(len(dimension.checks))
        rows.add_row(one_line(name), dimension.severity, checks, f"{fires:,}", rate)
    return rows


def _comparison(draft: Replay, current: Replay) -> RenderableType:
    numeric = ("Current", "Draft", "Change")
    rows = table("Dimension", *numeric, numeric=numeric)
    for name in draft.fires | current.fires:
        before, after = current.fires.get(name), draft.fires.get(name)
        if before is None or after is None:
            change = "added" if before is None else "removed"
        else:
            change = f"{after - before:+,}" if after != before else ""
        cells = (
            "" if n is None else f"{n:,} ({percent(n, draft.commits)})" for n in (before, after)
        )
        rows.add_row(one_line(name), *cells, change)
    return rows


def _summary(replay: Replay) -> str:
    load = replay.load()
    summary = (
        f"{load.mean:.1f} checks per commit (median {load.median}, at most {load.most}); "
        f"{percent(load.silent_commits, replay.commits)} of commits show none."
    )
    if replay.bug_fixes:
        fixes = counted(replay.bug_fixes, "bug fix", "bug fixes")
        summary += f" {replay.unmatched_fixes:,} of {fixes} fired nothing."
    return summary


def _globs(by_name: dict[str, list[str]]) -> list[RenderableType]:
    return [one_line(f"{name}: {', '.join(globs)}") for name, globs in by_name.items() if globs]


def _together(replay: Replay) -> list[RenderableType]:
    return [
        f"{one_line(' and '.join(pair.dimensions))}: "
        f"{pair.both:,} of {counted(pair.either, 'commit')}"
        for pair in replay.together()
    ]


def _blind_spots(replay: Replay) -> list[RenderableType]:
    lines: list[RenderableType] = []
    for spot in replay.blind_spots()[:_MOST_SPOTS]:
        files = ", ".join(path.removeprefix(spot.path) for path in spot.files)
        where = f", most often in {files}" if files else ""
        lines.append(one_line(f"{spot.path}: {counted(spot.fixes, 'fix', 'fixes')}{where}"))
        lines += [
            f"  {sha[:10]}  {masked_line(text, 80)}" for sha, text in spot.latest[:_MOST_FIXES]
        ]
    return [*lines, "`watchtower suggest` drafts dimensions for such places."] if lines else []
