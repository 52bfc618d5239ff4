"""What kind of work a commit is, told by its message and its author."""

import re
from functools import lru_cache

from watchtower.patterns import lazy_pattern


def _at_a_word(choices: str) -> re.Pattern[str]:
    r"""For a subject with a line break put before it. `re` skips to a `\W`, but not to a `\b`.

    It is also quicker with choices that start with a letter, not with a group.
    """
    return lazy_pattern(rf"\W(?:{choices})", re.MULTILINE)


_BOT = lazy_pattern(
    r"\[bot\]|[-_ ]bot\b|^(?:dependabot|renovate|greenkeeper|github[- ]actions|weblate|crowdin)",
    re.IGNORECASE,
)
# Coding agents commit under bot accounts too, and their work counts like a person's.
_AGENT = lazy_pattern(r"claude|copilot|codex|cursor|devin|jules|gemini|openhands", re.IGNORECASE)
_ROUTINE = lazy_pattern(
    r"(?:docs?|(?:unit)?tests?|style|ci|release)(?:[(/][^:]*)?!?:|(?:fixup|squash|amend)!"
    r"|merge (?:branch|remote|pull|tag|commit|main|master|#)"
    r"|\w+\((?:deps(?:-dev)?|dev-deps|release|l10n|auto|docs?|tests?|e2e|ci|lint)\)"
    r"|(?:\S+: )?(?:bump(?:ed|ing)? |update dependency |new (?:crowdin|translations)"
    r"|(?:upgrade|update) \S+ (?:from \S+ )?to v?\d+\.\d|version packages"
    r"|(?:prepare |for |release |version )*v?\d+\.\d\S*(?: release| \(#\d+\))?$"
    r"|translat(?:ed|ions?) (?:using|update))"
)
_ROUTINE_WORD = _at_a_word(r"(?:typos?|spelling|coverage|appveyor|travis|flake8|clippy)\b")
_TYPE = lazy_pattern(r"(?:((?:bug|hot)?fix)|feat(?:ure)?|chore|refactor|perf)(?:\(.*?\))?!?:")
_FIX = _at_a_word(
    r"fix(?:e[sd]|ing)?\b|bugfix(?:e[sd]|ing)?\b|hotfix(?:e[sd]|ing)?\b|bugs?\b|regression|crash"
    r"|corrig|arregl|behoben|исправ"
    r"|segfault|deadlock|race condition|data race|use.after.free|double.free|out.of.bounds"
    r"|memory leak|resource leak|goroutine leak|buffer overflow|integer overflow|stack overflow"
    r"|infinite (?:loop|recu)|incorrect|wrong|broken\b|unbreak|repair|correct(?:ly|ed)?\b|properly"
    r"|(?:^|(?<=: ))(?:prevent|(?:don't|do not|avoid) (?:an? )?(?:fail|panic|hang|leak|lose|throw))"
    r'|^revert "'
)
_UNSPACED_FIX = lazy_pattern("修正|修复|修復|수정|🐛|🚑")
_NEW_WORK = lazy_pattern(r"(?:\S+: )?(?:add|implement|introduce|document)(?:s|ed)? (?!missing)")
_UPKEEP = (
    r"(?:lint(?:er|ing|s)?|format(?:ting)?|style|whitespace|indent(?:ation)?|comments?|grammar"
    r"|wording|docs?|documentation|docstrings?|readme|changelog|(?:unit |e2e )?tests?|ci|mypy"
    r"|(?:type )?annotations?|typing|types|(?:compiler? |build )?warnings?|merge conflicts?|review)"
)
# What was fixed must be the upkeep itself: "Fix crash in the lint runner" is a bug fix.
_FIXES_UPKEEP = _at_a_word(
    r"(?:fix(?:e[sd]|ing)?|correct):? (?:(?:the|a|some|more|broken|failing|wrong) )*"
    rf"{_UPKEEP}(?: (?:errors?|issues?|failures?|warnings?|links?|findings?|feedback|comments?))?"
    r"(?:$|[,.]| \(| (?:in|on|for|and|after|with|from) )"
    rf"|(?:^|(?<=: )|(?<=more )){_UPKEEP} fix(?:es)?\b"
    r"|flak(?:y|es?|iness)\b|(?:review|pr) (?:feedback|comments|findings)"
    r"|(?:mypy|gofmt|doc comments?|type (?:hints?|annotations?))\b"
)
_CAUSE = (
    r"(?:regress\w*|introduced|broken?|breakage|caused|bisected|culprit|fallout|follow[- ]?up"
    r"|oversight|mistake|bug)"
)
_COMMIT = r"(?:\S*/commit/)?[`(]?([0-9a-f]{7,64})\b"
_BLAMES = lazy_pattern(
    rf"\b(?:fixes:?|amends|reverts|{_CAUSE}:)\s+(?:commit\s+)?{_COMMIT}"
    rf"|\b{_CAUSE}[\s-]+(?:\w+\s+){{0,3}}?(?:by|in|from|since|with|to|after|of):?\s+"
    rf"(?:(?:the\s+)?(?:commit|pr|pull request)\s+)?(?:{_COMMIT}|(#\d+)\b)"
    rf"|(?:\b{_COMMIT}|(#\d+))[`)]?(?:\s+\(.{{0,200}}\))?\s+(?:broke|regressed|caused|forgot)\b",
    re.IGNORECASE,
)
_BODY_OF_A_FIX = lazy_pattern(
    r"^fixes:? +(?:commit )?[0-9a-f]{7,}\b|\b(?:a|the|this) regression\b|^regress(?:ion|ed)\b"
    r"|\b(?:this|which|it) fixes (?:an?|the) \w* ?(?:bug|crash)|\bbroken (?:by|since)\b",
    re.MULTILINE,
)
_READ_CHARACTERS = 4_000


@lru_cache(maxsize=1000)
def is_bot(author: str) -> bool:
    return bool(_BOT.search(author)) and not _AGENT.search(author)


def is_routine(message: str, author: str = "") -> bool:
    """Upkeep that says nothing about the product: bots, bumps, releases, docs, tests, typos."""
    subject = _subject(message)
    return bool(is_bot(author) or _ROUTINE.match(subject) or _ROUTINE_WORD.search("\n" + subject))


def is_bug_fix(message: str, author: str = "") -> bool:
    """A type such as `fix:` or `feat:` is believed; without one, the words decide."""
    subject = _subject(message)
    if typed := _TYPE.match(subject):
        says_fix = bool(typed[1])
    elif _FIX.search("\n" + subject) or (not subject.isascii() and _UNSPACED_FIX.search(subject)):
        says_fix = not _NEW_WORK.match(subject)
    else:
        body = message[len(subject) : _READ_CHARACTERS].lower()
        possible = "fixes" in body or "regress" in body or "broken" in body  # far quicker
        says_fix = possible and bool(_BODY_OF_A_FIX.search(body))
    if not says_fix:
        return False
    subject = subject.removeprefix('revert "')
    return not (is_routine(subject, author) or _FIXES_UPKEEP.search("\n" + subject))


def blamed_in(message: str) -> list[str]:
    """The hashes, and the pull requests as `#12`, that a message names as a bug's cause."""
    found = _BLAMES.findall(message[:_READ_CHARACTERS])
    return list(dict.fromkeys("".join(groups) for groups in found))


def _subject(message: str) -> str:
    return message.partition("\n")[0][:300].lower()
