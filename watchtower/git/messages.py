"""What kind of work a commit is, told by its message and its author."""

import re

_BOT = re.compile(
    r"\[bot\]|[-_ ]bot\b|^(?:dependabot|renovate|greenkeeper|github[- ]actions|weblate|crowdin)",
    re.IGNORECASE,
)
# Coding agents commit under bot accounts too, and their work counts like a person's.
_AGENT = re.compile(r"claude|copilot|codex|cursor|devin|jules|gemini|openhands", re.IGNORECASE)
_ROUTINE = re.compile(
    r"(?:docs?|tests?|style|ci|release)(?:[(/][^:]*)?!?:|(?:fixup|squash|amend)!|merge "
    r"|\w+\((?:deps(?:-dev)?|dev-deps|release|l10n|auto)\)"
    r"|(?:\w+(?:\(.*?\))?: )?(?:bump(?:ed|ing)? |update dependency |new (?:crowdin|translations)"
    r"|(?:prepare (?:for )?)?(?:release |version )*v?\d+\.\d|translat(?:ed|ions?) (?:using|update))"
    r"|.*\b(?:typos?|spelling|coverage|appveyor|travis|flake8|clippy)\b"
)
_FIX = re.compile(
    r"\b(?:(?:bug|hot)?fix(?:e[sd]|ing)?\b|bugs?\b|regression|crash|corrig|arregl|behoben|исправ)"
    r"|修正|修复|修復|수정|🐛|🚑"
)
_OTHER_KIND = re.compile(r"(?:feat|docs?|chore|style|tests?|refactor)\b[^:]{0,40}:")
_COSMETIC = re.compile(r"\blint(?:er|ing)?\b|fix (?:format\w*|style|whitespace)$")


def is_bot(author: str) -> bool:
    return bool(_BOT.search(author)) and not _AGENT.search(author)


def is_routine(message: str, author: str = "") -> bool:
    """Upkeep that says nothing about the product: bots, bumps, releases, docs, tests, typos."""
    return is_bot(author) or bool(_ROUTINE.match(_subject(message)))


def is_bug_fix(message: str, author: str = "") -> bool:
    """`message` is the whole message, or only its subject."""
    subject = _subject(message)
    if not _FIX.search(subject) or is_routine(subject, author):
        return False
    return not (_OTHER_KIND.match(subject) or _COSMETIC.search(subject))


def _subject(message: str) -> str:
    return message.partition("\n")[0][:300].lower()
