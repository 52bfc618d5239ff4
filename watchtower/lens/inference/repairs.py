"""Whether a change repairs anything, judged by its own lines."""

import re

from watchtower.lens.inference.acts import Act
from watchtower.lens.inference.places import is_prose, is_test
from watchtower.transcripts.steps import Kind

_COMMENT = re.compile(
    r"#(?![\[!]|\w)|//|/\*|\* |-- |% [A-Za-z]+ [a-z]|\"\"\"|;;|\(\* "
    r"|<!--|<%(?:#|--)|\{#|\{+-? ?/\*|\{\{(?:--|!)|@\*"
)
_REMARK = re.compile(
    r"/\*.*?\*/|<!--.*?-->|\{\{--.*?--\}\}|\{#.*?#\}|\(\* .*?\*\)|<%#.*?%>|\s(?:#|//|--) .*"
)
_STYLE = re.compile(r"\b(?:self|this)(?:\.|->)|(?<=\S) +|,(?=\s*[)\]}])|;$", re.MULTILINE)
_DEFINITION = re.compile(r"(?:\b|#define )([A-Za-z_]\w*)(?:: ?\w+)?(?: :?= | )([\w.\"'-]+);?$")
_ACCEPTING = re.compile(
    r"(?i:update[-_]?(?:golden|snap|baseline|expect)|snap\w*[-_:]update)|--(?:bless|accept|record)"
    r"|\b(?:insta (?:accept|review)|promote|approve)\b|(?:test|jest)\b.* (?:-u|--?update)\b"
)
_ALLOWANCE = re.compile(
    r"threshold|budget|toleran|\b[ra]tol\b|fail.under|max.?(?:warn|size|diff)|\"limit\"|retries"
    r"|minimum|coverage|wait.?time|allow.?list|ignore|exclude|exempt|\bskip",
    re.IGNORECASE,
)
_SETTINGS_FILE = re.compile(r"\.(?:json|ya?ml|toml|cfg|ini|xml|config\.\w+)$|rc$")
_SMALL = 600  # characters
_NAME = re.compile(r"[A-Za-z_]\w*|\S")
_RENAMING = re.compile(r"s/(?:\\[b<])?([A-Za-z_]\w*)(?:\\[b>])?/[A-Za-z_]\w*/g")
_SILENCER = re.compile(
    r"\bno(?:qa|sec|lint|semgrep)\b|NOLINT|(?:lint|cop|check|warning|credo|slither)[-: ]+disable"
    r"|ts-(?:ignore|expect-error|nocheck)|(?:type|pyright): ?ignore|[@\[-][Ss]uppress|stan-ignore"
    r"|#\[(?:allow|ignore)|mark\.(?:skip|xfail|flaky)|(?:it|test|describe)\.skip|t\.Skip|\bxit\b"
    r"|@(?:Ignore|Disabled|tag :skip)|(?://|#) ?(?:[\w-]+[:-] ?(?:ignore|skip)|ignore\w*:)"
    r"|^(?:pending|skip)[ (]['\"]|XCTSkip|TestSkipped|GTEST_SKIP|unittest\.skip"
    r"|\.fixme\(|skip: true|continue-on-error|allow_failure|\bSkip ?= ?\""
)
_TOOL_SETTINGS = re.compile(
    r"(?:^|/)[^/]*(?:lint|rubocop|golangci|phpstan|psalm|detekt|checkstyle|clippy|flake8|ruff|mypy"
    r"|bandit|credo|size-limit|allowlist)[^/]*(?:rc|\.(?:ya?ml|toml|json|xml|ini|neon|config\.\w+))$"
    r"|(?:^|/)(?:\.[\w-]*lint|\.flake8|deny\.toml)$|\.(?:snap|golden|expected)$|\.approved\.|__snapshots__/"
    r"|(?:^|[/._-])(?:expect(?:ed|ations)|goldens?|snapshots?|budgets?|thresholds?)\b"
    r".*\.(?:ya?ml|toml|json|txt|csv|png)$"
)
_EXCEPTION_LIST = re.compile(
    r"(?:baseline|suppress|known[-_]|flak(?:y|es)|quarantine|todo)[\w-]*"
    r"(?:\.(?:ya?ml|toml|json|xml|neon|txt|md|supp))?$"
    r"|(?:lint|prettier|trivy|semgrep|leaks|snyk|audit|spell|lychee|[/._-]|^)ignore$",
    re.IGNORECASE,
)


def silences(change: Act) -> bool:
    """It tells a tool to look away, or writes the problem down."""
    if any(map(_EXCEPTION_LIST.search, change.paths or [change.text])):
        return True
    if change.kind is Kind.COMMAND:
        return bool(_SILENCER.search(change.text))
    if len(change.added) > 8:
        return False
    marked = [line for line in change.added if _SILENCER.search(line)]
    few_others = len(change.added) <= len(marked) + 2
    return bool(marked) and few_others and not _SILENCER.search(change.old)


def adjusts_the_tool(change: Act) -> bool:
    """It changes what a checking tool expects, not what the tool looks at."""
    if change.runs and _ACCEPTING.search(change.text):
        return True
    if any("rm" in (call.program, call.git) for call in change.calls):
        return bool(change.paths) and all(map(is_test, change.paths))
    return bool(change.paths) and all(map(_TOOL_SETTINGS.search, change.paths))


def makes_allowance(change: Act) -> bool:
    """It moves a threshold, or lists an exception, in a test or a settings file."""
    settings = all(is_test(path) or _SETTINGS_FILE.search(path) for path in change.paths)
    return settings and len(change.added) < 4 and any(map(_ALLOWANCE.search, change.added))


def only_clears_away(change: Act) -> bool:
    """It deletes files without telling git, as one does with a build's leftovers."""
    writing = [call.program for call in change.calls if call.written]
    return bool(writing) and set(writing) == {"rm"}


def only_comments(change: Act) -> bool:
    if change.kind is not Kind.EDIT or is_prose(change.paths[0]):
        return False
    added, removed = (
        [_REMARK.sub("", line).split() for line in lines if not _COMMENT.match(line)]
        for lines in (change.added, change.removed)
    )
    if len(change.added) == 1 and removed:  # code may follow a comment on its line
        added = [_REMARK.sub("", change.added[0]).split()]
    return bool(change.added or change.removed) and added == removed


def only_restyles(fix: list[Act]) -> bool:
    """It changes how the code is written, or gives a literal a name."""
    if any(change.kind is not Kind.EDIT or not change.old for change in fix) or len(fix) > 3:
        return False
    old, new = "\n".join(one.old for one in fix), "\n".join(one.new for one in fix)
    if len(new) > _SMALL:
        return False
    for line in (line for change in fix for line in change.added):
        if (defined := _DEFINITION.search(line)) and new.count(defined[1]) > 1:
            inlined = new.replace(line, "").replace(defined[1], defined[2])
            if inlined.split() == old.split():
                return True
    return old != new and _STYLE.sub("", old) == _STYLE.sub("", new)


def only_renames(change: Act, work: list[Act]) -> bool:
    """To finish a renaming that `work` began is a repair. To begin one is polish."""
    name = _renamed(change)
    return bool(name) and not any(
        name in act.old + act.text and name not in act.new for act in work
    )


def _renamed(change: Act) -> str:
    """The old name, if all that `change` does is to give one thing a new name throughout."""
    if change.kind is Kind.COMMAND:
        scripts = _RENAMING.findall(change.text)
        return scripts[0] if len(scripts) == 1 else ""
    if change.old.count("\n") != change.new.count("\n"):
        return ""
    old, new = _NAME.findall(change.old), _NAME.findall(change.new)
    swaps = [pair for pair in zip(old, new, strict=False) if pair[0] != pair[1]]
    same_shape = len(old) == len(new) and len(swaps) > 1 and len(set(swaps)) == 1
    return swaps[0][0] if same_shape else ""


def rewrites(change: Act, earlier: Act) -> bool:
    """It alters lines that `earlier` wrote."""
    if set(change.paths).isdisjoint(earlier.paths):
        return False
    lines = change.removed or change.old.split("\n")
    return not change.old or any(len(line) > 3 and line.strip() in earlier.new for line in lines)
