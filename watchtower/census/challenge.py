"""Tags a candidate, and gives it a verdict that cites what was seen. Rank plays no part."""

from watchtower.census.candidates import Candidate, Safeguard, Tags, Verdict
from watchtower.census.passages import TOOLING, Setting
from watchtower.text import counted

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
        is_unexplained = bool(candidate.surviving_line and stake(candidate))
        return Tags(impact, reversibility, "No", incomplete_contract=is_unexplained)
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
    return "M" if beyond_style else "L"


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


def verdict(candidate: Candidate) -> Verdict:
    return (
        _against_any_action(candidate)
        or _already_protected(candidate)
        or _against_a_record(candidate)
        or Verdict(
            "keep", "none", f"{_unchallenged(candidate)} {_why_it_matters(candidate)}".strip()
        )
    )


def _against_any_action(candidate: Candidate) -> Verdict | None:
    reading, tags = candidate.reading, candidate.tags
    if reading.says("bug"):
        return Verdict("drop", "bug", "It admits a defect.", "Fix it, or file it as a bug.")
    if not tags.promoted:
        reasons = {"H": "one edit reverses it", "M": "it stays inside one module"}
        why = reasons.get(tags.impact, "nothing shows that it is more than style")
        return Verdict("drop", "none", f"Not promoted: {why}.")
    if reading.says("monolith") and candidate.reach.lines > _OVERSIZED_LINES:
        size = counted(candidate.reach.lines, "line")
        return Verdict("drop", "monolith", f"A record would only excuse a module of {size}.")
    return None


def _already_protected(candidate: Candidate) -> Verdict | None:
    if candidate.unsound_citations:
        return None
    if close := next((one for one in candidate.safeguards if one.is_close), None):
        return _citing(close)
    if candidate.passage.setting in TOOLING:
        seen = f"It is a setting in {candidate.passage.file}, which a tool applies."
    elif candidate.reading.says("enforced"):
        seen = "Its own words say that a test, type or lint enforces it."
    else:
        return None
    return Verdict("downgrade", "enforced", seen, "Say why, and name what enforces it.")


def _citing(safeguard: Safeguard) -> Verdict:
    kind, place = safeguard.kind, f"{safeguard.file}:{safeguard.line}"
    seen = f"The {'type check' if kind == 'type' else kind} at {place} "
    if safeguard.commit:
        seen += f"came with it, in commit {safeguard.commit}."
    else:
        seen += f"names `{safeguard.name}`." if safeguard.name else "stands under it."
    if kind == "record":
        return Verdict("downgrade", "reader", seen, "Add it to that record, and cite the record.")
    step = f"See whether that {kind} fails when this is undone, and name it in a comment if so."
    return Verdict("downgrade", "enforced", seen, step)


def _against_a_record(candidate: Candidate) -> Verdict | None:
    reading, tags, passage = candidate.reading, candidate.tags, candidate.passage
    if candidate.unsound_citations:
        return None
    if candidate.surviving_line:
        seen = f"Its change stands at {passage.file}:{candidate.line}, with no comment near."
        step = "Give the commit's reason in a comment there."
        return Verdict("downgrade", "reader", f"{_unchallenged(candidate)} {seen}", step)
    if reading.says("unsettled", "measured") and not reading.shows("persisted", "security"):
        what = "unfinished work" if reading.says("unsettled") else "tuning"
        seen = f"It speaks of {what}, which a record would freeze."
        return Verdict("downgrade", "frozen", seen, "Say when and how it may change.")
    if tags.impact == "H" and _outlasts_its_place(candidate):
        return None
    seen = "It mentions no stored data, public promise, protection or code that must agree."
    if reading.says("consequence", "counterfactual") and passage.is_comment:
        step = "Add a test that fails if this is undone, or say why none can."
    elif reading.says("rule", "admonition"):
        step = "Say what breaks if the rule is ignored."
    else:
        step = "Say what a later edit must preserve."
    return Verdict("downgrade", "reader", f"{_unchallenged(candidate)} {seen}", step)


def _outlasts_its_place(candidate: Candidate) -> bool:
    """Whether someone who never reads these lines needs to know."""
    reading = candidate.reading
    is_stated = reading.says("persisted", "public", "security", "agreement", "structure")
    is_a_rule = reading.passage.setting is Setting.DESIGN_DOCUMENT and reading.says(*_BEYOND_STYLE)
    return bool(
        is_stated or is_a_rule or candidate.reviewed or (reading.signs and _is_shared(candidate))
    )


def _unchallenged(candidate: Candidate) -> str:
    for one in candidate.safeguards:
        if one.kind == "test" and one.name == candidate.subject:
            seen = f"{one.file}:{one.line} names `{one.name}`, but is not seen to test this"
            return f"Nobody has challenged it: {seen}."
    return "Nobody has challenged it: no test, type, lint or record was found for it."


def _why_it_matters(candidate: Candidate) -> str:
    reach = candidate.reach
    if candidate.unsound_citations:
        return f"It cites {candidate.unsound_citations[0]}."
    risk = f"If it is undone, {_STAKES[kind]}." if (kind := stake(candidate)) else ""
    if reach.users:
        users = counted(len(reach.users), "other file")
        return f"`{candidate.passage.symbol}` is named in {users}. {risk}".strip()
    if reach.named:
        return f"It also concerns {reach.named[0]}. {risk}".strip()
    return risk
