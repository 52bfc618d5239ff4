"""What `init` learns about a repository. Each part reads a bounded amount."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice

from watchtower.checklist.discovery import find_rule_files
from watchtower.checklist.load import find, load
from watchtower.checklist.location import LOCATIONS
from watchtower.checklist.model import Checklist
from watchtower.checklist.problems import find_problems
from watchtower.checklist.triggers import narrower_triggers
from watchtower.files import path_to_edit
from watchtower.git.repo import GitError, Repo
from watchtower.history.past import Past, read_past
from watchtower.history.starter import RECENT_COMMITS, draft_checklist
from watchtower.history.suggest import covered_paths, suggest
from watchtower.paths import is_product
from watchtower.text import counted

_COMMITS = 2_000
_COMMITS_FOR_TRIGGERS = 100  # their whole patches are read
_MOST_PROBLEMS = 3


class Survey:
    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        self._drafted = False

    def draft_if_missing(self) -> bool:
        root = self._repo.root
        if find(root) is None:
            draft = draft_checklist(self._repo, self._past, find_rule_files(root))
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
            return Past([], [], "HEAD")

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

    def things_to_do(self) -> Iterator[str]:
        """The most pressing first."""
        problems = find_problems(self._repo, self.checklist, symbols=False)
        # One of each kind, before a second of any.
        firsts = {one.kind: one for one in reversed(problems)}.values()
        ordered = dict.fromkeys([*reversed(firsts), *problems])
        for one in islice(ordered, _MOST_PROBLEMS):
            yield f"{one.file}:{one.line}: {one.detail}"
        if more := problems[_MOST_PROBLEMS:]:
            yield f"`watchtower health --dry-run` lists {counted(len(more), 'more problem')}"
        for trigger in narrower_triggers(self._repo, self.checklist, _COMMITS_FOR_TRIGGERS)[:1]:
            yield (
                f"{trigger.address} fired on {trigger.fires} of {trigger.commits} commits, but "
                f"`{trigger.contains[0]}` was in {trigger.touches}; `watchtower prune` narrows it"
            )
        for draft in suggest(self._repo, self._past, self.checklist, 1):
            where = ", ".join(draft.dimension.paths[:2])
            yield f"{where}: {draft.summary}; `watchtower suggest` drafts a dimension"
