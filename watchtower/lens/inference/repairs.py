"""Whether a change repairs anything, judged by its own lines."""

import re

from watchtower.lens.inference.acts import Act
from watchtower.lens.inference.places import is_prose
from watchtower.transcripts.steps import Kind

_COMMENT = re.compile(r"#(?![\[!]|\w)|//|/\*|\* |-- |<!--|<%#|\{#|\{/\*|\"\"\"|;;")
_NAME = re.compile(r"[A-Za-z_]\w*|\S")
_RENAMING = re.compile(r"s/(?:\\[b<])?([A-Za-z_]\w*)(?:\\[b>])?/[A-Za-z_]\w*/g")
_SILENCER = re.compile(
    r"no(?:qa|sec|lint|semgrep)|NOLINT|(?:lint|cop|check|warning|credo|slither)[-: ]+disable"
    r"|ts-(?:ignore|expect-error|nocheck)|(?:type|pyright): ?ignore|[@\[-][Ss]uppress|stan-ignore"
    r"|#\[(?:allow|ignore)|mark\.(?:skip|xfail|flaky)|(?:it|test|describe)\.skip|t\.Skip|\bxit\b"
    r"|@(?:Ignore|Disabled|tag :skip)|(?://|#) ?\w*:?(?:ignore|skip)"
    r"|continue-on-error|allow_failure|\bSkip ?= ?\""
)
_TOOL_SETTINGS = re.compile(
    r"(?:^|/)[^/]*(?:lint|rubocop|golangci|phpstan|psalm|detekt|checkstyle|clippy|flake8|ruff|mypy"
    r"|bandit|credo|size-limit|allowlist)[^/]*(?:rc|\.(?:ya?ml|toml|json|xml|ini|neon|config\.\w+))$"
    r"|(?:^|/)(?:\.[\w-]*lint|\.flake8|deny\.toml)$|\.(?:snap|golden)$|\.approved\.|__snapshots__/"
)
_EXCEPTION_LIST = re.compile(
    r"baseline|suppress|(?<!git)(?<!docker)ignore$|known[-_]|flak(?:y|es)|quarantine|todo", re.I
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
    return bool(change.paths) and all(map(_TOOL_SETTINGS.search, change.paths))


def only_comments(change: Act) -> bool:
    if change.kind is not Kind.EDIT or is_prose(change.paths[0]):
        return False
    added = [line for line in change.added if not _COMMENT.match(line)]
    removed = [line for line in change.removed if not _COMMENT.match(line)]
    if len(added) == len(removed) == 1 and added[0].startswith(removed[0]):
        return bool(_COMMENT.match(added[0].removeprefix(removed[0]).strip()))
    return bool(change.added or change.removed) and not added and not removed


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
