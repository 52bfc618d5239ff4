"""Says on one line what was wrong: in the agent's words if it had any, else in the tool's."""

import posixpath
import re

from watchtower.lens.inference import outputs
from watchtower.lens.inference.acts import Act, Sentence, clip
from watchtower.lens.inference.terms import union
from watchtower.lens.inference.verdicts import Verdict
from watchtower.store.catches import NOTE_LIMIT
from watchtower.text import mask_secrets, one_line
from watchtower.transcripts.steps import Kind

_ACCOUNTS = (Kind.SAY, Kind.THINK, Kind.REPORT)
_TERSE = 60  # characters
_MARKUP = re.compile(r"\*\*|^[\s|>#*-]+|^\d\)|[\s|:]+$")
_NOT_A_STATEMENT = ("?", "？", ":", "：")


def excerpt(text: str, limit: int = NOTE_LIMIT) -> str:
    return one_line(mask_secrets(clip(text, 4 * limit)), limit)


def note_of(verdict: Verdict) -> str:
    failure = verdict.episode.failure
    _, words = diagnosis(verdict) or (None, "")
    if failure and len(words) < _TERSE:
        return excerpt(f"{words} {_report(failure)}")
    return excerpt(words or _correction(verdict))


def diagnosis(verdict: Verdict) -> tuple[Act, str] | None:
    """The agent's sentence that best says what was wrong, with those around it that explain it."""
    episode = verdict.episode
    since = (episode.failure or verdict.check.showing).position
    before = [act for act in episode.lead if act.kind in _ACCOUNTS and act.position > since]
    rated = [
        (_merit(sentence, verdict) + (act is before[-1]), act, sentence)
        for act in before
        for sentence in filter(_is_statement, act.sentences)
    ] or [
        (_merit(sentence, verdict), act, sentence)
        for act in episode.wrap_up
        if act.kind in _ACCOUNTS
        for sentence in act.sentences
        if sentence.complains or "!done" in sentence.terms
    ]
    if not rated:
        return None
    _, act, best = max(rated, key=lambda row: row[0])
    # With two problems in one breath, the neighbours may be about the other.
    alone = verdict.fix != episode.fix or "\n" in act.text
    return act, _MARKUP.sub("", best.text) if alone else _in_context(best, act.sentences)


def describe_change(act: Act) -> str:
    if act.kind is Kind.COMMAND:
        return f"{', '.join(act.paths[:3]) or 'generated files'}, by running {act.text}"
    old, new = (excerpt(" ".join(lines), 150) for lines in (act.removed, act.added))
    if old and new:
        return f"{act.paths[0]}: {excerpt(old, 70)} → {new}"
    return f"{act.paths[0]}: added {new}" if new else f"{act.paths[0]}: removed {old}"


def trouble_in(act: Act) -> str:
    return outputs.from_trouble(mask_secrets(clip(act.output, 1500)))


def _is_statement(sentence: Sentence) -> bool:
    if sentence.reassures or sentence.text.endswith(_NOT_A_STATEMENT):
        return False
    return sentence.complains or sentence.terms.isdisjoint({"!intent", "!checklist"})


def _merit(sentence: Sentence, verdict: Verdict) -> float:
    subject = union(change.subject for change in verdict.fix)
    merit = 2 * sentence.complains + min(1, len(sentence.terms) / 8)
    merit += min(1, len(sentence.terms & subject) / 2)
    merit += min(1, len(sentence.terms & verdict.check.terms) / 2)
    merit += 2 * (f"!check{verdict.check.number}" in sentence.terms)
    return merit - 2 * ("!checklist" in sentence.terms) - 2 * ("!intent" in sentence.terms)


def _in_context(best: Sentence, sentences: list[Sentence]) -> str:
    index, text = sentences.index(best), best.text
    for earlier in sentences[:index][-1:]:
        if _is_statement(earlier) and len(earlier.text) + len(text) < NOTE_LIMIT:
            text = f"{earlier.text} {text}"
    for later in sentences[index + 1 : index + 2]:
        if _is_statement(later) and len(later.text) + len(text) < NOTE_LIMIT:
            text = f"{text} {later.text}"
    return _MARKUP.sub("", text)


def _report(failure: Act) -> str:
    """Of several commands in one step, the last is not always the one that spoke."""
    runs = failure.runs
    command = excerpt(" ".join(runs[0].words), 60) if len(runs) == 1 else ""
    return f"{f'`{command}`' if command else 'The run'} reported: {trouble_in(failure)}"


def _correction(verdict: Verdict) -> str:
    """A commit of its own says in plain words what the fix was for."""
    change = verdict.fix[0]
    commit = next((act for act in verdict.episode.wrap_up if act.commits), None)
    made = outputs.commit_made(commit.output) if commit and "--amend" not in commit.text else None
    if made and verdict.check.showing.commits and change.paths:
        return f"Needed a fix in {posixpath.basename(change.paths[0])}: {made[1]}"
    return f"Needed a fix in {describe_change(change)}"
