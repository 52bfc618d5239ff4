"""An episode is a change, with the steps that led to it and the steps that followed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import takewhile

from watchtower.lens.inference import outputs
from watchtower.lens.inference.acts import PROBES, WORDS, Act, Sentence
from watchtower.lens.inference.lazy import cached_property
from watchtower.lens.inference.places import is_test
from watchtower.lens.inference.terms import Terms, stems, union
from watchtower.transcripts.steps import Kind

_LONG_MESSAGE = 70  # characters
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
            and not any(later.clears(act) for later in runs[index:])
        ]
        # The agent often narrows a failure down by running a part of it again.
        return next(
            (one for one in failures if one.repeats(failures[-1]) or one is failures[-1]), None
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
            if any(_says_something_else(again, act) for again in reruns):
                return act
        return None

    @cached_property
    def inconclusive(self) -> Act | None:
        """The last look before the fix, if it is a run whose output is for the agent to judge."""
        looks = [act for act in self.probes if act.runs or act.kind is not Kind.READ]
        return next((act for act in looks[-1:] if act.runs and not act.passes), None)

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
        return list(takewhile(lambda act: not is_work(act), self.sequel[:8]))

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
        return len({act.text + act.new for act in flow if act.changes}) - 1

    @cached_property
    def new_tests(self) -> list[Act]:
        """Those that the agent wrote just before the run that failed, to try something out."""
        if not self.failure:
            return []
        earlier = (act for act in reversed(self.before) if act.position < self.failure.position)
        latest = takewhile(lambda act: not is_work(act) and not _is_pause(act), earlier)
        return [act for act in latest if act.changes]

    @cached_property
    def is_mid_task(self) -> bool:
        """Many changes came since the checklist or the last pause, or follow before the next."""
        most_since_reminder = 1 if self.tries_last_change else _BUSY + 1
        return (
            self._changes_since(_is_pause) > _BUSY
            or self._changes_since(lambda act: act.reminds) > most_since_reminder
            or self.further_changes > _BUSY + 1
        )

    @cached_property
    def tries_last_change(self) -> bool:
        """The run that failed came straight after a change, as in any round of edit and test."""
        if not self.failure:
            return False
        earlier = (act for act in reversed(self.before) if act.position < self.failure.position)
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
        is_news = latest.position < self.exposure.position and not latest.is_go_ahead
        return len(latest.text) > _LONG_MESSAGE and is_news

    @cached_property
    def reruns(self) -> list[Act]:
        run = self.failure or self.trial
        return self.reruns_of(run) if run else []

    def _changes_since(self, mark: Callable[[Act], bool]) -> int:
        return sum(act.changes for act in takewhile(lambda act: not mark(act), self.before[::-1]))

    def reruns_of(self, run: Act) -> list[Act]:
        return [act for act in (*self.fix, *self.after) if act.calls and act.repeats(run)]


def _says_something_else(again: Act, first: Act) -> bool:
    """Not if it was only joined to another command, or cut by `| tail`."""
    reframed = again.text != first.text and outputs.end_alike(again.output, first.output)
    return not reframed and outputs.differ(again.output, first.output)


def summary_terms(acts: Iterable[Act]) -> Terms:
    """A summary proves nothing, but it tells what the agent had in mind afterwards."""
    return union(act.terms for act in acts if act.kind is Kind.SUMMARY)


def is_work(act: Act) -> bool:
    return act.changes and not act.undoes and not all(map(is_test, act.paths))


def _is_pause(act: Act) -> bool:
    return bool(act.shows) or act.commits or act.kind in (Kind.USER, Kind.SUMMARY)
