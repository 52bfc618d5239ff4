"""Tags a candidate from its evidence, and argues against writing a record for it."""

from collections import Counter

from watchtower.census.candidates import Candidate, Outcome, Tags, Verdict
from watchtower.census.passages import TOOLING, Setting
from watchtower.text import counted

_WORTH_READING = 1.5  # scores
_WORTH_A_RECORD = 4.0  # even odds
# What anyone would act on after one audit.
_MOST_RECORDS = 10
_MOST_TASKS = 30

_OVERSIZED_LINES = 500
_WIDELY_IMPORTED = 2
_BEYOND_STYLE = ("reason", "counterfactual", "rule", "admonition", "verb", "measured")

# Each stake, most serious first: what breaks when a decision about it is undone unawares.
_STAKES = {
    "persisted": "data that is already stored may no longer be read correctly",
    "public": "users or older versions that rely on it may break",
    "security": "a protection may be lost without any test failing",
    "agreement": "places that have to agree may drift apart",
    "ordering": "a harmless-looking reordering may change behaviour",
    "concurrency": "a race may appear that tests rarely show",
    "invariant": "code that assumes it may fail far from the edit",
    "policy": "behaviour that callers count on may change silently",
    "consequence": "the failure that it describes may return",
    "structure": "a boundary may be crossed that no tool guards",
    "incident": "the bug that it cites may return",
    "workaround": "the problem that it works around may return",
    "deliberate": "a deliberate choice may be undone as an oversight",
    "alternative": "the rejected alternative may be tried again",
}


def stake(candidate: Candidate) -> str | None:
    reading = candidate.reading
    return next(iter(reading.says(*_STAKES) or reading.shows(*_STAKES)), None)


def tag(candidate: Candidate) -> Tags:
    reading = candidate.reading
    impact, reversibility = _impact(candidate), _reversibility(candidate)
    if reading.passage.commit:
        return Tags(impact, reversibility, "No", incomplete_contract=False)
    # A complete contract tells the next editor both the rule and the price of breaking it.
    ruled = reading.says("rule", "admonition", "verb") and not candidate.unsound_citations
    complete = bool(ruled and reading.says("consequence", "counterfactual"))
    matters = impact != "L" or bool(candidate.unsound_citations)
    return Tags(impact, reversibility, "Yes" if complete else "Partial", matters and not complete)


def _impact(candidate: Candidate) -> str:
    reading, reach = candidate.reading, candidate.reach
    if reading.shows("persisted", "public", "security") or _is_shared(candidate):
        return "H"
    if stake(candidate) and reach.importers >= _WIDELY_IMPORTED:
        return "H"
    beyond_style = stake(candidate) or reading.says(*_BEYOND_STYLE)
    return "M" if beyond_style or candidate.score >= _WORTH_READING else "L"


def _reversibility(candidate: Candidate) -> str:
    if candidate.reading.shows("persisted", "public"):
        return "low"
    binds_importers = candidate.reach.importers and candidate.reading.says("rule", "admonition")
    spread = _is_shared(candidate) or binds_importers or candidate.reach.companions
    return "medium" if spread else "high"


def _is_shared(candidate: Candidate) -> bool:
    """Whether other files use it, repeat it or must follow it."""
    reading, reach = candidate.reading, candidate.reach
    project_wide = reading.passage.setting in (Setting.DESIGN_DOCUMENT, Setting.LINTS)
    return bool(project_wide or reach.users or reach.named or reading.says("agreement"))


def challenge_all(best_first: list[Candidate]) -> None:
    so_far: Counter[Outcome] = Counter()
    for one in best_first:
        one.verdict = (
            _against_any_action(one, so_far)
            or _against_a_record(one, so_far)
            or Verdict("keep", "none", f"{_extent(one)}; {_risk(one)}.")
        )
        so_far[one.verdict.outcome] += 1


def _against_any_action(candidate: Candidate, so_far: Counter[Outcome]) -> Verdict | None:
    reading, tags = candidate.reading, candidate.tags
    if reading.says("bug"):
        return Verdict("drop", "bug", "It admits a defect, which needs a fix and not a record.")
    if not tags.promoted:
        return Verdict("drop", "none", f"Not promoted: {_why_not_promoted(tags)}.")
    if reading.says("monolith") and candidate.reach.lines > _OVERSIZED_LINES:
        size = counted(candidate.reach.lines, "line")
        return Verdict("drop", "monolith", f"A record would only excuse a module of {size}.")
    if candidate.score < _WORTH_READING:
        return Verdict("drop", "reader", "Too little points to a decision that anyone would seek.")
    if so_far["keep"] + so_far["downgrade"] >= _MOST_TASKS:
        return Verdict("drop", "reader", f"{_MOST_TASKS} stronger findings need attention first.")
    return None


def _against_a_record(candidate: Candidate, so_far: Counter[Outcome]) -> Verdict | None:
    reading, tags, reach = candidate.reading, candidate.tags, candidate.reach
    if reading.passage.setting in TOOLING:
        return Verdict("downgrade", "enforced", "The setting enforces itself; a comment says why.")
    if reading.says("enforced"):
        return Verdict("downgrade", "enforced", "It says that a test, type or lint enforces it.")
    if reading.says("unsettled", "measured") and not reading.shows("persisted"):
        return Verdict("downgrade", "frozen", "A record would freeze a stopgap or a tuned value.")
    local_workaround = reading.says("workaround") and not (reach.users or reach.named)
    modest = tags.impact != "H" or tags.reversibility == "high" or candidate.score < _WORTH_A_RECORD
    if modest or local_workaround:
        return Verdict("downgrade", "reader", f"Its reader is its next editor; {_risk(candidate)}.")
    if so_far["keep"] >= _MOST_RECORDS:
        return Verdict("downgrade", "reader", f"Others need a record more; {_risk(candidate)}.")
    return None


def _risk(candidate: Candidate) -> str:
    if candidate.unsound_citations:
        return f"it cites {candidate.unsound_citations[0]}"
    return _STAKES.get(stake(candidate) or "", "an edit may undo it unawares")


def comment_task(candidate: Candidate) -> str:
    """What a downgraded finding asks of whoever maintains it."""
    if candidate.tags.documented == "No":
        return "Write the reason beside the code."
    if candidate.unsound_citations:
        return f"Mend its citation of {candidate.unsound_citations[0]}."
    if candidate.verdict.angle == "enforced":
        return "Say why, and name what enforces it."
    if candidate.verdict.angle == "frozen":
        return "Say when and how it may change."
    if candidate.reading.says("rule", "admonition"):
        return "Say what breaks if the rule is ignored."
    return "Say what a future edit must preserve."


def _why_not_promoted(tags: Tags) -> str:
    reasons = {"H": "one edit reverses it", "M": "it stays inside one module"}
    return reasons.get(tags.impact, "nothing shows that it is more than style")


def _extent(candidate: Candidate) -> str:
    reach = candidate.reach
    if reach.users:
        return f"{reach.name} is used in {counted(len(reach.users), 'other file')}"
    if reach.named:
        return f"It also concerns {reach.named[0]}"
    if reach.importers:
        return f"Its file is used by {counted(reach.importers, 'other file')}"
    if reach.companions:
        return f"This file usually changes with {reach.companions[0]}"
    return "Nothing here says that a tool enforces it"
