"""Puts a verdict into words: its chain of evidence and, for a judge, its episode."""

from collections.abc import Iterator

from watchtower.lens.findings import Finding, Link
from watchtower.lens.inference.acts import WORDS, Act
from watchtower.lens.inference.notes import describe_change, diagnosis, excerpt, note_of, trouble_in
from watchtower.lens.inference.verdicts import Verdict
from watchtower.text import one_line
from watchtower.transcripts.steps import Kind

_EPISODE_LIMIT = 1400  # characters
_WIDEST_LINE = 400
_SPEAKERS = {Kind.USER: "Person", Kind.DELEGATE: "Agent, to a subagent", Kind.REPORT: "Subagent"}


def finding_of(verdict: Verdict) -> Finding:
    check, exposure = verdict.check, verdict.episode.exposure
    return Finding(
        check.dimension,
        check.quoted,
        note_of(verdict),
        exposure.id,
        exposure.at,
        verdict.certain,
        tuple(_evidence(verdict)),
        episode="" if verdict.certain else retell(_storyline(verdict), check.dimension),
    )


def link(role: str, act: Act, text: str) -> Link:
    return Link(role, act.id, act.at, excerpt(text))


def retell(acts: list[Act], dimension: str) -> str:
    """A line for each act. They share the limit, and what short ones leave goes to the others."""
    lines = [excerpt(_line(act, dimension), _WIDEST_LINE) for act in acts]
    width = _WIDEST_LINE
    while sum(min(len(line), width) + 1 for line in lines) > _EPISODE_LIMIT:
        width -= 10
    return "\n".join(one_line(line, width) for line in lines)


def _storyline(verdict: Verdict) -> list[Act]:
    episode = verdict.episode
    showings = [act for act in episode.before if verdict.check.dimension in act.shows]
    people = [act for act in episode.before if act.kind is Kind.USER]
    replies = [act for act in episode.after if act.kind is Kind.USER]
    closing = [act for act in episode.wrap_up if act.kind is Kind.SAY]
    acts = [verdict.check.showing, *showings[-1:], *people[-1:], episode.exposure]
    acts += [*episode.lead[-4:], *verdict.fix[:2], *episode.reruns[-1:], *closing[:1], *replies[:1]]
    return sorted(set(acts), key=lambda act: act.position)


def _line(act: Act, dimension: str) -> str:
    if dimension in act.shows:
        return f"The check is shown. {_action(act) if act.calls else ''}"
    if act.kind in WORDS or act.kind is Kind.USER:
        return f"{_SPEAKERS.get(act.kind, 'Agent')}: {act.text}"
    if act.kind is Kind.EDIT:
        return f"Edit of {describe_change(act)}"
    result = f" → {'FAILED: ' if act.failed else ''}{trouble_in(act)}" if act.output else ""
    return excerpt(_action(act), 120) + result


def _evidence(verdict: Verdict) -> Iterator[Link]:
    episode, check = verdict.episode, verdict.check
    yield link("shown", check.showing, check.quoted)
    probe = episode.failure or next(reversed(episode.probes), None)
    if probe:
        yield link("followed", probe, _action(probe))
    spoken = None if episode.failure else diagnosis(verdict)
    if spoken:
        yield link("exposed", *spoken)
    elif probe:
        yield link("exposed", probe, trouble_in(probe))
    for change in verdict.fix[:3]:
        yield link("fixed", change, describe_change(change))


def _action(act: Act) -> str:
    if act.kind is Kind.READ:
        return f"Read {act.paths[0]}"
    labels = {Kind.SEARCH: "Searched for ", Kind.COMMAND: "$ ", Kind.SUMMARY: "Summary: "}
    return labels.get(act.kind, "") + act.text
