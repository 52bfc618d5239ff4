"""Cuts a stretch of a session into episodes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from watchtower.lens.inference.acts import WORDS, Act
from watchtower.lens.inference.episodes import Episode, is_work, summary_terms
from watchtower.lens.inference.remedies import rewrites_files
from watchtower.lens.inference.terms import stems, union
from watchtower.transcripts.steps import Kind

_REACH = 40  # steps before and after
_LONGEST_LEAD = 12


class _Lead(NamedTuple):
    acts: list[Act]
    answered: bool  # a change ended it, not a person, a commit or the checklist


def episodes_of(stretch: list[Act], first: int) -> Iterator[Episode]:
    """One for each run of changes that begins at index `first` or later."""
    acts = [act for index, act in enumerate(stretch) if not _only_opens_file(stretch, index)]
    lead: list[Act] = []
    earlier: list[_Lead] = []
    index = 0
    while index < len(acts):
        changes = _changes_from(acts, index)
        is_new = acts[index].position >= stretch[first].position
        if is_new and (episode := _episode(acts, index, changes, lead)):
            yield episode if episode.is_mid_task else _recalling(episode, earlier[-8:])
        # A new test may be how the agent looks into something, so it does not end a lead.
        answered = any(is_work(act) or not act.changes for act in changes)
        last = (changes or [acts[index]])[-1]
        if answered or last.kind is Kind.USER or last.introduces or last.commits:
            earlier.append(_Lead(lead, answered))
            lead = []
        if not changes and last.kind is not Kind.USER:
            lead = [*lead, last][-_LONGEST_LEAD:]
        index += len(changes) or 1


def _only_opens_file(acts: list[Act], index: int) -> bool:
    """A client makes the agent read a file before editing it. That does not part two edits."""
    if acts[index].kind is not Kind.READ or not 0 < index < len(acts) - 1:
        return False
    before, act, after = acts[index - 1 : index + 2]
    return before.changes and after.changes and after.paths == act.paths


def _episode(acts: list[Act], index: int, changes: list[Act], lead: list[Act]) -> Episode | None:
    fix = [act for act in changes if not act.undoes]
    if not fix:
        return None
    # A generator that fails on the drift it finds has exposed it and fixed it at once.
    own = [fix[0]] if fix[0].failed and not fix[0].changes else []
    end = index + len(changes)
    return Episode(acts[max(0, index - _REACH) : index], lead + own, fix, acts[end : end + _REACH])


def _changes_from(acts: list[Act], start: int) -> list[Act]:
    # After a person interrupts, a change to another file may be for what came before.
    one_file = start > 0 and acts[start - 1].kind is Kind.USER
    changes: list[Act] = []
    for index in range(start, len(acts)):
        act = acts[index]
        if not (act.changes or rewrites_files(acts, index)):
            break
        if one_file and act.paths != acts[start].paths:
            break
        changes.append(act)
        if act.shows or act.runs:
            break
    return changes


def _recalling(episode: Episode, earlier: list[_Lead]) -> Episode:
    """A fix can come well after its cause was seen: a person interrupted, or there were two."""
    if episode.failure or episode.complaint:
        return episode
    turns = (act for act in reversed(episode.before) if act.changes or act.kind is Kind.USER)
    latest = next(turns, None)
    # The agent may have asked how to mend what it found.
    if latest and not (latest.changes or latest.is_go_ahead or latest.answers):
        return episode
    for lead in reversed(earlier):
        if lead.acts and lead.acts[0] in episode.before and _explains(lead, episode):
            return replace(episode, lead=lead.acts + episode.lead)
    return episode


def _explains(lead: _Lead, episode: Episode) -> bool:
    """What a change has answered already must tie in more closely than what was left open."""
    told = episode.difference | summary_terms(episode.lead)
    speech = [
        act for act in lead.acts if act.complains or (act.kind in WORDS and not episode.words)
    ]
    if lead.answered:
        return len(stems(union(act.terms for act in speech)) & told) >= 2
    if not speech and not any(act.fails for act in lead.acts):
        return False
    if any(act.fails and episode.reruns_of(act) for act in lead.acts):
        return True
    seen = union(act.terms | act.output_terms for act in lead.acts)
    return len(stems(seen) & (told | episode.subject)) >= 2
