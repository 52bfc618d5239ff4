"""Drafts a checklist entry from a rule that nothing enforces, for a person to adopt.

Offline the check is the author's own sentence, so a comment that states no rule gets none.
"""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from textwrap import indent

import yaml

from watchtower.census import cues
from watchtower.census.candidates import Candidate, Draft, sentences
from watchtower.checklist.globs import path_as_glob
from watchtower.checklist.load import load
from watchtower.errors import WatchtowerError
from watchtower.words import split_words

_RULE = re.compile(
    r"\b(?:must|(?:should|may) (?:never|always|only)|(?:has|have|needs?) to (?:match|stay))\b"
    r"|^(?:Keep|Never|Always|Bump|Remember to|(?:Do not|Don't) (?:change|edit|modify|move|re[mno])"
    r"|(?:If|When) (?:you )?(?:chang|add|modif))"
    r"|禁止|てはいけな|てはならな|必ず",
)
# Words that only mean something beside the code, or in the author's voice.
_DANGLING = re.compile(
    r"\b(?:here|above|below|following|we|I|our|us|you must|must (?:be an?|have been))\b|[:?…]$"
    r"|^(?:So|But|And|Or|Otherwise|Also|Then|Thus|That|They|Both|However|Therefore|TODO|FIXME)\b",
    re.IGNORECASE,
)
_LABEL = re.compile(r"^(?:NOTE|NB|IMPORTANT|WARNING|SAFETY|Invariant)\W+", re.IGNORECASE)
_PRONOUN = re.compile(
    r"^(?:This|These|It)(?= must| should| ha| need)|(?<=^Keep )(?:this|these)(?= in)"
)
_SHORTEST, _LONGEST = 20, 200
_MOST_PATHS = 6


def entries(candidates: Iterable[Candidate], adopted: Collection[str]) -> dict[str, str]:
    """By candidate id, YAML that goes under `dimensions:`. `adopted` names what is there."""
    taken, drafted = set(adopted), {}
    for one in candidates:
        draft = one.draft if one.verdict.source == "judge" else _own_words(one)
        # Release 0.1.0 ended a dimension's name with the id.
        if draft and _needs_a_check(one) and not any(n.endswith(f"-{one.id}") for n in adopted):
            name = "-".join(split_words(draft.name)[:5]).lower()
            if name and name not in taken:
                taken.add(name)
                drafted[one.id] = _entry(one, name, draft.check)
    return drafted


def adopted(root: Path) -> Collection[str]:
    """The dimensions of the checklist. A census has no need of a sound one."""
    with suppress(WatchtowerError, OSError):
        return load(root).dimensions.keys()
    return ()


def _needs_a_check(candidate: Candidate) -> bool:
    if not candidate.passage.line or candidate.passage.evidence == "document":
        return False  # neither says which code it binds
    return candidate.verdict.outcome != "drop" and candidate.verdict.angle in ("none", "reader")


def _own_words(candidate: Candidate) -> Draft | None:
    subject, passage = candidate.subject, candidate.passage
    # One word, such as `run`, says too little as a name, and API documentation binds callers.
    if len(split_words(subject)) < 2 or (passage.is_doc_comment and passage.setting != "constant"):
        return None
    for sentence in sentences(passage.text):
        rule = _LABEL.sub("", sentence)
        rule = rule[:1].upper() + rule[1:] if re.match(r"[a-z]+ ", rule) else rule
        if not (_SHORTEST <= len(rule) <= _LONGEST and _RULE.search(rule)):
            continue
        if passage.symbol:
            rule = _PRONOUN.sub(f"`{subject}`", rule)
        if _DANGLING.search(rule) or re.search(r"^It\b|\b[Tt]h(?:is|ese)\b", rule):
            continue
        if _binds_an_editor(rule):
            check = rule if subject in rule else f"`{subject}`: {rule}"
            return Draft(subject, check if check.endswith((".", "!", "。")) else f"{check}.")
    return None


def _binds_an_editor(rule: str) -> bool:
    found = cues.find(rule)
    kinds = (
        "admonition",
        "agreement",
        "ordering",
        "persisted",
        "public",
        "security",
        "consequence",
    )
    return any(kind in found and found[kind].strength == cues.STRONG for kind in kinds)


def _entry(candidate: Candidate, name: str, check: str) -> str:
    dimension = {
        "paths": [path_as_glob(file) for file in candidate.files[:_MOST_PATHS]],
        "severity": "high" if candidate.tags.reversibility == "low" else "moderate",
        "checks": [{"tag": "review", "check": check}],
    }
    text = yaml.safe_dump({name: dimension}, sort_keys=False, allow_unicode=True, width=1_000)
    return indent(text, "  ")
