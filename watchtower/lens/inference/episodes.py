"""An episode is a change, with the steps that led to it and the steps that followed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from watchtower.lens.inference.acts import PROBES, WORDS, Act, Sentence
from watchtower.lens.inference.places import is_test
from watchtower.lens.inference.terms import Terms, stems, union
from watchtower.transcripts.steps import Kind

_REACH = 30  # steps before and after
_LONGEST_LEAD = 12
_VARYING = re.compile(r"\d+\.\d+|\d+ ?m?s\b|\d+m\b")
# Commands whose purpose is to rewrite tracked files.
_REWRITER = re.compile(
    r"\b(?:re)?gen(?:erate)?\b|codegen|makem(?:igrations|essages)|--(?:fix|write|update)\b|\s-w\b"
    r"|\b(?:fmt|format|fix|tidy|update|upgrade|lock|add|extract|sync|dump|export|get)\b|\S@\d"
)


@dataclass(eq=False)
class Episode:
    before: list[Act]  # everything before the fix, the lead included
    lead: list[Act]  # what brought the agent to the fix
    fix: list[Act]
    after: list[Act]

    @cached_property
    def words(self) -> list[Sentence]:
        return [sentence for act in self.lead if act.kind in WORDS for sentence in act.sentences]

    @cached_property
    def probes(self) -> list[Act]:
        return [
            act for act in self.lead if act.kind in PROBES and not act.shows and not act.commits
        ]

    @cached_property
    def failure(self) -> Act | None:
        """The run that went wrong, and did not come right by itself before the fix."""
        for act in reversed(self.probes):
            later = (other for other in self.probes if other.position > act.position)
            if self._went_wrong(act) and not any(o.passes and o.repeats(act) for o in later):
                return act
        return None

    @cached_property
    def complaint(self) -> Act | None:
        return next((act for act in self.lead if act.complains), None)

    @cached_property
    def exposure(self) -> Act:
        """The step at which the problem came to light. Later steps have no say in it."""
        failures = [act for act in self.probes if act.fails]
        spoken = [act for act in self.lead if act.kind in WORDS and not act.shows]
        return (failures or self.probes or spoken or self.fix[:1])[-1]

    @cached_property
    def reruns(self) -> list[Act]:
        return self._reruns_of(self.failure) if self.failure else []

    @cached_property
    def sequel(self) -> list[Act]:
        """What followed the fix before a person spoke again."""
        return list(takewhile(lambda act: act.kind is not Kind.USER, self.after))

    @cached_property
    def paths(self) -> list[str]:
        return list(dict.fromkeys(path for change in self.fix for path in change.paths))

    @cached_property
    def subject(self) -> Terms:
        """What the fix is about, in the words of its own lines and file names."""
        return stems(union(change.subject for change in self.fix[:6]))

    def _went_wrong(self, act: Act) -> bool:
        """Many tools report trouble in words of their own, but say otherwise once it is fixed."""
        if act.fails or act.passes or not act.runs:
            return act.fails
        reruns = self._reruns_of(act)[:1]
        return any(_steady(rerun.output) != _steady(act.output) for rerun in reruns)

    def _reruns_of(self, run: Act) -> list[Act]:
        return [act for act in (*self.fix, *self.after) if act.repeats(run)]


def _steady(output: str) -> str:
    return _VARYING.sub("", output)


def episodes_of(acts: list[Act], first: int) -> Iterator[Episode]:
    """One for each run of changes that begins at index `first` or later."""
    leads: list[list[Act]] = [[]]
    index = 0
    while index < len(acts):
        end = index
        while end < len(acts) and _is_change(acts[end], leads[-1]):
            end += 1
            if acts[end - 1].shows:
                break
        if end == index:
            if acts[index].kind is Kind.USER:
                leads.append([])
            else:
                leads[-1].append(acts[index])
            index += 1
            continue
        fix = [act for act in acts[index:end] if not act.undoes]
        if fix and index >= first:
            before, lead = acts[max(0, index - _REACH) : index], leads[-1][-_LONGEST_LEAD:]
            yield _recalling(Episode(before, lead, fix, acts[end : end + _REACH]), leads[-4:-1])
        # A new test may be how the agent looks into something, so it does not end a lead.
        if not all(is_test(path) for act in acts[index:end] for path in act.paths[:1] or [""]):
            leads.append([])
        leads[-1] += [act for act in acts[index:end] if act.shows or act.fails]
        index = end


def _is_change(act: Act, lead: list[Act]) -> bool:
    if act.changes or act.kind is not Kind.COMMAND or act.failed:
        return act.changes
    failed = next((earlier for earlier in reversed(lead[-6:]) if earlier.fails), None)
    return failed is not None and any(
        _REWRITER.search(" ".join(call.words[:8])) and call not in failed.runs for call in act.runs
    )


def _recalling(episode: Episode, earlier_leads: list[list[Act]]) -> Episode:
    """A fix can come well after its cause was seen: a person interrupted, or there were two."""
    if episode.failure or episode.complaint:
        return episode
    for lead in reversed(earlier_leads):
        lead = lead[-_LONGEST_LEAD:]
        if lead and lead[0] in episode.before and any(act.fails or act.complains for act in lead):
            seen = union(act.terms | act.output_terms for act in lead if not act.shows)
            if len(seen & episode.subject) >= 2:
                return Episode(episode.before, lead + episode.lead, episode.fix, episode.after)
    return episode
