"""What a heading says about the list under it."""

import re
from dataclasses import dataclass

from watchtower.patterns import lazy_pattern

_TYPE = lazy_pattern(r"\b(?:(DO)[-‐‑–_ ]CONFIRM|READ[-‐‑–_ ]DO)\b|\b(?i:(do)-confirm|read-do)\b")
_COUNT = lazy_pattern(
    r"(?:[-–—(\[,:|·]|^) ?(\d{1,4}) (?:items?|checks?|steps?)(?= ?(?:[)\],:;]|$))", re.I
)
_EMPTIED_BRACKETS = lazy_pattern(r"[(\[][-–—\s,;:]*[)\]]")
_PAUSE_POINT = lazy_pattern(r"\b(?:SIGN[ -](?:IN|OUT)|TIME[ -]OUT|NON-NORMAL)\b")
# "Checklist for releases" titles a checklist; "Checklist Output" only talks about one.
_CHECKLIST = lazy_pattern(
    r"check[ -]?list[es]?\b(?! (?!(?:for|before|after|to|of|when|on|per|items|summary|v?\d+"
    r"|de|di|für|pour|para)\b)\w)|definition of (?:done|ready)"
    r"|lista de (?:verificaci[oó]n|verificação|comprobaci[oó]n|control)|liste de (?:contrôle|vérif)"
    r"|prüfliste|чек-?лист|チェックリスト|[检檢]查清[单單]|체크리스트",
    re.I,
)
_SENTENCE = lazy_pattern(r"\b(?:this|the|these|following|your|each|every|a|an|is|are)\b", re.I)
_ASIDE = lazy_pattern(
    r"\W*(?:notes?|references?|see also|examples?|resources|links|background|why|rationale|tips?"
    r"|related|further reading|(?:table of )?contents|troubleshooting|history|faq)\b",
    re.I,
)


@dataclass(frozen=True)
class Title:
    name: str
    line: int
    type: str | None = None
    count: int | None = None
    marked: bool = False  # says that it heads a checklist, so a plain list counts

    @property
    def declared(self) -> bool:
        return self.type is not None or self.count is not None


def parse_title(text: str, line: int = 0, minor: bool = False) -> Title:
    """`minor` is for a bold line, where a bare SIGN IN is usually a step of some procedure."""
    kind, rest = None, text
    if typed := _TYPE.search(text):
        kind, rest = "DO-CONFIRM" if any(typed.groups()) else "READ-DO", _TYPE.sub("", text)
    rest = _EMPTIED_BRACKETS.sub("", rest).strip()
    if count := _COUNT.search(rest):
        rest = _EMPTIED_BRACKETS.sub("", rest[: count.start(1)] + rest[count.end() :])
    name = " ".join(rest.split()).strip(" -–—:,|·") or "Checklist"
    marked = bool(kind or _CHECKLIST.search(text) or (not minor and _PAUSE_POINT.search(text)))
    return Title(name, line, kind, int(count[1]) if count else None, marked)


def parse_label(text: str, line: int) -> Title | None:
    """The title in a paragraph such as `Code review checklist:`, if it is one."""
    if len(text.split()) > 12:
        return None
    title = parse_title(text, line, minor=True)
    labels = (text.endswith(":") or title.declared) and not _SENTENCE.search(title.name)
    return title if title.marked and labels and not _TYPE.match(text) else None


def is_aside(text: str) -> bool:
    return bool(_ASIDE.match(text))


def without_pause_point(name: str) -> str:
    """`NON-NORMAL: Outage` is also known as `Outage`."""
    return _PAUSE_POINT.sub("", name)
