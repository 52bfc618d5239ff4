"""An episode is a change, with the steps that led to it and the steps that followed."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from watchtower.lens.inference import outputs
from watchtower.lens.inference.acts import PROBES, WORDS, Act, Sentence
from watchtower.lens.inference.places import is_test
from watchtower.lens.inference.terms import Terms, stems, union
from watchtower.transcripts.steps import Kind

_REACH = 40  # steps before and after
_LONGEST_LEAD = 12
_LONG_MESSAGE = 80  # characters
_BUSY = 3  # changes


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
        looks = (act for act in self.lead if act.kind in PROBES)
        return [act for act in looks if not (act.shows or act.commits)]

    @cached_property
    def failure(self) -> Act | None:
        """The run that went wrong, and did not come right by itself before the fix."""
        runs = [act for act in self.probes if act.runs or act.fails]
        failures = [
            act
            for index, act in enumerate(runs)
            if act.fails
            and (act.failed or act is runs[-1] or self.reruns_of(act))
            and not any(later.passes and later.repeats(act) for later in runs[index:])
        ]
        # The agent often narrows a failure down by running a part of it again.
        return next((act for act in failures if act.repeats(failures[-1])), None) or next(
            reversed(failures), None
        )

    @cached_property
    def trial(self) -> Act | None:
        """A run that shows no sign of failure, yet says something else once the fix is in."""
        adds_tests = any(map(is_test, self.paths))
        runs = [act for act in self.probes if act.runs and not (act.passes and adds_tests)]
        for act in reversed(runs[-2:]):
            reruns = [again for again in self.reruns_of(act) if again.repeats_all(act)][:1]
            if act.passes:  # even so, it may have told of trouble in a figure
                reruns = [again for again in reruns if again.text == act.text]
            if any(outputs.differ(one.output, act.output) for one in reruns):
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
    def sequel(self) -> list[Act]:
        """What followed the fix before a person spoke again."""
        return list(takewhile(lambda act: act.kind is not Kind.USER, self.after))

    @cached_property
    def wrap_up(self) -> list[Act]:
        """The part of the sequel that is still about this fix."""
        return list(takewhile(lambda act: not _is_work(act), self.sequel[:8]))

    @cached_property
    def paths(self) -> list[str]:
        return list(dict.fromkeys(path for change in self.fix for path in change.paths))

    @cached_property
    def subject(self) -> Terms:
        """What the fix is about, in the words of its own lines and file names."""
        return stems(union(change.subject for change in self.fix[:6]))

    @cached_property
    def difference(self) -> Terms:
        return union(change.difference for change in self.fix[:6])

    @cached_property
    def further_changes(self) -> int:
        """A catch is mended in a few edits. A task in full flow goes on."""
        flow = takewhile(lambda act: not act.commits, (*self.fix, *self.sequel[:16]))
        return sum(act.changes for act in flow) - 1

    @cached_property
    def is_mid_task(self) -> bool:
        """Many changes came since the checklist or the last pause, or follow before the next."""
        return (
            self._changes_since(_is_pause) > _BUSY
            or self._changes_since(lambda act: act.reminds)
            > (1 if self.tries_last_change else _BUSY + 1)
            or self.further_changes > 2 * _BUSY
        )

    @cached_property
    def tries_last_change(self) -> bool:
        """The run that failed came straight after a change, as in any round of edit and test."""
        failure = self.failure
        earlier = (
            act for act in reversed(self.before) if failure and act.position < failure.position
        )
        marks = (act for act in earlier if act.changes or _is_pause(act) or act.passes)
        latest = next(marks, None)
        if not latest or not latest.changes or latest.shows:
            return False
        return not any(act.complains for act in self.lead if act.position < latest.position)

    @property
    def follows_new_task(self) -> bool:
        """It is the first change after a long message from a person."""
        turns = (act for act in reversed(self.before) if act.changes or _is_pause(act))
        latest = next(turns, None)
        if not latest or latest.kind is not Kind.USER or latest.shows:
            return False
        return len(latest.text) > _LONG_MESSAGE and not latest.is_go_ahead

    @cached_property
    def reruns(self) -> list[Act]:
        run = self.failure or self.trial
        return self.reruns_of(run) if run else []

    def _changes_since(self, mark: Callable[[Act], bool]) -> int:
        return sum(act.changes for act in takewhile(lambda act: not mark(act), self.before[::-1]))

    def reruns_of(self, run: Act) -> list[Act]:
        return [act for act in (*self.fix, *self.after) if act.calls and act.repeats(run)]


def summary_terms(acts: Iterable[Act]) -> Terms:
    """A summary proves nothing, but it tells what the agent had in mind afterwards."""
    return union(act.terms for act in acts if act.kind is Kind.SUMMARY)


def episodes_of(acts: list[Act], first: int) -> Iterator[Episode]:
    """One for each run of changes that begins at index `first` or later."""
    lead: list[Act] = []
    earlier: list[tuple[list[Act], bool]] = []  # leads, and whether a change answered each
    index = 0
    while index < len(acts):
        interrupted = bool(earlier) and not earlier[-1][1] and acts[index - 1].kind is Kind.USER
        end = _end_of_changes(acts, index, one_file=interrupted)
        run = acts[index : max(end, index + 1)]
        if index >= first and (fix := [act for act in acts[index:end] if not act.undoes]):
            before, after = acts[max(0, index - _REACH) : index], acts[end : end + _REACH]
            # A generator that fails on the drift it finds has exposed it and fixed it at once.
            own = [act for act in fix[:1] if act.failed and not act.changes]
            episode = Episode(before, (lead + own)[-_LONGEST_LEAD:], fix, after)
            yield episode if episode.is_mid_task else _recalling(episode, earlier[-8:])
        # A new test may be how the agent looks into something, so it does not end a lead.
        answered = any(_is_work(act) or not act.changes for act in acts[index:end])
        if answered or run[-1].kind is Kind.USER or run[-1].introduces or run[-1].commits:
            earlier.append((lead[-_LONGEST_LEAD:], answered))
            lead = []
        if end == index and run[0].kind is not Kind.USER:
            lead += run
        index += len(run)


def _is_pause(act: Act) -> bool:
    return bool(act.shows) or act.commits or act.kind in (Kind.USER, Kind.SUMMARY)


def _is_work(act: Act) -> bool:
    return act.changes and not act.undoes and not all(map(is_test, act.paths))


def _end_of_changes(acts: list[Act], start: int, one_file: bool) -> int:
    """`one_file`: a person interrupted, so the next change may be for what came before."""
    end = start
    while end < len(acts) and (acts[end].changes or _regenerates(acts, end)):
        if one_file and acts[end].paths != acts[start].paths:
            break
        end += 1
        if acts[end - 1].shows or acts[end - 1].runs:
            break
    return end


def _regenerates(acts: list[Act], index: int) -> bool:
    """A generator, a package manager or any other program can make the fix, with no edit to show."""
    act = acts[index]
    if not act.calls or not act.runs:
        return False
    following = [other for other in acts[index : index + 6] if other.changes or other.commits]
    committed = bool(following) and not following[0].changes
    if not committed and not act.may_rewrite_files:
        return False
    recent = list(takewhile(lambda other: not other.changes, acts[max(0, index - 8) : index][::-1]))
    tried = [call for other in recent if other.fails for call in other.runs]
    remedies = [call for call in act.runs if call not in tried]
    # With no edit between two commits, only a command can have made the second one's changes.
    implied = committed and any(other.commits and not other.failed for other in recent)
    if any(call.generates for call in remedies):
        finds_drift = any(call.git in ("diff", "status") for call in act.calls)
        return (implied and finds_drift) if act.failed else (implied or bool(tried))
    complained = committed and any(other.complains for other in recent)
    if act.failed or not (complained or (committed and tried)):
        return False
    named = implied and not act.output and any(call.files for call in remedies)
    return named or any(call.manages_packages for call in remedies)


def _recalling(episode: Episode, earlier: list[tuple[list[Act], bool]]) -> Episode:
    """A fix can come well after its cause was seen: a person interrupted, or there were two."""
    if episode.failure or episode.complaint:
        return episode
    turns = (act for act in reversed(episode.before) if act.changes or act.kind is Kind.USER)
    if (latest := next(turns, None)) and not latest.changes and not latest.is_go_ahead:
        return episode
    told = episode.difference | summary_terms(episode.lead)
    for lead, answered in reversed(earlier):
        telling = [
            act
            for act in lead
            if act.complains
            or (act.fails and not answered)
            or (act.kind in WORDS and not episode.words)
        ]
        if telling and lead[0] in episode.before:
            seen = union(act.terms | act.output_terms for act in (telling if answered else lead))
            if len(stems(seen) & (told if answered else told | episode.subject)) >= 2:
                return replace(episode, lead=lead + episode.lead)
    return episode
