"""Puts a verdict into words: its note, its evidence and, for a judge, its episode."""

import re
from collections.abc import Iterator

from watchtower.lens.findings import Finding, Link
from watchtower.lens.inference import outputs
from watchtower.lens.inference.acts import WORDS, Act, Sentence
from watchtower.lens.inference.board import ShownCheck
from watchtower.lens.inference.episodes import Episode
from watchtower.lens.inference.verdicts import Verdict
from watchtower.store.catches import NOTE_LIMIT
from watchtower.text import mask_secrets, one_line
from watchtower.transcripts.steps import Kind

EPISODE_LIMIT = 1400
_EXCERPT_LIMIT = 200
_MARKUP = re.compile(r"\*\*|^[\s|>#*-]+|^\d\)|[\s|:]+$")
_SPEAKERS = {Kind.USER: "Person", Kind.DELEGATE: "Agent, to a subagent", Kind.REPORT: "Subagent"}


def excerpt(text: str, limit: int = _EXCERPT_LIMIT) -> str:
    return one_line(mask_secrets(text), limit)


def finding_of(verdict: Verdict) -> Finding:
    check, exposure = verdict.check, verdict.episode.exposure
    return Finding(
        check.dimension,
        check.quoted,
        excerpt(_note(verdict), NOTE_LIMIT),
        exposure.id,
        exposure.at,
        verdict.certain,
        tuple(_evidence(verdict)),
        episode="" if verdict.certain else retell(_storyline(verdict), check),
    )


def link(role: str, act: Act, text: str) -> Link:
    return Link(role, act.id, act.at, excerpt(text))


def retell(acts: list[Act], check: ShownCheck | None) -> str:
    """A line for each act. They share the limit, and what short ones leave goes to the others."""
    lines = [excerpt(_line(act, check), 2 * _EXCERPT_LIMIT) for act in acts]
    width = 2 * _EXCERPT_LIMIT
    while sum(min(len(line), width) + 1 for line in lines) > EPISODE_LIMIT:
        width -= 10
    return "\n".join(one_line(line, width) for line in lines)


def _storyline(verdict: Verdict) -> list[Act]:
    episode = verdict.episode
    showings = [act for act in episode.before if verdict.check.dimension in act.shows]
    people = [act for act in episode.before if act.kind is Kind.USER]
    replies = [act for act in episode.after if act.kind is Kind.USER]
    closing = [act for act in episode.sequel[:8] if act.kind is Kind.SAY]
    acts = [verdict.check.showing, *showings[-1:], *people[-1:], episode.exposure]
    acts += [
        *episode.lead[-4:],
        *verdict.fix[:2],
        *episode.reruns[-1:],
        *closing[:1],
        *replies[:1],
    ]
    return sorted(set(acts), key=lambda act: act.position)


def _line(act: Act, check: ShownCheck | None) -> str:
    if check and check.dimension in act.shows:
        return f"The checklist is shown. {_action(act) if act.calls else ''}"
    if act.kind in WORDS or act.kind is Kind.USER:
        return f"{_SPEAKERS.get(act.kind, 'Agent')}: {act.text}"
    if act.kind is Kind.EDIT:
        return f"Edit of {_change(act)}"
    result = f" → {'FAILED: ' if act.failed else ''}{_telling_line(act)}" if act.output else ""
    return excerpt(_action(act), 120) + result


def _evidence(verdict: Verdict) -> Iterator[Link]:
    episode, check = verdict.episode, verdict.check
    yield link("shown", check.showing, check.quoted)
    probe = episode.failure or next(reversed(episode.probes), None)
    if probe:
        yield link("followed", probe, _action(probe))
    if episode.failure:
        yield link("exposed", episode.failure, _telling_line(episode.failure))
    elif diagnosis := _diagnosis(verdict):
        yield link("exposed", *diagnosis)
    elif probe:
        yield link("exposed", probe, _telling_line(probe))
    for change in verdict.fix[:3]:
        yield link("fixed", change, _change(change))


def _note(verdict: Verdict) -> str:
    episode = verdict.episode
    if diagnosis := _diagnosis(verdict):
        return diagnosis[1]
    if episode.failure:
        command = (
            excerpt(" ".join(episode.failure.runs[0].words), 60) if episode.failure.runs else ""
        )
        return f"{command or 'A tool'} reported: {_telling_line(episode.failure)}"
    return f"Corrected {_change(verdict.fix[0])}"


def _diagnosis(verdict: Verdict) -> tuple[Act, str] | None:
    """The agent's own sentence that best says what was wrong."""
    episode = verdict.episode
    since = episode.failure.position if episode.failure else verdict.check.showing.position
    subject = frozenset().union(*(change.subject for change in verdict.fix[:6]))

    def merit(act: Act, sentence: Sentence) -> float:
        merit = 2 * sentence.complains + min(2, len(sentence.terms & subject) / 2)
        merit += min(1, len(sentence.terms & verdict.check.terms) / 2) + min(
            1, len(sentence.terms) / 8
        )
        merit -= 2 * ("!checklist" in sentence.terms) + 2 * sentence.text.endswith(("?", ":", "？"))
        return merit + (act is last_words) - 2 * (act.position > verdict.fix[0].position)

    spoken = [act for act in episode.lead if _is_account(act) and act.position > since]
    last_words = spoken[-1] if spoken else None
    spoken += filter(_is_account, _own_sequel(episode))
    rated = [
        (merit(act, one), act, one) for act in spoken for one in act.sentences if not one.reassures
    ]
    best = max(rated, key=lambda row: row[0], default=None)
    return (best[1], _MARKUP.sub("", best[2].text)) if best and best[0] >= 1.5 else None


def _own_sequel(episode: Episode) -> list[Act]:
    return episode.sequel[:6]


def _is_account(act: Act) -> bool:
    return act.kind in WORDS and act.kind is not Kind.DELEGATE


def _action(act: Act) -> str:
    if act.kind is Kind.READ:
        return f"Read {act.paths[0]}"
    return {Kind.SEARCH: "Searched for ", Kind.COMMAND: "$ "}.get(act.kind, "") + act.text


def _change(act: Act) -> str:
    if act.kind is Kind.COMMAND:
        return f"{', '.join(act.paths[:3]) or 'files'} with: {act.text}"
    old, new = (excerpt(" ".join(lines), 150) for lines in (act.removed, act.added))
    if old and new:
        return f"{act.paths[0]}: {excerpt(old, 70)} → {new}"
    return f"{act.paths[0]}: {'added' if new else 'removed'} {new or old}"


def _telling_line(act: Act) -> str:
    return outputs.from_trouble(mask_secrets(act.output))
