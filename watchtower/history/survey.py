"""What `init` learns about a repository. Each part reads a bounded amount."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice, zip_longest

from watchtower.checklist import markdown
from watchtower.checklist.discovery import find_rule_files
from watchtower.checklist.load import find, load
from watchtower.checklist.location import LOCATIONS
from watchtower.checklist.model import Checklist, Dimension
from watchtower.checklist.problems import Problem, find_problems
from watchtower.checklist.triggers import Trigger, narrower_triggers
from watchtower.files import path_to_edit
from watchtower.git import history
from watchtower.git.repo import GitError, Repo
from watchtower.history import replay
from watchtower.history.drafts import Suggestion
from watchtower.history.past import Past, read_past
from watchtower.history.starter import RECENT_COMMITS, draft_checklist
from watchtower.history.suggest import Drafter
from watchtower.text import counted

_COMMITS = 2_000
_MOST_PROBLEMS = 3
_FEWEST_THINGS, _MOST_THINGS = 3, 6
_STRONG = 3  # the worth of a draft
_FEWEST_FIXES = 3  # in a folder
_LONG_SECTION = 1_500  # tokens


class Survey:
    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        self._drafted = False
        self._from_history: list[Suggestion] = []

    def draft_if_missing(self) -> bool:
        root = self._repo.root
        if find(root) is None:
            rules = find_rule_files(root)
            draft, self._from_history = draft_checklist(self._repo, self._drafter, rules)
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
        costs: Counter[str] = Counter()  # by client, since each loads its own files
        for one in self._in_every_session():
            costs.update(dict.fromkeys(one.loaded_by, one.tokens))
        for client, tokens in costs.most_common(1):
            text += f"; {client} starts a session with about {tokens:,} tokens of them"
        return text

    def _in_every_session(self) -> list[Dimension]:
        everywhere = self.checklist.reachable_names(["any-file"])
        dimensions = self.checklist.dimensions.values()
        return [one for one in dimensions if one.always_on and one.name in everywhere]

    @cached_property
    def _replay(self) -> replay.Replay:
        recent = replay.Replay(self.checklist, self._past.present)
        if self._past.commits:
            with suppress(GitError):  # `contains` needs old files, which a partial clone lacks
                commits = history.commits(self._repo, ["HEAD"], RECENT_COMMITS)
                replay.run(self._repo, [recent], commits)
        return recent

    def about_history(self) -> str | None:
        recent = self._replay
        if not recent.bug_fixes:
            return None
        fixes = counted(recent.bug_fixes, "bug fix", "bug fixes")
        found, unseen = f"{fixes} in the last {recent.commits:,} commits", recent.unmatched_fixes
        return found + (f"; {unseen:,} would have fired nothing" if unseen else "")

    def things_to_do(self) -> list[str]:
        """The most pressing first, and one of each sort before a second of any."""
        problems = list(_grouped(find_problems(self._repo, self.checklist, symbols=False)))
        things = problems[:_MOST_PROBLEMS]
        if problems[_MOST_PROBLEMS:]:
            things.append("`watchtower health --dry-run` lists more problems like these")
        drafts = self._from_history + self._drafter.suggest(self.checklist, _FEWEST_THINGS)
        strong = [self._offer(one) for one in drafts if one.worth >= _STRONG]
        rounds = zip_longest(self._narrowings(), self._long_sections(), strong)
        things += islice(filter(None, chain(*rounds)), _MOST_THINGS - len(things))
        weak = self._blind_spot() + [self._offer(one) for one in drafts if one.worth < _STRONG]
        return things + weak[: max(0, _FEWEST_THINGS - len(things))]

    def _narrowings(self) -> list[str]:
        triggers = narrower_triggers(self._repo, self.checklist)
        distinct = {one.contains: one for one in reversed(triggers)}
        return [_narrowing(one) for one in triggers if distinct[one.contains] is one]

    def _long_sections(self) -> Iterator[str]:
        for one in self._in_every_session():
            text = self.checklist.rule_files[one.file].text if one.loaded_by else ""
            size, heading = max(_sections(text), key=lambda one: one[0], default=(0, None))
            if heading and (tokens := one.tokens * size // len(text)) > _LONG_SECTION:
                yield (
                    f"{one.file}:{heading.line}: “{heading.text}” puts about {tokens:,} tokens "
                    "into every session; a rule that is scoped to its files would load only there"
                )

    def _offer(self, draft: Suggestion) -> str:
        window = f", in {len(self._past.commits):,} commits" * (draft.kind == "repeat-offender")
        if draft in self._from_history:
            drafted = self.checklist.dimensions[draft.dimension.name]
            where = f"{self.checklist.file}:{drafted.line}"
            return f"{where}: keep, edit or drop `{drafted.name}`; {draft.summary}{window}"
        paths = ", ".join(draft.dimension.paths[:2])
        return f"{paths}: {draft.summary}{window}; see `watchtower suggest --last {_COMMITS}`"

    def _blind_spot(self) -> list[str]:
        return [
            f"{spot.path} may need a check: {spot.fixes} fixes there fired none; see "
            f"`watchtower replay --last {RECENT_COMMITS}`"
            for spot in self._replay.blind_spots()[:1]
            if spot.fixes >= _FEWEST_FIXES
        ]


def _sections(text: str) -> Iterator[tuple[int, markdown.Heading]]:
    """The characters under each heading of level 2 or 3."""
    blocks, lines = markdown.parse(text), text.split("\n")
    headings = [one for one in blocks if isinstance(one, markdown.Heading) and one.level in (2, 3)]
    ends = [one.line - 1 for one in headings[1:]] + [len(lines)]
    for heading, end in zip(headings, ends, strict=False):
        yield len("\n".join(lines[heading.line - 1 : end])), heading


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
