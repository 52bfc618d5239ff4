"""Tags a candidate from its evidence, and argues against writing a record for it."""

from watchtower.census.candidates import Candidate, Tags, Verdict
from watchtower.census.passages import Setting
from watchtower.text import counted

_WORTH_READING = 1.5  # scores
_WORTH_A_RECORD = 3.5
_MOST_RECORDS = 10  # that anyone would write, or read, after one audit
_OVERSIZED_LINES = 500
_WIDELY_IMPORTED = 2
_BEYOND_STYLE = ("reason", "counterfactual", "rule", "admonition", "verb", "measured")

# Each stake, most serious first: what breaks when a decision about it is undone unawares.
STAKES = {
    "persisted": "data that is already stored may no longer be read correctly",
    "public": "users or older versions that rely on it may break",
    "security": "a protection may be lost without any test failing",
    "agreement": "places that have to agree may drift apart",
    "ordering": "a harmless-looking reordering may change behaviour",
    "concurrency": "a race may appear that tests rarely show",
    "invariant": "code that assumes it may fail far from the edit",
    "policy": "behaviour that callers count on may change silently",
    "consequence": "the failure that it describes may return",
    "incident": "the bug that it cites may return",
    "workaround": "the problem that it works around may return",
    "deliberate": "a deliberate choice may be undone as an oversight",
    "alternative": "the rejected alternative may be tried again",
}


def stake(candidate: Candidate) -> str | None:
    reading = candidate.reading
    return next(iter(reading.says(*STAKES) or reading.shows(*STAKES)), None)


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
    project_wide = reading.passage.setting is Setting.DESIGN_DOCUMENT
    return bool(project_wide or reach.users or reach.named or reading.says("agreement"))


def challenge_all(best_first: list[Candidate]) -> None:
    kept = 0
    for one in best_first:
        one.verdict = _challenge(one, room_for_a_record=kept < _MOST_RECORDS)
        kept += one.verdict.outcome == "keep"


def _challenge(candidate: Candidate, room_for_a_record: bool) -> Verdict:
    """The first angle that holds decides."""
    reading, tags = candidate.reading, candidate.tags
    if reading.says("bug"):
        return Verdict("drop", "bug", "It admits a defect, which needs a fix and not a record.")
    if not tags.promoted:
        return Verdict("drop", "none", f"Not promoted: {_why_not_promoted(tags)}.")
    if reading.says("monolith") and candidate.reach.lines > _OVERSIZED_LINES:
        size = counted(candidate.reach.lines, "line")
        return Verdict("drop", "monolith", f"A record would only excuse a module of {size}.")
    if candidate.score < _WORTH_READING:
        return Verdict(
            "drop", "reader", "Too little points to a decision that anyone would look up."
        )
    if reading.passage.setting is Setting.CONFIGURATION:
        return Verdict(
            "downgrade", "enforced", "The setting enforces itself; a comment can say why."
        )
    if reading.says("enforced"):
        return Verdict("downgrade", "enforced", "It says that a test, type or lint enforces it.")
    if reading.says("unsettled") or (reading.says("measured") and not reading.shows("persisted")):
        return Verdict("downgrade", "frozen", "A record would freeze a stopgap or a tuned value.")
    if not room_for_a_record:
        return Verdict("downgrade", "reader", f"Others need a record more; {risk(candidate)}.")
    if tags.impact != "H" or tags.reversibility == "high" or candidate.score < _WORTH_A_RECORD:
        return Verdict(
            "downgrade", "reader", f"Its reader is whoever edits here; {risk(candidate)}."
        )
    return Verdict("keep", "none", f"{_extent(candidate)}; {risk(candidate)}.")


def risk(candidate: Candidate) -> str:
    if candidate.unsound_citations:
        return f"it cites {candidate.unsound_citations[0]}"
    return STAKES.get(stake(candidate) or "", "the reason for it may be overlooked")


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
    if candidate.tags.incomplete_contract:
        return "Say what a future edit must preserve."
    return "Say what breaks otherwise."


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
        return f"This file is used by {counted(reach.importers, 'other')}"
    if reach.companions:
        return f"This file usually changes with {reach.companions[0]}"
    return "Nothing here says that a tool enforces it"
