"""Files that change together, as dimensions that fire when one is left out."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice, permutations
from posixpath import basename, splitext
from statistics import median
from typing import NamedTuple

from watchtower import paths
from watchtower.checklist.globs import path_as_glob
from watchtower.checklist.model import Check, Dimension
from watchtower.git.repo import Repo
from watchtower.history.drafts import Suggestion, name_after, varied
from watchtower.history.fixes import is_tooling, read_edits, says_generated
from watchtower.history.past import SWEEPING, Past, PastCommit, texts_at
from watchtower.history.telling import telling_texts
from watchtower.paths import with_folders
from watchtower.text import counted, in_prose, one_line
from watchtower.words import content_stems, split_words

FEWEST_TOGETHER = 5
LEAST_SHARE = 0.78  # counting one more change, without the companion, as a margin for chance
_LEAST_FOR_A_CHANGELOG = 0.9  # below this, the habit was seen to fall to about half
_LATEST_CHANGES = 40  # of the trigger; older ones describe a project that has since changed
_BUSIEST = 0.2  # the share of other commits above which a file goes with anything
_SUPPLIED_WITHIN = 30  # commits
_SMALL, _LARGE = 4, 8  # paths in a commit
_MOST_TRIGGERS = 6
_FEW_COMMITS = 50
_SHORTEST_HABIT = 200  # commits
_SOMETIMES = 0.2  # the share of changes from which one kind of them is looked for
_MOST_NARROWED = 15  # files; each costs a `git log -p`
_IMPORTS_WITHIN = 20_000  # characters

_SUPPLIES = re.compile(
    r"forg[oe]t|missing|missed|regenerat|\bsync|follow.?up|oops|out of date|stale", re.IGNORECASE
)
_VERSION = re.compile(r"\b(?:bump|releases?|version)\b|(?<![\w.])v?\d+\.\d+", re.IGNORECASE)
_ENGLISH = re.compile(r"(?<![a-zA-Z])en(?![a-z])|\.pot$")
_IMPORT = re.compile(r"(?m)^.*\b(?:import|from|include|require|use|using|mod)\b.*$")
_KEPT_BY_A_TOOL = re.compile(
    r"baseline|eslint|rubocop|\.snap|\.(?:wasm|map)$|(?:^|/)(?:AUTHORS|\.mailmap)"
)
_FAILS_ON_A_DIFFERENCE = re.compile(r"git (?:diff.*--(?:exit-code|quiet)|status.*--porcelain)")
_ASSET = re.compile(r"\.(?:png|jpe?g|gif|ico|svg|ttf|woff2?|eot)$|(?:^|/)(?:fonts|img|images)/")
_SCHEMA = re.compile(r"schema.*\.json$")  # as a rule, it is written from the code
_MIGRATIONS = re.compile(r"migrat|alembic")
_FOLLOW_THE_CODE = (".json", ".d.ts", ".pxd", ".pyi")  # as a rule
_HEADERS = (".h", ".hh", ".hpp", ".hxx")
# Files of one folder use each other without an import.
_ONE_PACKAGE = (".go", ".java", ".kt", ".cs", ".swift", ".scala", ".rs")


class _Rule(NamedTuple):
    """A trigger or a companion is a file, or a folder with its trailing slash."""

    trigger: str
    companion: str
    together: list[int]  # places in the history, newest first
    changes: list[int]
    forgotten: list[tuple[int, int]]  # a commit that left it out, and the one that supplied it
    mutual: float  # the share of the companion's changes in that time that came with the trigger
    elsewhere: float  # the share of other commits in that time that changed the companion
    contains: tuple[str, ...] = ()


def find_companions(repo: Repo, past: Past) -> list[Suggestion]:
    search = _Search(repo, past)
    by_companion = defaultdict(list)
    rules = list(search.rules())
    # A page is better advice than the folder of documents that it lies in.
    around = {(one.trigger, place) for one in rules for place in with_folders(one.companion)[1:]}
    for rule in rules:
        if (rule.trigger, rule.companion) not in around or not paths.is_docs(rule.companion):
            by_companion[rule.companion, rule.contains].append(rule)
    drafted = (search.draft(_distinct(own)) for own in by_companion.values())
    kept: list[tuple[Suggestion, set[int]]] = []
    # Of a folder and one inside it that do equally well, the inner comes first.
    inner_first = sorted(drafted, key=lambda pair: -pair[0].dimension.unless_changed[0].count("/"))
    for suggestion, commits in sorted(inner_first, key=lambda pair: -pair[0].worth):
        # The same commits would otherwise be offered once for each file in them.
        if all(len(commits & others) < len(commits) * 0.6 for _, others in kept):
            kept.append((suggestion, commits))
    return varied([suggestion for suggestion, _ in kept], _kinds_of_file, 0.5)


def _kinds_of_file(one: Suggestion) -> tuple[str, str]:
    return splitext(one.dimension.paths[0])[1], splitext(one.dimension.unless_changed[0])[1]


class _Search:
    def __init__(self, repo: Repo, past: Past) -> None:
        self._history: list[PastCommit] = []
        self._repo, self._tip = repo, past.tip
        self._read, self._with_folders = cache(self._start_of), cache(with_folders)
        ci_texts = (text for _, text in texts_at(repo, past.tip, filter(paths.is_ci, past.present)))
        self._regenerating_ci = "\n".join(filter(_FAILS_ON_A_DIFFERENCE.search, ci_texts))
        self._added_by: dict[str, str] = {}  # each file, and the oldest commit to change it
        for commit in past.commits:
            self._added_by.update(dict.fromkeys(commit.paths, commit.sha))
            if len(commit.paths) <= SWEEPING:
                self._history.append(commit)
        self._files_in = Counter(one for path in self._added_by for one in with_folders(path))
        for path in past.original:
            self._added_by.pop(path, None)
        existing = {place for path in past.present for place in with_folders(path)}
        self._changes: defaultdict[str, list[int]] = defaultdict(list)
        for number in range(len(self._history)):
            for place in self._places(number) & existing:
                self._changes[place].append(number)

    def _text_of(self, path: str) -> str:
        return dict(texts_at(self._repo, self._tip, [path])).get(path, "")

    def _start_of(self, path: str) -> str:
        return self._text_of(path)[:_IMPORTS_WITHIN]

    def _places(self, number: int) -> set[str]:
        return {one for path in self._history[number].paths for one in self._with_folders(path)}

    def rules(self) -> Iterator[_Rule]:
        partly = []
        for trigger, changes in sorted(self._changes.items()):
            if len(changes) < FEWEST_TOGETHER or not self._can_trigger(trigger):
                continue
            latest = changes[:_LATEST_CHANGES]
            counts = Counter(place for number in latest for place in self._places(number))
            enough = max(FEWEST_TOGETHER, len(latest) * _SOMETIMES)
            for companion in sorted(place for place, count in counts.items() if count >= enough):
                if not self._can_accompany(trigger, companion):
                    continue
                often = counts[companion] >= len(latest) * 0.7
                if often and self._holds(rule := self._rule(trigger, companion, latest)):
                    yield rule
                elif _may_be_narrowed(trigger, companion):
                    partly.append((counts[companion], trigger, companion))
        yield from self._narrowed([pair[1:] for pair in sorted(partly, reverse=True)])

    def _narrowed(self, pairs: list[tuple[str, ...]]) -> Iterator[_Rule]:
        """Rules that hold only for one kind of change to a file, such as a new option."""
        for trigger in list(dict.fromkeys(trigger for trigger, _ in pairs))[:_MOST_NARROWED]:
            commits = {n: self._history[n] for n in self._changes[trigger][: 2 * _LATEST_CHANGES]}
            found = read_edits(self._repo, list(commits.values()), [trigger])
            edits = {n: list(found.get(one.sha, {}).values()) for n, one in commits.items()}
            today = self._text_of(trigger)
            for companion in (companion for other, companion in pairs if other == trigger):
                rules = (
                    self._rule(trigger, companion, holding)._replace(contains=(text,))
                    for text, holding in telling_texts(
                        edits, edits.keys() & self._changes[companion]
                    )
                    if text in today or trigger.endswith("/")
                )
                yield from islice(filter(self._holds, rules), 1)

    def _can_trigger(self, place: str) -> bool:
        if place.endswith("/") and self._files_in[place] < 2:
            return False
        # Documents, translations and dependencies follow a change; they do not call for one.
        kinds = paths.is_docs, paths.is_translation, paths.is_lock_file, paths.is_manifest
        inside = place + "any.json" * place.endswith("/")
        is_shipped = paths.is_own(place) and not (is_tooling(place) or _is_suite(place))
        return (
            is_shipped
            and not _ASSET.search(place)
            and not any(is_kind(inside) for is_kind in kinds)
        )

    def _can_accompany(self, trigger: str, place: str) -> bool:
        nested = trigger in self._with_folders(place) or place in self._with_folders(trigger)
        if nested or place not in self._changes or _are_one_component(trigger, place):
            return False
        # A test that must change fails by itself, and a package manager keeps its own files.
        kinds = paths.is_test, _is_suite, paths.is_vendored, paths.is_lock_file, paths.is_manifest
        if any(is_kind(place) for is_kind in kinds) or _ASSET.search(place):
            return False
        return not paths.is_translation(place) or bool(_ENGLISH.search(place))

    def _rule(self, trigger: str, companion: str, latest: list[int]) -> _Rule:
        changes = self._changes[companion]
        meanwhile = changes[bisect_left(changes, latest[0]) : bisect_right(changes, latest[-1])]
        together = sorted(set(latest).intersection(meanwhile))
        mutual = len(together) / len(meanwhile)
        elsewhere = (len(meanwhile) - len(together)) / max(latest[-1] - latest[0], _FEW_COMMITS)
        forgotten: dict[int, int] = {}
        for number in sorted(set(latest).difference(together)):
            place = bisect_left(changes, number)
            later = changes[place - 1] if place else None
            if later is not None and later not in latest and self._supplies(later, number, mutual):
                forgotten.setdefault(later, number)
        pairs = [(number, later) for later, number in forgotten.items()]
        return _Rule(trigger, companion, together, latest, pairs, mutual, elsewhere)

    def _supplies(self, later: int, number: int, mutual: float) -> bool:
        """Whether the companion's next change looks like the missing part of commit `number`."""
        commit, earlier, distance = self._history[later], self._history[number], number - later
        if distance > _SUPPLIED_WITHIN or len(commit.paths) > _SMALL:
            return False
        if (
            mutual > 0.4
            and all(map(paths.is_docs, commit.paths))
            and not _VERSION.search(commit.subject)
        ):
            return True
        named = content_stems(" ".join(commit.paths + earlier.paths))
        shared = (content_stems(commit.subject) & content_stems(earlier.subject)) - named
        says_so = bool(_SUPPLIES.search(commit.subject))
        # In a file that often changes alone, a fix soon afterwards is mostly chance.
        signs = says_so, commit.is_fix, len(shared) > 1, mutual > 0.55 and distance <= 5
        return sum(signs) >= 2

    def _holds(self, rule: _Rule) -> bool:
        return self._is_habit(rule) and not self._is_enforced(rule)

    def _is_habit(self, rule: _Rule) -> bool:
        latest = rule.changes
        kept = {*rule.together, *(number for number, _ in rule.forgotten)}
        least = _LEAST_FOR_A_CHANGELOG if paths.is_changelog(rule.companion) else LEAST_SHARE
        if len(kept) < least * (len(latest) + 1) or len(kept & {*latest[:5]}) < 4:
            return False
        commits = [self._history[number] for number in rule.together]
        work = [one for one in commits if not (one.is_routine or _VERSION.search(one.subject))]
        if len(work) < max(FEWEST_TOGETHER, len(commits) / 2):
            return False
        # Files change together while a feature is first built, and seldom afterwards.
        if self._changes[rule.trigger][-1] - latest[0] < min(
            _SHORTEST_HABIT, len(self._history) / 4
        ):
            return False
        # A folder is a companion only where it gets a new file each time, as with migrations.
        if rule.companion.endswith("/") and not paths.is_docs(rule.companion):
            additions = sum(self._adds_to(rule.companion, one) for one in commits)
            if additions < 0.7 * len(commits) or self._is_in_another_language(rule):
                return False
        # Most work changes a changelog, so a few changes to one file prove nothing about it.
        if paths.is_changelog(rule.companion) and (len(work) >= 15 or rule.trigger.endswith("/")):
            return True
        # In large commits any two files go together, and a set gets one edit in each file.
        largest = _LARGE if _are_alike(rule.trigger, rule.companion) else 2 * _LARGE
        if _usual_size(commits) > largest:
            return False
        is_central = rule.mutual < (0.4 if paths.is_source(rule.companion) else 0.15)
        return bool(rule.contains) or (rule.elsewhere <= _BUSIEST and not is_central)

    def _is_in_another_language(self, rule: _Rule) -> bool:
        """Migrations that are code follow the models, and not a page that shows them."""
        added = (p for p in self._history[rule.together[0]].paths if p.startswith(rule.companion))
        endings = tuple(splitext(path)[1] for path in added if paths.is_source(path))
        return (
            paths.is_source(rule.trigger) and bool(endings) and not rule.trigger.endswith(endings)
        )

    def _adds_to(self, folder: str, commit: PastCommit) -> bool:
        inside = (path for path in commit.paths if path.startswith(folder))
        added = (path for path in inside if self._added_by.get(path) == commit.sha)
        return any(_follows_declarations(folder) or not paths.is_source(path) for path in added)

    def _is_enforced(self, rule: _Rule) -> bool:
        """Code that uses the other file is held to it by the compiler or the tests."""
        pair = rule.trigger, rule.companion
        if _SCHEMA.search(rule.trigger) or self._is_generated(rule.trigger):
            return True
        if any(map(_KEPT_BY_A_TOOL.search, pair)):
            return True
        ci = self._regenerating_ci
        is_named = not rule.companion.endswith("/") and rule.companion in ci
        if is_named or (ci and self._is_generated(rule.companion)):
            return True
        if all(map(paths.is_stylesheet, pair)):  # as a rule, one is built from the other
            return True
        if all(map(paths.is_source, pair)) and any(one.endswith(_HEADERS) for one in pair):
            return True
        if not paths.is_source(rule.companion) or self._is_generated(rule.companion):
            return False
        if rule.trigger.endswith(_FOLLOW_THE_CODE):
            return True
        if len(rule.forgotten) > 1:
            return False
        if rule.trigger.endswith("/"):
            return True
        ending = splitext(rule.trigger)[1]
        if ending in _ONE_PACKAGE and rule.companion.endswith(ending):
            return True
        return paths.is_source(rule.trigger) and any(
            self._imports(one, other) for one, other in permutations(pair)
        )

    def _is_generated(self, place: str) -> bool:
        """Of a folder: whether the files in it that changed last are."""
        if _MIGRATIONS.search(place):  # a tool starts them, and a person finishes them
            return False
        latest = self._history[self._changes[place][0]].paths
        files = [path for path in latest if place in self._with_folders(path)]
        return paths.is_generated(place) or all(says_generated(self._read(one)) for one in files)

    def _imports(self, path: str, other: str) -> bool:
        name = basename(other).partition(".")[0]
        if name in ("index", "__init__", "mod"):
            name = basename(other.rpartition("/")[0])
        imports = " ".join(_IMPORT.findall(self._read(path)))
        return bool(re.search(rf"\b{re.escape(name)}\b", imports))

    def draft(self, rules: list[_Rule]) -> tuple[Suggestion, set[int]]:
        companion, history = rules[0].companion, self._history
        together = {number for rule in rules for number in rule.together}
        forgotten = dict(sorted(pair for rule in rules for pair in rule.forgotten))
        changes = {n for rule in rules for n in rule.changes}
        contains = rules[0].contains
        which = f"changes to lines with `{contains[0]}`" if contains else "changes"
        summary = f"{len(together)} of the last {len(changes)} {which} also changed {companion}"
        if forgotten:
            summary += (
                f"; {counted(len(forgotten), 'time')} a later commit seems to have supplied it"
            )
        evidence = [
            f"{history[later].cited} (changed it after {history[number].sha[:10]})"
            for number, later in forgotten.items()
        ]
        evidence += [history[number].cited for number in sorted(together)[:3]]
        triggers = sorted(rule.trigger for rule in rules)
        dimension = Dimension(
            _name(triggers[0], companion),
            "moderate" if forgotten or not paths.is_docs(companion) else "info",
            tuple(map(path_as_glob, triggers)),
            (_check(triggers, companion, self._is_generated(companion)),),
            contains=contains,
            unless_changed=(path_as_glob(companion),),
        )
        worth = math.log(len(together)) * (1 + min(len(forgotten), 3) / 2)
        ending = splitext(companion)[1]
        if not (paths.is_source(companion) and splitext(triggers[0])[1][:3] == ending[:3]):
            worth *= 2.4  # nothing but people's memory links files of different kinds
        if all(_are_alike(trigger, companion) for trigger in triggers):
            worth /= 2
        if together == changes:
            worth /= 2  # nobody has needed the reminder yet
        worth *= min(1, math.sqrt(_LARGE / _usual_size([history[number] for number in together])))
        # What stopped changing long ago matters less.
        worth *= 1 - min(together) / max(len(history), 1_000)
        return Suggestion("companion", dimension, one_line(summary), evidence, worth), together


def _distinct(rules: list[_Rule]) -> list[_Rule]:
    """The triggers that explain the most, without one that lies within or around another."""
    kept: list[_Rule] = []
    for rule in sorted(rules, key=lambda one: (-len(one.together), -len(one.trigger))):
        pairs = ((rule.trigger, other.trigger) for other in kept)
        minor = kept and len(rule.together) < len(kept[0].together) / 2
        if not minor and not any(a in with_folders(b) or b in with_folders(a) for a, b in pairs):
            kept.append(rule)
    return kept[:_MOST_TRIGGERS]


def _are_one_component(one: str, other: str) -> bool:
    """Code and its template, which nobody who works on one overlooks."""
    (name, ending), (other_name, other_ending) = splitext(one), splitext(other)
    return name == other_name and ".html" in (ending, other_ending)


def _is_suite(place: str) -> bool:
    """`spec/` holds tests or specifications, which its name alone does not tell."""
    return place.endswith("/") and paths.is_test(f"{place}any.rb")


def _may_be_narrowed(trigger: str, companion: str) -> bool:
    """Elsewhere a text would only stand for a large change."""
    if trigger.endswith("/"):
        return bool(_MIGRATIONS.search(companion))
    return _follows_declarations(companion) and not paths.is_changelog(companion)


def _follows_declarations(place: str) -> bool:
    if place.endswith("/"):
        return bool(_MIGRATIONS.search(place)) or paths.is_docs(place)
    return not paths.is_source(place) or paths.is_generated(place)


def _usual_size(commits: list[PastCommit]) -> float:
    return median(len(commit.paths) for commit in commits)


def _are_alike(trigger: str, companion: str) -> bool:
    """Two of a set, such as themes or languages: in one folder, or in folders side by side."""
    folder = paths.folder_of(companion)
    if paths.folder_of(trigger) == folder:
        return splitext(trigger)[1] == splitext(companion)[1]
    beside = paths.folder_of(trigger) if basename(trigger) == basename(companion) else trigger
    return beside.endswith("/") and paths.folder_of(beside) == paths.folder_of(folder) != ""


def _is_same_sort(one: str, other: str) -> bool:
    """Their names differ in a word, as with `card-small.html` and `card-large.html`."""
    words, others = (split_words(basename(path)) for path in (one, other))
    return (
        len(words) == len(others) > 2
        and len({*words[:-1]} - {*others}) < 2
        and words[-1] == others[-1]
    )


def _name(trigger: str, companion: str) -> str:
    if paths.is_changelog(companion):
        return "changelog"
    if paths.is_docs(companion):
        return f"{name_after(trigger) or 'user'}-docs"
    return name_after(companion, parts=2)


def _check(triggers: list[str], companion: str, is_generated: bool) -> Check:
    named = in_prose([f"`{one}`" for one in triggers], "or")
    what = f"this change to {named}" if len(triggers) < 3 else "this change"
    folder = companion.rpartition("/")[0]
    if paths.is_changelog(companion):
        text = f"Add an entry to `{companion}`, unless users will not notice this change."
    elif _MIGRATIONS.search(folder) and not paths.is_docs(companion):
        text = f"Add the migration in `{folder}/` that goes with {what}."
    elif is_generated:
        return Check("run", one_line(f"Regenerate `{companion}` after {what}, and commit it."))
    elif paths.is_docs(companion):
        text = f"If users will notice {what}, describe it in `{companion}`."
    elif companion.endswith("/"):
        text = f"Add the file in `{companion}` that goes with {what}."
    elif _SCHEMA.search(companion):
        text = f"Regenerate or update `{companion}` if {what} adds or alters an option."
    elif all(_are_alike(one, companion) or _is_same_sort(one, companion) for one in triggers):
        text = f"See whether `{companion}` needs the same change."
    else:
        text = f"Update `{companion}` to match {what}."
    return Check("review", one_line(text))
