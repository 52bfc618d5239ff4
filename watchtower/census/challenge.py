"""Tags a candidate, and gives it a verdict that cites what was seen. Rank plays no part."""

from watchtower.census.candidates import Candidate, Safeguard, Tags, Verdict, shown
from watchtower.census.passages import TOOLING, Setting
from watchtower.census.scoring import TELLING
from watchtower.text import counted

_OVERSIZED_LINES = 500
# What someone who never reads these lines needs to know about.
_WORTH_A_RECORD = {
    "persisted": "stored data",
    "public": "a public promise",
    "security": "a protection",
    "agreement": "places that must agree",
    "structure": "a boundary",
}


def tag(one: Candidate) -> Tags:
    says = one.reading.says
    is_project_wide = one.passage.setting in (Setting.DESIGN_DOCUMENT, Setting.LINTS)
    is_shared = is_project_wide or one.users or one.named or says("agreement")
    lasts = says("persisted", "public")
    impact = "H" if lasts or is_shared or says("security") else "M" if says(*TELLING) else "L"
    reversibility = "low" if lasts else "medium" if is_shared else "high"
    if one.passage.commit:
        return Tags(impact, reversibility, "No", incomplete_contract=bool(one.gap))
    # A complete contract tells the next editor both the rule and the price of breaking it.
    is_complete = says("rule", "admonition", "verb") and says("consequence", "counterfactual")
    if one.gap or one.unsound_citations or not is_complete:
        matters = bool(one.gap or one.unsound_citations or impact != "L")
        return Tags(impact, reversibility, "Partial", matters)
    return Tags(impact, reversibility, "Yes", incomplete_contract=False)


def verdict(one: Candidate) -> Verdict:
    if one.gap:
        tests = [seen for seen in one.safeguards if seen.kind == "test" and one.gap.kind == "fix"]
        near = f" The nearest test is at {tests[0].file}:{tests[0].line}." if tests else ""
        return Verdict("downgrade", "reader", shown(one.gap.seen, 600) + near, one.gap.step)
    if one.unsound_citations:
        return Verdict("keep", "none", f"It cites {one.unsound_citations[0]}.")
    return _against_any_action(one) or _already_protected(one) or _unchallenged(one)


def _against_any_action(one: Candidate) -> Verdict | None:
    if one.reading.says("bug"):
        return Verdict("drop", "bug", "It admits a defect.", "Fix it, or file it as a bug.")
    if not one.tags.promoted:
        reasons = {"H": "one edit reverses it", "M": "it stays inside one module"}
        why = reasons.get(one.tags.impact, "nothing shows that it is more than style")
        return Verdict("drop", "none", f"Not promoted: {why}.")
    if one.reading.says("monolith") and one.file_lines > _OVERSIZED_LINES:
        size = counted(one.file_lines, "line")
        return Verdict("drop", "monolith", f"A record would only excuse a module of {size}.")
    return None


def _already_protected(one: Candidate) -> Verdict | None:
    if close := next((seen for seen in one.safeguards if seen.link), None):
        return _citing(close)
    if one.passage.setting in TOOLING:
        seen = f"It is a setting in {one.passage.file}, which a tool applies."
    elif one.reading.says("enforced"):
        seen = "Its own words say that a test, type or lint enforces it."
    else:
        return None
    return Verdict("downgrade", "enforced", seen, "Say why, and name what enforces it.")


def _citing(safeguard: Safeguard) -> Verdict:
    kind, file, line, link = safeguard
    seen = f"The {'type check' if kind == 'type' else kind} at {file}:{line} {link}."
    if kind == "record":
        return Verdict("downgrade", "reader", seen, "Add it to that record, and cite the record.")
    step = f"See whether that {kind} fails when this is undone, and name it in a comment if so."
    return Verdict("downgrade", "enforced", seen, step)


def _unchallenged(one: Candidate) -> Verdict:
    says = one.reading.says
    if says("unsettled", "measured") and not says("persisted", "security"):
        what = "unfinished work" if says("unsettled") else "tuning"
        seen = f"It speaks of {what}, which a record would freeze."
        return Verdict("downgrade", "frozen", seen, "Say when and how it may change.")
    seen = "Nobody has challenged it: no test, type, lint or record was seen to guard it."
    if one.tags.impact == "H":
        for kind in says(*_WORTH_A_RECORD):
            return Verdict("keep", "none", f"{seen} It concerns {_WORTH_A_RECORD[kind]}.")
        if one.reviewed or (one.passage.setting is Setting.DESIGN_DOCUMENT and says(*TELLING)):
            return Verdict("keep", "none", seen)
    seen += " It mentions no stored data, public promise, protection or code that must agree."
    return Verdict("downgrade", "reader", seen, "Say what a later edit must preserve.")
