"""Puts a finding into words: its note, its chain of evidence and, for a judge, what happened.

Every text is masked whole, before it is cut or taken apart.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from watchtower.lens.findings import Finding, Link
from watchtower.lens.inference import outputs
from watchtower.lens.inference.actions import AGENT_WORDS, Action, Change, Sentence
from watchtower.lens.inference.checks import ShownCheck
from watchtower.lens.inference.episodes import Episode, last
from watchtower.lens.inference.reverts import FollowedChange
from watchtower.lens.inference.terms import sentences, terms, union
from watchtower.masking import mask_secrets, masked_line
from watchtower.store.catches import NOTE_LIMIT
from watchtower.text import one_line
from watchtower.transcripts.steps import Kind

_RETELLING_LIMIT = 1400  # characters
_WIDEST_LINE = 400
_TERSE = 60
_MARKUP = re.compile(r"\*\*|^[\s|>#*-]+|^\d[.)]|[\s|:]+$")
_SPEAKERS = {Kind.USER: "Person", Kind.DELEGATE: "Agent, to a subagent", Kind.REPORT: "Subagent"}
_VERBS = {Kind.READ: "Read ", Kind.SEARCH: "Searched for ", Kind.COMMAND: "$ "}


def inferred_finding(
    episode: Episode, check: ShownCheck, fix: Sequence[FollowedChange], certain: bool
) -> Finding:
    """The note is the agent's own diagnosis, else the tool's complaint, else the fix."""
    failure, look = episode.failure, episode.failure or last(episode.looks)
    speaker, note = _diagnosis(episode, check, fix)
    chain = [link("shown", check.first_showing, check.quoted)]
    if look:
        chain.append(link("followed", look, _deed(look)))
    if speaker and not failure:
        chain.append(link("exposed", speaker, note))
    elif look and look.kind is not Kind.READ:
        chain.append(link("exposed", look, _trouble(look)))
    chain += fixed_links(fix)
    if failure and len(note) < _TERSE:
        name = f"`{masked_line(failure.text, 60)}`" if len(failure.calls) == 1 else "The run"
        note = f"{note} {name} reported: {_trouble(failure)}"
    return Finding(
        check.dimension,
        check.quoted,
        masked_line(note or f"Needed a fix in {chain[-1].text}", NOTE_LIMIT),
        episode.exposure.id,
        episode.exposure.at,
        certain,
        tuple(chain),
        episode="" if certain else _retell(_storyline(episode, check, fix), check),
    )


def link(role: str, action: Action, text: str) -> Link:
    return Link(role, action.id, action.at, masked_line(text, NOTE_LIMIT))


def fixed_links(fix: Sequence[FollowedChange]) -> Iterator[Link]:
    return (link("fixed", one.action, _describe(one.change, one.action)) for one in fix[:3])


def _diagnosis(
    episode: Episode, check: ShownCheck, fix: Sequence[FollowedChange]
) -> tuple[Action | None, str]:
    """The agent's sentence that best says what was wrong, and the step that it is from."""
    subject = union(one.change.subject for one in fix)
    since = (episode.failure or check.first_showing).position
    best: tuple[float, Action | None, str] = (0, None, "")
    for action in (*episode.lead, *episode.wrap_up):
        if action.kind not in AGENT_WORDS or action.position <= since:
            continue
        for text in sentences(mask_secrets(action.text)):
            said = Sentence(text, terms(text))
            is_before_fix = action in episode.lead
            if text.endswith(("?", "？")) or not (said.states_problem or is_before_fix):
                continue
            merit = 2 * said.states_problem + is_before_fix + min(1, len(said.terms) / 8)
            merit += min(1, len(said.terms & subject) / 2) + min(3, len(said.terms & check.terms))
            merit -= 9 * said.reassures + 3 * ("checkl" in said.terms)
            best = max(best, (merit, action, _MARKUP.sub("", text)), key=lambda row: row[0])
    return best[1:]


def _describe(change: Change, action: Action) -> str:
    if action.kind is not Kind.EDIT:
        return f"{change.path or 'generated files'}, by running {action.text}"
    masked = Change(change.path, mask_secrets(change.old), mask_secrets(change.new))
    old, new = (one_line(" ".join(lines), 150) for lines in (masked.removed, masked.added))
    if old and new:
        return f"{change.path}: {one_line(old, 70)} → {new}"
    return f"{change.path}: added {new}" if new else f"{change.path}: removed {old}"


def _trouble(action: Action) -> str:
    return outputs.from_trouble(mask_secrets(action.output))


def _deed(action: Action) -> str:
    return _VERBS.get(action.kind, "") + action.text


def _storyline(episode: Episode, check: ShownCheck, fix: Sequence[FollowedChange]) -> set[Action]:
    request = last(one for one in episode.before if one.kind is Kind.USER)
    closing = next((one for one in episode.wrap_up if one.kind is Kind.SAY), None)
    rerun = last(episode.reruns_of(episode.telling_run)) if episode.telling_run else None
    steps = {check.first_showing, episode.exposure, *episode.lead[-4:]}
    return steps.union((one.action for one in fix[:2]), filter(None, (request, closing, rerun)))


def _retell(actions: Iterable[Action], check: ShownCheck) -> str:
    """A line for each step. They share the limit, and what short ones leave goes to the others."""
    ordered = sorted(actions, key=lambda action: action.position)
    lines = [masked_line(_line(action, check), _WIDEST_LINE) for action in ordered]
    width = _WIDEST_LINE
    while sum(min(len(line), width) + 1 for line in lines) > _RETELLING_LIMIT:
        width -= 10
    return "\n".join(one_line(line, width) for line in lines)


def _line(action: Action, check: ShownCheck) -> str:
    if action is check.first_showing or action.shows:
        return "The check is shown." if action is check.first_showing else "The checklist is shown."
    if action.kind in AGENT_WORDS or action.kind is Kind.USER:
        return f"{_SPEAKERS.get(action.kind, 'Agent')}: {action.text}"
    if action.changes:
        return f"Edit of {_describe(action.changes[0], action)}"
    shows_output = action.output and action.kind is not Kind.READ
    result = f" → {'FAILED: ' if action.failed else ''}{_trouble(action)}" if shows_output else ""
    return masked_line(_deed(action), 120) + result
