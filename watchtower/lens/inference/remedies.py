"""A generator, a package manager or another program can make a fix with no edit to show."""

from itertools import takewhile

from watchtower.lens.inference.acts import Act

_BEFORE, _AFTER = 10, 6  # steps


def rewrites_files(acts: list[Act], index: int) -> bool:
    """Whether the steps around this command show that it changed files to put something right."""
    act = acts[index]
    if not act.calls or not act.runs:
        return False
    ahead = acts[index : index + _AFTER]
    following = [other for other in ahead if other.changes or other.commits]
    committed = bool(following) and not following[0].changes
    if not committed and not act.may_rewrite_files:
        return False
    earlier = acts[max(0, index - _BEFORE) : index]
    recent = list(takewhile(lambda other: not other.changes, reversed(earlier)))
    failures = [other for other in recent if other.fails]
    remedies = [call for call in act.runs if not any(call in one.runs for one in failures)]
    # With no edit between two commits, only a command can have made the second one's changes.
    implied = committed and any(other.commits and not other.failed for other in recent)
    if any(call.generates for call in remedies):
        finds_drift = any(call.git in ("diff", "status") for call in act.calls)
        return (implied and finds_drift) if act.failed else (implied or bool(failures))
    if act.failed or not remedies:
        return False
    if any(call.manages_packages for call in remedies):
        cured = not following and _cures(failures, ahead)
        return cured or (committed and (_cures(earlier, ahead) or _is_prompted(recent)))
    # `convert FILE && check`: the one step mends a file and shows that the failure is gone.
    if committed and any(call.files for call in remedies) and len(remedies) < len(act.runs):
        return _cures(recent, [act]) or (implied and _cures(recent, ahead))
    is_new = len(remedies) < len(act.runs) or not any(map(act.repeats, recent))
    silent = not act.output and any(call.files for call in remedies)
    return implied and ((silent and _is_prompted(recent)) or (is_new and _cures(recent, ahead)))


def _is_prompted(recent: list[Act]) -> bool:
    return any(act.fails or act.complains for act in recent)


def _cures(earlier: list[Act], ahead: list[Act]) -> bool:
    """A run that had failed passes, in the same step or the next."""
    failures = (act for act in earlier if act.fails)
    return any(again.repeats(one) and not again.fails for one in failures for again in ahead[:2])
