"""From mined passages to candidates, best first: placed in the repository, and repeats merged."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from posixpath import basename, splitext

from watchtower.census import scoring
from watchtower.census.candidates import Candidate
from watchtower.census.documents import is_document
from watchtower.census.links import FILE_NAME, distinctive_names
from watchtower.census.mining import Mined
from watchtower.census.passages import Passage
from watchtower.census.scope import Scope
from watchtower.census.scoring import Reading

_COMPARED_FOR_SENSE = 50


class Surroundings:
    """Places a passage in its repository."""

    def __init__(self, mined: Mined, scope: Scope) -> None:
        self._target = scope.target
        self._mined = mined
        self._most_changes = max(mined.history.changes.values(), default=0)
        scripts = {name for name in scope.sources if splitext(name)[1] in ("", ".sh", ".bash")}
        self._helper_scripts = scripts if len(scripts) < len(scope.sources) / 2 else set()
        self._by_basename = defaultdict(list)
        for name in scope.tracked:
            self._by_basename[basename(name)].append(name)

    def candidate(self, reading: Reading) -> Candidate:
        passage, mined = reading.passage, self._mined
        file, lines, score = passage.file, mined.lines.get(passage.file, 0), reading.score
        if not passage.commit:
            score += scoring.of_company(passage, mined.passages[file], mined.vocabulary)
        if not is_document(file):
            name = file.removeprefix(self._target)  # who asks about `examples` wants examples
            changes = mined.history.changes[file]
            score += scoring.of_file(name, lines, changes, self._most_changes)
            score -= scoring.HELPER_SCRIPT * (file in self._helper_scripts)
        users = mined.links.users(next(distinctive_names(passage.symbol), ""))
        users, named = ([f for f in fs if f != file] for fs in (users, self._named(passage.text)))
        return Candidate(reading, score, lines, users, named)

    def _named(self, text: str) -> Iterator[str]:
        for mention in dict.fromkeys(FILE_NAME.findall(text)):
            known = self._by_basename.get(basename(mention), ())
            fitting = [name for name in known if f"/{name}".endswith(f"/{mention.lstrip('./')}")]
            if len(fitting) == 1:
                yield fitting[0]


def best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda one: (-one.score, one.passage.file, one.passage.line or 0))


def spread(candidates: list[Candidate]) -> list[Candidate]:
    """Keeps one decision, or one talkative document, from taking several places at the top."""
    better: defaultdict[str, list[Passage]] = defaultdict(list)
    said = [one.passage.terms for one in candidates]
    for place, one in enumerate(candidates):
        one.score -= scoring.repetition(said[place], said[: min(place, _COMPARED_FOR_SENSE)])
        one.score -= scoring.crowding(one.passage, better[one.passage.file])
        better[one.passage.file].append(one.passage)
    return best_first(candidates)


def merge_repeats(candidates: list[Candidate]) -> list[Candidate]:
    """The same words in several places are one finding."""
    firsts: dict[str, Candidate] = {}
    for one in sorted(best_first(candidates), key=lambda one: not one.gap):
        if (first := firsts.setdefault(one.id, one)) is not one:
            first.score += scoring.REPEATED * (not first.repeats)
            first.repeats.append(one.passage)
            if one.passage.file not in (first.passage.file, *first.named):
                first.named.append(one.passage.file)
    return best_first(firsts.values())
