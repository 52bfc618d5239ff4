"""Fixes that came with no test, which the next edit could undo unnoticed."""

import re
from collections import Counter
from math import log2

from watchtower.census.candidates import Gap, shown
from watchtower.census.comments import inline_tests
from watchtower.census.history import Edit, gist
from watchtower.census.passages import Passage
from watchtower.git.messages import is_bug_fix
from watchtower.words import content_stems

_WORTH_ACTING_ON = 1.1
_YEAR = 365 * 24 * 60 * 60
_FEWEST_WORDS = 4  # in a subject
_NEAR = 3  # lines
_OPENING = 600  # characters; a longer message meets such words by chance
_HARM = re.compile(
    r"(?i)\b(?:races?\b|racy|dead.?lock|leak|cve-|security|vulnerab|re?dos\b|injection|attack"
    r"|corrupt|data loss|overflow|hang(?:s|ing)?\b|infinite|traversal|after.free|thread.?safe"
    r"|concurrent (?:writ|access|modif|map)|crash|panic|segfault|regression|forever|silently"
    r"|out.of.(?:bounds|range|memory))"
)
_EXPLAINS = re.compile(
    r"(?i)\b(?:because|otherwise|so that|since|without|caus(?:e|ing)|would|avoid|prevent|requires"
    r"|fail|break|raise|throw|error|(?:can|could|may|might) )"
)
_UPKEEP = re.compile(
    r"(?i)\b(?:doc(?:s|string|ument\w*)?\b|comment|lint|warning|deprecat|refactor|renam|clean ?up"
    r"|simplif|faster|perf|optimi[sz]|typ(?:ing|e hint|e error)|annotation|error message"
    r"|log(?:s|ging)?\b|example|build\b|compil|import|tests?\b|specs?\b|style|unused|redundant"
    r"|translat|phpstan|psalm|analy[sz]er|messages?\b|copy.?paste|devcontainer|ci\b|cs\b)"
    r"|\b(?:nits?|codestyle|unittests?|typos?|styling|rebase)\b"
    r"|(?:^|: )(?:feat|update|introduce|implement|extract|move|remove|delete|revert)"
)
_IMPORT = re.compile(r"import|from.*import|(pub)?use.*::|use[A-Z]|using[A-Z]|#include|.*\brequire")
# In a line's gist: what any reader understands without being told.
_IDIOM = re.compile(
    r"defer.*(Close|Unlock)|return(nil|err|null|None)*$"
    r"|(if|&&|\|\|).*([=!]==?(nil|null)|is(not)?None:)$"
)
_DEFINITION = re.compile(r"(pub(lic)?|private|protected|static|async)*(def|fun|fn|class|attr_)")


def harm(message: str) -> float:
    """How bad it would be to undo a commit, and how well its message says so."""
    subject, _, body = message[:_OPENING].partition("\n")
    if _UPKEEP.search(subject):
        return 0
    named = 1.0 if _HARM.search(subject) else 0.4 if _HARM.search(body) else 0
    is_fix = is_bug_fix(message)
    if not (named or (is_fix and len(content_stems(subject)) >= _FEWEST_WORDS)):
        return 0
    return 1.2 + named + 0.5 * is_fix + 0.2 * bool(_EXPLAINS.search(body))


def unguarded(
    message: Passage, edit: Edit, size: int, lines: list[str], comments: set[int]
) -> Gap | None:
    """For a commit that changed `size` lines and no test. `lines` are today's."""
    gists = list(map(gist, lines))
    times = Counter(gists)  # a line that is there twice tells nothing
    added = [row for row, line in enumerate(gists) if line in edit.added and times[line] == 1]
    rows = [row for row in added if row not in comments and not _IMPORT.match(gists[row])]
    if not rows or not inline_tests(message.file, lines).isdisjoint(added):
        return None

    def fit(row: int) -> tuple[bool, int]:
        line = gists[row].lower()
        return not _DEFINITION.match(line), sum(term in line for term in message.terms)

    row = max(rows, key=fit)
    is_commented = not comments.isdisjoint([*added, *range(row - _NEAR, row + 2)])
    is_plain = is_commented or all(_IDIOM.match(gists[row]) for row in rows)
    # With the years, a test may have come, or the fix has shown that it needs none.
    weight = harm(message.text) - 0.1 * log2(size) - 0.3 * log2(1 + edit.age / _YEAR) - is_plain
    seen = (
        f"Its change stands at line {row + 1}, `{shown(lines[row], 100)}`. "
        f"Commit {message.commit} changed no test"
    )
    step = "Add a test that fails without this change"
    if not is_commented:
        seen += ", and no comment there gives the reason"
        step += ", or give the commit's reason in a comment"
    gap = Gap("fix", weight, "", f"{seen}.", f"{step}.", row + 1)
    return gap if weight >= _WORTH_ACTING_ON else None
