"""Tells a bug fix by its commit's subject."""

import re

_FIX = re.compile(
    r"\b(?:(?:bug|hot)?fix(?:e[sd]|ing)?\b|bugs?\b|regression|crash|corrig|arregl|behoben|исправ)"
    r"|修正|修复|修復|수정|🐛|🚑"
)
_OTHER_KIND = re.compile(r"(?:feat|docs?|chore|style|tests?|refactor)\b[^:]{0,40}:|bump |merge ")
_COSMETIC = re.compile(r"typos?\b|spelling|lint(?:er|ing)?\b|fix (?:format\w*|style|whitespace)$")


def is_bug_fix(subject: str) -> bool:
    words = subject.lower()
    return bool(_FIX.search(words)) and not (_OTHER_KIND.match(words) or _COSMETIC.search(words))
