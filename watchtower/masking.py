"""Replaces secrets in text that is about to be stored, printed or sent.

A secret is recognised by its own shape, by its place in a URL, header or command, or by the name
that it is assigned to. A value that reads as code stays. Every repetition before a possible
failure is bounded or possessive, so the time is linear in the text.
"""

import re
import string
from collections.abc import Iterator
from itertools import chain, pairwise

from watchtower.patterns import lazy_pattern
from watchtower.text import one_line, without_terminal_codes

MASK = "[masked]"

Span = tuple[int, int]

# A word's start, also after an escaped line break, terminal code or character of a URL.
_START = r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt])|(?<=\dm)|(?<=%[0-9A-F]{2}))"
_PREFIXES = (
    r"gh[pousr]_|github_pat_|gl(?:pat|dt|rt|ptt|cbt|sa)[-_]|xox[a-z]-|xapp-\d|AIza|ya29\.|GOCSPX-"
    r"|sk-(?:ant|proj|or|svcacct)-|[spr]k_(?:live|test)_|whsec_|pypi-Ag|shp(?:at|ca|pa|ss)_"
    r"|do[opr]_v1_|dckr_pat_|lin_api_|sntry[su]_|sq0(?:atp|csp)-|hv[sb]\.(?=[A-Z])|dp\.[ps]t\."
    r"|AGE-SECRET-KEY-|PMAK-|NRAK-|ATATT|tskey-"
)
# These also begin ordinary names, such as `pk_orders`, so a long run with a digit must follow.
_SHORT_PREFIXES = r"[spr]k[-_]|npm_|hf_|gsk_|xai-|r8_|sbp_|pplx-|nvapi-|dapi|key-|pul-|rubygems_"
_SHAPES = lazy_pattern(
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,9}-----[\s\S]*?(?:-----END [A-Z ]+-----|\Z)"
    rf"|{_START}(?:(?:{_PREFIXES})[\w-]{{16,}}(?:\.[\w-]{{6,}})*"
    rf"|(?:{_SHORT_PREFIXES})(?=[A-Za-z]{{0,60}}\d|[A-Za-z]{{30}})[A-Za-z0-9]{{20}}[\w-]*"
    r"|(?:AKIA|ASIA)[0-9A-Z]{16}\b|SK[0-9a-f]{32}\b|[0-9a-f]{32}-us\d\d?\b"
    r"|SG\.[\w-]{16,40}\.[\w-]{16,}"
    r"|(?<![_-])eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*)"
    r"|(?<!\d)\d{8,10}:AA[\w-]{30,}"  # Telegram
)
_LONG_WORD = lazy_pattern(r"[A-Za-z0-9+/_-]{32,}+={0,2}")
_DIGEST = lazy_pattern(r"sha\d+-")

_ARGUMENT = (
    r"""(?:\\?"(?P<double>[^"\n]{1,200}?)\\?"|'(?P<single>[^'\n]{1,200})'|(?P<bare>[^\s"'`]+))"""
)
_ARGUMENTS = r"\b(?:[^\n|;&]|\\\n){0,300}?\s"
# In each of these, the last group that matches is the secret.
_PLACES = [
    re.compile(pattern)
    for pattern in (
        r"://[^\s:/@]{0,200}:(?!\d{1,5}[/?\"'])(?P<value>[^\s/]{1,200}|[^\s@]{1,200})@[\w\[$]",
        r"://(?P<value>(?=[A-Za-z_-]{0,60}\d)[\w-]{20,200})(?::[\w-]{0,20})?@",
        r"\b\w{1,60}:(?P<value>[^\s@]{1,200})@(?:tcp|unix)\(",
        r"(?:hooks\.slack\.com/\w+|discord(?:app)?\.com/api/webhooks|hooks\.zapier\.com/hooks"
        r"|\.office\.com/webhook\w{0,2})/(?P<value>[\w/@-]{8,})",
        r"(?i:authorization)[\\\"'\]]{0,3} ?[:=,] ?[\\\"']{0,2}"
        r"(?i:bearer|basic|token|bot|api-?key|ssws|negotiate) (?P<value>[\w.~+/=:-]{8,})",
        r"\b(?:[Bb]earer|Basic) (?=[\w.~+/-]{0,200}[\d=])(?P<value>[\w.~+/=-]{12,})",
        r"\b(?i:cookie): ?(?P<value>[\w.-]{1,60}=[^\s\"';]+(?:; ?[\w.-]{1,60}=[^\s\"';]+)*)",
        rf"\b(?:mysql|mariadb|7z)[\w-]{{0,10}}{_ARGUMENTS}-p{_ARGUMENT}",
        rf"\b(?:(?:docker|podman|az|oc|registry) login|mongo\w{{0,7}}){_ARGUMENTS}-p {_ARGUMENT}",
        rf"\bsshpass -p ?{_ARGUMENT}",
        rf"\bredis-cli{_ARGUMENTS}-a {_ARGUMENT}",
        rf"\b(?:sqlcmd|bcp|mosquitto_[ps]ub|zip|unzip){_ARGUMENTS}-P ?{_ARGUMENT}",
        rf"\bldap[a-z]{{3,6}}{_ARGUMENTS}-w {_ARGUMENT}",
        rf"\b(?:curl|https?){_ARGUMENTS}(?:-[a-zA-Z]{{0,4}}[uU]|-a|--(?:proxy-)?user|--auth)[ =]?"
        r"[\"']?[^\s:\"']{0,100}:(?!//)(?P<value>[^\s\"'`]+)",
        rf"\bhtpasswd -\w{{0,4}}b\w{{0,4}} (?:[^\s|>]{{1,200}} ){{1,2}}(?![|>]){_ARGUMENT}",
        rf"\b(?:echo|printf) (?:-n )?{_ARGUMENT} ?\|[^\n|]{{0,200}}?"
        r"(?:--password-stdin|--with-token|sudo -S|chpasswd)",
        rf"\bssh-keygen{_ARGUMENTS}-[NP] {_ARGUMENT}",
        rf"\bgh secret set{_ARGUMENTS}(?:-b|--body)[ =]{_ARGUMENT}",
        rf"(?:\bvault login (?!-)|--(?:with-token|password-stdin) <<< ?){_ARGUMENT}",
        r"\bsmbclient\b[^\n]{0,200}? -U ?[^\s%]{1,100}%(?P<value>[^\s\"']+)",
        r"(?:[Aa]uth ?= ?|BasicAuth|Credentials?|\blogin)\([\"'][^\"'\n]{0,100}[\"'], ?"
        r"[\"'](?P<value>[^\"'\n]{1,200})",
        r"(?:\.password|\b[sS]et_?[Pp]assword)\([\"'](?P<value>[^\"'\n]{4,200})",
        r"(?i:password|secret|token|api_?key)%3D(?P<value>(?:(?!%26)[^\s&\"']){4,200})",
        r"(?i:password|secret|token|(?:api|private)_?key): [|>]-?\r?\n +(?P<value>\S+)",
        rf"-pass(?:in|out|word)? pass:{_ARGUMENT}",
        r"\b(?i:identified (?:with \w{1,40} )?by|(?:with|encrypted|login) password|(?-i:PASSWORD))"
        r" '(?P<value>[^'\n]{1,200})'",
        r"\blogin\s{1,9}\S{1,100}\s{1,9}password\s{1,9}(?P<value>\S+)(?=\s*$|\s+machine|\n)",
    )
]

_NAME_THEN_VALUE = lazy_pattern(
    r"(?i:pass|pw|secret|token|key|cred|auth|salt|sig|sess)[\w-]{0,24}+(?=(?:"
    r"(?P<element>>)(?=[^<\n]{1,200}</)"
    r"|(?P<pair>\\?[\"'](?:, ?| value=)(?=\\?[\"'])|[\"']?\s{1,40}value: )"
    r"|(?:\\{0,3}[\"'`]|\*\*)?\]?(?:: ?[\w&'\[\] ]{1,20}(?= = ))?"
    r"(?P<sign>[ \t]{0,40}(?:=>|:=|\?=|=(?![=~])|:(?!:))[ \t]{0,40})"
    r"|(?P<space> (?:is:? |was )?)"
    r")(?:[bru]?(?P<quote>\\{0,3}[\"'])(?P<quoted>[^\n]{0,500}?)(?:(?<!\\)(?P=quote)|$)"
    r"|`?(?P<bare>[^\s\"'`]{1,500})))",
    re.MULTILINE,
)
_NAME_CHARACTERS = string.ascii_letters + string.digits + "_-"
_WORD = lazy_pattern(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_NAME_ENDING = r"(?:_(?:base|b|hex|value|prod|production|live|dev|test|staging|old|new|id))?$"
# Whatever is assigned to these is a secret, unless it reads as code.
_SECRET_NAME = lazy_pattern(
    r"(?:pass(?:word|wd|phrase|code)|secret|sshpass|(?:^|_)(?:pwd|pw)"
    r"|(?:db|require|user|admin|root|smtp|mail|ftp|auth|store|key|sql|redis|proxy)_?pass"
    r"|(?:api|access|secret|private|encryption|signing|master|license|account|app|auth)_?key"
    r"|(?:api|access|auth|refresh|bearer|bot|private)_?token)"
    rf"(?!_id){_NAME_ENDING}"
)
# These have other meanings too, so the value has to look like a secret.
_DOUBTFUL_NAME = lazy_pattern(
    r"(?:token|key|secret|(?:^|_)(?:pass|auth|authorization|salt|sig|signature|creds|credentials?)"
    rf"|sess(?:ion)?(?:_?id)?)s?{_NAME_ENDING}"
)
_REFERENCE = lazy_pattern(
    r"\$[{(]|\$[A-Za-z_]+$|\$[A-Z_\d]+\b|[#%]?\{|%[(sA-Z]|<|\[masked|\W*$|/\w+/"
)
# What follows a value that has no quotes: the next field, a closing tag, or punctuation.
_AFTER_VALUE = lazy_pattern(r"[&;,](?=[\w -]+=)|</|\\n|[,;.:)\]}\\]*$")
_EXPRESSION = lazy_pattern(
    r"[-&*!@:(\[]*[A-Za-z_$]\w*(?:[(\[<]|::|->|[?!]?\.[A-Za-z_]+(?:\d{1,4}[A-Za-z_]*)?(?:\W|$))|[(\[/~-]|\.+/"
)
_WORDS_ONLY = lazy_pattern(r"[&*!@:]?[A-Za-z_-]+[?!]?")
_NUMBERED_NAME = lazy_pattern(
    r"[A-Za-z_./:-]++\d{1,3}(?:[_./:-][A-Za-z_./:-]++\d{0,3})*+|[\d.:TZ-]+"
)
_END_OF_ENTRY = lazy_pattern(r"[ \t]*(?:[\r\n#\"'`]|\\n|\Z)")
_ABOUT_SECRETS = lazy_pattern(r"(?i)pass|pwd|\bpw|secret|token|key|cred|auth")
_ORDINARY = lazy_pattern(
    r"(?i)(?:none|null|nil|true|false|undefined|yes|no|str|string|bytes|text|bool|boolean|any|char"
    r"|u?int\d*|[uif]\d+|number|object|optional|required|missing|invalid|expired|empty|incorrect"
    r"|await|new|self|this|function|lambda|value|data|name|input|inherit|write|read|default)$"
)


def mask_secrets(text: str) -> str:
    """`text` without secrets or terminal codes. Mask before cutting: half a key is not known."""
    text = without_terminal_codes(text)
    pieces: list[str] = []
    position = 0
    for start, end in sorted(chain(_by_shape(text), _by_place(text), _by_name(text))):
        if start >= position:
            pieces += text[position:start], MASK
        position = max(position, end)
    return "".join([*pieces, text[position:]])


def masked_line(text: str, limit: int | None = None) -> str:
    """`text` without secrets, on one line of at most `limit` characters."""
    return one_line(mask_secrets(text), limit)


def _by_shape(text: str) -> Iterator[Span]:
    yield from (match.span() for match in _SHAPES.finditer(text))
    for match in _LONG_WORD.finditer(text):
        if _is_random(match[0]) and not _DIGEST.match(match[0]):
            yield match.span()


def _is_random(word: str) -> bool:
    """Names and paths keep to one kind of character for longer. Hashes have no capitals."""
    kinds = ["0" if c.isdigit() else "A" if c.isupper() else "a" for c in word if c.isalnum()]
    changes = sum(a != b and a + b != "Aa" for a, b in pairwise(kinds))
    capitals = kinds.count("A") / len(word)
    return len(set(kinds)) == 3 and changes >= 0.3 * len(word) and 0.2 <= capitals <= 0.7


def _by_place(text: str) -> Iterator[Span]:
    for pattern in _PLACES:
        for match in pattern.finditer(text):
            if match.lastgroup and not _REFERENCE.match(match[match.lastgroup]):
                yield match.span(match.lastgroup)


def _by_name(text: str) -> Iterator[Span]:
    for match in _NAME_THEN_VALUE.finditer(text):
        before = text[max(0, match.start() - 60) : match.start()]
        name = before[len(before.rstrip(_NAME_CHARACTERS)) :] + match[0]
        if match["quote"]:
            start, value = match.start("quoted"), match["quoted"]
        else:
            start, value = match.start("bare"), _AFTER_VALUE.split(match["bare"], 1)[0]
        if len(value) < 4 or _REFERENCE.match(value) or _ORDINARY.match(value):
            continue
        if _is_secret(name, value, match):
            yield start, start + len(value)


def _is_secret(name: str, value: str, match: re.Match[str]) -> bool:
    words = "_".join(_WORD.findall(name)).lower()
    is_setting = name.isupper() or name.startswith("--") or bool(match["quote"] and words == "pass")
    if not (_SECRET_NAME.search(words) or (is_setting and re.search(r"(^|_)(token|pass)$", words))):
        return bool(_DOUBTFUL_NAME.search(words)) and _looks_generated(words, value, match)
    is_prose = match["space"] and not name.startswith("-")
    if is_prose or (match["pair"] and (value.isupper() or not name.isupper())):
        # A sentence or a list, in which most of what follows the name is another word.
        mixed = re.search(r"[A-Za-z]\S*\d|\d\S*[A-Za-z]", value) and " " not in value
        return bool(mixed and len(value) >= 7 and not _EXPRESSION.match(value))
    if _WORDS_ONLY.fullmatch(value) and _ABOUT_SECRETS.search(value) and not match["quote"]:
        return name.isupper() and match["sign"] == "=" and not value.isupper()
    if match["quote"] or match["element"]:
        return value.strip("_").lower() not in (words, name.lower())
    if name.isupper() and match["sign"] == "=":
        return not re.match(r"[A-Za-z_.]+[(\[]", value)
    return not _reads_as_code(value, match)


def _looks_generated(words: str, value: str, match: re.Match[str]) -> bool:
    if (match["space"] or match["pair"]) and not re.search(r"[A-Za-z0-9]{16}", value):
        return False
    if re.fullmatch(r"0x[0-9A-Fa-f]{1,16}", value):
        return False
    if not match["quote"] and _EXPRESSION.match(value):
        return False
    shaped = re.fullmatch(r"(?=.*\d)(?=.*[A-Za-z])[\w+/=.~!@#$%^&*|:-]{8,}", value, re.ASCII)
    if words.endswith(("token", "pass")) and value.isalnum():
        return bool(shaped) or len(value) >= 20
    return bool(shaped) and not _NUMBERED_NAME.fullmatch(value)


def _reads_as_code(value: str, match: re.Match[str]) -> bool:
    """Whether a value without quotes is an expression, a type, or the start of a sentence."""
    if _EXPRESSION.match(value):
        return True
    if not _WORDS_ONLY.fullmatch(value):
        return False
    end = match.start("bare") + len(value)
    if "_" in value or value[0] in "&*!@:" or match.string[end : end + 1] in (",", ")"):
        return True
    if match["space"]:
        return value.isupper()  # a placeholder in a usage line
    return match["sign"] != "=" and len(value) < 14 and not _END_OF_ENTRY.match(match.string, end)
