"""How reviews word things: section names, finding ids, and saying that nothing was found."""

import re
from typing import NamedTuple

from watchtower.evidence.identity import key
from watchtower.words import content_stems

# Words that findings of every kind share.
_FILLER = content_stems(
    "add bug check code consider critical error file finding fix found function high issue lack "
    "line low major medium minor missing need new possible potential problem remove risk warning "
    "wrong"
)
_SEVERITY = (
    r"(?:critical|high|medium|moderate|low|major|minor|warning|suggestion|nit(?:pick)?|important"
    r"|block(?:er|ing)|non-blocking|(?:must|should)[ -]fix|nice[ -]to[ -]have"
    r"|info(?:rmational)?|p\d)"
)
_TOPIC = (
    r"(?:finding|issue|problem|concern|bug|defect|weakness(?:e)?|vulnerabilitie|risk|gap|debt"
    r"|comment|observation|change)"
)
_SECTION_WORD = re.compile(
    rf"(?:{_SEVERITY}|{_TOPIC})s?|severity|priority|open|active|new|other|required|requested"
    r"|resolved|closed|known|outstanding|remaining|technical|tech|items?|and"
    r"|hallazgos|problemas|befunde|指摘(?:事項)?|问题|发现",
    re.I,
)
_LISTS_FINDINGS = re.compile(
    r"\b(?:findings|issues|problems|concerns|bugs|defects|weaknesses|vulnerabilities)"
    r"(?: (?:found|identified|by \w+|summary))?$",
    re.I,
)
# Sections that praise, restate findings made elsewhere, or say how the review was done.
_ASIDE = re.compile(
    r"\b(?:strengths?|positives?|praise|done well|went well|works well|looks good|what.s good"
    r"|passed|false positives?|non-issues|not an issue|dismissed|prior|previous|earlier|progress vs"
    r"|resolution status|next steps|action (?:items|plan)|handoff|remediation|timeline|fix order"
    r"|verdict|conclusion|checklist|methodology|files (?:reviewed|changed)|references|legend)\b"
    r"|^\W*(?:recommendations?|scope|format|template|how to)\b",
    re.I,
)
_SETTLED = re.compile(r"\b(?:resolved|fixed|addressed|closed)\b", re.I)
# Standards, decision records, requirements and questions are numbered like findings.
_NAMED_ID = r"(?!(?:UTF|SHA|ISO|RFC|CVE|CWE|AES|ES|HTTP|ADR|AC|N?FR|US|TC|PR|Q|V)-?\d|S3 |A0\d|A10)"
_LEAD = re.compile(
    rf"[^\w`\[]*(?:\d{{1,3}}[.)] )?\[?(?:(?P<id>{_NAMED_ID}(?!P\d\b(?!-\d))"
    r"[A-Z]{1,8}\d?(?:-[A-Z]{1,8})?-?\d{1,4}[a-z]?|(?i:finding|issue|bug) #?\d{1,4})(?=[\]:.) ]|$)"
    rf"|(?i:(?:\w+-)?{_SEVERITY})(?=\]|:| [-–—] ))[\]:.) –—-]*"
)
_NUMBER = re.compile(r"[^\w`\[]*\d{1,3}(?:\.\d{1,3})*[.):] ")
_ABSENCE = re.compile(r"\W*(?:no|zero|0|not any)\b", re.I)
_WANTED = re.compile(
    r"\W*\w+ (?:\S+ ){0,3}?\W?(?:tests?|coverage|validation|handling|timeouts?|retr|index|limit|doc"
    r"|logging|auth\w*|check|lock|pagination|cleanup|changelog|rollback|backup|protection|type hint"
    r"|encryption|saniti|escaping|alt text)(?!.*\b(?:issues?|problems?|gaps|concerns|failures)\b)",
    re.I,
)
_NOTHING = re.compile(
    r"^\W*(?:none|nothing|n/a|lgtm|all (?:good|clear))\b(?! (?:of|is|check|value|return))"
    r"|[:—–-] (?:none|0|n/a|ok|clean|pass(?:ed)?|not (?:found|applicable))"
    r"(?: (?:found|detected))?\W*(?:\(.*)?$"
    r"|\b(?:found|saw|detected) (?:none|no (?:issues|problems))\b|\bnone (?:were |was )?found"
    r"|\bno (?:issues?|problems?|concerns?|findings)\b|\bfalse positive\b|\blooks (?:good|fine)",
    re.I,
)
_APPROVAL = re.compile(
    r"^\W*(?:PASS|SAFE|OK|GOOD)\b|[\[(](?:PASS|OK)[\])]"
    r"|[—–-] (?i:appropriate|correct|good|safe)\W*$"
    r"|^\W*\d+ (?:findings?|issues?)\b|^[{\[][\w ]*[}\]]$"
)
_SEARCHED = re.compile(r"\b(?:found|detected|identified|observed)\b", re.I)
_COMPLAINT = re.compile(
    r"\b(?:no|not|never|missing|lacks?|without|un[a-z]+ed|should|must|needs?|please|again|still"
    r"|fails?|breaks?|leak\w*|dead|duplicat\w+|hard-?coded|swallow\w*|race|too|vulnerable|wrong"
    r"|ignor\w+|flaky|stale|outdated|injection|xss|deadlock|off-by-one|committed)\b|n't|n\+1",
    re.I,
)
CARRIED = re.compile(
    r"\(?\b(?:carr(?:y|ied)[ -](?:over|forward)|still (?:open|present|unresolved|not fixed|there)"
    r"|remains? (?:open|unresolved)|unresolved|(?:previously|already) (?:reported|flagged|raised)"
    r"|(?:from|since|in) (?:the )?(?:last|previous|prior) (?:review|scan|audit))[^()]{0,40}\)?",
    re.I,
)


class Lead(NamedTuple):
    tagged: bool  # opened with an id or a severity
    id: str
    title: str


def stems(text: str) -> frozenset[str]:
    """What a finding is about."""
    return content_stems(key(text)) - _FILLER


def split_lead(text: str) -> Lead:
    """`[W-1] High: Unused import` is the finding W-1, titled `Unused import`."""
    identity, tagged = "", False
    for _ in range(3):
        if not (lead := _LEAD.match(text)):
            break
        identity, tagged, text = identity or lead["id"] or "", True, text[lead.end() :]
    number = _NUMBER.match(text)
    return Lead(tagged, identity, text[number.end() :] if number else text)


def is_numbered(heading: str) -> bool:
    return bool(_NUMBER.match(heading))


def lists_findings(heading: str) -> bool:
    """`Findings`, `🔴 Critical (must fix)`, `Performance issues`; not `High memory use`."""
    words = re.findall(r"[^\W\d_][\w-]*", re.split(r"[(（]", heading)[0])
    name = " ".join(words)
    if not words or len(words) > 5:
        return False
    whole = _SECTION_WORD.fullmatch(name) or all(map(_SECTION_WORD.fullmatch, words))
    return bool(whole or _LISTS_FINDINGS.search(name))


def is_aside(heading: str, among_findings: bool, settled_ones_count: bool) -> bool:
    words = len(heading.split())
    if among_findings and (is_numbered(heading) or words > 4):
        return False  # a finding, which may well mention a timeline or a checklist
    is_settled = bool(_SETTLED.search(heading)) and words <= 5
    return bool(_ASIDE.search(heading)) or (is_settled and not settled_ones_count)


def is_all_clear(text: str, tagged: bool) -> bool:
    """`No dead code` reports nothing, while `No tests` reports a fault."""
    if _APPROVAL.search(text):
        return True
    if _ABSENCE.match(text) and not _WANTED.match(text):
        return not tagged or bool(_SEARCHED.search(text) or _NOTHING.search(text))
    return bool(_NOTHING.search(text)) or (not tagged and any(mark in text for mark in "✓✅✔"))


def is_complaint(sentence: str) -> bool:
    """For prose, where nothing but the wording tells a finding from a remark."""
    denial = re.search(r"\b(?:no|not any|without any|free of) .*", sentence, re.I)
    if denial and not _WANTED.match(re.sub(r"^(?:not any|without any)", "no", denial[0])):
        return False
    return bool(_COMPLAINT.search(sentence)) and not is_all_clear(sentence, tagged=False)
