"""A project's own features that keep being fixed in one file, known by a word of the fixes."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from watchtower.checklist.globs import path_as_glob
from watchtower.checklist.model import Check, Dimension
from watchtower.git.repo import Repo
from watchtower.history.drafts import WEAK, Suggestion, name_after, repeat_offender
from watchtower.history.fixes import Fix, code_lines, distinct, says_when, without_longer_forms
from watchtower.history.past import Past, texts_at
from watchtower.paths import is_source
from watchtower.words import content_stems, split_words, stem

_MOST_FILES = 40
_FEWEST_FIXES = 3
_OLDEST = 0.3  # the weight below which a fix's code is gone
_MORE_THAN_ELSEWHERE = 2  # times
_MOST_LINES = 80  # that hold the word; beyond this it is the file's everyday vocabulary
_MOST_SPREAD = 0.3  # the share of the most fixed files that hold it
_FEWEST_QUOTES, _MOST_QUOTES = 2, 3
_FEWEST_WORDS, _LONGEST_QUOTE = 5, 110
_IN_ANY_PROGRAM = content_stems(
    "add argument call check class config data default empty error export file function get id "
    "import index item key line list log message method missing name new nil null object option "
    "parameter path read return set string type update value variable write"
)


def find_features(repo: Repo, past: Past, fixes: list[Fix], covered: set[str]) -> list[Suggestion]:
    fixes = [fix for fix in fixes if fix.says_so and fix.weight > _OLDEST]
    everywhere = Counter(word for fix in fixes for word in content_stems(fix.words))
    fixed = Counter(path for fix in fixes for path in fix.edits if is_source(path))
    files = [path for path, _ in fixed.most_common(_MOST_FILES) if path not in covered]
    code = {
        path: list(code_lines(text.splitlines())) for path, text in texts_at(repo, past.tip, files)
    }
    spread = Counter(word for lines in code.values() for word in content_stems("\n".join(lines)))
    drafts = []
    for path, lines in code.items():
        own = distinct([fix for fix in fixes if path in fix.edits])
        for word, about in _words(path, own):
            is_local = spread[word] <= max(2, _MOST_SPREAD * len(code))
            share_here, share_elsewhere = len(about) / len(own), everywhere[word] / len(fixes)
            if is_local and share_here > _MORE_THAN_ELSEWHERE * share_elsewhere:
                drafts.append(_draft(path, lines, word, about, len(about) / everywhere[word]))
    return list(filter(None, drafts))


def _words(path: str, fixes: list[Fix]) -> Iterator[tuple[str, list[Fix]]]:
    """Each stem that is in both the subject and the changed lines of several fixes."""
    about = defaultdict(list)
    for fix in fixes:
        shared = content_stems(fix.words) & content_stems("\n".join(fix.edits[path].lines))
        for word in sorted(shared - content_stems(path) - _IN_ANY_PROGRAM):
            about[word].append(fix)
    return ((word, own) for word, own in about.items() if len(own) >= _FEWEST_FIXES)


def _draft(
    path: str, lines: list[str], word: str, fixes: list[Fix], share: float
) -> Suggestion | None:
    """`share` is the part of all fixes with this word that landed in this file."""
    texts = _spellings(word, "\n".join(lines))
    if sum(any(one in line for one in texts) for line in lines) > _MOST_LINES:
        return None
    telling = [fix for fix in fixes if _describes_a_case(fix.words)]
    said = _spellings(word, "\n".join(fix.words for fix in fixes).lower())
    if not (texts and said) or len(telling) < _FEWEST_QUOTES or len(said[0]) < 3:
        return None
    quotes = "; ".join(f"“{fix.words}”" for fix in telling[:_MOST_QUOTES])
    check = Check(
        "run", f"Try this change on the cases that earlier fixes here were for: {quotes}."
    )
    name = f"{name_after(path)}-{said[0]}".strip("-")
    dimension = Dimension(name, "moderate", (path_as_glob(path),), (check,), contains=texts)
    # The check is only as clear as the subjects are, so these follow all but weak drafts.
    worth = WEAK + sum(fix.weight for fix in telling) * min(1, 2 * share) / 10
    evidence = list({fix.commit: fix for fix in telling + fixes}.values())
    return repeat_offender(dimension, evidence, f"here were about `{said[0]}`", worth)


def _describes_a_case(words: str) -> bool:
    is_whole = not (words.endswith("…") or ". " in words)
    return (
        is_whole
        and says_when(words)
        and len(words.split()) >= _FEWEST_WORDS
        and len(words) <= _LONGEST_QUOTE
    )


def _spellings(word: str, text: str) -> tuple[str, ...]:
    """How `text` writes a stem, the commonest first, and none that holds another."""
    found = Counter(one for one in split_words(text) if stem(one) == word)
    return tuple(without_longer_forms([one for one, _ in found.most_common()]))
