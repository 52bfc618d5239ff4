"""What `init` learns about a repository. Each part reads a bounded amount."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from watchtower.checklist.discovery import find_rule_files
from watchtower.checklist.load import find, load
from watchtower.checklist.location import LOCATIONS
from watchtower.checklist.model import Checklist
from watchtower.checklist.problems import Problem, find_problems
from watchtower.checklist.triggers import Trigger, narrower_triggers
from watchtower.files import path_to_edit
from watchtower.git.repo import GitError, Repo
from watchtower.history.past import Past, read_past
from watchtower.history.starter import RECENT_COMMITS, draft_checklist
from watchtower.history.suggest import Drafter, covered_paths
from watchtower.paths import is_product
from watchtower.text import counted

_COMMITS = 2_000
_MOST_PROBLEMS = 3
_FEWEST_THINGS = 3


class Survey:
    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        self._drafted = False

    def draft_if_missing(self) -> bool:
        root = self._repo.root
        if find(root) is None:
            draft = draft_checklist(self._repo, self._drafter, find_rule_files(root))
            with path_to_edit(root, LOCATIONS[-1]).open("xb") as file:
                file.write(draft.encode())
            self._drafted = True
        return self._drafted

    @cached_property
    def checklist(self) -> Checklist:
        return load(self._repo.root)

    @cached_property
    def _past(self) -> Past:
        try:
            return read_past(self._repo, "HEAD", _COMMITS)
        except GitError:  # a partial clone still has its files to go by
            return Past([], [], [], "HEAD")

    @cached_property
    def _drafter(self) -> Drafter:
        return Drafter(self._repo, self._past)

    def rules_to_include(self) -> Checklist:
        """The rule files that a checklist which was already there leaves out."""
        return Checklist({}) if self._drafted else find_rule_files(self._repo.root, self.checklist)

    def about_rules(self) -> str | None:
        included = [one for one in self.checklist.dimensions.values() if one.included]
        if not included:
            return None
        checks, files = sum(len(one.checks) for one in included), {one.file for one in included}
        text = f"{counted(checks, 'check')} in {counted(len(files), 'file')}"
        everywhere = self.checklist.reachable_names(["any-file"])
        costs: Counter[str] = Counter()  # by client, since each loads its own files
        for one in included:
            if one.always_on and one.name in everywhere:
                costs.update(dict.fromkeys(one.loaded_by, one.tokens))
        cost = (
            f"; a session starts with about {max(costs.values()):,} tokens of them" if costs else ""
        )
        return text + cost

    def about_history(self) -> str | None:
        commits = self._past.commits[:RECENT_COMMITS]
        fixes = [list(filter(is_product, one.paths)) for one in commits if one.is_fix]
        if not fixes:
            return None
        covered = covered_paths(self.checklist, set(chain(*fixes)))
        unseen = sum(bool(paths) and covered.isdisjoint(paths) for paths in fixes)
        found = (
            f"{counted(len(fixes), 'bug fix', 'bug fixes')} in the last {len(commits):,} commits"
        )
        return found + (f"; {unseen:,} landed where no dimension looks" if unseen else "")

    def things_to_do(self) -> list[str]:
        """The most pressing first."""
        problems = list(_grouped(find_problems(self._repo, self.checklist, symbols=False)))
        things = problems[:_MOST_PROBLEMS]
        if problems[_MOST_PROBLEMS:]:
            things.append("`watchtower health --dry-run` lists more problems like these")
        triggers = narrower_triggers(self._repo, self.checklist)
        distinct = {one.contains: one for one in reversed(triggers)}
        narrowings = [_narrowing(one) for one in triggers if distinct[one.contains] is one]
        window = f", in the last {len(self._past.commits):,} commits"
        drafts = [
            f"{', '.join(one.dimension.paths[:2])}: {one.summary}"
            f"{'' if one.kind == 'companion' else window}; see `watchtower suggest`"
            for one in self._drafter.suggest(self.checklist, _FEWEST_THINGS)
        ]
        things += narrowings[:1] + drafts[:1]
        return things + [*narrowings[1:], *drafts[1:]][: max(0, _FEWEST_THINGS - len(things))]


def _grouped(problems: list[Problem]) -> Iterator[str]:
    """Each detail once, and one of each kind before a second of any."""
    by_detail = defaultdict(list)
    for problem in problems:
        by_detail[problem.detail].append(problem)
    seen: Counter[str] = Counter()
    rounds = defaultdict(list)
    for first, *others in by_detail.values():
        more = f" and {counted(len(others), 'more place')}" if others else ""
        rounds[seen[first.kind]].append(f"{first.file}:{first.line}{more}: {first.detail}")
        seen[first.kind] += 1
    return chain.from_iterable(rounds.values())


def _narrowing(trigger: Trigger) -> str:
    dimension = trigger.dimension
    return (
        f"{dimension.file}:{dimension.checks[trigger.check - 1].line} fired on {trigger.fires} of "
        f"{trigger.commits} commits, but `{trigger.contains[0]}` was in {trigger.touches}; "
        "`watchtower prune` narrows it"
    )
